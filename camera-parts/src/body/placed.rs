use camera_core::parts::{Carry, Draft, Part, PartType, Stage};
use camera_core::{Context, Handover, Pose};

use crate::tools::PlacementSettings;

/// Puts the eye at a place in the level.
pub fn placed() -> PartType {
    let doc = "Puts the eye at the request's anchor, or else at a place in the level, or else where the view was.";
    PartType::new::<Placed>("placed", doc)
}

#[derive(Clone, Default)]
struct Placed {
    inherited: Pose,
}

impl Part for Placed {
    type Settings = PlacementSettings;
    const STAGE: Stage = Stage::Body;

    fn start(
        &mut self,
        _: &PlacementSettings,
        cx: &Context,
        _: &mut Draft,
        from: Option<&Handover>,
    ) {
        self.inherited = cx.view_to_start_from(from);
    }

    fn update(&mut self, settings: &PlacementSettings, cx: &mut Context, draft: &mut Draft) {
        draft.put_at(settings.pose(cx).unwrap_or(self.inherited));
    }

    fn carry(&mut self, jump: &Carry) {
        jump.place(&mut self.inherited.position);
    }
}
