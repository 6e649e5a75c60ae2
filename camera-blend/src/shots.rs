//! What more than one stage does with a [`Shot`].

use camera_core::glam::{Quat, Vec3};
use camera_core::{Angles, Horizon, Ray, Shot, Warp};

/// Metres from the eye. A nearer point can't be held at the screen's centre.
pub(crate) const NEAREST_HELD: f32 = 0.5;

/// The ray through the middle of the screen.
pub(crate) fn centre_line(shot: &Shot) -> Ray {
    Ray {
        origin: shot.pose.position,
        direction: shot.pose.forward(),
    }
}

/// Moves every position in the shot.
pub(crate) fn map_points(shot: &mut Shot, map: impl Fn(Vec3) -> Vec3) {
    shot.pose.position = map(shot.pose.position);
    shot.pivot = shot.pivot.map(&map);
    shot.aim_point = shot.aim_point.map(&map);
}

/// Takes the shot through a teleport.
pub(crate) fn warp_shot(shot: &mut Shot, warp: &Warp) {
    map_points(shot, |point| warp.point(point));
    shot.pose.rotation = warp.rotation * shot.pose.rotation;
}

/// `rotation`, whose angles are `old`, turned to the angles `new` with its roll kept.
pub(crate) fn reaim(horizon: &Horizon, rotation: Quat, old: Angles, new: Angles) -> Quat {
    (horizon.rotation(new) * horizon.rotation(old).conjugate() * rotation).normalize()
}
