use camera_core::glam::{Quat, Vec3};
use camera_core::{Angles, Horizon, Shot, Warp, ops, wrap_angle};

use crate::shots::{map_points, warp_shot};

/// Seconds in which it comes to rest. Any longer, and a stack that is collapsed every frame would
/// ring.
const COAST_TIME: f32 = 0.04;

/// One frame, for a shot that has no camera behind it.
pub(super) struct Step {
    pub horizon: Horizon,
    /// How far the subject moved.
    pub carried: Vec3,
    pub dt: f32,
}

/// The oldest entries of a full stack, collapsed into one shot that coasts to rest.
#[derive(Clone, Copy, Debug)]
pub(super) struct CollapsedBlend {
    pub shot: Shot,
    /// The eye's. It is relative to the subject, if the shot has a pivot.
    velocity: Vec3,
    /// A blend above holds a point that is measured from the pivot, and would jolt if that stopped
    /// dead.
    pivot_velocity: Vec3,
    turn_rate: Angles,
}

impl CollapsedBlend {
    /// Goes on as the shot went from `before` to `now`.
    pub(super) fn new(before: &Shot, now: &Shot, step: &Step) -> Self {
        let per_second = if step.dt > f32::EPSILON {
            1.0 / step.dt
        } else {
            0.0
        };
        let carried = if now.pivot.is_some() {
            step.carried
        } else {
            Vec3::ZERO
        };
        let moved = now.pose.position - before.pose.position - carried;
        let pivot_velocity = match before.pivot.zip(now.pivot) {
            Some((before, now)) => (now - before - carried) * per_second,
            None => Vec3::ZERO,
        };
        let old = step.horizon.angles_of(before.pose.rotation);
        let new = step.horizon.angles_of(now.pose.rotation);
        let turned = Angles::new(wrap_angle(new.yaw - old.yaw), new.pitch - old.pitch);

        let mut shot = *now;
        shot.cut = false;
        Self {
            shot,
            velocity: moved * per_second,
            pivot_velocity,
            turn_rate: turned * per_second,
        }
    }

    /// Every rate decays as `exp(-t / COAST_TIME)`, so over a step it covers as much as it would
    /// in `COAST_TIME * (1 - decay)` seconds at its first speed.
    pub(super) fn advance(&mut self, step: &Step) {
        if self.shot.pivot.is_some() {
            map_points(&mut self.shot, |point| point + step.carried);
        }
        let decay = ops::exp(-step.dt / COAST_TIME);
        let seconds = COAST_TIME * (1.0 - decay);

        let turn = self.turn_rate * seconds;
        let yaw = Quat::from_axis_angle(step.horizon.up(), turn.yaw);
        let pitch = Quat::from_rotation_x(turn.pitch);
        let pose = &mut self.shot.pose;
        pose.rotation = (yaw * pose.rotation * pitch).normalize();
        pose.position += self.velocity * seconds;
        if let Some(pivot) = &mut self.shot.pivot {
            *pivot += self.pivot_velocity * seconds;
        }

        self.velocity *= decay;
        self.pivot_velocity *= decay;
        self.turn_rate = self.turn_rate * decay;
    }

    pub(super) fn warp(&mut self, warp: &Warp) {
        warp_shot(&mut self.shot, warp);
        self.velocity = warp.rotation * self.velocity;
        self.pivot_velocity = warp.rotation * self.pivot_velocity;
    }
}
