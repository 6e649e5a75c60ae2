//! Which gamepads each camera has, and their look sticks.

use bevy::prelude::*;

use super::{CameraControls, GamepadChoice};
use crate::Cameras;
use crate::spawn_order::SpawnOrder;

/// Those that steer this camera in this frame.
#[derive(Component, Default)]
pub(super) struct PadsInUse(pub Vec<Entity>);

pub(super) fn deal(
    pads: Query<Entity, With<Gamepad>>,
    mut screens: Query<(Entity, &CameraControls, &SpawnOrder, &mut PadsInUse)>,
    mut free: Local<Vec<Entity>>,
    mut waiting: Local<Vec<(SpawnOrder, Entity)>>,
) {
    free.clear();
    free.extend(&pads);
    free.sort_unstable_by_key(|pad| pad.index_u32());
    waiting.clear();
    for (screen, controls, &order, mut in_use) in &mut screens {
        in_use.0.clear();
        match controls.gamepad {
            GamepadChoice::Automatic => waiting.push((order, screen)),
            GamepadChoice::Only(pad) => {
                in_use.0.push(pad);
                free.retain(|other| *other != pad);
            }
            GamepadChoice::Off => {}
        }
    }
    waiting.sort_unstable();

    let without = waiting.len().saturating_sub(free.len());
    let pads_each = if waiting.len() == 1 { usize::MAX } else { 1 };
    for (&(_, screen), hand) in waiting[without..].iter().zip(free.chunks(pads_each)) {
        if let Ok((.., mut in_use)) = screens.get_mut(screen) {
            in_use.0.extend(hand);
        }
    }
}

pub(super) fn steer(
    pads: Query<&Gamepad>,
    mut screens: Query<(&CameraControls, Option<&Camera>, &PadsInUse, &mut Cameras)>,
) {
    for (controls, camera, in_use, mut cameras) in &mut screens {
        let Some(axes) = controls.stick.filter(|_| controls.is_on(camera)) else {
            continue;
        };
        let sticks = pads
            .iter_many(&in_use.0)
            .map(|pad| camera_kit::glam::Vec2::from(axes.map(|axis| pad.get(axis).unwrap_or(0.0))));
        // The drift of several idle sticks could add up to more than the dead zone.
        let furthest = sticks.max_by(|a, b| a.length().total_cmp(&b.length()));
        cameras.look.stick += furthest.unwrap_or_default();
    }
}
