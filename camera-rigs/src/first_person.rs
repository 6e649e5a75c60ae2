use camera_core::{CameraType, Error};
use camera_parts::{eyes, lag, speed_fov, steer, subject};

use crate::rigid;

pub(crate) fn first_person() -> Result<CameraType, Error> {
    let doc = "At the eyes. Turn the body by the view's yaw, and only the head by its pitch.";
    let height_doc =
        "The eyes' fraction of the subject's height, unless the subject says where its head is.";
    CameraType::from_parts(
        "first_person",
        doc,
        [subject(), lag(), steer(), eyes(), speed_fov()],
    )?
    .with_settings(rigid())
    .with_default("vertical_lag", 0.04)?
    .redeclare("target_height", |setting| {
        setting
            .renamed("height")
            .with_default(0.92)
            .with_doc(height_doc)
    })?
    .with_default("rest_pitch", 0.0)?
    .with_default("min_pitch", -90.0)?
    .with_default("max_pitch", 90.0)?
    .with_default("full_speed", 12.0)?
    .with_default("speed_fov", 0.0)
}
