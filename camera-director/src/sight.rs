//! Who can be seen from where.

use camera_core::glam::Vec3;
use camera_core::{Probe, RenderCamera, Subject, Surface, Sweep};

use crate::staging::Staging;

/// Metres kept between a line of sight and a wall or a body.
const SIGHT_RADIUS: f32 = 0.03;
/// The screen coordinate beyond which a head is too near the edge to count as shown.
const SHOWN_LIMIT: f32 = 0.95;
/// The screen coordinate of the picture's edges.
pub(crate) const SCREEN_EDGE: f32 = 1.0;

/// Whether a point is in front of the eye, with both of its screen coordinates within `limit` of the centre.
pub(crate) fn in_frame(view: &RenderCamera, point: Vec3, limit: f32) -> bool {
    view.world_to_screen(point)
        .is_some_and(|screen| screen.abs().max_element() <= limit)
}

/// Whether a view shows someone's head, unoccluded and not too near its edge.
pub(crate) fn shows(
    staging: &Staging,
    probe: &Probe,
    view: &RenderCamera,
    someone: &Subject,
) -> bool {
    in_frame(view, staging.head_of(someone), SHOWN_LIMIT)
        && in_plain_sight(staging, probe, view.pose.position, someone)
}

/// Whether neither a body nor a wall occludes someone's head.
fn in_plain_sight(staging: &Staging, probe: &Probe, eye: Vec3, someone: &Subject) -> bool {
    staging.sees_past_bodies(eye, someone, SIGHT_RADIUS)
        && sees_past_walls(staging, probe, eye, someone, SIGHT_RADIUS)
}

/// Whether the line of sight to someone's head passes everything solid, but that one's own collider, by `margin` metres.
pub(crate) fn sees_past_walls(
    staging: &Staging,
    probe: &Probe,
    eye: Vec3,
    someone: &Subject,
    margin: f32,
) -> bool {
    let sweep = Sweep::between(eye, staging.head_of(someone), margin);
    let hit = probe.meeting(&[Surface::Solid]).sweep(&sweep);
    hit.is_none_or(|hit| someone.ignored_ids().contains(&hit.id))
}
