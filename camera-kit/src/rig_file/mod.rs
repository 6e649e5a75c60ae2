//! Rigs as TOML.

mod read;
mod save;
mod screenplay;
mod table;
mod write;

use std::path::Path;

use camera_blend::Rig;
use camera_core::{BlendCurve, BlendPath, Registry};

use crate::FileError;

pub use read::parse_rig;
pub use save::save_settings;
pub use write::write_rig;

/// The newest version of the rig format, and the one that [`write_rig`] writes.
pub const RIG_VERSION: u32 = 1;

pub(crate) const CURVES: [(&str, BlendCurve); 6] = [
    ("smooth", BlendCurve::Smooth),
    ("smoother", BlendCurve::Smoother),
    ("quick", BlendCurve::Quick),
    ("ease_in", BlendCurve::EaseIn),
    ("ease_out", BlendCurve::EaseOut),
    ("linear", BlendCurve::Linear),
];
pub(crate) const PATHS: [(&str, BlendPath); 2] = [
    ("orbit", BlendPath::Orbit),
    ("straight", BlendPath::Straight),
];

/// Reads a rig file: see [`parse_rig`].
pub fn load_rig(path: impl AsRef<Path>, registry: &Registry) -> Result<Rig, FileError> {
    let path = path.as_ref();
    read_text(path)
        .and_then(|text| parse_rig(&text, registry))
        .map_err(|error| error.in_file(path))
}

fn read_text(path: &Path) -> Result<String, FileError> {
    /// Bytes. The default rig with every setting and its comment is a hundredth of this.
    const LARGEST: u64 = 16 << 20;
    crate::file_error::read_text(path, LARGEST)
}
