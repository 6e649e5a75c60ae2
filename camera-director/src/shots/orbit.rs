//! Where around the subject the eye is, and how it goes after the ideal.
//!
//! ```text
//! ideal + detour ──(slack)──▶ destination ──(speed limits)──▶ goal ──(damping)──▶ the eye's setup
//! ```

use camera_core::glam::Vec3;
use camera_core::parts::Memory;
use camera_core::{Spring, ops, wrap_angle};

use super::settings::Handling;
use crate::solver::{LogSetup, Setup};

/// Seconds that the eye stays quick after a dodge. Trouble seldom comes alone.
const CALMING_TIME: f32 = 2.5;
/// The fastest that the logarithm of the distance changes, per second. The eye halves its distance in 0.28 s.
const MAX_DOLLY_RATE: f32 = 2.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Orbit {
    /// From the ideal to the place that was chosen to see from.
    detour: LogSetup,
    /// That place's yaw, if it was chosen for the walls around it. They don't turn with the line of action.
    fixed_yaw: Option<f32>,
    /// From 0 at leisure to 1 when someone is about to be hidden.
    urgency: f32,
    /// The damping time of the last frame.
    last_time: f32,
    goal: LogSetup,
    damped: Spring<LogSetup>,
}

impl Orbit {
    /// At rest at `start`.
    pub(super) fn new(ideal: LogSetup, start: LogSetup) -> Self {
        Self {
            detour: ideal.step_to(start),
            goal: start,
            damped: Spring::new(start),
            ..Self::default()
        }
    }

    pub(super) fn save(&self, memory: &mut Memory) {
        for (name, setup) in [("orbit.goal", self.goal), ("orbit.detour", self.detour)] {
            memory.set_vector(
                name,
                Vec3::new(setup.yaw, setup.elevation, setup.log_distance),
            );
        }
    }

    /// Comes to rest where it was bound for.
    pub(super) fn restore(&mut self, memory: &Memory) {
        let setup = |name| {
            let [yaw, elevation, log_distance] = memory.vector(name)?.to_array();
            Some(LogSetup {
                yaw,
                elevation,
                log_distance,
            })
        };
        if let Some((goal, detour)) = setup("orbit.goal").zip(setup("orbit.detour")) {
            *self = Self {
                detour,
                ..Self::new(goal, goal)
            };
        }
    }

    pub(super) fn goal(&self) -> LogSetup {
        self.goal
    }

    /// Whether it is bound for a place that was chosen for the walls around it.
    pub(super) fn is_dodging(&self) -> bool {
        self.fixed_yaw.is_some()
    }

    pub(super) fn current(&self) -> Setup {
        self.damped.value.to_setup()
    }

    /// Where the eye would come to rest with no detour: the ideal, as nearly as the slack asks.
    pub(super) fn home(&self, ideal: LogSetup, handling: &Handling) -> LogSetup {
        let slack = handling.turn_slack.to_radians();
        let from_ideal = wrap_angle(self.goal.yaw - ideal.yaw);
        LogSetup {
            yaw: ideal.yaw + from_ideal.clamp(-slack, slack),
            ..ideal
        }
    }

    /// Where it will come to rest.
    pub(super) fn destination(&self, ideal: LogSetup, handling: &Handling) -> LogSetup {
        let mut place = self.home(ideal + self.detour, handling);
        place.yaw = self.fixed_yaw.unwrap_or(place.yaw);
        place
    }

    /// Sets off for a place that is `rise` radians above the ideal, at a fraction of its distance.
    pub(super) fn relocate(&mut self, fixed_yaw: Option<f32>, rise: f32, closeness: f32) {
        self.fixed_yaw = fixed_yaw;
        self.detour = LogSetup {
            yaw: 0.0,
            elevation: rise,
            log_distance: ops::ln(closeness),
        };
    }

    /// Quickens the eye for a while, by an `urgency` from 0 to 1.
    pub(super) fn hurry(&mut self, urgency: f32) {
        self.urgency = self.urgency.max(urgency);
    }

    /// Moves the goal after the ideal, and the eye after the goal. The goal's step is no longer than `max_step`, by
    /// [`LogSetup::length`].
    pub(super) fn follow(&mut self, ideal: LogSetup, handling: &Handling, max_step: f32, dt: f32) {
        let time = self.damping_time(handling, dt);
        let mut step = self.goal.step_to(self.destination(ideal, handling));

        let turn = ops::hypot(step.yaw, step.elevation);
        let max_turn = handling.max_turn_rate.to_radians() * dt;
        if turn > max_turn {
            step.yaw *= max_turn / turn;
            step.elevation *= max_turn / turn;
        }
        let max_dolly = MAX_DOLLY_RATE * dt;
        step.log_distance = step.log_distance.clamp(-max_dolly, max_dolly);
        if step.length() > max_step {
            step = step * (max_step / step.length());
        }

        self.goal = self.goal + step;
        self.damped.follow(self.goal, time, dt);
    }

    /// This frame's damping time, which shortens with urgency.
    fn damping_time(&mut self, handling: &Handling, dt: f32) -> f32 {
        let shortest = handling.dodge_time.min(handling.turn_time);
        let time = handling.turn_time + (shortest - handling.turn_time) * self.urgency;
        self.urgency = (self.urgency - dt / CALMING_TIME).max(0.0);

        // The eye's speed is its gap to the goal over the time. The gap shrinks with the time, or the eye would surge.
        if time < self.last_time {
            let gap = self.goal - self.damped.value;
            self.goal = self.damped.value + gap * (time / self.last_time);
            self.damped.seek(self.goal, time, 0.0);
        }
        self.last_time = time;
        time
    }

    /// Turns about the vertical at once, as when the subject is teleported.
    pub(super) fn turn(&mut self, yaw: f32) {
        self.goal.yaw += yaw;
        self.fixed_yaw = self.fixed_yaw.map(|fixed| fixed + yaw);
        self.damped.shift(LogSetup::UNIT_YAW * yaw);
    }
}
