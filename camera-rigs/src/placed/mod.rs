//! Cameras that designers place in the level.

mod fixed;
mod gaze;
mod orbit;
mod pan;
mod pivot;
mod spline;

use camera_core::glam::{Quat, Vec3};
use camera_core::{Angles, CameraType, Context, Pose, Tier};

pub(crate) fn types() -> [CameraType; 5] {
    [
        fixed::fixed(),
        pan::pan(),
        pivot::pivot(),
        spline::spline(),
        orbit::orbit(),
    ]
    .map(|placed| placed.with_tier(Tier::Designer))
}

camera_core::settings! {
    struct Placement {
        /// Where it is in the level. With `[]` it starts from the current view.
        position: Option<Vec3> = None;
        /// Its yaw, pitch and roll there. A yaw of 0 faces -Z, and 90 faces -X.
        angles: Vec3 = Vec3::ZERO, Degrees, -360.0..=360.0, Heading;
    }
}

/// The request's anchor, or else the pose in the camera's settings, if it has either.
fn placed(cx: &Context) -> Option<Pose> {
    cx.anchor.or_else(|| {
        let Placement { position, angles } = cx.settings.read();
        let rotation = cx
            .horizon
            .rotation(Angles::from_degrees(angles.x, angles.y))
            * Quat::from_rotation_z(angles.z.to_radians());
        Some(Pose::new(position? + cx.origin, rotation))
    })
}
