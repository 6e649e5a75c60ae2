use camera_core::Context;
use camera_core::parts::{Carry, Draft, Memory, Part, PartType, Stage};

use crate::tools::{ArmRequest, ScreenSettings, Slant};

camera_core::settings! {
    struct ArmSettings {
        /// From the target to the eye, when nothing is in the way.
        distance: f32 = 4.0, Metres, 0.0..=200.0, Logarithmic;
        /// Moves the arm to the right of the target. To hold a place on screen, use `screen_position`.
        side_offset: f32 = 0.0, Metres, -10.0..=10.0;
    }
}

/// Puts the eye on an arm behind the target.
pub fn arm() -> PartType {
    let doc = "Puts the eye on an arm behind the target, slanted to hold the target at its place on screen.";
    PartType::new::<Arm>("arm", doc)
}

#[derive(Clone, Default)]
struct Arm {
    slant: Slant,
}

impl Part for Arm {
    type Settings = (ArmSettings, ScreenSettings);
    const STAGE: Stage = Stage::Body;

    fn update(&mut self, (settings, screen): &Self::Settings, cx: &mut Context, draft: &mut Draft) {
        let mut request = ArmRequest::new(draft.distance(settings.distance));
        request.shoulder.x = settings.side_offset;
        request.offset = draft.eye_offset;
        self.slant.place(cx, screen, draft, &request);
    }

    fn carry(&mut self, jump: &Carry) {
        self.slant.carry(jump);
    }

    fn save(&self, memory: &mut Memory) {
        self.slant.save(memory);
    }

    fn restore(&mut self, memory: &Memory) {
        self.slant.restore(memory);
    }
}
