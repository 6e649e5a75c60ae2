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
    (depth > 0.0).then(|| {
        (
            depth as f32,
            (-nearest)
                .normalize_or(normal(corners).normalize_or(DVec3::Y))
                .as_vec3(),
        )
    })
}

pub(super) fn sweep(face: &Triangle, sweep: &Sweep) -> Option<Touch> {
    let corners = relative(face, sweep.origin);
    let (direction, radius, reach) = (
        sweep.direction.as_dvec3(),
        f64::from(sweep.radius),
        f64::from(sweep.distance),
    );

    // The plane rules out most triangles, and settles the rest if it is first touched within the triangle. Until it is
    // returned, the normal isn't a unit vector, and the gap and the closing speed are scaled likewise.
    let normal = normal(corners);
    let (size, height) = (normal.length(), -normal.dot(corners[0]));
    let facing = normal * 1f64.copysign(height);
    let (gap, closing) = (height.abs() - radius * size, -facing.dot(direction));
    if gap > 0.0 && gap > closing * reach {
        return None;
    }
    let distance = if gap > 0.0 { gap / closing } else { 0.0 };
    if (gap != 0.0 || closing > 0.0) && covers(corners, normal, direction * distance) {
        return Some((distance as f32, (facing * size.recip()).as_vec3()));
    }

    let mut first = None::<(f64, DVec3)>;
    for (a, b) in edges(corners) {
        let best = first.map_or(reach, |(distance, _)| distance);
        first = touch_edge(a, b, direction, radius)
            .filter(|(distance, _)| *distance <= best)
            .or(first);
    }
    let (distance, point) = first?;
    Some((
        distance as f32,
        (direction * distance - point)
            .normalize_or(-direction)
            .as_vec3(),
    ))
}

fn relative(face: &Triangle, origin: Vec3) -> [DVec3; 3] {
    let origin = origin.as_dvec3();
    [
        face.a.as_dvec3() - origin,
        face.b.as_dvec3() - origin,
        face.c.as_dvec3() - origin,
    ]
}

fn normal([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a)
}

fn edges([a, b, c]: [DVec3; 3]) -> [(DVec3, DVec3); 3] {
    [(a, b), (b, c), (c, a)]
}

/// Whether the point is over the triangle. A hair outside counts, so that no ray slips between two neighbours.
#[inline]
fn covers([a, b, c]: [DVec3; 3], normal: DVec3, point: DVec3) -> bool {
    let (whole, arm) = (normal.length_squared(), (point - a).cross(normal));
    // The weights of two corners, times `whole`.
    let (of_b, of_c, slack) = (-arm.dot(c - a), arm.dot(b - a), 1e-12 * whole);
    slack > 0.0 && of_b.min(of_c).min(whole - of_b - of_c) >= -slack
}

/// The point of the triangle that is nearest to the origin.
fn nearest_point(corners: [DVec3; 3]) -> DVec3 {
    if covers(corners, normal(corners), DVec3::ZERO) {
        return corners[0].project_onto(normal(corners));
    }
    let [first, rest @ ..] = edges(corners).map(|(a, b)| {
        let along = -a.dot(b - a) / (b - a).length_squared();
        if along > 0.0 {
            a.lerp(b, along.min(1.0))
        } else {
            a
        }
    });
    rest.into_iter().fold(first, |best, point| {
        if point.length_squared() < best.length_squared() {
            point
        } else {
            best
        }
    })
}

/// When and where the sphere first touches an edge or either of its ends; at 0 if it overlaps them from the start.
#[inline]
fn touch_edge(a: DVec3, b: DVec3, direction: DVec3, radius: f64) -> Option<(f64, DVec3)> {
    let edge = b - a;
    // Crossed with the edge, each is its part across the edge, turned and scaled alike.
    let (line, velocity, length_squared) =
        (a.cross(edge), direction.cross(edge), edge.length_squared());
    if length_squared == 0.0 {
        return Some((first_within(a, direction, radius * radius)?, a));
    }
    let distance = first_within(line, velocity, radius * radius * length_squared)?;
    let along = (direction * distance - a).dot(edge);
    if (0.0..=length_squared).contains(&along) {
        return Some((distance, a + edge * (along / length_squared)));
    }
    // It came within reach of the edge's line beyond one end, and so can meet nothing before that end.
    let end = if along < 0.0 { a } else { b };
    Some((first_within(end, direction, radius * radius)?, end))
}

/// When a point that leaves the origin at `velocity` is first within a radius of `centre`.
#[inline]
fn first_within(centre: DVec3, velocity: DVec3, radius_squared: f64) -> Option<f64> {
    let (outside, closing) = (
        centre.length_squared() - radius_squared,
        centre.dot(velocity),
    );
    if outside < 0.0 {
        return Some(0.0);
    }
    let discriminant = closing * closing - velocity.length_squared() * outside;
    (closing > 0.0 && discriminant >= 0.0).then(|| outside / (closing + discriminant.sqrt()))
}
