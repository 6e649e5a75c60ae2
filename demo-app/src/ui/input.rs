//! SDL's events, as egui's.

use egui::{
    Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchPhase, Vec2, vec2,
};
use sdl2::clipboard::ClipboardUtil;
use sdl2::controller::Button;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::{Keycode, Mod};
use sdl2::mouse::MouseButton;

#[derive(Default)]
pub struct Input {
    pub events: Vec<egui::Event>,
    pub modifiers: Modifiers,
}

impl Input {
    /// `to_points` takes a position of the mouse to one in the interface.
    pub fn read_pointer(&mut self, event: &Event, to_points: impl Fn(Vec2) -> Pos2) {
        let at = |x: i32, y: i32| to_points(vec2(x as f32, y as f32));
        match *event {
            Event::MouseMotion { x, y, .. } => {
                self.events.push(egui::Event::PointerMoved(at(x, y)));
            }
            Event::MouseButtonDown {
                mouse_btn, x, y, ..
            } => self.push_button(mouse_btn, at(x, y), true),
            Event::MouseButtonUp {
                mouse_btn, x, y, ..
            } => self.push_button(mouse_btn, at(x, y), false),
            Event::MouseWheel { x, y, .. } => self.push_scroll(vec2(-x as f32, y as f32)),
            Event::Window {
                win_event: WindowEvent::Leave,
                ..
            } => self.events.push(egui::Event::PointerGone),
            _ => {}
        }
    }

    /// The game uses keys too, such as Tab and Space, so presses are passed on only with Ctrl, or
    /// if the interface `takes_all` of them.
    pub fn read_keys(&mut self, event: &Event, takes_all: bool) {
        match *event {
            Event::KeyDown {
                keycode: Some(code),
                keymod,
                ..
            } => {
                self.set_modifiers(keymod);
                if takes_all || self.modifiers.command {
                    self.push_keycode(code, true);
                }
            }
            Event::KeyUp {
                keycode: Some(code),
                keymod,
                ..
            } => {
                self.set_modifiers(keymod);
                self.push_keycode(code, false);
            }
            Event::TextInput { ref text, .. } if takes_all => {
                self.events.push(egui::Event::Text(text.clone()));
            }
            _ => {}
        }
    }

    /// Call it after [`read_keys`](Self::read_keys), which notes whether Ctrl is held.
    pub fn read_clipboard_keys(&mut self, event: &Event, clipboard: &ClipboardUtil) {
        let Event::KeyDown {
            keycode: Some(code),
            ..
        } = *event
        else {
            return;
        };
        let command = match code {
            _ if !self.modifiers.command => None,
            Keycode::C => Some(egui::Event::Copy),
            Keycode::X => Some(egui::Event::Cut),
            Keycode::V => clipboard.clipboard_text().ok().map(egui::Event::Paste),
            _ => None,
        };
        self.events.extend(command);
    }

    /// The pad and A work a menu as the arrow keys and Enter do.
    pub fn read_gamepad(&mut self, event: &Event) {
        let Event::ControllerButtonDown { button, .. } = event else {
            return;
        };
        let key = match button {
            Button::DPadUp => Key::ArrowUp,
            Button::DPadDown => Key::ArrowDown,
            Button::DPadLeft => Key::ArrowLeft,
            Button::DPadRight => Key::ArrowRight,
            Button::A => Key::Enter,
            _ => return,
        };
        self.push_key(key, true);
        self.push_key(key, false);
    }

    fn set_modifiers(&mut self, held: Mod) {
        let ctrl = held.intersects(Mod::LCTRLMOD | Mod::RCTRLMOD);
        let mac_cmd = cfg!(target_os = "macos") && held.intersects(Mod::LGUIMOD | Mod::RGUIMOD);
        self.modifiers = Modifiers {
            alt: held.intersects(Mod::LALTMOD | Mod::RALTMOD),
            ctrl,
            shift: held.intersects(Mod::LSHIFTMOD | Mod::RSHIFTMOD),
            mac_cmd,
            command: ctrl || mac_cmd,
        };
        self.events
            .push(egui::Event::ModifiersChanged(self.modifiers));
    }

    fn push_button(&mut self, button: MouseButton, pos: Pos2, pressed: bool) {
        let button = match button {
            MouseButton::Left => PointerButton::Primary,
            MouseButton::Right => PointerButton::Secondary,
            _ => PointerButton::Middle,
        };
        self.events.push(egui::Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: self.modifiers,
        });
    }

    fn push_scroll(&mut self, lines: Vec2) {
        self.events.push(egui::Event::MouseWheel {
            unit: MouseWheelUnit::Line,
            delta: lines,
            phase: TouchPhase::Move,
            source: MouseWheelSource::Unknown,
            modifiers: self.modifiers,
        });
    }

    fn push_keycode(&mut self, code: Keycode, pressed: bool) {
        if let Some(key) = Key::from_name(&code.name()) {
            self.push_key(key, pressed);
        }
    }

    fn push_key(&mut self, key: Key, pressed: bool) {
        self.events.push(egui::Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: self.modifiers,
        });
    }
}
