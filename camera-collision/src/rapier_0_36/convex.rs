//! A sphere against any shape that can give its nearest point. Sweeps need the shape to be convex.

use camera_core::Sweep;
use camera_core::glam::{DQuat, DVec3, Quat, Vec3};
use rapier3d::parry::shape::Shape;
use rapier3d::prelude::Pose;

use super::nearest::nearest;
use crate::sphere_cast::contact::{Penetration, Touch};

/// A gap smaller than this, in metres, is a touch.
const TOUCHING: f64 = 1e-4;
/// The most steps of a sweep. A grazing one halves its error in each, and others converge in a few.
const MAX_STEPS: usize = 24;

/// Newton's method on the gap between the sphere and the shape.
///
/// After t metres the gap is g(t) = distance(origin + t·direction) - radius. Its slope is
/// normal·direction, so a step is t += g / closing, where closing = -normal·direction. The distance
/// to a convex shape is convex along a line, so g lies above each of its tangents. Hence no step
/// goes past the first touch, and once the gap has stopped closing it never closes again.
pub(super) fn sweep(pose: &Pose, shape: &dyn Shape, sweep: &Sweep) -> Option<Touch> {
    let (origin, rotation) = to_local(pose, sweep.origin);
    let direction = rotation.conjugate() * sweep.direction.as_dvec3();
    let mut distance = 0.0;
    let mut normal = -direction;
    for step in 0..MAX_STEPS {
        let is_start = step == 0;
        let surface = nearest(shape, origin + direction * distance);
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

pub(super) fn overlap(
    pose: &Pose,
    shape: &dyn Shape,
    centre: Vec3,
    radius: f32,
) -> Option<Penetration> {
    let (centre, rotation) = to_local(pose, centre);
    let surface = nearest(shape, centre);
    let depth = f64::from(radius) - surface.distance;
    (depth > 0.0).then(|| Penetration {
        depth: depth as f32,
        normal: (rotation * surface.normal).as_vec3(),
    })
}

/// A point in the space of a shape that is at `pose`, and the rotation back out of that.
fn to_local(pose: &Pose, point: Vec3) -> (DVec3, DQuat) {
    let offset = point.as_dvec3() - pose.translation.as_dvec3();
    if pose.rotation == Quat::IDENTITY {
        return (offset, DQuat::IDENTITY);
    }
    let rotation = pose.rotation.as_dquat().normalize();
    (rotation.conjugate() * offset, rotation)
}
