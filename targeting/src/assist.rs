//! Aim assist.

use camera_core::glam::{Vec2, Vec3};
use camera_core::{LookInput, Pose, ops, smoothstep};

use crate::settings::TargetingSettings;

/// The fraction of `assist_angle` within which the assist has its full weight. Inside it the pull tapers off toward the
/// target, so that the view settles there.
const INNER_FRACTION: f32 = 0.3;
/// The fraction of full stick under which the stick counts as untouched, and isn't pulled.
const STICK_IDLE: f32 = 0.2;
/// The fraction of full stick from which the pull has its full weight.
const STICK_IN_USE: f32 = 0.4;

/// The bearing of a point from the screen's centre, in radians right and up.
pub(crate) fn bearing_of(point: Vec3, view: &Pose) -> Vec2 {
    let local = view.to_local(point);
    let depth = -local.z;
    Vec2::new(ops::atan2(local.x, depth), ops::atan2(local.y, depth))
}

/// The look input, slowed near a target at `bearing` and pulled toward it.
pub(crate) fn apply(mut look: LookInput, bearing: Vec2, settings: &TargetingSettings) -> LookInput {
    // Its length is 1 at the edge of the assist's cone.
    let offset = bearing / settings.assist_angle.to_radians();
    let near_weight = smoothstep(1.0, INNER_FRACTION, offset.length());
    let deflection = (look.stick + look.filtered_stick).length();
    let in_use_weight = smoothstep(STICK_IDLE, STICK_IN_USE, deflection);

    let speed_fraction = 1.0 - settings.assist_slow_down * near_weight;
    let toward_target = (offset / INNER_FRACTION).clamp_length_max(1.0);
    let pull = toward_target * (settings.assist_pull * near_weight * in_use_weight);
    look.stick *= speed_fraction;
    look.filtered_stick = look.filtered_stick * speed_fraction + pull;
    look
}
