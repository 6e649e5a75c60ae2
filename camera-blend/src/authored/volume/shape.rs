use camera_core::Pose;
use camera_core::glam::Vec3;

/// What a [`Volume`](super::Volume) was made from, for files and editors.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum VolumeShape {
    /// A ball.
    Sphere {
        /// Its middle.
        centre: Vec3,
        /// Metres.
        radius: f32,
    },
    /// A box.
    Box {
        /// Its middle and its axes.
        pose: Pose,
        /// Metres along each.
        size: Vec3,
    },
    /// The convex hull of these points.
    Convex(Vec<Vec3>),
    /// These triangles.
    Surface(Vec<[Vec3; 3]>),
}
