//! What the reader, the writer and the schema must agree on.

use camera_core::{BlendCurve, BlendPath};

/// The newest version of the rig format, and the one that [`write_rig`](crate::write_rig) writes.
pub const RIG_VERSION: u32 = 1;

/// The key in `[director]` that says whether the file's states are read over the stock ones.
pub(crate) const STOCK_STATES: &str = "stock_states";

/// The words for a blend's `curve`.
pub(crate) const CURVES: [(&str, BlendCurve); 6] = [
    ("smooth", BlendCurve::Smooth),
    ("smoother", BlendCurve::Smoother),
    ("quick", BlendCurve::Quick),
    ("ease_in", BlendCurve::EaseIn),
    ("ease_out", BlendCurve::EaseOut),
    ("linear", BlendCurve::Linear),
];

/// The words for a blend's `path`.
pub(crate) const PATHS: [(&str, BlendPath); 2] = [
    ("orbit", BlendPath::Orbit),
    ("straight", BlendPath::Straight),
];
