use camera_core::Context;
use camera_core::parts::{Carry, Draft, Memory, Part, PartType, Stage};

use crate::tools::{Gaze, GazeInput, ReachSettings, ScreenSettings};

/// Seconds by which a composer trails its target unless told otherwise. A view that turns with no
/// lag at all shows every footstep.
const DEFAULT_LAG: f32 = 0.2;

/// Turns to hold the target at its place on screen.
pub fn composer() -> PartType {
    let doc = "Turns to hold the target at its place on screen. After a body with an arm, which does that by moving, it does nothing.";
    let screen = ScreenSettings {
        screen_lag: DEFAULT_LAG,
        ..ScreenSettings::default()
    };
    PartType::new::<Composer>("composer", doc).with_settings(screen)
}

#[derive(Clone, Default)]
struct Composer {
    gaze: Gaze,
}

impl Part for Composer {
    type Settings = (ScreenSettings, ReachSettings);
    const STAGE: Stage = Stage::Aim;

    fn update(&mut self, (screen, reach): &Self::Settings, cx: &mut Context, draft: &mut Draft) {
        if draft.is_composed {
            return;
        }
        let mut screen = screen.clone();
        screen.screen_dead_zone = screen.screen_dead_zone.max(draft.least_dead_zone);
        let toward = draft.damped_target() - draft.shot.pose.position;
        let rest = cx.horizon.angles_of(draft.shot.pose.rotation);
        let mut input = GazeInput::new(toward, rest, &screen, reach);
        input.damping = draft.damping;
        let angles = self.gaze.update(cx, &input);
        draft.shot.pose.rotation = cx.horizon.rotation(angles);
    }

    fn carry(&mut self, jump: &Carry) {
        if jump.is_teleport() {
            self.gaze = Gaze::default();
        }
    }

    fn save(&self, memory: &mut Memory) {
        self.gaze.save(memory);
    }

    fn restore(&mut self, memory: &Memory) {
        self.gaze.restore(memory);
    }
}
