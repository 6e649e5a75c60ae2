//! Our sphere cast against one triangle, for a [`World`](camera_core::World) over another engine.
//!
//! An engine's own shape cast is often slower and less exact. An adapter can ask the engine only for
//! the triangles near a sweep, and give each to [`sweep`]. All is in plain arrays, so the engine's
//! vectors needn't be ours. Triangles are two-sided, and may have no area.
//!
//! ```
//! use camera_collision::triangle;
//!
//! let floor = [[-5.0, 0.0, 5.0], [5.0, 0.0, 5.0], [0.0, 0.0, -5.0]];
//! let touch = triangle::sweep(floor, [0.0, 2.0, 0.0], [0.0, -1.0, 0.0], 10.0, 0.5).unwrap();
//! assert_eq!(touch.distance, 1.5);
//! assert_eq!(touch.normal, [0.0, 1.0, 0.0]);
//!
//! let push_out = triangle::overlap(floor, [0.0, -0.25, 0.0], 0.5);
//! assert_eq!(push_out, Some([0.0, -0.25, 0.0]));
//! ```

use camera_core::Sweep;
use camera_core::glam::Vec3;

use crate::sphere_cast::prism::Prism;
use crate::sphere_cast::triangle as exact;

/// Where a moving sphere first touches a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// Metres that the centre moved first; 0 if the sphere started in overlap.
    pub distance: f32,
    /// The unit vector from the triangle to the centre.
    pub normal: [f32; 3],
}

/// The first touch of a sphere that moves `distance` metres from `origin`, along the unit vector
/// `direction`. Among many triangles, it is quickest to cut `distance` short at each touch.
pub fn sweep(
    corners: [[f32; 3]; 3],
    origin: [f32; 3],
    direction: [f32; 3],
    distance: f32,
    radius: f32,
) -> Option<Touch> {
    let face = corners.map(Vec3::from);
    let sweep = Sweep::new(origin, direction, distance, radius);
    if !Prism::around(&face).may_stop(&sweep) {
        return None;
    }
    let touch = exact::sweep(&face, &sweep)?;
    Some(Touch {
        distance: touch.distance,
        normal: touch.normal.into(),
    })
}

/// The shortest move that frees a sphere from the triangle; `None` if they don't overlap.
pub fn overlap(corners: [[f32; 3]; 3], centre: [f32; 3], radius: f32) -> Option<[f32; 3]> {
    let penetration = exact::overlap(&corners.map(Vec3::from), centre.into(), radius)?;
    Some((penetration.normal * penetration.depth).into())
}
