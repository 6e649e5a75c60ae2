//! Cameras for driving.

mod chase;

use camera_core::{CameraType, Error};
use camera_parts::{mount, speed_fov};

pub(crate) use chase::chase;

pub(crate) fn bumper() -> Result<CameraType, Error> {
    let doc = "Fixed to the vehicle. The view widens with speed.";
    CameraType::from_parts("bumper", doc, [mount(), speed_fov()])
}
