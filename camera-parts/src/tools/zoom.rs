use std::ops::RangeInclusive;

use camera_core::{Context, Spring};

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
        let stepped = self.chosen - cx.steering.zoom * STEP_RATIO.ln();
        self.chosen = stepped.min(range.end().ln()).max(range.start().ln());
        let longest_step = STEPS_PER_SECOND * STEP_RATIO.ln() * cx.dt;
        self.ramp += (self.chosen - self.ramp).clamp(-longest_step, longest_step);
        self.shown.follow(self.ramp, STEP_TIME, cx.dt);
        self.scale()
    }

    /// What the usual distance or size is multiplied by.
    pub fn scale(&self) -> f32 {
        self.shown.value.exp()
    }

    /// Keeps the player's choice, and arrives at it.
    pub fn settle(&mut self) {
        self.ramp = self.chosen;
        self.shown = Spring::new(self.chosen);
    }
}
