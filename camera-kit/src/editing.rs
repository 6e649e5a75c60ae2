//! What editors share: saving into a rig file, and the words that files have for things.

use camera_blend::Firing;
use camera_core::{BlendCurve, BlendPath};

use crate::rig_file::format;
pub use crate::rig_file::{Edit, apply_edits, apply_settings, save_edits};
#[cfg(feature = "schema")]
pub use crate::schema::catalogue;

/// The settings that designers reach for most, in the order to show them. An editor puts those that a
/// camera has above the rest.
pub const COMMON_SETTINGS: &[&str] = &[
    "position",
    "angles",
    "rail",
    "cameras",
    "weight",
    "distance",
    "far_offset",
    "leash_max",
    "offset",
    "rest_pitch",
    "pitch",
    "yaw",
    "size",
    "fov_y",
    "screen_position",
    "lag",
    "screen_lag",
];

/// The word for each curve that a blend can have, apart from one with keys.
pub const BLEND_CURVES: &[(&str, BlendCurve)] = &format::CURVES;
/// The word for each path that a blend can take.
pub const BLEND_PATHS: &[(&str, BlendPath)] = &format::PATHS;
/// The word for each way that a zone can fire.
pub const FIRINGS: &[(&str, Firing)] = &format::FIRINGS;
