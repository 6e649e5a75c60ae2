use camera_core::Curve;

/// Makes a number setting a curve over a value. Overrides apply on top.
///
/// The value is one that the game gives to [`Manager::set_value`](crate::Manager::set_value), or
/// else one of [`BUILT_IN`](Self::BUILT_IN). Any other is 0 until the game sets it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "record", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Driven {
    /// The value's name.
    pub by: String,
    /// From the value to the setting.
    pub curve: Curve,
    /// Seconds by which the setting trails the curve.
    pub lag: f32,
}

impl Driven {
    /// The values that the manager measures by itself, each with what it is.
    pub const BUILT_IN: &'static [(&'static str, &'static str)] = &[
        (SPEED, "The subject's speed over its platform, in m/s."),
        (PITCH, "The view's pitch in degrees. Negative looks down."),
        (
            HEIGHT,
            "Metres from the subject's feet down to the ground, up to 1,000.",
        ),
        (DISTANCE, "Metres from the eye to the subject."),
        (
            TARGET_DISTANCE,
            "Metres from the subject to the request's target; with none, the same as `distance`.",
        ),
        (
            BOOM_LENGTH,
            "Metres from the shot's pivot to the eye, after walls; 0 if it has no pivot.",
        ),
    ];

    /// A setting that follows `curve` with no lag.
    pub fn new(by: impl Into<String>, curve: Curve) -> Self {
        Self {
            by: by.into(),
            curve,
            lag: 0.0,
        }
    }

    /// With a lag, in seconds.
    #[must_use]
    pub fn with_lag(self, lag: f32) -> Self {
        Self { lag, ..self }
    }

    pub(crate) fn built_in(&self) -> Option<BuiltIn> {
        Some(match self.by.as_str() {
            SPEED => BuiltIn::Speed,
            PITCH => BuiltIn::Pitch,
            HEIGHT => BuiltIn::Height,
            DISTANCE => BuiltIn::Distance,
            TARGET_DISTANCE => BuiltIn::TargetDistance,
            BOOM_LENGTH => BuiltIn::BoomLength,
            _ => return None,
        })
    }
}

const SPEED: &str = "speed";
const PITCH: &str = "pitch";
const HEIGHT: &str = "height";
const DISTANCE: &str = "distance";
const TARGET_DISTANCE: &str = "target_distance";
const BOOM_LENGTH: &str = "boom_length";

/// One of [`Driven::BUILT_IN`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum BuiltIn {
    Speed,
    Pitch,
    Height,
    Distance,
    TargetDistance,
    BoomLength,
}
