//! Rigs as TOML: `read` parses a file, `write` makes a whole one, and `save` edits one in place.

pub(crate) mod format;
mod read;
mod save;
mod values;
mod write;

pub use format::RIG_VERSION;
pub use read::{load_rig, parse_rig, read_rig_text, rig_from_bytes};
pub use save::{Edit, apply_edits, apply_settings, save_edits, save_settings};
pub use write::{write_rig, write_zone};
