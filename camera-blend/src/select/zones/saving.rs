//! What zones have done, in a save game.

use std::mem;

use camera_core::{Name, Pose};

use super::Zones;
use super::state::{Progress, ZoneState};
use super::visitor::ChosenSubject;
use crate::save::{Hold, SavedZone};

impl Zones {
    pub(crate) fn save(&self) -> Vec<SavedZone> {
        let loaded = self.states.iter().filter(|state| !state.removed);
        let changed = loaded.filter_map(|state| {
            let saved = state.save();
            let untouched = ZoneState::new(state.name, state.zone.clone()).save();
            (saved != untouched).then_some(saved)
        });
        changed.chain(self.awaited.iter().copied()).collect()
    }

    pub(crate) fn restore(&mut self, saved: &[SavedZone]) {
        self.awaited = saved.to_vec();
        self.restore_awaited();
    }

    /// Gives their saved state to the zones that are loaded by now.
    pub(super) fn restore_awaited(&mut self) {
        for saved in mem::take(&mut self.awaited) {
            match self.find(saved.name) {
                Some(state) => state.restore(&saved),
                None => self.awaited.push(saved),
            }
        }
    }

    pub(crate) fn index_in_effect(&self, name: Name) -> Option<usize> {
        self.states
            .iter()
            .position(|state| state.name == name && state.in_effect())
    }
}

impl ZoneState {
    fn save(&self) -> SavedZone {
        let progress = self.progress;
        SavedZone {
            name: self.name,
            enabled: progress.enabled,
            in_effect: progress.in_effect,
            fired: progress.fired,
            hold: match progress.held_for {
                None => Hold::None,
                Some(f32::INFINITY) => Hold::UntilStopped,
                Some(seconds) => Hold::Seconds(seconds),
            },
            triggered: progress.triggered,
            spent: progress.spent,
            clock: progress.clock,
            subject: self.subject.map(|chosen| chosen.id),
            pose: self.pose,
        }
    }

    fn restore(&mut self, saved: &SavedZone) {
        self.progress = Progress {
            enabled: saved.enabled,
            in_effect: saved.in_effect,
            fired: saved.fired,
            held_for: match saved.hold {
                Hold::None => None,
                Hold::UntilStopped => Some(f32::INFINITY),
                Hold::Seconds(seconds) => Some(seconds),
            },
            triggered: saved.triggered,
            spent: saved.spent,
            clock: saved.clock,
        };
        self.subject = saved.subject.map(ChosenSubject::new);
        self.pose = saved.pose.filter(Pose::is_valid);
        self.is_restored = true;
    }
}
