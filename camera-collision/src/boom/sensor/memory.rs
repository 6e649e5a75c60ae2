//! Remembers what a fast arm's predictions have met.
//!
//! The predictions are a few moments apart, so at speed an obstacle is met by one, slips into the
//! gap before the next, and is met again. But the furthest passes over everything once, and what
//! it met needn't be forgotten.

use crate::boom::readings::{MAX_REMEMBERED, Prediction, Remembered};

#[derive(Clone, Debug, Default)]
pub(super) struct Memory {
    /// At most one for each span of time.
    predictions: Remembered,
}

impl Memory {
    /// Lets time pass, and forgets what has gone by.
    pub(super) fn advance(&mut self, dt: f32) {
        self.predictions.retain(|prediction| {
            prediction.time -= dt;
            prediction.time > 0.0
        });
    }

    /// Of two predictions for nearly the same moment, the shorter is kept.
    pub(super) fn keep(&mut self, new: Prediction, foresight: f32) {
        let span = foresight / MAX_REMEMBERED as f32;
        let mut known = self.predictions.iter_mut();
        match known.find(|known| (known.time - new.time).abs() < span) {
            Some(known) => known.free = known.free.min(new.free),
            None => {
                // If it is full, the next frame's prediction will do.
                let _ = self.predictions.try_push(new);
            }
        }
    }

    pub(super) fn predictions(&self) -> Remembered {
        self.predictions.clone()
    }
}
