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

mod aim;
mod animated;
mod cover;
mod lock_on;
mod melee;
mod playback;

use camera_core::{Error, Registry};

/// Adds this crate's camera types. It fails only if one of their names is taken.
pub fn register(registry: &mut Registry) -> Result<(), Error> {
    [
        aim::aim(),
        cover::cover(),
        lock_on::lock_on(),
        melee::melee(),
        animated::animated(),
    ]
    .into_iter()
    .try_for_each(|camera_type| registry.register(camera_type))
}
