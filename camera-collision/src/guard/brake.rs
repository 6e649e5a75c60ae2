//! Slows a fast eye before it meets a surface, where it would otherwise stop dead.

use camera_core::glam::Vec3;
use camera_core::{Probe, Sweep, ops};

use super::interface::GuardInput;
use super::state::Eye;

/// Metres a second under which even a dead stop is no pop, so looking ahead isn't worth a sweep.
const SLOW: f32 = 8.0;
/// Metres a second at which it plans to meet a surface.
const HARMLESS_SPEED: f32 = 4.0;
/// How hard it brakes, in m/s².
const DECELERATION: f32 = 400.0;
/// A camera that gains speed faster than this, in m/s², is snapping, and will stop by itself.
const SNAP_ACCELERATION: f32 = 1500.0;
/// Seconds that it looks ahead at most. Further on, the eye is unlikely to be on this line.
const LONGEST_FORESIGHT: f32 = 0.1;

/// `target`, held back from a surface that the eye is heading for too fast. Only the motion toward
/// the surface is slowed. It costs a sweep if the eye is fast, and under a tight budget is skipped.
pub(super) fn braked(probe: &Probe, eye: &Eye, target: Vec3, input: &GuardInput) -> Vec3 {
    let dt = input.dt;
    let sphere = &eye.sphere;
    let harmless = HARMLESS_SPEED * input.speed_scale;
    let deceleration = DECELERATION * input.speed_scale;
    let (direction, step) = (target - sphere.centre).normalize_and_length();
    if dt <= 0.0 || step <= SLOW * input.speed_scale * dt || input.is_flicked {
        return target;
    }
    let speed = step / dt;
    let is_snap = speed > eye.velocity.length() + SNAP_ACCELERATION * input.speed_scale * dt;
    if is_snap || probe.spare_queries() == 0 {
        return target;
    }

    let braking_distance = (speed * speed - harmless * harmless) / (2.0 * deceleration);
    let reach = step + braking_distance.min(speed * LONGEST_FORESIGHT);
    let ahead = Sweep::new(sphere.centre, direction, reach, sphere.radius);
    let Some(hit) = probe.sweep(&ahead) else {
        return target;
    };

    // After this frame at a closing speed v, the gap g is down to g - v dt. Braking at a gets from
    // v to the harmless h within that if v² - h² ≤ 2a (g - v dt), a quadratic in v.
    let closing_rate = -direction.dot(hit.normal);
    let gap = hit.distance * closing_rate;
    let frames_braking = deceleration * dt;
    let discriminant =
        ops::squared(frames_braking) + ops::squared(harmless) + 2.0 * deceleration * gap;
    let allowed = (discriminant.sqrt() - frames_braking).max(harmless);

    let excess = speed * closing_rate - allowed;
    if excess > 0.0 {
        target + hit.normal * (excess * dt)
    } else {
        target
    }
}
