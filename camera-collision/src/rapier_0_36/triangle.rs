//! A sphere against a two-sided triangle, in closed form.
//!
//! It works in double precision with the sphere at the origin, because a floor may be one triangle a kilometre wide.

use camera_core::Sweep;
use camera_core::glam::{DVec3, Vec3};
use rapier3d::parry::shape::Triangle;

use super::shape::Touch;

pub(super) fn overlap(face: &Triangle, centre: Vec3, radius: f32) -> Option<Touch> {
    let corners = relative(face, centre);
    let nearest = nearest_point(corners);
    let depth = f64::from(radius) - nearest.length();
    (depth > 0.0).then(|| (depth as f32, (-nearest).normalize_or(normal(corners).normalize_or(DVec3::Y)).as_vec3()))
}

pub(super) fn sweep(face: &Triangle, sweep: &Sweep) -> Option<Touch> {
    let corners = relative(face, sweep.origin);
    let (direction, radius, reach) = (sweep.direction.as_dvec3(), f64::from(sweep.radius), f64::from(sweep.distance));

    // The plane rules out most triangles, and settles the rest if it is first touched within the triangle.
    let mut near_plane = true;
    if let Some(normal) = normal(corners).try_normalize() {
        let normal = if normal.dot(corners[0]) > 0.0 { -normal } else { normal };
        let (gap, closing) = (-normal.dot(corners[0]) - radius, -normal.dot(direction));
        if gap > 0.0 {
            if gap > closing * reach {
                return None;
            }
            let distance = gap / closing;
            if covers(corners, direction * distance) {
                return Some((distance as f32, normal.as_vec3()));
            }
            near_plane = false;
        }
    }
    if near_plane && let Some((_, normal)) = overlap(face, sweep.origin, sweep.radius) {
        return Some((0.0, normal));
    }

    let (distance, point) = edges(corners)
        .into_iter()
        .flat_map(|(a, b)| [touch_edge(a, b, direction, radius), touch_corner(a, direction, radius)])
        .flatten()
        .filter(|(distance, _)| (0.0..=reach).contains(distance))
        .min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some((distance as f32, (direction * distance - point).normalize_or(-direction).as_vec3()))
}

fn relative(face: &Triangle, origin: Vec3) -> [DVec3; 3] {
    [face.a, face.b, face.c].map(|corner| corner.as_dvec3() - origin.as_dvec3())
}

fn normal([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a)
}

fn edges([a, b, c]: [DVec3; 3]) -> [(DVec3, DVec3); 3] {
    [(a, b), (b, c), (c, a)]
}

/// Whether the point is over the triangle. A hair outside counts, so that no ray slips between two neighbours.
fn covers(corners: [DVec3; 3], point: DVec3) -> bool {
    let normal = normal(corners);
    let slack = 1e-12 * normal.length_squared();
    slack > 0.0 && edges(corners).iter().all(|(a, b)| (*b - *a).cross(point - *a).dot(normal) >= -slack)
}

/// The point of the triangle that is nearest to the origin.
fn nearest_point(corners: [DVec3; 3]) -> DVec3 {
    if covers(corners, DVec3::ZERO) {
        return corners[0].project_onto(normal(corners));
    }
    let [first, rest @ ..] = edges(corners).map(|(a, b)| {
        let along = -a.dot(b - a) / (b - a).length_squared();
        if along > 0.0 { a.lerp(b, along.min(1.0)) } else { a }
    });
    rest.into_iter()
        .fold(first, |best, point| if point.length_squared() < best.length_squared() { point } else { best })
}

/// When a point that leaves the origin at `velocity` comes within `radius` of `centre`.
fn first_within(centre: DVec3, velocity: DVec3, radius: f64) -> Option<f64> {
    let (speed_squared, closing) = (velocity.length_squared(), centre.dot(velocity));
    let discriminant = closing * closing - speed_squared * (centre.length_squared() - radius * radius);
    (closing > 0.0 && discriminant >= 0.0).then(|| (closing - discriminant.sqrt()) / speed_squared)
}

fn touch_corner(corner: DVec3, direction: DVec3, radius: f64) -> Option<(f64, DVec3)> {
    Some((first_within(corner, direction, radius)?, corner))
}

fn touch_edge(a: DVec3, b: DVec3, direction: DVec3, radius: f64) -> Option<(f64, DVec3)> {
    let (edge, inverse) = (b - a, 1.0 / (b - a).length_squared());
    let across = |vector: DVec3| vector - edge * (vector.dot(edge) * inverse);
    let distance = first_within(across(a), across(direction), radius)?;
    let along = (direction * distance - a).dot(edge) * inverse;
    (0.0..=1.0).contains(&along).then(|| (distance, a + edge * along))
}
