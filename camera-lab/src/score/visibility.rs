//! What a view can see, and whether it clips into the level.

use camera_kit::TraceRow;
use camera_kit::glam::{DVec2, DVec3};

use crate::stage::Moment;

/// The centre and the corners of the near plane, in units of its half extents.
const NEAR_PLANE_POINTS: [DVec2; 5] = [
    DVec2::new(0.0, 0.0),
    DVec2::new(-1.0, -1.0),
    DVec2::new(1.0, -1.0),
    DVec2::new(1.0, 1.0),
    DVec2::new(-1.0, 1.0),
];
/// The ratio by which the sphere around the near plane is enlarged, to allow for rounding.
const BOUNDING_SPHERE_SLACK: f64 = 1.01;

/// Half the width and half the height of the view, one metre in front of the eye.
pub fn half_extents(view: &TraceRow) -> DVec2 {
    let half_height = (view.fov_y.to_radians() / 2.0).tan();
    DVec2::new(view.aspect, 1.0) * half_height
}

/// How far a point is from the screen's centre, where the edge is 1. It is `None` behind the eye.
pub fn off_centre(view: &TraceRow, point: DVec3) -> Option<f64> {
    let in_view_space = view.rotation.conjugate() * (point - view.eye);
    let depth = -in_view_space.z;
    let is_in_front = depth > 0.0;
    if !is_in_front {
        return None;
    }
    if view.fov_y > 0.0 {
        let offset = in_view_space.truncate().abs() / half_extents(view);
        Some(offset.max_element() / depth)
    } else {
        // An orthographic trace doesn't say how much it shows, so all that is in front is central.
        Some(0.0)
    }
}

/// Whether a point is on screen, and not occluded.
pub fn is_visible(level: &Moment, view: &TraceRow, point: DVec3) -> bool {
    let is_on_screen = off_centre(view, point).is_some_and(|off_centre| off_centre <= 1.0);
    is_on_screen && !level.blocks(view.eye, point)
}

/// Whether a surface enters the pyramid between the eye and the near plane.
///
/// A ray is cast between every two of the eye, the near plane's centre and its corners. Most frames
/// need none, because no surface is inside the sphere around the pyramid.
pub fn clips(level: &Moment, view: &TraceRow) -> bool {
    let corner = half_extents(view).extend(-1.0) * view.near;
    if !level.is_within(view.eye, BOUNDING_SPHERE_SLACK * corner.length()) {
        return false;
    }
    let points = NEAR_PLANE_POINTS.map(|point| {
        let in_view_space = corner * point.extend(1.0);
        view.eye + view.rotation * in_view_space
    });
    for (index, &from) in points.iter().enumerate() {
        let earlier = &points[..index];
        if earlier.iter().any(|&to| level.blocks(from, to)) || level.blocks(from, view.eye) {
            return true;
        }
    }
    false
}
