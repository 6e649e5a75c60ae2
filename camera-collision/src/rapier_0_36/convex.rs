//! A sphere against any shape that can give its nearest point. Sweeps need the shape to be convex.

use camera_core::Sweep;
use camera_core::glam::Vec3;
use rapier3d::parry::shape::Shape;

use super::contact::{Penetration, Touch};

/// A gap smaller than this, in metres, is a touch.
const TOUCHING: f32 = 1e-4;
/// The most steps of a sweep. A grazing one halves its error in each, and others converge in a few.
const MAX_STEPS: usize = 24;

/// Newton's method on the gap between the sphere and the shape.
///
/// After t metres the gap is g(t) = distance(origin + t·direction) - radius. Its slope is
/// normal·direction, so a step is t += g / closing, where closing = -normal·direction. The distance
/// to a convex shape is convex along a line, so g lies above each of its tangents. Hence no step
/// goes past the first touch, and once the gap has stopped closing it never closes again.
pub(super) fn sweep(shape: &dyn Shape, sweep: &Sweep) -> Option<Touch> {
    let mut distance = 0.0;
    let mut normal = -sweep.direction;
    for step in 0..MAX_STEPS {
        let is_start = step == 0;
        let surface = nearest_surface(shape, sweep.at(distance));
        // On the surface itself, as a ray ends up, the last step's normal is the sound one.
        if surface.distance.abs() > TOUCHING || is_start {
            normal = surface.normal;
        }
        // At the start only a real overlap counts, so that a sphere can leave what it rests on.
        let tolerance = if is_start { 0.0 } else { TOUCHING };
        let gap = surface.distance - sweep.radius;
        if gap < tolerance {
            break;
        }
        let closing = -normal.dot(sweep.direction);
        distance += gap / closing;
        if closing <= 0.0 || distance > sweep.distance {
            return None;
        }
    }
    Some(Touch { distance, normal })
}

pub(super) fn overlap(shape: &dyn Shape, centre: Vec3, radius: f32) -> Option<Penetration> {
    let surface = nearest_surface(shape, centre);
    (surface.distance < radius).then_some(Penetration {
        depth: radius - surface.distance,
        normal: surface.normal,
    })
}

struct NearestSurface {
    /// Metres from the surface to the point, negative inside.
    distance: f32,
    /// The way out of the shape.
    normal: Vec3,
}

fn nearest_surface(shape: &dyn Shape, point: Vec3) -> NearestSurface {
    let nearest = shape.project_local_point(point, false);
    let offset = point - nearest.point;
    let sign = if nearest.is_inside { -1.0 } else { 1.0 };
    // The very centre of a ball has no nearest point.
    let distance = if offset.is_finite() {
        offset.length()
    } else {
        0.0
    };
    NearestSurface {
        distance: sign * distance,
        normal: (offset * sign).normalize_or(point.normalize_or(Vec3::Y)),
    }
}
