//! Brings the view upright after a portal has laid it on its side.
//!
//! Cameras keep a level horizon, so they take only the yaw of a portal's rotation. The rest is put
//! back here, by turning the finished view about the subject, and is then eased out. The subject
//! keeps its place on screen throughout.

use camera_core::Shot;
use camera_core::glam::{Quat, Vec3};

use crate::ease::Ease;

/// Radians a second at which it turns, on average. Its peak is half as much again: 240°/s.
const MEAN_RATE: f32 = 2.8;
/// Seconds that even a small turn takes.
const LEAST_TIME: f32 = 0.4;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Righting {
    /// What was left over at the portal, as an axis times radians.
    tilt: Vec3,
    /// From 0 at the portal to 1 when upright.
    progress: Ease,
    /// The last frame's rotation, as this left it.
    last_rotation: Quat,
}

/// One frame, as the righting needs it.
pub(super) struct RightingInput {
    /// The rotation of a portal that the subject has just gone through.
    pub portal: Option<Quat>,
    /// The subject's core, if the view travels with it.
    pub centre: Option<Vec3>,
    pub dt: f32,
}

impl Righting {
    pub(super) fn apply(&mut self, shot: &mut Shot, input: &RightingInput) {
        match input.portal {
            Some(portal) if shot.pivot.is_some() => {
                let carried = portal * self.last_rotation;
                self.start(carried * shot.pose.rotation.conjugate());
            }
            _ if shot.cut => self.progress.finish(),
            _ => self.progress.advance(input.dt),
        }
        if let Some(centre) = input.centre.filter(|_| self.progress.is_moving()) {
            let turn = Quat::from_scaled_axis(self.tilt * (1.0 - self.progress.value));
            shot.pose.position = centre + turn * (shot.pose.position - centre);
            shot.pose.rotation = (turn * shot.pose.rotation).normalize();
        }
        self.last_rotation = shot.pose.rotation;
    }

    fn start(&mut self, left_over: Quat) {
        // A quaternion and its negative are one rotation, the long way round and the short.
        let shortest = if left_over.w < 0.0 {
            -left_over
        } else {
            left_over
        };
        self.tilt = shortest.normalize().to_scaled_axis();
        self.progress = Ease::default();
        self.progress
            .restart((self.tilt.length() / MEAN_RATE).max(LEAST_TIME));
    }
}
