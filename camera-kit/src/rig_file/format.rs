//! What the reader, the writer and the schema must agree on.

use camera_blend::{Firing, Resume};
use camera_core::{BlendCurve, BlendPath, Tier};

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

/// The words for a zone's `fire`, in markup too.
pub(crate) const FIRINGS: [(&str, Firing); 3] = [
    ("continuous", Firing::Continuous),
    ("edge", Firing::Edge),
    ("once", Firing::Once),
];

/// The words for a sequence's `resume`, in markup too.
pub(crate) const RESUMES: [(&str, Resume); 2] =
    [("last_shot", Resume::LastShot), ("before", Resume::Before)];

/// The words for a request's `tier`.
pub(crate) const TIERS: [(&str, Tier); 4] = [
    ("game", Tier::Game),
    ("designer", Tier::Designer),
    ("special", Tier::Special),
    ("cinematic", Tier::Cinematic),
];
