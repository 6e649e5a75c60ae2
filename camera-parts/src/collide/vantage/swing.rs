//! The motion from one bearing to another.

use std::f32::consts::TAU;

use camera_core::glam::Vec2;
use camera_core::{Angles, Spring, wrap_angle};

use crate::tools::{over_top_rate, to_angles, to_vector};

/// Radians a second squared. It keeps a swing that is reversed at full speed from jolting the view.
const MAX_ACCELERATION: f32 = 50.0;

/// A bearing that either follows the wanted one, or holds one that is fixed in the level, or on the
/// subject's platform.
///
/// It damps the gap to its goal and not the angles themselves, so that once it has arrived it
/// follows with no lag. A change of goal leaves the angles and their rate as they are. Its yaws
/// count on through whole turns.
#[derive(Clone, Copy, Debug)]
pub(super) struct Swing {
    angles: Vec2,
    rate: Vec2,
    /// The rate that it is speeding up or slowing down to.
    planned_rate: Vec2,
    wanted: Vec2,
    wanted_rate: Vec2,
    held: Option<Vec2>,
}

impl Swing {
    /// At rest on the bearing `held`, or else on the wanted one.
    pub(super) fn new(wanted: Angles, held: Option<Angles>) -> Self {
        let held = held.map(to_vector);
        Self {
            angles: held.unwrap_or(to_vector(wanted)),
            rate: Vec2::ZERO,
            planned_rate: Vec2::ZERO,
            wanted: to_vector(wanted),
            wanted_rate: Vec2::ZERO,
            held,
        }
    }

    pub(super) fn bearing(&self) -> Angles {
        to_angles(self.angles)
    }

    pub(super) fn planned_rate(&self) -> Angles {
        to_angles(self.planned_rate)
    }

    pub(super) fn wanted_rate(&self) -> Angles {
        to_angles(self.wanted_rate)
    }

    pub(super) fn held(&self) -> Option<Angles> {
        self.held.map(to_angles)
    }

    /// From the wanted angles to its own.
    pub(super) fn lean(&self) -> Angles {
        to_angles(self.angles - self.wanted)
    }

    /// Heads for this bearing from now on, or with none for the wanted one, the short way round.
    pub(super) fn hold(&mut self, bearing: Option<Angles>) {
        self.held = bearing.map(to_vector);
        let lean = self.angles.x - self.wanted.x;
        if bearing.is_none() && lean != 0.0 {
            self.wanted.x = self.angles.x - wrap_angle(lean);
        }
    }

    /// Moves toward the goal through one frame. `time` is the spring's, in seconds, and `top_rate`
    /// is in radians a second.
    pub(super) fn advance(&mut self, wanted: Angles, time: f32, top_rate: f32, dt: f32) {
        let (last_goal, last_goal_rate) = self.goal();
        self.want(wanted, dt);
        let (goal, goal_rate) = self.goal();

        let mut gap = Spring::new(self.angles - last_goal);
        gap.velocity = self.rate - last_goal_rate;
        // It never falls behind a goal that is faster than its own top rate.
        let top_rate = top_rate.max(goal_rate.length());
        let excess = over_top_rate(-gap.value, goal_rate, time, top_rate);
        let before = gap;
        gap.seek(-excess, time, dt);
        let change = gap.velocity - before.velocity;
        if change.length() > MAX_ACCELERATION * dt {
            gap.velocity = before.velocity + change.clamp_length_max(MAX_ACCELERATION * dt);
            gap.value = before.value + before.velocity.midpoint(gap.velocity) * dt;
        }

        self.angles = goal + gap.value;
        self.rate = goal_rate + gap.velocity;
        self.planned_rate = goal_rate - (before.value + excess) / time;
    }

    /// Goes along with the wanted angles through one frame, and lets its own motion die away.
    pub(super) fn go_along(&mut self, wanted: Angles, time: f32, dt: f32) {
        let mut lean = Spring::new(self.angles - self.wanted);
        lean.velocity = self.rate - self.wanted_rate;
        // A critically damped spring coasts straight to a target that is this far ahead.
        let stop = lean.value + lean.velocity * (time / 2.0);
        lean.seek(stop, time, dt);

        self.held = None;
        self.want(wanted, dt);
        self.angles = self.wanted + lean.value;
        self.rate = self.wanted_rate + lean.velocity;
        self.planned_rate = self.wanted_rate;
    }

    /// Its own yaw has become the wanted one. Returns the radians by which that has moved.
    pub(super) fn accept_yaw(&mut self) -> f32 {
        let lean = self.angles.x - self.wanted.x;
        self.wanted.x = self.angles.x;
        lean
    }

    pub(super) fn turn_with_subject(&mut self, yaw: f32) {
        self.angles.x += yaw;
        self.wanted.x += yaw;
        if let Some(held) = &mut self.held {
            held.x += yaw;
        }
    }

    fn want(&mut self, wanted: Angles, dt: f32) {
        let before = self.wanted;
        let whole_turns = ((self.wanted.x - wanted.yaw) / TAU).round();
        self.wanted = Vec2::new(wanted.yaw + whole_turns * TAU, wanted.pitch);
        if dt > 0.0 {
            self.wanted_rate = (self.wanted - before) / dt;
        }
    }

    /// Where it is heading, and how fast that moves.
    fn goal(&self) -> (Vec2, Vec2) {
        match self.held {
            Some(held) => (held, Vec2::ZERO),
            None => (self.wanted, self.wanted_rate),
        }
    }
}
