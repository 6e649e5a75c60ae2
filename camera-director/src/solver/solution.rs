//! The solver's output.

use camera_core::RenderCamera;

use super::constraints::Relaxed;
use super::setup::Setup;

/// The solver's answer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// The view.
    pub view: RenderCamera,
    /// What it misses by more than half a degree or a quarter of a percent of the screen.
    pub relaxed: Relaxed,
    pub(crate) setup: Setup,
    /// What it fails to see; `None` if it has no room or doesn't see the subject.
    pub(crate) flaws: Option<Flaws>,
}

/// What a view that sees the subject fails to see. The lesser is the better: fields are compared in the order given, so
/// the worst flaw comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Flaws {
    pub misses_target: bool,
    /// The subject will be occluded once it has moved on.
    pub loses_subject_soon: bool,
    /// How many of the company it misses.
    pub missed_company: u8,
}

impl Flaws {
    pub(crate) const NONE: Self = Self {
        misses_target: false,
        loses_subject_soon: false,
        missed_company: 0,
    };

    /// Whether someone who should be shown is not shown at present.
    pub(super) fn misses_someone(self) -> bool {
        self.misses_target || self.missed_company > 0
    }
}
