use std::ops::RangeInclusive;

use camera_core::Curve;

camera_core::settings! {
    pub(super) struct FollowSettings {
        /// From the target point to the eye, when nothing is in the way.
        distance: f32 = 4.0, Metres, 0.1..=200.0, Logarithmic;
        /// The eye's spline: for each pitch in degrees, the share of `distance` that it keeps.
        eye_spline: Curve = curve(&[[-70.0, 1.2], [-15.0, 1.0], [10.0, 0.9], [50.0, 0.5]]), Factor, 0.01..=10.0;
        /// The target point's spline: for each pitch in degrees, its share of the subject's height.
        target_spline: Curve = curve(&[[-70.0, 0.8], [-15.0, 0.86], [50.0, 0.95]]), Factor, 0.0..=10.0;
        /// Moves the target point to the right of the subject.
        side_offset: f32 = 0.0, Metres, -10.0..=10.0;
        /// The pitch that it starts at and drifts back to. Negative looks down.
        rest_pitch: f32 = -15.0, Degrees, -89.0..=89.0;
        /// The furthest that it looks down.
        min_pitch: f32 = -70.0, Degrees, -89.0..=89.0;
        /// The furthest that it looks up.
        max_pitch: f32 = 50.0, Degrees, -89.0..=89.0;
        /// The nearest that the player can zoom, as a share of `distance`.
        min_zoom: f32 = 0.4, Factor, 0.05..=1.0;
        /// The furthest that the player can zoom, as a share of `distance`.
        max_zoom: f32 = 2.0, Factor, 1.0..=20.0;
        /// It pulls back up to this far to keep threats in frame. It never turns for them.
        threat_pull_back: f32 = 0.0, Metres, 0.0..=50.0;
        /// Subjects in the target role count as threats when they are this near.
        threat_range: f32 = 10.0, Metres, 0.1..=200.0;
    }
}

impl FollowSettings {
    /// In radians.
    pub(super) fn pitch_range(&self) -> RangeInclusive<f32> {
        self.min_pitch.to_radians()..=self.max_pitch.to_radians()
    }
}

fn curve(keys: &[[f32; 2]]) -> Curve {
    Curve::new(keys).unwrap_or_else(|_| Curve::constant(1.0))
}
