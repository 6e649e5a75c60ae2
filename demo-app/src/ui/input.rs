//! SDL's events, as egui's.

use egui::{
    Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, TouchPhase, Vec2, vec2,
};
use sdl2::controller::Button;
use sdl2::event::{Event, WindowEvent};
use sdl2::keyboard::Mod;
use sdl2::mouse::MouseButton;

#[derive(Default)]
pub struct Input {
    pub events: Vec<egui::Event>,
    pub modifiers: Modifiers,
}

impl Input {
    /// `place` takes a position of the mouse to points.
    pub fn read_pointer(&mut self, event: &Event, place: impl Fn(Vec2) -> Pos2) {
        let (at, modifiers) = (
            |x: i32, y: i32| place(vec2(x as f32, y as f32)),
            self.modifiers,
        );
        self.events.push(match *event {
            Event::MouseMotion { x, y, .. } => egui::Event::PointerMoved(at(x, y)),
            Event::MouseButtonDown {
                mouse_btn, x, y, ..
            }
            | Event::MouseButtonUp {
                mouse_btn, x, y, ..
            } => {
                let button = match mouse_btn {
                    MouseButton::Left => PointerButton::Primary,
                    MouseButton::Right => PointerButton::Secondary,
                    _ => PointerButton::Middle,
                };
                egui::Event::PointerButton {
                    pos: at(x, y),
                    button,
                    pressed: matches!(event, Event::MouseButtonDown { .. }),
                    modifiers,
                }
            }
            Event::MouseWheel { x, y, .. } => egui::Event::MouseWheel {
                unit: MouseWheelUnit::Line,
                delta: vec2(-x as f32, y as f32),
                phase: TouchPhase::Move,
                source: MouseWheelSource::Unknown,
                modifiers,
            },
            Event::Window {
                win_event: WindowEvent::Leave,
                ..
            } => egui::Event::PointerGone,
            _ => return,
        });
    }

    /// Keys that the game uses too, such as Tab and Space, are passed on only if it takes `all`, or with Ctrl.
    pub fn read_keys(&mut self, event: &Event, all: bool) {
        match *event {
            Event::KeyDown {
                keycode: Some(code),
                keymod,
                ..
            }
            | Event::KeyUp {
                keycode: Some(code),
                keymod,
                ..
            } => {
                let held = |either: Mod| keymod.intersects(either);
                let (ctrl, mac_cmd) = (
                    held(Mod::LCTRLMOD | Mod::RCTRLMOD),
                    cfg!(target_os = "macos") && held(Mod::LGUIMOD | Mod::RGUIMOD),
                );
                let (alt, shift) = (
                    held(Mod::LALTMOD | Mod::RALTMOD),
                    held(Mod::LSHIFTMOD | Mod::RSHIFTMOD),
                );
                self.modifiers = Modifiers {
                    alt,
                    ctrl,
                    shift,
                    mac_cmd,
                    command: ctrl || mac_cmd,
                };
                self.events
                    .push(egui::Event::ModifiersChanged(self.modifiers));
                let pressed = matches!(event, Event::KeyDown { .. });
                if let Some(key) = Key::from_name(&code.name())
                    .filter(|_| all || self.modifiers.command || !pressed)
                {
                    self.key(key, pressed);
                }
            }
            Event::TextInput { ref text, .. } if all => {
                self.events.push(egui::Event::Text(text.clone()))
            }
            _ => {}
        }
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
        [true, false]
            .into_iter()
            .for_each(|pressed| self.key(key, pressed));
    }

    fn key(&mut self, key: Key, pressed: bool) {
        self.events.push(egui::Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: self.modifiers,
        });
    }
}
