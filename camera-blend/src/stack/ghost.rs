use camera_core::glam::{Quat, Vec3};
use camera_core::{Angles, Horizon, Shot, wrap_angle};

use super::map_points;

/// Seconds in which it comes to rest. Any longer, and a stack that is collapsed every frame would ring.
const COAST_TIME: f32 = 0.04;

/// The oldest entries of a full stack, collapsed into one pose and its velocity.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ghost {
    pub shot: Shot,
    /// Relative to the subject, if the shot has a pivot.
    velocity: Vec3,
    /// The pivot's own. A blend above holds a point that is measured from it, and would jolt if it stopped dead.
    drift: Vec3,
    spin: Angles,
}

impl Ghost {
    /// A ghost that goes on as the shot went from `before` to `now`, while the subject moved by `carried`.
    pub(super) fn new(
        horizon: &Horizon,
        before: &Shot,
        now: &Shot,
        carried: Vec3,
        dt: f32,
    ) -> Self {
        let per_second = if dt > f32::EPSILON { 1.0 / dt } else { 0.0 };
        let (old, new) = (
            horizon.angles_of(before.pose.rotation),
            horizon.angles_of(now.pose.rotation),
        );
        let moved =
            now.pose.position - before.pose.position - now.pivot.map_or(Vec3::ZERO, |_| carried);
        let mut shot = *now;
        shot.cut = false;
        Self {
            shot,
            velocity: moved * per_second,
            drift: now
                .pivot
                .zip(before.pivot)
                .map_or(Vec3::ZERO, |(now, before)| {
                    (now - before - carried) * per_second
                }),
            spin: Angles::new(wrap_angle(new.yaw - old.yaw), new.pitch - old.pitch) * per_second,
        }
    }

    pub(super) fn advance(&mut self, horizon: &Horizon, carried: Vec3, dt: f32) {
        if self.shot.pivot.is_some() {
            map_points(&mut self.shot, |point| point + carried);
        }
        let left = (-dt / COAST_TIME).exp();
        let coasted = COAST_TIME * (1.0 - left);
        let (pose, turn) = (&mut self.shot.pose, self.spin * coasted);
        pose.position += self.velocity * coasted;
        pose.rotation = (Quat::from_axis_angle(horizon.up(), turn.yaw)
            * pose.rotation
            * Quat::from_rotation_x(turn.pitch))
        .normalize();
        self.shot.pivot = self.shot.pivot.map(|pivot| pivot + self.drift * coasted);
        (self.velocity, self.drift, self.spin) =
            (self.velocity * left, self.drift * left, self.spin * left);
    }

    pub(super) fn turn_with(&mut self, rotation: Quat) {
        (self.velocity, self.drift) = (rotation * self.velocity, rotation * self.drift);
    }
}
