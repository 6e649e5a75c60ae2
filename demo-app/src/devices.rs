//! The keyboard, mouse and gamepads, as [`Controls`].

use anyhow::{Result, anyhow};
use camera_kit::Viewport;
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

/// Which of the keyboard and mouse are the game's in a frame, and not a menu's or the editor's.
#[derive(Clone, Copy)]
pub struct Claim {
    pub keyboard: bool,
    pub pointer: Pointer,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pointer {
    /// It is hidden, and every movement turns the view.
    Captured,
    /// It is over the game. Dragging with the right button turns the view, and the left button is the game's if it `clicks`.
    Free {
        clicks: bool,
    },
    Elsewhere,
}

/// The first player has the keyboard and mouse. Gamepads go to the last players first, so that with one fewer than
/// there are players, everyone has something.
pub struct Devices {
    events: EventPump,
    subsystem: Option<GameControllerSubsystem>,
    pads: Vec<GameController>,
    /// For each player.
    trigger_was_pulled: Vec<bool>,
    /// The right button went down over the game, and is still down.
    dragging: bool,
}

impl Devices {
    pub fn new(sdl: &Sdl, players: usize) -> Result<Self> {
        let events = sdl
            .event_pump()
            .map_err(|error| anyhow!("SDL has no events: {error}"))?;
        let subsystem = sdl.game_controller().ok();
        Ok(Self {
            events,
            subsystem,
            pads: Vec::new(),
            trigger_was_pulled: vec![false; players],
            dragging: false,
        })
    }

    /// What has happened since the last frame.
    pub fn poll(&mut self) -> Vec<Event> {
        let events: Vec<_> = self.events.poll_iter().collect();
        for event in &events {
            match *event {
                Event::ControllerDeviceAdded { which, .. } => {
                    self.pads.extend(
                        self.subsystem
                            .as_ref()
                            .and_then(|subsystem| subsystem.open(which).ok()),
                    );
                }
                Event::ControllerDeviceRemoved { which, .. } => {
                    self.pads.retain(|pad| pad.instance_id() != which)
                }
                _ => {}
            }
        }
        events
    }

    pub fn has_gamepad(&self) -> bool {
        !self.pads.is_empty()
    }

    /// Each player's controls. `window` is its size, as the mouse measures it.
    pub fn controls(&mut self, events: &[Event], claim: Claim, window: Vec2) -> Vec<Controls> {
        let mut controls = vec![Controls::default(); self.trigger_was_pulled.len()];
        for event in events {
            match *event {
                Event::ControllerButtonDown { which, button, .. } => {
                    let pad = self.pads.iter().position(|pad| pad.instance_id() == which);
                    read_button(
                        button,
                        &mut controls[pad.map_or(0, |pad| self.player_of(pad))],
                    );
                }
                Event::KeyDown {
                    scancode: Some(key),
                    repeat: false,
                    ..
                } if claim.keyboard => {
                    read_key(key, &mut controls[0]);
                }
                _ => self.read_mouse(event, claim.pointer, &mut controls[0]),
            }
        }
        for (player, controls) in controls.iter_mut().enumerate() {
            self.read_held(player, claim, controls);
        }
        let mouse = self.events.mouse_state();
        self.dragging &= mouse.right();
        let on_a_pad = (0..self.pads.len()).any(|pad| self.player_of(pad) == 0);
        if matches!(claim.pointer, Pointer::Free { .. }) && !on_a_pad {
            let own = Viewport::split(controls.len())
                .next()
                .map_or(Vec2::ONE, |first| first.size);
            let share = Vec2::new(mouse.x() as f32, mouse.y() as f32) / (window * own);
            // Over another player's picture the mouse would only scroll this one's for ever.
            if share.max_element() <= 1.0 {
                controls[0].look.cursor = (2.0 * share - 1.0) * Vec2::new(1.0, -1.0);
            }
        }
        controls
    }

    fn player_of(&self, pad: usize) -> usize {
        let players = self.trigger_was_pulled.len();
        (pad + players.saturating_sub(self.pads.len())) % players
    }

    fn read_mouse(&mut self, event: &Event, pointer: Pointer, controls: &mut Controls) {
        match *event {
            Event::MouseMotion { xrel, yrel, .. }
                if pointer == Pointer::Captured || self.dragging =>
            {
                controls.look.mouse += Vec2::new(xrel as f32, -yrel as f32);
            }
            Event::MouseButtonUp {
                mouse_btn: MouseButton::Right,
                ..
            } => self.dragging = false,
            _ if pointer == Pointer::Elsewhere => {}
            Event::MouseWheel { y, .. } => controls.look.zoom += y as f32,
            Event::MouseButtonDown {
                mouse_btn: MouseButton::Right,
                ..
            } => self.dragging = true,
            Event::MouseButtonDown {
                mouse_btn: MouseButton::Left,
                ..
            } => controls.shoot |= pointer != Pointer::Free { clicks: false },
            _ => {}
        }
    }

