//! Keeps a view from whipping or jolting, when going round and reframing add up.

use camera_core::glam::Vec2;
use camera_core::{Angles, ops, wrap_angle};

/// Radians a second, about 300°. Faster than this, the picture is a blur.
const MAX_RATE: f32 = 5.2;
/// Radians a second squared. The view takes a sixteenth of a second to reach that rate.
const MAX_ACCELERATION: f32 = 16.0 * MAX_RATE;
/// Seconds in which the view makes up what the limits have held back. It is longer than the view needs to stop, so
/// there is no overshoot.
const CATCH_UP_TIME: f32 = 0.08;
/// Seconds over which the top rate builds up after taking over a view. A blend from that view adds a turn of its own.
const EASING_TIME: f32 = 0.2;

/// Within the limits it changes nothing, and adds no lag. Its `Vec2`s are yaw and pitch.
#[derive(Clone, Debug, Default)]
pub(super) struct TurnLimit {
    last_wanted: Option<Angles>,
    /// `None` until there have been two frames to measure it by.
    rate: Option<Vec2>,
    /// From the view to where it is wanted.
    backlog: Vec2,
    /// Seconds until the whole rate is allowed.
    easing_left: f32,
}

impl TurnLimit {
    /// For a view that is at rest at `angles`, wherever it is wanted.
    pub(super) fn easing_from(angles: Angles) -> Self {
        Self {
            last_wanted: Some(angles),
            rate: Some(Vec2::ZERO),
            backlog: Vec2::ZERO,
            easing_left: EASING_TIME,
        }
    }

    /// The nearest angles to `wanted` that the view can turn to in `dt` seconds.
    pub(super) fn apply(&mut self, wanted: Angles, dt: f32) -> Angles {
        let last = self.last_wanted.replace(wanted);
        let step = last
            .map(|last| Vec2::new(wrap_angle(wanted.yaw - last.yaw), wanted.pitch - last.pitch));
        match step {
            Some(step) if dt > f32::EPSILON => self.advance(step, dt),
            Some(step) => self.backlog += step,
            None => {}
        }
        Angles::new(wanted.yaw - self.backlog.x, wanted.pitch - self.backlog.y)
    }

    /// Turns by as much of `step`, and of the backlog, as the limits allow.
    fn advance(&mut self, step: Vec2, dt: f32) {
        let made_up = self.backlog * (1.0 - ops::exp(-dt / CATCH_UP_TIME));
        let wanted_rate = (step + made_up) / dt;

        self.easing_left = (self.easing_left - dt).max(0.0);
        let max_rate = MAX_RATE * (1.0 - self.easing_left / EASING_TIME);
        let mut rate = wanted_rate.clamp_length_max(max_rate);
        if let Some(last_rate) = self.rate {
            rate = last_rate.move_towards(rate, MAX_ACCELERATION * dt);
        }
        self.rate = Some(rate);
        self.backlog += (wanted_rate - rate) * dt - made_up;
    }
}
