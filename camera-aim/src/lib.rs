//! Combat and animated cameras: `aim`, `cover`, `lock_on`, `melee` and `animated`.
//!
//! They are reached by name through a [`Registry`], and tuned through their settings.
//!
//! ```
//! let mut registry = camera_core::Registry::default();
//! camera_aim::register(&mut registry)?;
//! assert_eq!(registry.get("aim")?.tier(), camera_core::Tier::Special);
//! # Ok::<(), camera_core::Error>(())
//! ```

mod cover;
mod lock_on;
mod melee;
mod takes;

use camera_core::{CameraType, Error, Registry, Tier};
use camera_parts::{boom, clip, lag, shoulder, steer, subject};

/// The most that a camera on two fighters widens its view by. It takes the usual 60° to about 90°,
/// beyond which bodies at the screen's edge look stretched.
const FIGHT_WIDENING: f32 = 1.75;

/// Adds this crate's camera types. It fails only if one of their names is taken.
pub fn register(registry: &mut Registry) -> Result<(), Error> {
    for camera_type in [aim, cover::cover, lock_on::lock_on, melee::melee, animated] {
        registry.register(camera_type()?)?;
    }
    Ok(())
}

fn aim() -> Result<CameraType, Error> {
    let doc =
        "Over the shoulder. Obstacles slide it toward the subject and never change its angle.";
    CameraType::from_parts("aim", doc, [subject(), lag(), steer(), shoulder(), boom()])?
        .with_tier(Tier::Special)
        .with_name_for("target_height", "height")?
        // The reticle must feel fixed to the character, so the lag only takes the edge off stairs.
        .with_default("lag", 0.02)?
        .with_default("combat_lag", 0.02)?
        .with_default("vertical_lag", 0.06)?
        .with_default("dead_zone", 0.0)?
        .with_default("lead", 0.0)?
        .with_default("jump_height", 0.0)?
        .with_default("rest_pitch", 0.0)?
        .with_default("max_pitch", 70.0)?
        .with_default("pull_in_speed", 6.0)?
        .with_default("fan_slack", 0.2)?
        .with_default("occlusion_time", 0.0)?
        .with_default("return_time", 0.35)?
        .with_default("comfort_distance", 0.5)
}

fn animated() -> Result<CameraType, Error> {
    let doc = "Plays an authored clip, where it was authored or relative to the request's anchor.";
    CameraType::from_parts("animated", doc, [clip()])?
        .with_tier(Tier::Designer)
        .with_name_for("clip_speed", "speed")?
        .with_name_for("clip_looped", "looped")
}
