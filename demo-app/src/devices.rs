//! The keyboard, mouse and gamepads, as [`Controls`].

use anyhow::{Result, anyhow};
use camera_kit::Viewport;
use camera_kit::glam::Vec2;
use sdl2::controller::{Axis, Button, GameController};
use sdl2::event::Event;
use sdl2::keyboard::{KeyboardState, Mod, Scancode};
use sdl2::mouse::{MouseButton, MouseState};
use sdl2::{EventPump, GameControllerSubsystem, Sdl};

use crate::controls::Controls;

/// A fraction of the move stick's travel. The look stick's dead zone is the rig's.
const WALK_DEAD_ZONE: f32 = 0.2;
/// The fraction of its travel at which a trigger counts as pressed.
const TRIGGER_THRESHOLD: f32 = 0.4;
/// A key that is pressed with Ctrl or Cmd is a shortcut, even if that is let go within the frame.
const SHORTCUT_KEYS: Mod = Mod::LCTRLMOD
    .union(Mod::RCTRLMOD)
    .union(Mod::LGUIMOD)
    .union(Mod::RGUIMOD);

/// Which of the keyboard and mouse are the game's in a frame, and not a menu's or the editor's.
#[derive(Clone, Copy)]
pub struct InputFocus {
    pub keyboard: bool,
    pub pointer: Pointer,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Pointer {
    /// It is hidden, and every movement turns the view.
    Captured,
    /// It is over the game. Dragging with the right button turns the view, and the left button is
    /// the game's if it `clicks`.
    Free {
        clicks: bool,
    },
    Elsewhere,
}

impl Pointer {
    /// Whether its buttons are the game's.
    fn clicks(self) -> bool {
        matches!(self, Self::Captured | Self::Free { clicks: true })
    }
}

/// The first player has the keyboard and mouse. Gamepads go to the last players first, so that with
/// one fewer than there are players, everyone has something.
pub struct Devices {
    events: EventPump,
    subsystem: Option<GameControllerSubsystem>,
    pads: Vec<GameController>,
    players: usize,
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
        Ok(Self {
            events,
            subsystem: sdl.game_controller().ok(),
            pads: Vec::new(),
            players,
            trigger_was_pulled: vec![false; players],
            dragging: false,
        })
    }

    /// What has happened since the last frame.
    pub fn poll(&mut self) -> Vec<Event> {
        let events: Vec<_> = self.events.poll_iter().collect();
        for event in &events {
            match *event {
                Event::ControllerDeviceAdded { which, .. } => self.open_pad(which),
                Event::ControllerDeviceRemoved { which, .. } => {
                    self.pads.retain(|pad| pad.instance_id() != which);
                }
                _ => {}
            }
        }
        events
    }

    fn open_pad(&mut self, device: u32) {
        if let Some(subsystem) = &self.subsystem
            && let Ok(pad) = subsystem.open(device)
        {
            self.pads.push(pad);
        }
    }

    pub fn has_gamepad(&self) -> bool {
        !self.pads.is_empty()
    }

    /// Each player's controls. `window_size` is as the mouse measures it, and `picture` is the first player's part
    /// of the window.
    pub fn controls(
        &mut self,
        events: &[Event],
        focus: InputFocus,
        window_size: Vec2,
        picture: Viewport,
    ) -> Vec<Controls> {
        let mut controls = vec![Controls::default(); self.players];
        for event in events {
            match *event {
                Event::ControllerButtonDown { which, button, .. } => {
                    let pad = self.pads.iter().position(|pad| pad.instance_id() == which);
                    let player = pad.map_or(0, |pad| self.player_of(pad));
                    read_button(button, &mut controls[player]);
                }
                Event::KeyDown {
                    scancode: Some(key),
                    keymod,
                    repeat: false,
                    ..
                } if focus.keyboard && !keymod.intersects(SHORTCUT_KEYS) => {
                    read_key(key, &mut controls[0]);
                }
                _ => self.read_mouse(event, focus.pointer, &mut controls[0]),
            }
        }
        for (player, controls) in controls.iter_mut().enumerate() {
            self.read_held(player, focus, controls);
        }
        if !self.events.mouse_state().right() {
            self.dragging = false;
        }
        if let Some(cursor) = self.cursor(focus.pointer, window_size, picture) {
            controls[0].look.cursor = cursor;
        }
        controls
    }

