//! Fingers: one turns the view, and two pinch and drag.

use bevy::prelude::*;
use camera_kit::LookInput;

use super::area::{Area, Areas};
use super::ui::Ui;
use super::{CameraControls, with_y_up};
use crate::Cameras;

/// Physical pixels. Fingers that are nearer than this give no usable ratio.
const LEAST_GAP: f32 = 1.0;

/// Those that came down on this camera, from the first.
#[derive(Component, Default)]
pub(super) struct Fingers(Vec<Finger>);

/// In physical pixels.
struct Finger {
    id: u64,
    now: Vec2,
    before: Vec2,
}

type Screen<'a> = (
    Entity,
    &'a CameraControls,
    Option<&'a Camera>,
    &'a mut Cameras,
    &'a mut Fingers,
);

pub(super) fn steer(mut screens: Query<Screen>, touches: Res<Touches>, areas: Areas, ui: Ui) {
    for (screen, controls, camera, mut cameras, mut fingers) in &mut screens {
        let area = areas.of(screen).filter(|_| controls.is_on(camera));
        let Some((area, active_part)) = area.zip(controls.touch) else {
            fingers.0.clear();
            continue;
        };
        let pixels_per_point = area.window.scale_factor();
        fingers.0.retain_mut(|finger| {
            let Some(touch) = touches.get_pressed(finger.id) else {
                return false;
            };
            finger.before = finger.now;
            finger.now = touch.position() * pixels_per_point;
            // A new finger may have the id of one that has just lifted.
            !touches.just_pressed(finger.id)
        });
        for touch in touches.iter_just_pressed() {
            let point = touch.position() * pixels_per_point;
            if active_part.contains(area.fractions(point)) && !ui.covers(&area, point) {
                fingers.0.push(Finger {
                    id: touch.id(),
                    now: point,
                    before: point,
                });
            }
        }
        let counts_per_pixel = controls.touch_speed / pixels_per_point;
        add_gesture(&mut cameras.look, &fingers.0, &area, counts_per_pixel);
    }
}

fn add_gesture(look: &mut LookInput, fingers: &[Finger], area: &Area, counts_per_pixel: f32) {
    match fingers {
        [] => {}
        [finger] => {
            look.mouse += with_y_up(finger.now - finger.before) * counts_per_pixel;
            look.cursor = area.on_screen(finger.now);
        }
        [first, second, ..] => {
            let gap = first.now.distance(second.now).max(LEAST_GAP);
            let gap_before = first.before.distance(second.before).max(LEAST_GAP);
            look.pinch += (gap / gap_before).ln();
            look.cursor = area.on_screen(first.now.midpoint(second.now));
            look.grab = true;
        }
    }
}
