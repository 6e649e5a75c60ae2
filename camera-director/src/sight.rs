//! Who can be seen from where.

use camera_core::glam::Vec3;
use camera_core::{Probe, RenderCamera, Subject, Surface, Sweep};

use crate::Staging;

/// Metres kept between a line of sight and a wall or a body.
const SIGHT_RADIUS: f32 = 0.03;

/// Whether a point is within `share` of the way to the screen's edges.
pub(crate) fn in_frame(view: &RenderCamera, point: Vec3, share: f32) -> bool {
    view.world_to_screen(point)
        .is_some_and(|screen| screen.abs().max_element() <= share)
}

/// Whether neither a wall nor a body hides someone's head.
fn in_plain_sight(staging: &Staging, probe: &Probe, eye: Vec3, someone: &Subject) -> bool {
    let sweep = Sweep::between(eye, staging.head_of(someone), SIGHT_RADIUS);
    staging.sees_past_bodies(eye, someone, SIGHT_RADIUS)
        && probe
            .meeting(&[Surface::Solid])
            .sweep(&sweep)
            .is_none_or(|hit| hit.id == someone.id)
}

/// Whether a view shows someone's head, not too near its edge.
pub(crate) fn shows(
    staging: &Staging,
    probe: &Probe,
    view: &RenderCamera,
    someone: &Subject,
) -> bool {
    in_frame(view, staging.head_of(someone), 0.95)
        && in_plain_sight(staging, probe, view.pose.position, someone)
}
