//! Requests, overrides, values and zones in a save game.

use camera_core::glam::Vec3;
use camera_core::{Error, Name};

use super::{ChosenSubject, Persistent, SelectStage, in_world};
use crate::rig::Rig;
use crate::save::{Made, SavedSelection};

impl SelectStage {
    /// `to_level` is added to every position.
    pub(crate) fn save(&self, to_level: Vec3) -> SavedSelection {
        // A zone that has just been unloaded is still in effect here, and is the maker of what it set.
        let is_by_zone = |name: Name| self.zones.in_effect().any(|zone| zone == name);
        let mut requests = Vec::new();
        for known in &self.requests.persistent {
            requests.push(if is_by_zone(known.name) {
                Made::ByZone(known.name)
            } else {
                let request = in_world(known.request, to_level);
                Made::ByGame(Persistent { request, ..*known })
            });
        }
        let mut overrides = Vec::new();
        for (name, change) in self.overrides.held() {
            overrides.push(if is_by_zone(name) {
                Made::ByZone(name)
            } else {
                Made::ByGame((name, change.clone()))
            });
        }
        overrides.dedup();
        SavedSelection {
            requests,
            overrides,
            values: self.values.all.clone(),
            subject_of_zones: self.zones.subject.map(|chosen| chosen.id),
            zones: self.zones.save(),
        }
    }

    /// Takes a save into a stage that is new. `to_world` is added to every position.
    pub(crate) fn restore(
        &mut self,
        saved: &SavedSelection,
        rig: &Rig,
        to_world: Vec3,
        left_out: &mut Vec<String>,
    ) {
        for (name, value) in saved.values.iter().filter(|(_, value)| value.is_finite()) {
            self.values.set(*name, *value);
        }
        self.zones.subject = saved.subject_of_zones.map(ChosenSubject::new);
        self.zones.restore(&saved.zones);

        for made in &saved.requests {
            match made {
                Made::ByZone(zone) => {
                    if let Some(index) = self.zones.index_in_effect(*zone) {
                        self.resume_zone_request(index, to_world);
                    }
                }
                Made::ByGame(known) => {
                    if let Err(error) = self.restore_request(known, rig, to_world) {
                        left_out.push(format!("the request `{}` is left out: {error}", known.name));
                    }
                }
            }
        }
        for made in &saved.overrides {
            match made {
                Made::ByZone(zone) => {
                    if let Some(index) = self.zones.index_in_effect(*zone) {
                        self.set_zone_overrides(index, None, rig);
                    }
                }
                Made::ByGame((name, change)) => {
                    match self.overrides.set(rig, *name, change.clone()) {
                        Ok(()) => self.overrides.settle(*name),
                        Err(error) => {
                            left_out.push(format!("the override `{name}` is left out: {error}"));
                        }
                    }
                }
            }
        }
    }

    fn restore_request(
        &mut self,
        known: &Persistent,
        rig: &Rig,
        to_world: Vec3,
    ) -> Result<(), Error> {
        let request = in_world(known.request, to_world);
        rig.check_request(&request)?;
        self.requests.persist(known.name, request);
        self.requests.persistent_mut(known.name)?.enabled = known.enabled;
        Ok(())
    }

    /// Makes the request of a zone that was in effect when the game was saved, unless that has been done.
    pub(super) fn resume_zone_request(&mut self, index: usize, origin: Vec3) {
        let state = self.zones.at(index);
        let is_made = self
            .requests
            .persistent
            .iter()
            .any(|known| known.name == state.name);
        if let Some(request) = state.zone.request.filter(|_| !is_made) {
            self.requests.persist(state.name, in_world(request, origin));
        }
    }
}
