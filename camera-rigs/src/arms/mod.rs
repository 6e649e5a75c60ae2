//! Plain cameras on a straight arm.

mod spring_arm;
mod stick;

pub(crate) use spring_arm::spring_arm;
pub(crate) use stick::stick;

use camera_core::glam::Vec3;
use camera_core::{Angles, Context, Handover};

camera_core::settings! {
    struct ArmSettings {
        /// From the pivot to the eye.
        distance: f32 = 4.0, Metres, 0.0..=200.0, Logarithmic;
        /// The pivot's share of the subject's height.
        height: f32 = 0.83, Factor, 0.0..=10.0;
        /// The pitch that it starts at. Negative looks down.
        rest_pitch: f32 = -15.0, Degrees, -89.0..=89.0;
        /// The furthest that it looks down.
        min_pitch: f32 = -70.0, Degrees, -89.0..=89.0;
        /// The furthest that it looks up.
        max_pitch: f32 = 50.0, Degrees, -89.0..=89.0;
    }
}

impl ArmSettings {
    fn first_angles(&self, cx: &Context, from: Option<&Handover>) -> Angles {
        from.map_or(
            Angles::new(cx.facing_yaw(), self.rest_pitch.to_radians()),
            |from| from.angles,
        )
    }

    fn steer(&self, cx: &Context, angles: Angles) -> Angles {
        cx.steering.apply(
            angles,
            self.min_pitch.to_radians()..=self.max_pitch.to_radians(),
        )
    }

    /// The pivot, for a subject that is `stature` metres tall.
    fn pivot(&self, cx: &Context, stature: f32) -> Vec3 {
        cx.subject.feet + cx.horizon.up() * (stature * self.height)
    }

    fn eye(&self, cx: &Context, angles: Angles) -> Vec3 {
        self.pivot(cx, cx.subject.height) + cx.horizon.rotation(angles) * Vec3::Z * self.distance
    }
}
