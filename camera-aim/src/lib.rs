//! Cameras for combat: `aim`, over the shoulder.
//!
//! They are reached by name through a [`Registry`], and tuned through their settings.
//!
//! ```
//! let mut registry = camera_core::Registry::default();
//! camera_aim::register(&mut registry)?;
//! assert_eq!(registry.get("aim")?.tier(), camera_core::Tier::Special);
//! # Ok::<(), camera_core::Error>(())
//! ```

mod aim;

use camera_core::{Error, Registry};

/// Adds this crate's camera types. It fails only if one of their names is taken.
pub fn register(registry: &mut Registry) -> Result<(), Error> {
    registry.register(aim::aim())
}
