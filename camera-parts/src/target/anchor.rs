use camera_core::Context;
use camera_core::glam::Vec3;
use camera_core::parts::{Draft, Part, PartType, Stage};

camera_core::settings! {
    struct AnchorSettings {
        /// The place that it films. With `[]` it is the request's anchor, and with neither the target stays as it was.
        anchor_position: Option<Vec3> = None;
    }
}

/// Films a place in the level, or the request's anchor.
pub fn anchor() -> PartType {
    PartType::new::<OnAnchor>(
        "anchor",
        "Films a place in the level, or the request's anchor.",
    )
}

#[derive(Clone, Default)]
struct OnAnchor;

impl Part for OnAnchor {
    type Settings = AnchorSettings;
    const STAGE: Stage = Stage::Target;

    fn update(&mut self, settings: &AnchorSettings, cx: &mut Context, draft: &mut Draft) {
        let authored = settings.anchor_position.map(|place| cx.in_world(place));
        if let Some(place) = authored.or(cx.anchor.map(|anchor| anchor.position)) {
            draft.retarget(place);
            draft.follows_subject = false;
            draft.climb_rate = 0.0;
        }
    }
}
