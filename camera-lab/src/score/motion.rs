//! How the view moves from one frame to the next, and how long ago things happened.

use std::f64::consts::{PI, TAU};

use camera_kit::TraceRow;
use camera_kit::glam::DVec3;

/// Seconds by which times may be off, because files round them.
pub const TIME_TOLERANCE: f64 = 1e-3;

/// The view in one frame, with its rates of change.
#[derive(Clone, Copy)]
pub struct ViewState {
    pub eye: DVec3,
    pub forward: DVec3,
    /// The eye's velocity, in metres a second.
    pub velocity: DVec3,
    /// The rate of change of `forward`. Its length is the turn rate in radians a second.
    pub turn_rate: DVec3,
    /// Metres from the eye to the subject's head.
    pub distance: f64,
    /// In degrees.
    pub fov_y: f64,
    pub cut: bool,
}

impl ViewState {
    /// The view as if it were standing still, with no cut.
    pub fn at_rest(view: &TraceRow, head: DVec3) -> Self {
        Self {
            eye: view.eye,
            forward: view.rotation * DVec3::NEG_Z,
            velocity: DVec3::ZERO,
            turn_rate: DVec3::ZERO,
            distance: view.eye.distance(head),
            fov_y: view.fov_y,
            cut: false,
        }
    }

    /// Radians, rising to the left.
    fn yaw(&self) -> f64 {
        (-self.forward.x).atan2(-self.forward.z)
    }

    /// Radians above the horizon.
    fn pitch(&self) -> f64 {
        self.forward.y.clamp(-1.0, 1.0).asin()
    }
}

/// Two consecutive frames of the view.
pub struct Motion {
    pub previous: ViewState,
    pub current: ViewState,
    /// Seconds from one to the other. It may be 0.
    pub dt: f64,
}

impl Motion {
    /// Fills in the rates of `current`. A frame of no time keeps those of the frame before.
    pub fn new(previous: ViewState, mut current: ViewState, dt: f64) -> Self {
        if dt > 0.0 {
            current.velocity = (current.eye - previous.eye) / dt;
            current.turn_rate = (current.forward - previous.forward) / dt;
        } else {
            current.velocity = previous.velocity;
            current.turn_rate = previous.turn_rate;
        }
        Self {
            previous,
            current,
            dt,
        }
    }

    /// Whether neither frame is a cut. A rate that is measured across a cut means nothing.
    pub fn is_continuous(&self) -> bool {
        !self.current.cut && !self.previous.cut
    }

    /// In metres a second.
    pub fn velocity_change(&self) -> f64 {
        self.current.velocity.distance(self.previous.velocity)
    }

    /// In radians a second.
    pub fn turn_rate_change(&self) -> f64 {
        self.current.turn_rate.distance(self.previous.turn_rate)
    }

    /// In radians a second, by the angle turned and not by its chord.
    pub fn turn_speed(&self) -> f64 {
        self.current.forward.angle_between(self.previous.forward) / self.dt
    }

    /// Radians a second of yaw to the right, taking the shorter way round.
    pub fn rightward_rate(&self) -> f64 {
        let leftward = self.current.yaw() - self.previous.yaw();
        // Wrapped to within half a turn, `leftward` is (leftward + π) mod 2π - π. This is minus that.
        let rightward = PI - (leftward + PI).rem_euclid(TAU);
        rightward / self.dt
    }

    /// Radians a second of pitch upward.
    pub fn upward_rate(&self) -> f64 {
        (self.current.pitch() - self.previous.pitch()) / self.dt
    }
}

/// The time since a condition last held.
#[derive(Clone, Copy)]
pub struct TimeSince {
    seconds: f64,
}

impl TimeSince {
    pub const NEVER: Self = Self {
        seconds: f64::INFINITY,
    };

    pub fn update(&mut self, holds: bool, dt: f64) {
        if holds {
            self.seconds = 0.0;
        } else {
            self.seconds += dt;
        }
    }

    pub fn is_within(self, seconds: f64) -> bool {
        self.seconds <= seconds + TIME_TOLERANCE
    }
}
