//! Our sphere cast against one convex shape, for a [`World`](camera_core::World) over another engine.
//!
//! A shape is given as a function from a point in its own space to the [`Nearest`] of its surface.
//!
//! ```
//! use camera_collision::convex::{self, Nearest};
//! use camera_core::{Pose, Sweep};
//!
//! let floor = |point| Nearest::to_box([500.0, 1.0, 500.0], point);
//! let down = Sweep::between([0.0, 3.0, 0.0], [0.0, -3.0, 0.0], 0.5);
//! assert_eq!(convex::sweep(&Pose::default(), floor, &down).unwrap().distance, 1.5);
//!
//! let push_out = convex::overlap(&Pose::default(), floor, [0.0, 1.25, 0.0], 0.5);
//! assert_eq!(push_out, Some([0.0, 0.25, 0.0]));
//! ```

mod nearest;

use camera_core::glam::{DQuat, DVec3, Quat, Vec3};
use camera_core::{Pose, Sweep};

use crate::sphere_cast::contact::{Penetration, Touch};
use crate::triangle;
pub use nearest::Nearest;

/// A gap smaller than this, in metres, is a touch.
const TOUCHING: f64 = 1e-4;
/// The most steps of a sweep. A grazing one halves its error in each, and others converge in a few.
const MAX_STEPS: usize = 24;

/// The first touch of a sweep on a shape that is at `pose`.
pub fn sweep(
    pose: &Pose,
    nearest: impl Fn(DVec3) -> Nearest,
    sweep: &Sweep,
) -> Option<triangle::Touch> {
    let touch = first_touch(pose, nearest, sweep)?;
    Some(triangle::Touch {
        distance: touch.distance,
        normal: touch.normal.into(),
    })
}

/// The shortest move that frees a sphere from a shape that is at `pose`; `None` if they don't overlap.
pub fn overlap(
    pose: &Pose,
    nearest: impl Fn(DVec3) -> Nearest,
    centre: [f32; 3],
    radius: f32,
) -> Option<[f32; 3]> {
    let found = penetration(pose, nearest, centre.into(), radius)?;
    Some((found.normal * found.depth).into())
}

/// Newton's method on the gap between the sphere and the shape.
///
/// After t metres the gap is g(t) = distance(origin + t·direction) - radius. Its slope is
/// normal·direction, so a step is t += g / closing, where closing = -normal·direction. The distance
/// to a convex shape is convex along a line, so g lies above each of its tangents. Hence no step
/// goes past the first touch, and once the gap has stopped closing it never closes again.
pub(crate) fn first_touch(
    pose: &Pose,
    nearest: impl Fn(DVec3) -> Nearest,
    sweep: &Sweep,
) -> Option<Touch> {
    let (origin, rotation) = to_local(pose, sweep.origin);
    let direction = rotation.conjugate() * sweep.direction.as_dvec3();
    let mut distance = 0.0;
    let mut normal = -direction;
    for step in 0..MAX_STEPS {
        let is_start = step == 0;
        let surface = nearest(origin + direction * distance);
        // On the surface itself, as a ray ends up, the last step's normal is the sound one.
        if surface.distance.abs() > TOUCHING || is_start {
            normal = surface.normal;
        }
        // At the start only a real overlap counts, so that a sphere can leave what it rests on.
        let tolerance = if is_start { 0.0 } else { TOUCHING };
        let gap = surface.distance - f64::from(sweep.radius);
        if gap < tolerance {
            break;
        }
        let closing = -normal.dot(direction);
        distance += gap / closing;
        if closing <= 0.0 || distance > f64::from(sweep.distance) {
            return None;
        }
    }
    Some(Touch {
        distance: distance as f32,
        normal: (rotation * normal).as_vec3(),
    })
}

pub(crate) fn penetration(
    pose: &Pose,
    nearest: impl Fn(DVec3) -> Nearest,
    centre: Vec3,
    radius: f32,
) -> Option<Penetration> {
    let (centre, rotation) = to_local(pose, centre);
    let surface = nearest(centre);
    let depth = f64::from(radius) - surface.distance;
    (depth > 0.0).then(|| Penetration {
        depth: depth as f32,
        normal: (rotation * surface.normal).as_vec3(),
    })
}

/// A point in the space of a shape that is at `pose`, and the rotation back out of that.
fn to_local(pose: &Pose, point: Vec3) -> (DVec3, DQuat) {
    let offset = point.as_dvec3() - pose.position.as_dvec3();
    if pose.rotation == Quat::IDENTITY {
        return (offset, DQuat::IDENTITY);
    }
    let rotation = pose.rotation.as_dquat().normalize();
    (rotation.conjugate() * offset, rotation)
}
