//! Cameras that look on from above or afar. All but `group` opt out of the guard, since a roof
//! would only stop them.

mod isometric;
mod strategy;
mod top_down;

use camera_collision::PivotSettings;
use camera_core::{CameraType, Error};
use camera_parts::tools::ZoomSettings;
use camera_parts::{boom, fit_group, keep_in_frame, steer_yaw, tilt, vantage};

pub(crate) use isometric::isometric;
pub(crate) use strategy::strategy;
pub(crate) use top_down::top_down;

/// Metres. The furthest that an overhead eye can be set.
const FURTHEST: f32 = 1e4;

pub(crate) fn group() -> Result<CameraType, Error> {
    let doc = "Keeps every subject that has a weight on screen, by moving and zooming. As an assist, it swings around what hides them.";
    let parts = [
        camera_parts::group(),
        steer_yaw(),
        tilt(),
        fit_group(),
        vantage(),
        boom(),
        keep_in_frame(),
    ];
    CameraType::from_parts("group", doc, parts)?
        .with_default("pitch", -30.0)?
        .with_default("frames_group", true)?
        .with_default("framing_is_assist", true)?
        .with_name_for("group_lag", "lag")?
        .with_name_for("group_margin", "margin")?
        .with_name_for("group_min_distance", "min_distance")?
        .with_name_for("group_max_distance", "max_distance")
}

/// From afar, the view can trail and lead a long way.
fn loose() -> PivotSettings {
    let mut settings = PivotSettings::default();
    settings.lag = 0.3;
    settings.combat_lag = 0.3;
    settings.dead_zone = 0.5;
    settings.lead = 0.7;
    settings
}

fn wide_zoom() -> ZoomSettings {
    let mut settings = ZoomSettings::default();
    settings.min_zoom = 0.3;
    settings.max_zoom = 3.0;
    settings
}
