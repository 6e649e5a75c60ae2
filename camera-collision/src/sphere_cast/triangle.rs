//! A sphere against a two-sided triangle, in closed form.
//!
//! It works in double precision with the sphere at the origin, because a floor may be one triangle
//! a kilometre wide.
//!
//! A sphere touches the triangle when its centre enters the triangle grown by the radius. That
//! shape is a slab over the face, a cylinder around each edge and a ball at each corner:
//!
//! ```text
//!      .---------------------.      slab: the plane, at the radius
//!     (  a=================b  )     ends: a cylinder or a ball
//!      '---------------------'
//! ```

use camera_core::Sweep;
use camera_core::glam::{DVec3, Vec3};

use super::contact::{Penetration, Touch};

/// How far below 0 a barycentric weight may be. A point that is a hair outside counts as over the
/// triangle, so that no ray slips between two neighbours.
const SEAM_TOLERANCE: f64 = 1e-12;

/// The corners, relative to the sphere's centre at its start.
type Corners = [DVec3; 3];

/// Where the sphere first touches an edge or a corner.
#[derive(Clone, Copy)]
struct EdgeTouch {
    /// Metres that the centre moved first.
    distance: f64,
    /// The point of the edge that it touches.
    point: DVec3,
}

pub(crate) fn overlap(face: &[Vec3; 3], centre: Vec3, radius: f32) -> Option<Penetration> {
    let corners = relative(face, centre);
    let nearest = nearest_point(corners);
    let depth = f64::from(radius) - nearest.length();
    if depth > 0.0 {
        let face_normal = area_normal(corners).normalize_or(DVec3::Y);
        Some(Penetration {
            depth: depth as f32,
            normal: (-nearest).normalize_or(face_normal).as_vec3(),
        })
    } else {
        None
    }
}

/// The plane rules out most triangles, and settles the rest if it is first touched within the
/// triangle. Only what is left is tried against the edges.
///
/// With n as the normal, the centre is at a height h = -n·a / |n| over the plane. The gap
/// |h| - radius closes at the rate -(±n)·direction / |n|, with n turned to face the sphere, and the
/// distance to the touch is the one over the other. |n| cancels, so both are kept multiplied by it.
pub(crate) fn sweep(face: &[Vec3; 3], sweep: &Sweep) -> Option<Touch> {
    let corners = relative(face, sweep.origin);
    let direction = sweep.direction.as_dvec3();
    let radius = f64::from(sweep.radius);
    let reach = f64::from(sweep.distance);

    let normal = area_normal(corners);
    let scale = normal.length();
    let height = -normal.dot(corners[0]);
    let facing = normal * 1f64.copysign(height);
    let gap = height.abs() - radius * scale;
    let closing = -facing.dot(direction);
    if gap > 0.0 && gap > closing * reach {
        return None;
    }
    let distance = if gap > 0.0 { gap / closing } else { 0.0 };
    // A sphere that exactly rests on the plane meets the face only by moving into it.
    let meets_plane = gap != 0.0 || closing > 0.0;
    if meets_plane && covers(corners, normal, direction * distance) {
        return Some(Touch {
            distance: distance as f32,
            normal: (facing * scale.recip()).as_vec3(),
        });
    }

    let first = first_edge_touch(corners, direction, radius, reach)?;
    let to_centre = direction * first.distance - first.point;
    Some(Touch {
        distance: first.distance as f32,
        normal: to_centre.normalize_or(-direction).as_vec3(),
    })
}

fn relative(face: &[Vec3; 3], origin: Vec3) -> Corners {
    let origin = origin.as_dvec3();
    [
        face[0].as_dvec3() - origin,
        face[1].as_dvec3() - origin,
        face[2].as_dvec3() - origin,
    ]
}

/// The normal whose length is twice the area.
fn area_normal([a, b, c]: Corners) -> DVec3 {
    (b - a).cross(c - a)
}

fn edges([a, b, c]: Corners) -> [[DVec3; 2]; 3] {
    [[a, b], [b, c], [c, a]]
}