    fn player_of(&self, pad: usize) -> usize {
        let first_with_a_pad = self.players.saturating_sub(self.pads.len());
        (first_with_a_pad + pad) % self.players
    }

    fn pads_of(&self, player: usize) -> Vec<&GameController> {
        let indices = (0..self.pads.len()).filter(|&pad| self.player_of(pad) == player);
        indices.map(|pad| &self.pads[pad]).collect()
    }

    /// Where a free pointer is in the first player's picture, from -1 to 1 with +Y up.
    fn cursor(&self, pointer: Pointer, window_size: Vec2, picture: Viewport) -> Option<Vec2> {
        let is_free = matches!(pointer, Pointer::Free { .. });
        if !is_free || !self.pads_of(0).is_empty() {
            return None;
        }
        let mouse = self.events.mouse_state();
        let position = Vec2::new(mouse.x() as f32, mouse.y() as f32);
        let fraction = (position / window_size - picture.corner) / picture.size;
        // Over another player's picture the mouse would only scroll this one's for ever.
        if fraction.max_element() > 1.0 || fraction.min_element() < 0.0 {
            return None;
        }
        Some((2.0 * fraction - 1.0) * Vec2::new(1.0, -1.0))
    }

    fn read_mouse(&mut self, event: &Event, pointer: Pointer, controls: &mut Controls) {
        let turns_view = pointer == Pointer::Captured || self.dragging;
        match *event {
            Event::MouseMotion { xrel, yrel, .. } if turns_view => {
                controls.look.mouse += Vec2::new(xrel as f32, -yrel as f32);
            }
            // A drag may end anywhere.
            Event::MouseButtonUp {
                mouse_btn: MouseButton::Right,
                ..
            } => self.dragging = false,
            _ if pointer == Pointer::Elsewhere => {}
            Event::MouseWheel { y, .. } => controls.look.zoom += y as f32,
            Event::MouseButtonDown { mouse_btn, .. } => match mouse_btn {
                MouseButton::Right => self.dragging = true,
                MouseButton::Left if pointer.clicks() => controls.shoot = true,
                _ => {}
            },
            _ => {}
        }
    }

    fn held_by(&self, player: usize, focus: InputFocus) -> Held<'_> {
        let mut held = Held {
            keyboard: None,
            mouse: None,
            pads: self.pads_of(player),
        };
        if player == 0 && focus.keyboard {
            held.keyboard = Some(self.events.keyboard_state());
        }
        if player == 0 && focus.pointer.clicks() {
            held.mouse = Some(self.events.mouse_state());
        }
        held
    }

    fn read_held(&mut self, player: usize, focus: InputFocus, controls: &mut Controls) {
        let held = self.held_by(player, focus);
        let left_trigger = held.axis(Axis::TriggerLeft);
        let right_trigger = held.axis(Axis::TriggerRight);

        let movement = held.wasd() + without_dead_zone(held.stick(Axis::LeftX, Axis::LeftY));
        let pedals = Vec2::Y * (right_trigger - left_trigger);
        controls.walk = movement.clamp_length_max(1.0);
        controls.drive = (movement + pedals).clamp(-Vec2::ONE, Vec2::ONE);
        controls.look.stick = held.stick(Axis::RightX, Axis::RightY) + held.arrows();
        controls.look.grab = held.mouse_button(MouseButton::Middle);
        controls.look.roll = held.key_axis(Scancode::Z, Scancode::X);
        controls.look.focus = held.key_axis(Scancode::Period, Scancode::Comma);
        controls.sprint = held.key(Scancode::LShift) || held.button(Button::LeftStick);
        controls.crouch = held.key(Scancode::C) || held.button(Button::B);
        controls.rise = held.key(Scancode::Space) || held.button(Button::A);
        controls.aim = held.mouse_button(MouseButton::Right) || left_trigger > TRIGGER_THRESHOLD;

        let pulled = right_trigger > TRIGGER_THRESHOLD;
        controls.grapple = held.mouse_button(MouseButton::Left) || pulled;
        if pulled && !self.trigger_was_pulled[player] {
            controls.shoot = true;
        }
        self.trigger_was_pulled[player] = pulled;
    }
}

