use std::f32::consts::FRAC_PI_2;

use camera_collision::{clearance, reachable};
use camera_core::parts::{Ability, Carry, Draft, Part, PartType, Stage};
use camera_core::{Angles, CameraType, Context, Error, Handover, Pose, Tier};

/// Metres kept from a ceiling beyond what the guard needs.
const MARGIN: f32 = 0.05;

pub(crate) fn pitfall() -> Result<CameraType, Error> {
    let doc = "Moves above the point of a fall, stays there and looks straight down.";
    let hover = PartType::new::<Hover>(
        "hover",
        "Stays above where the target was when it started, looking down.",
    )
    .with_ability(Ability::NeedsSubject);
    Ok(CameraType::from_parts("pitfall", doc, [hover])?.with_tier(Tier::Special))
}

camera_core::settings! {
    struct HoverSettings {
        /// How far above the point of the fall it stays, where there is room.
        height: f32 = 5.0, Metres, 0.0..=100.0;
    }
}

#[derive(Clone, Default)]
struct Hover {
    pose: Pose,
}

impl Part for Hover {
    type Settings = HoverSettings;
    const STAGE: Stage = Stage::Body;

    fn start(
        &mut self,
        settings: &HoverSettings,
        cx: &Context,
        draft: &mut Draft,
        _: Option<&Handover>,
    ) {
        let radius = clearance(&cx.screen_lens) + MARGIN;
        let start = reachable(cx, draft.target, radius);
        let eye = cx
            .probe
            .reach(start, start + cx.horizon.up() * settings.height, radius);
        let straight_down = Angles::new(draft.angles.yaw, -FRAC_PI_2);
        self.pose = Pose::new(eye, cx.horizon.rotation(straight_down));
    }

    fn update(&mut self, _: &HoverSettings, _: &mut Context, draft: &mut Draft) {
        draft.put_at(self.pose);
    }

    fn carry(&mut self, jump: &Carry) {
        jump.place(&mut self.pose.position);
    }
}
