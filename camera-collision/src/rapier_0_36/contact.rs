//! What a sweep or an overlap finds of one shape.

use camera_core::glam::Vec3;
use rapier3d::parry::partitioning::BvhLeafCost;
use rapier3d::prelude::Pose;

/// Where a moving sphere first touches a shape.
#[derive(Clone, Copy)]
pub(super) struct Touch {
    /// Metres that the centre moved first; 0 if it started in overlap.
    pub distance: f32,
    /// The unit vector from the surface to the centre.
    pub normal: Vec3,
}

impl Touch {
    /// From the space of a shape that is at `pose` to the space around it.
    #[inline]
    pub(super) fn out_of(self, pose: &Pose) -> Self {
        Self {
            distance: self.distance,
            normal: pose.rotation * self.normal,
        }
    }
}

impl BvhLeafCost for Touch {
    #[inline]
    fn cost(&self) -> f32 {
        self.distance
    }
}

/// How far a sphere at rest is inside a shape.
#[derive(Clone, Copy)]
pub(super) struct Penetration {
    /// Metres that the sphere must move to be free.
    pub depth: f32,
    /// The unit vector to move along.
    pub normal: Vec3,
}
