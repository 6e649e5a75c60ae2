use crate::BlendKeys;

/// How a blend's weight rises over its time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum BlendCurve {
    /// Starts and ends at rest.
    #[default]
    Smooth,
    /// Starts and ends with no acceleration either, and is faster in the middle.
    Smoother,
    /// Starts and ends at rest, with most of the way covered early, which feels responsive.
    Quick,
    /// Starts at rest and stops dead.
    EaseIn,
    /// Starts at full speed and comes to rest.
    EaseOut,
    /// Starts at full speed and stops dead.
    Linear,
    /// Passes smoothly through the designer's keys, and starts and ends at rest.
    Keys(BlendKeys),
}

impl BlendCurve {
    /// The weight when `t` of the time has passed, both from 0 to 1.
    pub fn weight(self, t: f32) -> f32 {
        let t = t.clamp(0.0, 1.0);
        // The first three are the integrals of the speeds 6t(1 - t), 30t²(1 - t)² and 12t(1 - t)².
        let weight = match self {
            Self::Smooth => t * t * (3.0 - 2.0 * t),
            Self::Smoother => t * t * t * (10.0 + t * (6.0 * t - 15.0)),
            Self::Quick => t * t * (6.0 + t * (3.0 * t - 8.0)),
            Self::EaseIn => t * t,
            Self::EaseOut => t * (2.0 - t),
            Self::Linear => t,
            Self::Keys(keys) => keys.weight(t),
        };
        // Rounding can take a polynomial just past 1.
        weight.min(1.0)
    }
}

/// The way that the eye takes in a blend.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum BlendPath {
    /// Around the subject, if both shots show it or have a pivot; otherwise straight.
    #[default]
    Orbit,
    /// Straight, even if that passes through the subject.
    Straight,
}

/// How one camera takes over from another.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Blend {
    /// Seconds; 0 is a cut.
    pub time: f32,
    /// How the weight rises.
    pub curve: BlendCurve,
    /// The eye's way.
    pub path: BlendPath,
}

impl Default for Blend {
    fn default() -> Self {
        Self::new(0.5)
    }
}

impl Blend {
    /// No blend at all.
    pub const CUT: Self = Self::new(0.0);

    /// A smooth blend around the subject that takes `time` seconds.
    pub const fn new(time: f32) -> Self {
        Self {
            time,
            curve: BlendCurve::Smooth,
            path: BlendPath::Orbit,
        }
    }

    /// With another curve.
    #[must_use]
    pub const fn with_curve(self, curve: BlendCurve) -> Self {
        Self { curve, ..self }
    }

    /// With another path.
    #[must_use]
    pub const fn with_path(self, path: BlendPath) -> Self {
        Self { path, ..self }
    }
}
