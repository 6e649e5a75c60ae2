//! Parts that decide what walls do to the eye.

mod boom;
mod confine;
mod rise;
mod vantage;

use camera_core::parts::{Draft, Part, PartType, Stage};
use camera_core::{Context, GuardPolicy};

pub use boom::boom;
pub use confine::confine;
pub use rise::rise;
pub use vantage::vantage;

/// Opts out of the guard, so that the view may pass through walls.
pub fn unguarded() -> PartType {
    PartType::new::<Unguarded>(
        "unguarded",
        "Opts out of the guard, so that the view may pass through walls.",
    )
}

#[derive(Clone, Default)]
struct Unguarded;

impl Part for Unguarded {
    type Settings = ();
    const STAGE: Stage = Stage::Collide;

    fn update(&mut self, (): &(), _: &mut Context, draft: &mut Draft) {
        draft.shot.guard = GuardPolicy::Unguarded;
    }
}
