use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::RangeInclusive;

use super::angles::{Angles, wrap_angle};

/// Bounds on where the player can look, in radians.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct AngleLimits {
    yaw_centre: f32,
    /// How far the yaw may go to each side of its centre; π for no limit.
    yaw_reach: f32,
    pitch_low: f32,
    pitch_high: f32,
}

impl Default for AngleLimits {
    /// Any yaw, and from straight down to straight up.
    fn default() -> Self {
        Self {
            yaw_centre: 0.0,
            yaw_reach: PI,
            pitch_low: -FRAC_PI_2,
            pitch_high: FRAC_PI_2,
        }
    }
}

impl AngleLimits {
    /// Whether they are finite and in order. Only limits that were read from a file can fail this.
    pub fn is_valid(&self) -> bool {
        let is_pitch = |pitch: f32| pitch.abs() <= FRAC_PI_2;
        self.yaw_centre.is_finite()
            && self.yaw_reach >= 0.0
            && is_pitch(self.pitch_low)
            && is_pitch(self.pitch_high)
            && self.pitch_low <= self.pitch_high
    }

    /// Keeps the yaw within `reach` of `centre`.
    #[must_use]
    pub fn with_yaw(self, centre: f32, reach: f32) -> Self {
        if !centre.is_finite() {
            return self;
        }
        Self {
            yaw_centre: centre,
            yaw_reach: if reach < PI { reach.max(0.0) } else { PI },
            ..self
        }
    }

    /// Narrows the pitch to `range`. Where that lies outside the present limits, they win.
    #[must_use]
    pub fn with_pitch(self, range: RangeInclusive<f32>) -> Self {
        let pitch_low = range.start().max(self.pitch_low).min(self.pitch_high);
        Self {
            pitch_low,
            pitch_high: range.end().min(self.pitch_high).max(pitch_low),
            ..self
        }
    }

    /// These limits, loosened by `slack` on each side. Easing that to nothing brings new limits in without a jump.
    #[must_use]
    pub fn loosened(self, slack: Angles) -> Self {
        let pitch_low = self.pitch_low - slack.pitch.abs();
        let pitch_high = self.pitch_high + slack.pitch.abs();
        Self {
            yaw_reach: self.yaw_reach + slack.yaw.abs(),
            pitch_low: pitch_low.max(-FRAC_PI_2),
            pitch_high: pitch_high.min(FRAC_PI_2),
            ..self
        }
    }

    /// The nearest angles that are within the limits.
    pub fn clamp(&self, angles: Angles) -> Angles {
        let from_centre = wrap_angle(angles.yaw - self.yaw_centre);
        let yaw = if from_centre.abs() > self.yaw_reach {
            self.yaw_centre + self.yaw_reach.copysign(from_centre)
        } else {
            angles.yaw
        };
        let pitch = angles.pitch.clamp(self.pitch_low, self.pitch_high);
        Angles::new(wrap_angle(yaw), pitch)
    }
}