/// Whether the point is over the triangle, whose [`area_normal`] is given.
///
/// Write p - a = u·ab + v·ac + w·n, where n = ab × ac. Crossing with n removes w. Then
/// ((p - a) × n)·ac = -u|n|² and ((p - a) × n)·ab = v|n|². The point is over the triangle if none
/// of the weights u, v and 1 - u - v is negative, which can be tested without dividing by |n|².
#[inline]
fn covers([a, b, c]: Corners, normal: DVec3, point: DVec3) -> bool {
    let total = normal.length_squared();
    let across = (point - a).cross(normal);
    let weight_b = -across.dot(c - a);
    let weight_c = across.dot(b - a);
    let weight_a = total - weight_b - weight_c;
    let tolerance = SEAM_TOLERANCE * total;
    let has_area = tolerance > 0.0;
    has_area && weight_b.min(weight_c).min(weight_a) >= -tolerance
}

/// The point of the triangle that is nearest to the origin.
pub(crate) fn nearest_point(corners: Corners) -> DVec3 {
    let normal = area_normal(corners);
    if covers(corners, normal, DVec3::ZERO) {
        return corners[0].project_onto(normal);
    }
    let [mut nearest, others @ ..] = edges(corners).map(|[a, b]| nearest_on_edge(a, b));
    for point in others {
        if point.length_squared() < nearest.length_squared() {
            nearest = point;
        }
    }
    nearest
}

#[inline]
pub(crate) fn nearest_on_edge(a: DVec3, b: DVec3) -> DVec3 {
    // An edge of no length gives NaN, and so its first end.
    let fraction = -a.dot(b - a) / (b - a).length_squared();
    if fraction > 0.0 {
        a.lerp(b, fraction.min(1.0))
    } else {
        a
    }
}

#[inline]
fn first_edge_touch(
    corners: Corners,
    direction: DVec3,
    radius: f64,
    mut reach: f64,
) -> Option<EdgeTouch> {
    let mut first = None;
    for [a, b] in edges(corners) {
        if let Some(touch) = touch_edge(a, b, direction, radius)
            && touch.distance <= reach
        {
            reach = touch.distance;
            first = Some(touch);
        }
    }
    first
}

/// Where the sphere first touches an edge or either of its ends; at 0 if it starts in overlap.
///
/// A point p is |(p - a) × edge| / |edge| from the edge's line. With p = t·direction, the sphere is
/// within reach of the line when |t·(direction × edge) - a × edge| is within radius·|edge|. That is
/// the same problem as for a ball, which [`first_within`] solves.
#[inline]
fn touch_edge(a: DVec3, b: DVec3, direction: DVec3, radius: f64) -> Option<EdgeTouch> {
    let edge = b - a;
    let length_squared = edge.length_squared();
    if length_squared == 0.0 {
        return touch_corner(a, direction, radius);
    }
    let distance = first_within(
        a.cross(edge),
        direction.cross(edge),
        radius * radius * length_squared,
    )?;
    // The fraction of the way from a to b, times `length_squared`.
    let along = (direction * distance - a).dot(edge);
    if (0.0..=length_squared).contains(&along) {
        let point = a + edge * (along / length_squared);
        return Some(EdgeTouch { distance, point });
    }
    // It came within reach of the line beyond one end, and so can meet nothing before that end.
    let end = if along < 0.0 { a } else { b };
    touch_corner(end, direction, radius)
}

#[inline]
fn touch_corner(point: DVec3, direction: DVec3, radius: f64) -> Option<EdgeTouch> {
    let distance = first_within(point, direction, radius * radius)?;
    Some(EdgeTouch { distance, point })
}

/// When a point that leaves the origin at `velocity` is first within a radius of `centre`.
///
/// |t·v - c|² = r² is the quadratic |v|²t² - 2·closing·t + outside = 0, with closing = c·v and
/// outside = |c|² - r². Its smaller root is (closing - √D) / |v|², with D = closing² -
/// |v|²·outside. Multiplying above and below by closing + √D gives outside / (closing + √D), which
/// neither subtracts nearly equal numbers nor divides by a |v|² that may be tiny.
#[inline]
fn first_within(centre: DVec3, velocity: DVec3, radius_squared: f64) -> Option<f64> {
    let outside = centre.length_squared() - radius_squared;
    if outside < 0.0 {
        return Some(0.0);
    }
    let closing = centre.dot(velocity);
    let discriminant = closing * closing - velocity.length_squared() * outside;
    if closing > 0.0 && discriminant >= 0.0 {
        Some(outside / (closing + discriminant.sqrt()))
    } else {
        None
    }
}
