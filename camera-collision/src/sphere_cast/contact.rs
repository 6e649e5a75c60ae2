//! What a sweep or an overlap finds of one shape.

use camera_core::glam::Vec3;

/// Where a moving sphere first touches a shape.
#[derive(Clone, Copy)]
pub(crate) struct Touch {
    /// Metres that the centre moved first; 0 if it started in overlap.
    pub distance: f32,
    /// The unit vector from the surface to the centre.
    pub normal: Vec3,
}

/// How far a sphere at rest is inside a shape.
#[derive(Clone, Copy)]
pub(crate) struct Penetration {
    /// Metres that the sphere must move to be free.
    pub depth: f32,
    /// The unit vector to move along.
    pub normal: Vec3,
}
