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

mod arms;
mod first_person;
mod follow;
mod overhead;
mod placed;
#[cfg(feature = "zones")]
mod platformer_zones;
mod platforming;
mod rush;
mod situations;
mod tripod;
mod vehicles;
mod zoom;

use camera_core::{Error, Registry};

#[cfg(feature = "zones")]
pub use platformer_zones::PlatformerZones;

/// Adds this crate's camera types. It fails only if one of their names is taken.
pub fn register(registry: &mut Registry) -> Result<(), Error> {
    [
        follow::follow(),
        arms::spring_arm(),
        situations::edge(),
        situations::death(),
    ]
    .into_iter()
    .chain([first_person::first_person(), situations::replay()])
    .chain(platforming::types())
    .chain(vehicles::types())
    .chain(overhead::types())
    .chain(placed::types())
    .chain([follow::no_clip(), arms::stick()])
    .try_for_each(|camera_type| registry.register(camera_type))
}
