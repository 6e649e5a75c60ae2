//! Past states, for drawing between steps and for replays.

use std::collections::VecDeque;

/// As many steps as the `replay` camera keeps.
const STEPS_KEPT: usize = 1200;

/// A state for each of the latest steps, newest first. It is never empty.
pub struct History<T>(VecDeque<T>);

impl<T> History<T> {
    pub fn new(first: T) -> Self {
        Self(VecDeque::from([first]))
    }

    pub fn push(&mut self, state: T) {
        self.0.push_front(state);
        self.0.truncate(STEPS_KEPT);
    }

    pub fn newest_mut(&mut self) -> &mut T {
        &mut self.0[0]
    }

    /// The state a fractional number of steps back, interpolated by `lerp`.
    pub fn steps_ago(&self, steps: f32, lerp: impl Fn(&T, &T, f32) -> T) -> T {
        let oldest = self.0.len() - 1;
        let whole_steps = steps as usize;
        let newer = &self.0[whole_steps.min(oldest)];
        let older = &self.0[(whole_steps + 1).min(oldest)];
        lerp(older, newer, 1.0 - steps.fract())
    }
}
