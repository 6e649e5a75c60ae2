//! Angles that the designer sets.

use camera_core::parts::{Draft, Part, PartType, Stage};
use camera_core::{Angles, Context};

camera_core::settings! {
    struct BearingSettings {
        /// The way that it faces: 0 is -Z, and 90 is -X.
        yaw: f32 = 0.0, Degrees, -360.0..=360.0, Heading;
    }
}

camera_core::settings! {
    struct TiltSettings {
        /// How far it looks up. Negative looks down.
        pitch: f32 = -15.0, Degrees, -90.0..=90.0;
    }
}

/// Holds the yaw.
pub fn bearing() -> PartType {
    PartType::new::<Bearing>("bearing", "Holds the yaw.")
}

/// Holds the pitch.
pub fn tilt() -> PartType {
    PartType::new::<Tilt>(
        "tilt",
        "Holds the pitch, whatever the player does. To tilt the horizon, use `roll`.",
    )
}

#[derive(Clone, Default)]
struct Bearing;

impl Part for Bearing {
    type Settings = BearingSettings;
    const STAGE: Stage = Stage::Heading;

    fn update(&mut self, settings: &BearingSettings, _: &mut Context, draft: &mut Draft) {
        draft.face(Angles::new(settings.yaw.to_radians(), draft.angles.pitch));
        draft.turn_rate.yaw = 0.0;
    }
}

#[derive(Clone, Default)]
struct Tilt;

impl Part for Tilt {
    type Settings = TiltSettings;
    const STAGE: Stage = Stage::Heading;

    fn update(&mut self, settings: &TiltSettings, _: &mut Context, draft: &mut Draft) {
        let pitch = settings.pitch.to_radians();
        draft.face(Angles::new(draft.angles.yaw, pitch));
        draft.rest_pitch = pitch;
        draft.turn_rate.pitch = 0.0;
    }
}
