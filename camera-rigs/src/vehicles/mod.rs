//! Cameras for driving and flying.

mod chase;

use camera_core::{CameraType, Error};
use camera_parts::{arm, attitude, boom, lag, look_around, mount, speed_fov};

use crate::rigid;
pub(crate) use chase::chase;

pub(crate) fn bumper() -> Result<CameraType, Error> {
    let doc = "Fixed to the vehicle. The player can look around and back, and the view widens with speed.";
    CameraType::from_parts("bumper", doc, [mount(), look_around(), speed_fov()])?
        .with_default("look_range", [120.0, 30.0])
}

pub(crate) fn flight() -> Result<CameraType, Error> {
    let doc = "Behind something that pitches, rolls and loops, with a lag on each axis and a fraction of its bank.";
    let parts = [
        camera_parts::subject(),
        lag(),
        attitude(),
        arm(),
        boom(),
        speed_fov(),
    ];
    CameraType::from_parts("flight", doc, parts)?
        .giving_way()
        .with_settings(rigid())
        .with_default("target_height", 0.7)?
        .with_default("distance", 7.0)?
        .with_default("full_speed", 60.0)
}
