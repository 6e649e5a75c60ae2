//! What zones have done so far, so that starting a journal doesn't set them off again.

use camera_core::Name;
use serde::{Deserialize, Serialize};

use super::Zones;

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Memory {
    values: Vec<(Name, f32)>,
    zones: Vec<Remembered>,
}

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
}

impl Zones {
    /// Whether a zone has left the rig while in effect.
    pub(crate) fn is_ending(&self, name: Name) -> bool {
        self.states
            .iter()
            .any(|state| state.name == name && state.removed && state.in_effect)
    }

    pub(crate) fn memory(&self) -> Memory {
        let remembered = self
            .states
            .iter()
            .filter(|state| !state.removed)
            .map(|state| {
                let super::State {
                    name,
                    enabled,
                    in_effect,
                    fired,
                    held_for,
                    triggered,
                    spent,
                    clock,
                    ..
                } = *state;
                Remembered {
                    name,
                    enabled,
                    in_effect,
                    fired,
                    held_for,
                    triggered,
                    spent,
                    clock,
                }
            });
        Memory {
            values: self.values.clone(),
            zones: remembered.collect(),
        }
    }

    pub(crate) fn recall(&mut self, memory: Memory) {
        self.values = memory.values;
        for Remembered {
            name,
            enabled,
            in_effect,
            fired,
            held_for,
            triggered,
            spent,
            clock,
        } in memory.zones
        {
            if let Some(state) = self.find(name) {
                *state = super::State {
                    enabled,
                    in_effect,
                    fired,
                    held_for,
                    triggered,
                    spent,
                    clock,
                    ..state.clone()
                };
            }
        }
    }
}