/// The state of the devices that one player has in this frame.
struct Held<'a> {
    keyboard: Option<KeyboardState<'a>>,
    mouse: Option<MouseState>,
    pads: Vec<&'a GameController>,
}

impl Held<'_> {
    fn key(&self, key: Scancode) -> bool {
        self.keyboard
            .as_ref()
            .is_some_and(|keyboard| keyboard.is_scancode_pressed(key))
    }

    fn key_axis(&self, plus: Scancode, minus: Scancode) -> f32 {
        f32::from(self.key(plus)) - f32::from(self.key(minus))
    }

    fn wasd(&self) -> Vec2 {
        let x = self.key_axis(Scancode::D, Scancode::A);
        let y = self.key_axis(Scancode::W, Scancode::S);
        Vec2::new(x, y)
    }

    fn arrows(&self) -> Vec2 {
        let x = self.key_axis(Scancode::Right, Scancode::Left);
        let y = self.key_axis(Scancode::Up, Scancode::Down);
        Vec2::new(x, y)
    }

    fn mouse_button(&self, button: MouseButton) -> bool {
        self.mouse
            .is_some_and(|mouse| mouse.is_mouse_button_pressed(button))
    }

    fn button(&self, button: Button) -> bool {
        self.pads.iter().any(|pad| pad.button(button))
    }

    fn axis(&self, axis: Axis) -> f32 {
        let fraction = |pad: &GameController| f32::from(pad.axis(axis)) / f32::from(i16::MAX);
        self.pads.iter().copied().map(fraction).sum()
    }

    /// With +Y up, where SDL has it down.
    fn stick(&self, x: Axis, y: Axis) -> Vec2 {
        Vec2::new(self.axis(x), -self.axis(y))
    }
}

/// Rescales the move stick, so that it starts from nothing at the dead zone's edge.
fn without_dead_zone(stick: Vec2) -> Vec2 {
    let length = (stick.length() - WALK_DEAD_ZONE) / (1.0 - WALK_DEAD_ZONE);
    stick.normalize_or_zero() * length.max(0.0)
}

fn read_key(key: Scancode, controls: &mut Controls) {
    match key {
        Scancode::Space => controls.jump = true,
        Scancode::Q => controls.swap_shoulder = true,
        Scancode::E => controls.toggle_scope = true,
        Scancode::R => controls.look.recentre = true,
        Scancode::F => controls.toggle_fly = true,
        Scancode::Tab => controls.next_camera = true,
        Scancode::G => controls.toggle_probes = true,
        Scancode::T => controls.toggle_lock = true,
        Scancode::Y => controls.toggle_replay = true,
        Scancode::V => controls.punch = true,
        Scancode::K => controls.die = true,
        Scancode::P => controls.toggle_photo_mode = true,
        Scancode::J => controls.toggle_hand_held = true,
        Scancode::Return => controls.skip = true,
        _ => {}
    }
}

fn read_button(button: Button, controls: &mut Controls) {
    match button {
        Button::A => controls.jump = true,
        Button::X => controls.punch = true,
        Button::Y => controls.toggle_lock = true,
        Button::LeftShoulder => controls.swap_shoulder = true,
        Button::RightShoulder => controls.toggle_scope = true,
        Button::RightStick => controls.look.recentre = true,
        Button::Back => controls.skip = true,
        Button::DPadRight => controls.next_camera = true,
        Button::DPadLeft => controls.toggle_fly = true,
        Button::DPadUp => controls.look.zoom += 1.0,
        Button::DPadDown => controls.look.zoom -= 1.0,
        _ => {}
    }
}