    fn read_held(&mut self, player: usize, claim: Claim, controls: &mut Controls) {
        let pads: Vec<_> = (0..self.pads.len())
            .filter(|pad| self.player_of(*pad) == player)
            .map(|pad| &self.pads[pad])
            .collect();
        let (keys, mouse) = (self.events.keyboard_state(), self.events.mouse_state());
        let key = |code: Scancode| player == 0 && claim.keyboard && keys.is_scancode_pressed(code);
        let keys_axis =
            |plus: Scancode, minus: Scancode| f32::from(key(plus)) - f32::from(key(minus));
        let click = |button: MouseButton| {
            player == 0
                && claim.pointer == Pointer::Captured
                && mouse.is_mouse_button_pressed(button)
        };
        let button = |button: Button| pads.iter().any(|pad| pad.button(button));
        let axis = |axis: Axis| {
            pads.iter()
                .map(|pad| f32::from(pad.axis(axis)) / f32::from(i16::MAX))
                .sum::<f32>()
        };

        let stick = Vec2::new(axis(Axis::LeftX), -axis(Axis::LeftY));
        let stick = stick.normalize_or_zero()
            * ((stick.length() - WALK_DEAD_ZONE) / (1.0 - WALK_DEAD_ZONE)).max(0.0);
        let typed = Vec2::new(
            keys_axis(Scancode::D, Scancode::A),
            keys_axis(Scancode::W, Scancode::S),
        );
        let pedals = Vec2::Y * (axis(Axis::TriggerRight) - axis(Axis::TriggerLeft));
        (controls.walk, controls.drive) = (
            (typed + stick).clamp_length_max(1.0),
            (typed + stick + pedals).clamp(-Vec2::ONE, Vec2::ONE),
        );
        let arrows = Vec2::new(
            keys_axis(Scancode::Right, Scancode::Left),
            keys_axis(Scancode::Up, Scancode::Down),
        );
        controls.look.stick = Vec2::new(axis(Axis::RightX), -axis(Axis::RightY)) + arrows;
        controls.sprint = key(Scancode::LShift) || button(Button::LeftStick);
        controls.crouch = key(Scancode::C) || button(Button::B);
        controls.rise = key(Scancode::Space) || button(Button::A);
        controls.aim = click(MouseButton::Right) || axis(Axis::TriggerLeft) > TRIGGER_PULLED;
        let pulled = axis(Axis::TriggerRight) > TRIGGER_PULLED;
        controls.grapple = click(MouseButton::Left) || pulled;
        controls.shoot |= pulled && !self.trigger_was_pulled[player];
        self.trigger_was_pulled[player] = pulled;
    }
}

fn read_key(key: Scancode, controls: &mut Controls) {
    *match key {
        Scancode::Space => &mut controls.jump,
        Scancode::Q => &mut controls.swap_shoulder,
        Scancode::E => &mut controls.toggle_scope,
        Scancode::R => &mut controls.look.recentre,
        Scancode::F => &mut controls.toggle_fly,
        Scancode::Tab => &mut controls.next_camera,
        Scancode::G => &mut controls.toggle_probes,
        Scancode::T => &mut controls.toggle_lock,
        Scancode::Y => &mut controls.toggle_replay,
        Scancode::V => &mut controls.punch,
        Scancode::K => &mut controls.die,
        Scancode::P => &mut controls.toggle_photo_mode,
        Scancode::J => &mut controls.toggle_hand_held,
        Scancode::Return => &mut controls.skip,
        _ => return,
    } = true;
}

fn read_button(button: Button, controls: &mut Controls) {
    *match button {
        Button::A => &mut controls.jump,
        Button::X => &mut controls.punch,
        Button::Y => &mut controls.toggle_lock,
        Button::LeftShoulder => &mut controls.swap_shoulder,
        Button::RightShoulder => &mut controls.toggle_scope,
        Button::RightStick => &mut controls.look.recentre,
        Button::Back => &mut controls.skip,
        Button::DPadRight => &mut controls.next_camera,
        Button::DPadLeft => &mut controls.toggle_fly,
        Button::DPadUp => return controls.look.zoom += 1.0,
        Button::DPadDown => return controls.look.zoom -= 1.0,
        _ => return,
    } = true;
}
