use std::ops::RangeInclusive;

use camera_core::{Context, Spring};

/// One step of zoom changes the distance by this ratio.
const STEP: f32 = 1.15;
/// Seconds.
const TIME: f32 = 0.12;

/// The player's zoom, kept as logarithms.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Zoom {
    chosen: f32,
    shown: Spring<f32>,
}

impl Zoom {
    /// Returns the new [`share`](Self::share). Where the ends of `range` are the wrong way round, its start wins.
    pub(crate) fn update(&mut self, cx: &Context, range: RangeInclusive<f32>) -> f32 {
        self.chosen = (self.chosen - cx.steering.zoom * STEP.ln())
            .min(range.end().ln())
            .max(range.start().ln());
        self.shown.seek(self.chosen, TIME, cx.dt);
        self.share()
    }

    /// The share of the usual distance or size.
    pub(crate) fn share(&self) -> f32 {
        self.shown.value.exp()
    }

    /// Keeps the player's choice, and has arrived at it.
    pub(crate) fn settled(&self) -> Self {
        Self {
            chosen: self.chosen,
            shown: Spring::new(self.chosen),
        }
    }
}
