//! The keyboard, mouse and gamepads, as [`Controls`].

use anyhow::{Result, anyhow};
use camera_kit::glam::Vec2;
use sdl2::controller::{Axis, Button, GameController};
use sdl2::event::Event;
use sdl2::keyboard::Scancode;
use sdl2::mouse::MouseButton;
use sdl2::{EventPump, GameControllerSubsystem, Sdl};

use crate::controls::Controls;

/// The look stick's dead zone is the rig's; this is the move stick's.
const WALK_DEAD_ZONE: f32 = 0.2;
/// The pull at which a trigger counts as pressed.
const TRIGGER_PULLED: f32 = 0.4;

pub struct Devices {
    events: EventPump,
    subsystem: Option<GameControllerSubsystem>,
    pads: Vec<GameController>,
    trigger_was_pulled: bool,
}

impl Devices {
    pub fn new(sdl: &Sdl, capture_mouse: bool) -> Result<Self> {
        sdl.mouse().set_relative_mouse_mode(capture_mouse);
        let events = sdl.event_pump().map_err(|error| anyhow!("SDL has no events: {error}"))?;
        Ok(Self { events, subsystem: sdl.game_controller().ok(), pads: Vec::new(), trigger_was_pulled: false })
    }

    pub fn poll(&mut self) -> Controls {
        let mut controls = Controls::default();
        while let Some(event) = self.events.poll_event() {
            match event {
                Event::ControllerDeviceAdded { which, .. } => {
                    self.pads.extend(self.subsystem.as_ref().and_then(|subsystem| subsystem.open(which).ok()));
                }
                Event::ControllerDeviceRemoved { which, .. } => self.pads.retain(|pad| pad.instance_id() != which),
                event => read_event(&event, &mut controls),
            }
        }
        self.read_held(&mut controls);
        controls
    }

    fn read_held(&mut self, controls: &mut Controls) {
        let keys = self.events.keyboard_state();
        let key = |code: Scancode| keys.is_scancode_pressed(code);
        let keys_axis = |plus: Scancode, minus: Scancode| f32::from(key(plus)) - f32::from(key(minus));
        let button = |button: Button| self.pads.iter().any(|pad| pad.button(button));
        let axis =
            |axis: Axis| self.pads.iter().map(|pad| f32::from(pad.axis(axis)) / f32::from(i16::MAX)).sum::<f32>();

        let stick = Vec2::new(axis(Axis::LeftX), -axis(Axis::LeftY));
        let live = ((stick.length() - WALK_DEAD_ZONE) / (1.0 - WALK_DEAD_ZONE)).max(0.0);
        let typed = Vec2::new(keys_axis(Scancode::D, Scancode::A), keys_axis(Scancode::W, Scancode::S));
        controls.walk = (typed + stick.normalize_or_zero() * live).clamp_length_max(1.0);
        let arrows = Vec2::new(keys_axis(Scancode::Right, Scancode::Left), keys_axis(Scancode::Up, Scancode::Down));
        controls.look.stick = Vec2::new(axis(Axis::RightX), -axis(Axis::RightY)) + arrows;
        controls.sprint = key(Scancode::LShift) || button(Button::LeftStick);
        controls.crouch = key(Scancode::C) || key(Scancode::LCtrl) || button(Button::B);
        controls.rise = key(Scancode::Space) || button(Button::A);
        controls.aim = self.events.mouse_state().right() || axis(Axis::TriggerLeft) > TRIGGER_PULLED;
        let pulled = axis(Axis::TriggerRight) > TRIGGER_PULLED;
        controls.shoot |= pulled && !self.trigger_was_pulled;
        self.trigger_was_pulled = pulled;
    }
}

fn read_event(event: &Event, controls: &mut Controls) {
    match *event {
        Event::Quit { .. } => controls.quit = true,
        Event::MouseMotion { xrel, yrel, .. } => controls.look.mouse += Vec2::new(xrel as f32, -yrel as f32),
        Event::MouseWheel { y, .. } => controls.look.zoom += y as f32,
        Event::MouseButtonDown { mouse_btn: MouseButton::Left, .. } => controls.shoot = true,
        Event::KeyDown { scancode: Some(key), repeat: false, .. } => match key {
            Scancode::Space => controls.jump = true,
            Scancode::Q => controls.swap_shoulder = true,
            Scancode::E => controls.toggle_scope = true,
            Scancode::R => controls.look.recentre = true,
            Scancode::X => controls.shake = true,
            Scancode::F => controls.toggle_fly = true,
            Scancode::Tab => controls.next_camera = true,
            Scancode::G => controls.toggle_probes = true,
            Scancode::H => controls.toggle_help = true,
            Scancode::Escape => controls.quit = true,
            _ => {}
        },
        Event::ControllerButtonDown { button, .. } => match button {
            Button::A => controls.jump = true,
            Button::LeftShoulder => controls.swap_shoulder = true,
            Button::RightShoulder => controls.toggle_scope = true,
            Button::RightStick => controls.look.recentre = true,
            Button::X => controls.shake = true,
            Button::Y => controls.toggle_fly = true,
            Button::DPadUp => controls.look.zoom += 1.0,
            Button::DPadDown => controls.look.zoom -= 1.0,
            Button::DPadRight => controls.next_camera = true,
            Button::DPadLeft => controls.toggle_probes = true,
            Button::Back => controls.toggle_help = true,
            _ => {}
        },
        _ => {}
    }
}
