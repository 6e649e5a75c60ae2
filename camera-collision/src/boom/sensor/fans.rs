//! The horizontal and vertical fans of sweeps around the arm.

use arrayvec::ArrayVec;
use camera_core::glam::{Vec2, Vec3};
use camera_core::{Probe, Sweep};

use super::intrusion::Intrusions;
use super::outlook::{Outlook, STALE_TIME};
use super::swing::{Swing, Turn};
use crate::boom::readings::{
    Closing, FAN_RINGS, FAN_SIDES, FAN_SWEEPS, FanReadings, KeptReading, Limit, OPEN_FANS,
};
use crate::boom::settings::BoomSettings;

/// Seconds in which each sweep has a turn. What the fans steer is damped over longer than that.
const PERIOD: f32 = 0.1;
/// The same while the boom is tight, and steps aside by them.
const TIGHT_PERIOD: f32 = 0.05;

/// Numbers of sweeps, counted from the inner ring outward.
pub(super) type Due = ArrayVec<usize, FAN_SWEEPS>;

/// The latest reading of each sweep. The sweeps take turns by time, and each keeps its last reading meanwhile.
#[derive(Clone, Debug)]
pub(super) struct Fans {
    readings: FanReadings,
    /// The number of the sweep whose turn is next.
    next: usize,
    /// How many turns have come and not been taken. It has a fraction, so that the rate is the same at any frame rate.
    turns_owed: f32,
    /// Seconds since any sweep was made.
    idle_for: f32,
    pub intrusions: Intrusions,
}

/// A sweep's place in the fans.
struct Slot {
    ring: usize,
    side: usize,
}

impl Slot {
    fn of(number: usize) -> Self {
        Self {
            ring: number / FAN_SIDES.len(),
            side: number % FAN_SIDES.len(),
        }
    }
}

impl Default for Fans {
    fn default() -> Self {
        Self {
            readings: OPEN_FANS,
            next: 0,
            turns_owed: 0.0,
            idle_for: 0.0,
            intrusions: Intrusions::default(),
        }
    }
}

impl Fans {
    /// Lets time pass, and returns the sweeps to make now: those whose turn it is, and then any that came near to
    /// limiting the boom, up to what is `affordable`.
    pub(super) fn take_due(
        &mut self,
        settings: &BoomSettings,
        outlook: &Outlook,
        affordable: usize,
        dt: f32,
    ) -> Due {
        self.idle_for += dt;
        if settings.fan_angle == 0.0 || (affordable == 0 && self.idle_for > STALE_TIME) {
            *self = Self::default();
            return Due::new();
        }
        let all = FAN_SWEEPS as f32;
        let period = if outlook.is_tight {
            TIGHT_PERIOD
        } else {
            PERIOD
        };
        self.turns_owed = if outlook.is_urgent || self.intrusions.any() {
            all
        } else {
            all.min(self.turns_owed + all * dt / period)
        };
        let turns = affordable.min(self.turns_owed as usize);
        let mut due: Due = (self.next..self.next + turns)
            .map(|number| number % FAN_SWEEPS)
            .collect();
        self.next = (self.next + turns) % FAN_SWEEPS;
        self.turns_owed -= turns as f32;

        for number in 0..FAN_SWEEPS {
            if self.is_near_limiting(settings, outlook, number)
                && due.len() < affordable
                && !due.contains(&number)
            {
                due.push(number);
            }
        }
        due
    }

    fn is_near_limiting(&self, settings: &BoomSettings, outlook: &Outlook, number: usize) -> bool {
        let slot = Slot::of(number);
        let free = self.readings[slot.ring][slot.side].on(outlook.arm_length);
        let slack = FAN_RINGS[slot.ring] * settings.fan_angle * settings.fan_slack;
        free.obstacle.is_some() && outlook.is_near_limit(free.length + slack)
    }

    /// The sweep with this number.
    pub(super) fn sweep(
        settings: &BoomSettings,
        swing: &Swing,
        origin: Vec3,
        number: usize,
    ) -> Sweep {
        let slot = Slot::of(number);
        let ring = Vec2::from_angle(FAN_RINGS[slot.ring] * settings.fan_angle.to_radians());
        let side = FAN_SIDES[slot.side];
        let turn = Turn {
            yaw: signed(ring, side.yaw),
            pitch: signed(ring, side.pitch),
        };
        swing.sweep(origin, turn)
    }

    /// What has moved into the fans.
    pub(super) fn closing(&self, arm: &Sweep) -> Option<Closing> {
        let mut closing: Option<Closing> = None;
        for number in (0..FAN_SWEEPS).filter(|number| self.intrusions.has(*number)) {
            let slot = Slot::of(number);
            let reading = self.readings[slot.ring][slot.side];
            // A sweep that meets the edge of a door stops level with it, and not in front.
            let length = (reading.free_fraction * arm.distance - arm.radius).max(0.0);
            let found = closing.get_or_insert(Closing {
                limit: Limit::NONE,
                is_imminent: false,
            });
            found.limit = found.limit.min(Limit {
                length,
                obstacle: reading.obstacle,
            });
            found.is_imminent |= slot.ring == 0;
        }
        closing
    }

    /// Keeps the result of a sweep.
    pub(super) fn record(
        &mut self,
        probe: &Probe,
        number: usize,
        sweep: &Sweep,
        free: Limit,
        arm_length: f32,
    ) {
        let slot = Slot::of(number);
        self.intrusions.record(probe, number, sweep, free);
        self.readings[slot.ring][slot.side] = KeptReading::of(free, arm_length);
        self.idle_for = 0.0;
    }

    pub(super) fn readings(&self) -> FanReadings {
        self.readings
    }
}

/// An angle, given as its cosine and sine, times a `sign` of -1, 0 or 1.
fn signed(angle: Vec2, sign: f32) -> Vec2 {
    if sign == 0.0 {
        Vec2::X
    } else {
        angle.with_y(sign * angle.y)
    }
}
