//! Cameras that the user flies, free of the game.

use camera_core::{CameraType, Error, Tier};
use camera_parts::{free_flight, hand_lens, inspect, steer, subject, unguarded};

pub(crate) fn viewer() -> Result<CameraType, Error> {
    let doc = "For editors and model viewers: orbits, pans and zooms by what is under the cursor, and fits a box or a sphere.";
    let viewer = CameraType::from_parts("viewer", doc, [inspect(), unguarded()])?;
    Ok(viewer.giving_way().on_real_time().with_tier(Tier::Special))
}

pub(crate) fn photo() -> Result<CameraType, Error> {
    let doc = "For photo mode: flies on real time near the subject and out of walls, with roll, zoom and focus.";
    CameraType::from_parts(
        "photo",
        doc,
        [subject(), steer(), free_flight(), hand_lens()],
    )?
    .giving_way()
    .on_real_time()
    .with_tier(Tier::Special)
    .with_default("target_height", 0.92)?
    .with_default("min_pitch", -89.0)?
    .with_default("max_pitch", 89.0)?
    .with_default("min_zoom", 0.15)?
    .with_default("max_zoom", 1.8)?
    .with_default("aperture", 2.8)
}
