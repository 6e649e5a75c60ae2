//! The points of a subject that a camera should keep in sight.

use camera_kit::glam::{DVec3, Vec3};
use camera_kit::{Subject, TraceRow, TrackRow};

use super::visibility;
use crate::stage::Moment;

// The heights of the body's parts, as fractions of the subject's height.
const HEAD_HEIGHT: f64 = 1.65 / 1.8;
const CHEST_HEIGHT: f64 = 1.3 / 1.8;
const HIPS_HEIGHT: f64 = 0.5;

pub struct Body {
    pub head: DVec3,
    pub chest: DVec3,
    hips: DVec3,
}

/// The height of a subject that is given none, in metres. Thresholds in metres are for one this tall.
pub fn usual_height() -> f32 {
    Subject::new(0, Vec3::ZERO).height
}

impl Body {
    pub fn of_player(row: &TrackRow) -> Self {
        Self::new(row.feet, row.height)
    }

    pub fn of_rival(row: &TrackRow) -> Option<Self> {
        Some(Self::new(row.other?, usual_height()))
    }

    fn new(feet: Vec3, height: f32) -> Self {
        let at = |fraction: f64| feet.as_dvec3() + DVec3::Y * fraction * f64::from(height);
        Self {
            head: at(HEAD_HEIGHT),
            chest: at(CHEST_HEIGHT),
            hips: at(HIPS_HEIGHT),
        }
    }

    /// Whether any of the three can be seen.
    pub fn is_visible(&self, level: &Moment, view: &TraceRow) -> bool {
        [self.head, self.chest, self.hips]
            .into_iter()
            .any(|point| visibility::is_visible(level, view, point))
    }
}
