//! Cameras that designers place in the level.

mod orbit;
mod pivot;

use camera_core::glam::Vec2;
use camera_core::parts::{Draft, Part, PartType, Stage};
use camera_core::{CameraType, Context, Error, Tier};
use camera_parts::{composer, placed, rail, subject, zoom_to_size};

pub(crate) use orbit::orbit;
pub(crate) use pivot::pivot;

pub(crate) fn fixed() -> Result<CameraType, Error> {
    let fixed = CameraType::from_parts("fixed", "Neither moves nor turns.", [placed()])?;
    Ok(fixed.with_tier(Tier::Designer))
}

pub(crate) fn pan() -> Result<CameraType, Error> {
    let doc = "Stays put, and turns and zooms to keep the subject framed.";
    let parts = [
        subject(),
        placed(),
        even_dead_zone(),
        composer(),
        zoom_to_size(),
    ];
    watching(CameraType::from_parts("pan", doc, parts)?)?
        .with_name_for("screen_lag", "lag")?
        .with_name_for("most_magnification", "max_zoom")?
        .with_default("subject_size", 0.0)
}

pub(crate) fn spline() -> Result<CameraType, Error> {
    let doc = "Rides a rail, by the subject's progress along a guide or by time, and looks at the subject.";
    let parts = [subject(), rail(), even_dead_zone(), composer()];
    watching(CameraType::from_parts("spline", doc, parts)?)?
        .with_name_for("rail_lead", "lead")?
        .with_name_for("screen_lag", "lag")?
        .with_default("lag", 0.1)?
        .with_default("dead_zone", 0.0)
}

/// What the placed cameras that watch the subject have in common.
fn watching(camera_type: CameraType) -> Result<CameraType, Error> {
    camera_type
        .with_tier(Tier::Designer)
        .with_name_for("target_height", "height")?
        .with_default("height", 0.7)
}

fn even_dead_zone() -> PartType {
    PartType::new::<EvenDeadZone>(
        "even_dead_zone",
        "Gives the composer a dead zone of one size each way.",
    )
}

camera_core::settings! {
    struct DeadZoneSettings {
        /// The subject can move this fraction of the way to the screen's edges without turning it. `screen_dead_zone` can widen that each way.
        dead_zone: f32 = 0.15, Factor, 0.0..=1.0;
    }
}

#[derive(Clone, Default)]
struct EvenDeadZone;

impl Part for EvenDeadZone {
    type Settings = DeadZoneSettings;
    const STAGE: Stage = Stage::Aim;

    fn update(&mut self, settings: &DeadZoneSettings, _: &mut Context, draft: &mut Draft) {
        draft.least_dead_zone = Vec2::splat(settings.dead_zone);
    }
}
