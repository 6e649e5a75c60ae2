//! The horizontal and vertical fans of sweeps around the arm.

use camera_core::glam::{Vec2, Vec3};
use camera_core::{Probe, Sweep};

use super::intrusion::Intrusions;
use super::swing::{Swing, Turn};
use crate::boom::readings::{
    Closing, FAN_RINGS, FAN_SIDES, FAN_SWEEPS, FanReading, FanReadings, Limit, OPEN_FANS,
};
use crate::boom::settings::BoomSettings;

/// The latest reading of each sweep. Where queries are short, the sweeps take turns, from the inner
/// ring outward, and each keeps its last reading meanwhile.
#[derive(Clone, Debug)]
pub(super) struct Fans {
    readings: FanReadings,
    /// The number of the sweep whose turn is next.
    next: usize,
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
            intrusions: Intrusions::default(),
        }
    }
}

impl Fans {
    /// The `count` sweeps whose turn it is.
    pub(super) fn plan(
        &self,
        settings: &BoomSettings,
        swing: &Swing,
        origin: Vec3,
        count: usize,
    ) -> impl Iterator<Item = Sweep> {
        let fan_angle = settings.fan_angle.to_radians();
        let rings = FAN_RINGS.map(|fraction| Vec2::from_angle(fraction * fan_angle));
        (self.next..self.next + count).map(move |number| {
            let slot = Slot::of(number % FAN_SWEEPS);
            let ring = rings[slot.ring];
            let side = FAN_SIDES[slot.side];
            let turn = Turn {
                yaw: signed(ring, side.yaw),
                pitch: signed(ring, side.pitch),
            };
            swing.sweep(origin, turn)
        })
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

    /// Keeps the result of the sweep whose turn it is, and passes the turn on.
    pub(super) fn record_next(
        &mut self,
        probe: &Probe,
        sweep: &Sweep,
        free: Limit,
        arm_length: f32,
    ) {
        let slot = Slot::of(self.next);
        self.intrusions.record(probe, self.next, sweep, free);
        self.readings[slot.ring][slot.side] = FanReading {
            free_fraction: free.length / arm_length,
            obstacle: free.obstacle,
        };
        self.next = (self.next + 1) % FAN_SWEEPS;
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
