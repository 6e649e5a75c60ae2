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

/// The first player has the keyboard and mouse. Gamepads go to the last players first, so that with one fewer than
/// there are players, everyone has something.
pub struct Devices {
    events: EventPump,
    subsystem: Option<GameControllerSubsystem>,
    pads: Vec<GameController>,
    /// For each player.
    trigger_was_pulled: Vec<bool>,
}

impl Devices {
    pub fn new(sdl: &Sdl, players: usize, capture_mouse: bool) -> Result<Self> {
        sdl.mouse().set_relative_mouse_mode(capture_mouse);
        let events = sdl.event_pump().map_err(|error| anyhow!("SDL has no events: {error}"))?;
        Ok(Self {
            events,
            subsystem: sdl.game_controller().ok(),
            pads: Vec::new(),
            trigger_was_pulled: vec![false; players],
        })
    }

    /// Each player's controls.
    pub fn poll(&mut self) -> Vec<Controls> {
        let mut controls = vec![Controls::default(); self.trigger_was_pulled.len()];
        while let Some(event) = self.events.poll_event() {
            match event {
                Event::ControllerDeviceAdded { which, .. } => {
                    self.pads.extend(self.subsystem.as_ref().and_then(|subsystem| subsystem.open(which).ok()));
                }
                Event::ControllerDeviceRemoved { which, .. } => self.pads.retain(|pad| pad.instance_id() != which),
                Event::ControllerButtonDown { which, .. } => {
                    let pad = self.pads.iter().position(|pad| pad.instance_id() == which);
                    read_event(&event, &mut controls[pad.map_or(0, |pad| self.player_of(pad))]);
                }
                event => read_event(&event, &mut controls[0]),
            }
        }
        for (player, controls) in controls.iter_mut().enumerate() {
            self.read_held(player, controls);
        }
        controls
    }

    fn player_of(&self, pad: usize) -> usize {
        let players = self.trigger_was_pulled.len();
        (pad + players.saturating_sub(self.pads.len())) % players
    }

    fn read_held(&mut self, player: usize, controls: &mut Controls) {
        let pads: Vec<_> =
            (0..self.pads.len()).filter(|pad| self.player_of(*pad) == player).map(|pad| &self.pads[pad]).collect();
        let keys = self.events.keyboard_state();
        let key = |code: Scancode| player == 0 && keys.is_scancode_pressed(code);
        let keys_axis = |plus: Scancode, minus: Scancode| f32::from(key(plus)) - f32::from(key(minus));
        let button = |button: Button| pads.iter().any(|pad| pad.button(button));
        let axis = |axis: Axis| pads.iter().map(|pad| f32::from(pad.axis(axis)) / f32::from(i16::MAX)).sum::<f32>();

        let stick = Vec2::new(axis(Axis::LeftX), -axis(Axis::LeftY));
        let live = ((stick.length() - WALK_DEAD_ZONE) / (1.0 - WALK_DEAD_ZONE)).max(0.0);
        let typed = Vec2::new(keys_axis(Scancode::D, Scancode::A), keys_axis(Scancode::W, Scancode::S));
        controls.walk = (typed + stick.normalize_or_zero() * live).clamp_length_max(1.0);
        let arrows = Vec2::new(keys_axis(Scancode::Right, Scancode::Left), keys_axis(Scancode::Up, Scancode::Down));
        controls.look.stick = Vec2::new(axis(Axis::RightX), -axis(Axis::RightY)) + arrows;
        controls.sprint = key(Scancode::LShift) || button(Button::LeftStick);
        controls.crouch = key(Scancode::C) || key(Scancode::LCtrl) || button(Button::B);
        controls.rise = key(Scancode::Space) || button(Button::A);
        controls.aim = (player == 0 && self.events.mouse_state().right()) || axis(Axis::TriggerLeft) > TRIGGER_PULLED;
        let pulled = axis(Axis::TriggerRight) > TRIGGER_PULLED;
        controls.shoot |= pulled && !self.trigger_was_pulled[player];
        self.trigger_was_pulled[player] = pulled;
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
            Scancode::T => controls.toggle_lock = true,
            Scancode::Y => controls.toggle_replay = true,
            Scancode::V => controls.punch = true,
            Scancode::B => controls.blast = true,
            Scancode::K => controls.die = true,
            Scancode::P => controls.toggle_photo_mode = true,
            Scancode::J => controls.toggle_hand_held = true,
            Scancode::M => controls.toggle_gentle = true,
            Scancode::LeftBracket => controls.widen_eyes -= 1.0,
            Scancode::RightBracket => controls.widen_eyes += 1.0,
            Scancode::Return => controls.skip = true,
            Scancode::Escape => controls.quit = true,
            _ => {}
        },
        Event::ControllerButtonDown { button, .. } => match button {
            Button::A => controls.jump = true,
            Button::LeftShoulder => controls.swap_shoulder = true,
            Button::RightShoulder => controls.toggle_scope = true,
            Button::RightStick => controls.look.recentre = true,
            Button::X => controls.punch = true,
            Button::Start => controls.skip = true,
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

#[cfg(test)]
mod tests {
    // SDL's virtual gamepads, which exist only inside the process that makes them, have no safe wrapper.
    #![allow(unsafe_code)]

    use sdl2::sys;

    use super::*;

    #[test]
    fn a_gamepad_that_is_plugged_in_goes_to_the_second_player() {
        sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
        let sdl = sdl2::init().unwrap();
        let mut devices = Devices::new(&sdl, 2, false).unwrap();
        // SAFETY: SDL's joystick subsystem is running.
        let index = unsafe {
            sys::SDL_JoystickAttachVirtual(sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0)
        };
        devices.poll();
        // SAFETY: as above, and SDL checks the joystick that it is given.
        unsafe {
            let pad = sys::SDL_JoystickOpen(index);
            for (axis, value) in [
                (Axis::LeftY, i16::MIN),
                (Axis::RightX, i16::MAX),
                (Axis::TriggerLeft, i16::MAX),
                (Axis::TriggerRight, i16::MAX),
            ] {
                sys::SDL_JoystickSetVirtualAxis(pad, axis as i32, value);
            }
            sys::SDL_JoystickSetVirtualButton(pad, Button::A as i32, 1);
        }
        let [pressed, held] = [devices.poll(), devices.poll()];
        assert_eq!((pressed[0].walk, pressed[1].walk, pressed[1].look.stick), (Vec2::ZERO, Vec2::Y, Vec2::X));
        assert!(pressed[1].jump && pressed[1].shoot && pressed[1].aim && !pressed[0].jump);
        assert!(!held[1].jump && !held[1].shoot && held[1].aim);
    }
}
