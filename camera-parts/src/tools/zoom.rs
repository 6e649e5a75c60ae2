use std::ops::RangeInclusive;

use camera_core::parts::Memory;
use camera_core::{Context, Spring, ops};

/// One step of zoom changes the distance by this ratio.
const STEP_RATIO: f32 = 1.15;
/// Seconds that a step takes.
const STEP_TIME: f32 = 0.12;
/// The most steps that are taken in a second. A flick of the wheel can give a dozen in one frame,
/// and a spring that was sent all that way at once would start with a jolt.
const STEPS_PER_SECOND: f32 = 14.0;

camera_core::settings! {
    /// How far the player can zoom.
    pub struct ZoomSettings {
        /// The nearest that the player can zoom, as a fraction of the usual distance or size.
        min_zoom: f32 = 0.4, Factor, 0.01..=1.0;
        /// The furthest that the player can zoom, as a multiple of the usual distance or size.
        max_zoom: f32 = 2.0, Factor, 1.0..=100.0;
    }
}

/// The zoom that the player has chosen. It is kept as logarithms, so that every step looks alike.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlayerZoom {
    chosen: f32,
    /// Heads for that at a steady rate.
    ramp: f32,
    shown: Spring<f32>,
    /// The choice is from a save game, and the range may have changed since.
    is_restored: bool,
}

impl PlayerZoom {
    /// Takes this frame's steps and pinch, and returns the new [`scale`](Self::scale). Where the ends of
    /// `range` are the wrong way round, its start wins.
    pub fn update(&mut self, cx: &Context, range: RangeInclusive<f32>) -> f32 {
        self.chosen -= cx.steering.pinch;
        self.update_without_pinch(cx, range)
    }

    /// For a part that follows the fingers exactly, with no smoothing.
    pub(crate) fn update_without_pinch(&mut self, cx: &Context, range: RangeInclusive<f32>) -> f32 {
        let stepped = self.chosen - cx.steering.zoom * ops::ln(STEP_RATIO);
        self.chosen = stepped
            .min(ops::ln(*range.end()))
            .max(ops::ln(*range.start()));
        if std::mem::take(&mut self.is_restored) {
            self.settle();
        }
        let longest_step = STEPS_PER_SECOND * ops::ln(STEP_RATIO) * cx.dt;
        self.ramp += (self.chosen - self.ramp).clamp(-longest_step, longest_step);
        self.shown.follow(self.ramp, STEP_TIME, cx.dt);
        self.scale()
    }

    /// What the usual distance or size is multiplied by.
    pub fn scale(&self) -> f32 {
        ops::exp(self.shown.value)
    }

    /// Writes the player's choice for a save game.
    pub fn save(&self, memory: &mut Memory) {
        memory.set_number("zoom", self.chosen);
    }

    /// Takes that choice back, and arrives at it.
    pub fn restore(&mut self, memory: &Memory) {
        self.chosen = memory.number("zoom").unwrap_or(0.0);
        self.settle();
        self.is_restored = true;
    }

    /// Keeps the player's choice, and arrives at it.
    pub fn settle(&mut self) {
        self.ramp = self.chosen;
        self.shown = Spring::new(self.chosen);
    }
}
