//! Cameras for driving.

mod bumper;
mod chase;

pub(crate) fn types() -> [camera_core::CameraType; 2] {
    [chase::chase(), bumper::bumper()]
}
