//! Tells something that moves into the fans, as a door does, from the arm's own motion.
//!
//! When a sweep's free length drops, its last sweep is made again. If that has dropped
//! too, it is the obstacle that has moved.

use camera_core::glam::Vec3;
use camera_core::{Probe, Sweep};

use crate::boom::readings::{FAN_SWEEPS, Limit};

/// Metres by which a sweep's free length must drop for something to have moved into it.
const DROP: f32 = 0.05;
/// Metres by which it must drop to be worth a second query. An edge that crosses a sweep does so,
/// and a wall that the subject runs along doesn't.
const SHARP_DROP: f32 = 0.5;

#[derive(Clone, Debug, Default)]
pub(super) struct Intrusions {
    slots: [Slot; FAN_SWEEPS],
}

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    /// The latest sweep, with its free length.
    last: Option<(Sweep, f32)>,
    /// What it meets has moved into it.
    is_intruded: bool,
}

impl Intrusions {
    pub(super) fn has(&self, number: usize) -> bool {
        self.slots[number].is_intruded
    }

    pub(super) fn any(&self) -> bool {
        self.slots.iter().any(|slot| slot.is_intruded)
    }

    /// Takes the result of the sweep with this number.
    pub(super) fn record(&mut self, probe: &Probe, number: usize, sweep: &Sweep, free: Limit) {
        let slot = &mut self.slots[number];
        let last = slot.last.replace((*sweep, free.length));
        if free.obstacle.is_none() {
            slot.is_intruded = false;
        } else if let Some((last_sweep, last_length)) = last {
            let drop = last_length - free.length;
            slot.is_intruded |= if last_sweep == *sweep {
                drop > DROP
            } else {
                drop > SHARP_DROP && has_dropped(probe, &last_sweep, last_length)
            };
        }
    }

    /// Moves the last sweeps with the origin, or with the platform that the whole scene rides.
    pub(super) fn shift(&mut self, offset: Vec3) {
        for (sweep, _) in self.slots.iter_mut().filter_map(|slot| slot.last.as_mut()) {
            sweep.origin += offset;
        }
    }
}

fn has_dropped(probe: &Probe, sweep: &Sweep, length: f32) -> bool {
    if probe.spare_queries() == 0 {
        return false;
    }
    let hit = probe.sweep(sweep);
    hit.is_some_and(|hit| hit.distance < length - SHARP_DROP)
}
