//! What zones have done so far, so that starting a journal doesn't set them off again.

use camera_core::{Name, Pose};
use serde::{Deserialize, Serialize};

use super::Zones;
use super::state::Progress;
use super::visitor::ChosenSubject;
use crate::select::values::GameValues;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct ZonesMemory {
    values: Vec<(Name, f32)>,
    zones: Vec<Remembered>,
    #[serde(default)]
    subject: Option<u64>,
}

/// A zone's [`Progress`] as recordings have it.
#[derive(Clone, Serialize, Deserialize)]
struct Remembered {
    name: Name,
    enabled: bool,
    in_effect: bool,
    fired: bool,
    held_for: Option<f32>,
    triggered: bool,
    spent: bool,
    clock: f64,
    #[serde(default)]
    subject: Option<u64>,
    #[serde(default)]
    pose: Option<Pose>,
}

impl Zones {
    /// Whether a zone has left the rig while in effect.
    pub(crate) fn is_ending(&self, name: Name) -> bool {
        self.states
            .iter()
            .any(|state| state.name == name && state.removed && state.in_effect())
    }

    pub(crate) fn memory(&self, values: &GameValues) -> ZonesMemory {
        let mut zones = Vec::new();
        for state in self.states.iter().filter(|state| !state.removed) {
            let progress = state.progress;
            zones.push(Remembered {
                name: state.name,
                enabled: progress.enabled,
                in_effect: progress.in_effect,
                fired: progress.fired,
                held_for: progress.held_for,
                triggered: progress.triggered,
                spent: progress.spent,
                clock: progress.clock,
                subject: state.subject.map(|chosen| chosen.id),
                pose: state.pose,
            });
        }
        ZonesMemory {
            values: values.all.clone(),
            subject: self.subject.map(|chosen| chosen.id),
            zones,
        }
    }

    pub(crate) fn recall(&mut self, memory: ZonesMemory, values: &mut GameValues) {
        values.all = memory.values;
        self.subject = memory.subject.map(ChosenSubject::new);
        for remembered in memory.zones {
            let Some(state) = self.find(remembered.name) else {
                continue;
            };
            state.subject = remembered.subject.map(ChosenSubject::new);
            state.pose = remembered.pose;
            state.progress = Progress {
                enabled: remembered.enabled,
                in_effect: remembered.in_effect,
                fired: remembered.fired,
                held_for: remembered.held_for,
                triggered: remembered.triggered,
                spent: remembered.spent,
                clock: remembered.clock,
            };
        }
    }
}
