//! The actions that can be bound to a button on any device.

use bevy::prelude::*;

use super::gamepad::PadsInUse;
use super::mouse::HeldButtons;
use super::{CameraButton, CameraControls};
use crate::Cameras;

/// Wheel notches a second that a held zoom button is worth.
const ZOOM_RATE: f32 = 6.0;

#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
enum Press {
    Up,
    Held,
    New,
}

impl Press {
    fn of<T>(buttons: &ButtonInput<T>, button: T) -> Self
    where
        T: Copy + Eq + std::hash::Hash + Send + Sync + 'static,
    {
        if buttons.just_pressed(button) {
            Self::New
        } else if buttons.pressed(button) {
            Self::Held
        } else {
            Self::Up
        }
    }
}

type Screen<'a> = (
    &'a CameraControls,
    Option<&'a Camera>,
    &'a HeldButtons,
    &'a PadsInUse,
    &'a mut Cameras,
);

pub(super) fn steer(
    time: Res<Time<Real>>,
    keys: Res<ButtonInput<KeyCode>>,
    mouse: Res<ButtonInput<MouseButton>>,
    pads: Query<&Gamepad>,
    mut screens: Query<Screen>,
) {
    for (controls, camera, held, in_use, mut cameras) in &mut screens {
        if !controls.is_on(camera) {
            continue;
        }
        let press_of = |button: &CameraButton| match *button {
            CameraButton::Key(key) => Some(Press::of(&keys, key)),
            CameraButton::Mouse(button) => held.has_pointer.then(|| Press::of(&mouse, button)),
            CameraButton::Gamepad(button) => {
                let own_pads = pads.iter_many(&in_use.0);
                own_pads.map(|pad| Press::of(pad.digital(), button)).max()
            }
        };
        let press = |buttons: &[CameraButton]| {
            let presses = buttons.iter().filter_map(press_of);
            presses.max().unwrap_or(Press::Up)
        };
        let is_down = |buttons| press(buttons) != Press::Up;

        let zoom = f32::from(is_down(&controls.zoom_in)) - f32::from(is_down(&controls.zoom_out));
        cameras.look.zoom += zoom * ZOOM_RATE * time.delta_secs();
        cameras.look.recentre |= press(&controls.recentre) == Press::New;
        cameras.look.look_back |= is_down(&controls.look_back);
    }
}
