//! Settings that say how a camera trails something, which more than one part goes by.

use camera_core::Context;
use camera_core::glam::Vec3;

camera_core::settings! {
    /// How the middle of two subjects is filmed.
    pub struct PairSettings {
        /// It films midway between the points at this fraction of each one's height.
        pair_height: f32 = 0.7, Factor, 0.0..=10.0;
        /// How far it trails the two.
        pair_lag: f32 = 0.2, Seconds, 0.0..=5.0;
    }
}

impl PairSettings {
    /// The point on the subject, and that on the request's target or with none the same.
    pub fn points(&self, cx: &Context) -> [Vec3; 2] {
        let both = [cx.subject, cx.target.unwrap_or(cx.subject)];
        both.map(|one| one.feet + cx.horizon.up() * (self.pair_height * one.height))
    }
}

camera_core::settings! {
    /// How a vehicle's course is followed.
    pub struct CourseSettings {
        /// How far its swing trails the vehicle's course.
        course_lag: f32 = 0.3, Seconds, 0.0..=10.0;
    }
}
