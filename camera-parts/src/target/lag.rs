use camera_collision::{Pivot, PivotSettings};
use camera_core::parts::{Carry, Draft, Memory, Part, PartType, Stage};
use camera_core::{Context, Handover};

/// Damps the subject's motion.
pub fn lag() -> PartType {
    let doc = "Damps the subject's motion, with a dead zone and lead. It ignores jumps, and smooths stairs and crouching.";
    PartType::new::<Lag>("lag", doc)
}

#[derive(Clone, Default)]
struct Lag {
    pivot: Pivot,
}

impl Part for Lag {
    type Settings = PivotSettings;
    const STAGE: Stage = Stage::Target;

    fn start(
        &mut self,
        settings: &PivotSettings,
        cx: &Context,
        _: &mut Draft,
        _: Option<&Handover>,
    ) {
        self.pivot = Pivot::settled(cx, settings);
    }

    fn update(&mut self, settings: &PivotSettings, cx: &mut Context, draft: &mut Draft) {
        self.pivot.update(cx, settings);
        if !draft.follows_subject {
            return;
        }
        let height = self.pivot.subject_height();
        let rise = draft.height_fraction * (height - draft.subject_height);
        let up = cx.horizon.up();
        draft.target += draft.unlocked(up * rise);
        draft.subject_height = height;
        draft.damp(self.pivot.offset(cx));
        draft.climb_rate = self.pivot.climb_rate() * draft.unlocked(up).length_squared();
    }

    fn carry(&mut self, jump: &Carry) {
        if let Carry::Teleport(warp) = jump {
            self.pivot.warp(warp);
        }
    }

    fn save(&self, memory: &mut Memory) {
        self.pivot.save(memory);
    }

    fn restore(&mut self, memory: &Memory) {
        self.pivot.restore(memory);
    }
}
