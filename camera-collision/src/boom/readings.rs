//! The plain numbers that pass from the sensor, which asks the world, to the solver, which decides.

use std::ops::Range;

use arrayvec::ArrayVec;
use camera_core::Angles;

/// The most moments to come at which the arm is swept.
pub(super) const MAX_PREDICTIONS: usize = 5;
/// The most predictions of earlier frames that are kept.
pub(super) const MAX_REMEMBERED: usize = 8;

/// Each ring's fraction of the fans' angle. They crowd the middle, where an obstacle is most
/// urgent.
pub(super) const FAN_RINGS: [f32; 3] = [0.28, 0.56, 1.0];
/// The turn toward each half of the two fans: left, right, up and down.
pub(super) const FAN_SIDES: [Angles; 4] = [
    Angles::new(1.0, 0.0),
    Angles::new(-1.0, 0.0),
    Angles::new(0.0, 1.0),
    Angles::new(0.0, -1.0),
];
pub(super) const FAN_SWEEPS: usize = FAN_RINGS.len() * FAN_SIDES.len();

/// All that one frame's sweeps found.
#[derive(Clone, Debug)]
pub(super) struct Readings {
    /// Metres: the whole arm. It is never 0.
    pub arm_length: f32,
    /// Metres: as much of the arm as the boom had in use when it asked.
    pub boom_length: f32,
    /// The free length of the arm as it is.
    pub direct: Limit,
    /// The arm as it will be, soonest first.
    pub predictions: Predictions,
    /// What predictions of earlier frames met, and this frame's may have passed over.
    pub remembered: Remembered,
    /// How fast the arm's origin moves, in m/s.
    pub speed: f32,
    /// What the limits on the boom's own speed are scaled by.
    pub speed_scale: f32,
    pub fans: FanReadings,
    /// Present if an obstacle will hide the subject only briefly, and miss an eye that stays out.
    /// It holds the indices of the predictions that the obstacle blocks.
    pub brief_occlusion: Option<Range<usize>>,
    /// Something that is moving in toward the arm, as a door does.
    pub closing: Option<Closing>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Closing {
    /// The length that is on the subject's side of it.
    pub limit: Limit,
    /// It is about to cross the arm, and would shut the eye out.
    pub is_imminent: bool,
}

/// A length that the boom should not exceed, and why.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Limit {
    /// Metres.
    pub length: f32,
    pub obstacle: Option<u64>,
}

impl Limit {
    pub(super) const NONE: Self = Self {
        length: f32::INFINITY,
        obstacle: None,
    };

    /// The shorter of the two, or `self` if they are equal.
    pub(super) fn min(self, other: Self) -> Self {
        if other.length < self.length {
            other
        } else {
            self
        }
    }

    pub(super) fn at_least(self, length: f32) -> Self {
        Self {
            length: self.length.max(length),
            ..self
        }
    }
}

/// The free length of the arm at a moment to come.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prediction {
    /// Seconds from now.
    pub time: f32,
    pub free: Limit,
}

pub(super) type Predictions = ArrayVec<Prediction, MAX_PREDICTIONS>;
pub(super) type Remembered = ArrayVec<Prediction, MAX_REMEMBERED>;

/// What a sweep found, in a form that can be kept while the arm's length changes.
#[derive(Clone, Copy, Debug)]
pub(super) struct KeptReading {
    /// The fraction of the arm that is free.
    pub free_fraction: f32,
    pub obstacle: Option<u64>,
}

impl KeptReading {
    pub(super) const OPEN: Self = Self {
        free_fraction: 1.0,
        obstacle: None,
    };

    pub(super) fn of(free: Limit, arm_length: f32) -> Self {
        Self {
            free_fraction: free.length / arm_length,
            obstacle: free.obstacle,
        }
    }

    /// Its free length on an arm of this length.
    pub(super) fn on(self, arm_length: f32) -> Limit {
        Limit {
            length: self.free_fraction * arm_length,
            obstacle: self.obstacle,
        }
    }
}

/// A reading for each of [`FAN_RINGS`], and within it for each of [`FAN_SIDES`].
pub(super) type FanReadings = [[KeptReading; FAN_SIDES.len()]; FAN_RINGS.len()];

/// Fans that meet nothing.
pub(super) const OPEN_FANS: FanReadings = [[KeptReading::OPEN; FAN_SIDES.len()]; FAN_RINGS.len()];
