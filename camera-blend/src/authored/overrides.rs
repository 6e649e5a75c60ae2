use camera_core::{Name, Value};

/// Seconds in which an override eases in and out, unless it says otherwise.
const DEFAULT_EASE_TIME: f32 = 0.3;

/// A change to one of a camera's settings that eases in, and can be taken back exactly.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Override {
    /// A camera in the rig.
    pub camera: Name,
    /// One of its settings.
    pub setting: Name,
    /// The value at full weight.
    pub value: Value,
    /// How far to go toward the value, from 0 to 1. Drive it from a game value, such as sprint.
    pub weight: f32,
    /// Seconds to ease in.
    pub ease_in: f32,
    /// Seconds to ease out.
    pub ease_out: f32,
}

impl Override {
    /// An override at full weight that eases in and out over 0.3 s.
    pub fn new(camera: impl Into<Name>, setting: impl Into<Name>, value: impl Into<Value>) -> Self {
        Self {
            camera: camera.into(),
            setting: setting.into(),
            value: value.into(),
            weight: 1.0,
            ease_in: DEFAULT_EASE_TIME,
            ease_out: DEFAULT_EASE_TIME,
        }
    }

    /// With other times to ease in and out, in seconds.
    #[must_use]
    pub fn with_ease(self, ease_in: f32, ease_out: f32) -> Self {
        Self {
            ease_in,
            ease_out,
            ..self
        }
    }

    /// With another weight.
    #[must_use]
    pub fn with_weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }
}
