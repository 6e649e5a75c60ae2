//! Cameras that are made from other cameras of the rig.

use camera_core::parts::Names;
use camera_core::{CameraType, Error};
use camera_parts::{lag, subject};

use crate::rigid;

pub(crate) fn mix() -> Result<CameraType, Error> {
    let doc = "Two or more of the rig's cameras, mixed by a weight.";
    CameraType::from_parts("mix", doc, [subject(), lag(), camera_parts::mix()])?
        .with_settings(rigid())
        .giving_way()
        .with_default("cameras", Names::new(["follow", "aim"]))
}

pub(crate) fn best_view() -> Result<CameraType, Error> {
    let doc = "Of several of the rig's cameras, the one with the best clear view of the subject.";
    CameraType::from_parts("best_view", doc, [camera_parts::best_view()])?
        .giving_way()
        .with_default("cameras", Names::new(["follow", "point_of_view"]))
}
