//! Stock cameras that follow a character: `follow`, `no_clip`, `spring_arm` and `stick`.
//!
//! They are reached by name through a [`Registry`], and tuned through their settings.
//!
//! ```
//! let mut registry = camera_core::Registry::default();
//! camera_rigs::register(&mut registry)?;
//! assert_eq!(registry.get("follow")?.settings().get("distance")?, &4.0.into());
//! # Ok::<(), camera_core::Error>(())
//! ```

mod arms;
mod follow;

use camera_core::{Error, Registry};

/// Adds this crate's camera types. It fails only if one of their names is taken.
pub fn register(registry: &mut Registry) -> Result<(), Error> {
    [follow::follow(), arms::spring_arm(), follow::no_clip(), arms::stick()]
        .into_iter()
        .try_for_each(|camera_type| registry.register(camera_type))
}
