//! The stock cameras that aren't for combat: those that follow a character or a vehicle, those that look on from above,
//! and those that designers place.
//!
//! They are reached by name through a [`Registry`], and tuned through their settings.
//!
//! ```
//! let mut registry = camera_core::Registry::default();
//! camera_rigs::register(&mut registry)?;
//! assert_eq!(registry.get("follow")?.settings().get("distance")?, &4.0.into());
//! # Ok::<(), camera_core::Error>(())
//! ```
//!
//! The feature `zones` adds `PlatformerZones`, and with it a dependency on `camera-blend`.

#![cfg_attr(docsrs, feature(doc_cfg))]

mod by_hand;
mod combined;
mod first_person;
mod follow;
mod overhead;
mod placed;
#[cfg(feature = "zones")]
mod platformer_zones;
mod platforming;
mod situations;
mod spring_arm;
mod vehicles;

use camera_collision::PivotSettings;
use camera_core::{Error, GameCamera, Registry};

#[cfg(feature = "zones")]
pub use platformer_zones::PlatformerZones;

/// Adds this crate's camera types. It fails only if one of their names is taken.
pub fn register(registry: &mut Registry) -> Result<(), Error> {
    register_types(registry, None)
}

/// The same, but `replay` gains the setting `directed`, with which `crew` films the recording. Any
/// camera will do; `camera_director::crew()` is the usual one.
pub fn register_with_crew(
    registry: &mut Registry,
    crew: impl GameCamera + 'static,
) -> Result<(), Error> {
    register_types(registry, Some(Box::new(crew)))
}

fn register_types(registry: &mut Registry, crew: Option<Box<dyn GameCamera>>) -> Result<(), Error> {
    let before_replay = [
        follow::follow,
        spring_arm::spring_arm,
        situations::edge,
        situations::death,
        first_person::first_person,
    ];
    let after_replay = [
        platforming::platformer,
        platforming::side_scroll,
        platforming::pitfall,
        platforming::swing,
        vehicles::chase,
        vehicles::bumper,
        overhead::top_down,
        overhead::isometric,
        overhead::strategy,
        overhead::group,
        placed::fixed,
        placed::pan,
        placed::pivot,
        placed::spline,
        placed::orbit,
        follow::no_clip,
        spring_arm::stick,
        platforming::follow_2d,
        vehicles::flight,
        by_hand::viewer,
        by_hand::photo,
        combined::mix,
        combined::best_view,
    ];
    for camera_type in before_replay {
        registry.register(camera_type()?)?;
    }
    registry.register(situations::replay(crew))?;
    for camera_type in after_replay {
        registry.register(camera_type()?)?;
    }
    Ok(())
}

/// Settings for the `lag` part that damp nothing but crouching.
fn rigid() -> PivotSettings {
    let mut settings = PivotSettings::default();
    settings.lag = 0.0;
    settings.combat_lag = 0.0;
    settings.vertical_lag = 0.0;
    settings.dead_zone = 0.0;
    settings.lead = 0.0;
    settings.jump_height = 0.0;
    settings
}
