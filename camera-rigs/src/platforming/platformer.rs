use camera_core::{CameraType, Error};
use camera_parts::{boom, lag, leash, recentre, rise, steer, subject};

pub(crate) fn platformer() -> Result<CameraType, Error> {
    let doc = "On a leash: it stays still until pulled or pushed, rises at a wall, and pressed further flips behind.";
    let parts = [
        subject(),
        lag(),
        steer(),
        recentre(),
        leash(),
        rise(),
        boom(),
    ];
    CameraType::from_parts("platformer", doc, parts)?
        .with_name_for("target_height", "height")?
        .with_default("height", 0.8)?
        // Its arm is long, so it needs more warning of walls.
        .with_default("foresight", 0.38)?
        .with_default("sidestep", 25.0)?
        .with_default("fan_angle", 26.0)?
        .with_default("fan_slack", 0.2)?
        .with_default("lead", 0.0)?
        .with_default("rest_pitch", -18.0)?
        .with_default("min_pitch", -80.2)?
        // The leash stops the pitch sooner, at the level of the feet.
        .with_default("max_pitch", 90.0)?
        .with_name_for("leash_max", "max_distance")?
        .with_name_for("leash_min", "min_distance")
}
