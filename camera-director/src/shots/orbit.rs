//! Where around the subject the eye is, and how it goes after the ideal.
//!
//! ```text
//! ideal + detour ──(slack, rate limit)──▶ goal ──(damping)──▶ the eye's setup
//! ```

use camera_core::Spring;

use super::settings::Handling;
use crate::solver::{LogSetup, Setup};

/// A first detour shorter than this, by [`LogSetup::length`], is only rounding.
const MIN_DETOUR: f32 = 1e-3;
/// Radians of yaw within which the goal has arrived at the place that was chosen.
const ARRIVAL_TOLERANCE: f32 = 0.01;

#[derive(Clone, Debug, Default)]
pub(super) struct Orbit {
    /// From the ideal to the place that was chosen to see from.
    detour: LogSetup,
    /// Metres that the scene has moved since the goal arrived there. In a still scene the eye stays where it is.
    ///
    /// It is exactly 0 while the goal is on its way, and at least `f32::EPSILON` from then on.
    scene_motion: f32,
    goal: LogSetup,
    damped: Spring<LogSetup>,
}

impl Orbit {
    /// At rest at `start`.
    pub(super) fn new(ideal: LogSetup, start: LogSetup) -> Self {
        let mut detour = ideal.step_to(start);
        if detour.length() < MIN_DETOUR {
            detour = LogSetup::ZERO;
        }
        Self {
            detour,
            scene_motion: f32::EPSILON,
            goal: start,
            damped: Spring::new(start),
        }
    }

    pub(super) fn goal(&self) -> LogSetup {
        self.goal
    }

    pub(super) fn current(&self) -> LogSetup {
        self.damped.value
    }

    pub(super) fn scene_motion(&self) -> f32 {
        self.scene_motion
    }

    pub(super) fn has_detour(&self) -> bool {
        self.detour != LogSetup::ZERO
    }

    /// Whether the goal is still on its way to the place that was last chosen.
    pub(super) fn is_relocating(&self) -> bool {
        self.scene_motion == 0.0
    }

    /// Sets off for another place.
    pub(super) fn relocate(&mut self, ideal: LogSetup, chosen: Setup) {
        self.detour = ideal.step_to(LogSetup::from_setup(chosen));
        self.scene_motion = 0.0;
    }

    pub(super) fn drop_detour(&mut self) {
        self.detour = LogSetup::ZERO;
    }

    /// Counts the `metres` that the scene moved in a frame, once the goal has arrived.
    pub(super) fn add_scene_motion(&mut self, ideal: LogSetup, metres: f32) {
        let has_arrived = self.remaining(ideal).yaw.abs() < ARRIVAL_TOLERANCE;
        if has_arrived || !self.is_relocating() {
            self.scene_motion += metres + f32::EPSILON;
        }
    }

    /// Moves the goal after the ideal, and the eye after the goal.
    pub(super) fn follow(&mut self, ideal: LogSetup, handling: &Handling, dt: f32) {
        // A place that was chosen to see from is gone to exactly.
        let slack = if self.is_relocating() {
            0.0
        } else {
            handling.turn_slack.to_radians()
        };
        let max_turn = handling.max_turn_rate.to_radians() * dt;

        let mut step = self.remaining(ideal);
        let beyond_slack = step.yaw - step.yaw.clamp(-slack, slack);
        step.yaw = beyond_slack.clamp(-max_turn, max_turn);
        self.goal = self.goal + step;
        self.damped.follow(self.goal, handling.turn_time, dt);
    }

    /// Turns about the vertical at once, as when the subject is teleported.
    pub(super) fn turn(&mut self, yaw: f32) {
        self.goal.yaw += yaw;
        self.damped.shift(LogSetup::UNIT_YAW * yaw);
    }

    /// From the goal to the place that was chosen.
    fn remaining(&self, ideal: LogSetup) -> LogSetup {
        self.goal.step_to(ideal + self.detour)
    }
}
