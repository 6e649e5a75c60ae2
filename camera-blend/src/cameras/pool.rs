use std::collections::BTreeSet;
use std::ops::{Index, IndexMut};

use camera_core::Name;
use camera_core::glam::Vec3;

use super::fly::safeguard;
use super::instance::Instance;
use super::life::Life;
use crate::rig::Rig;

/// An instance's place in the [`Pool`]. It holds until the instance has retired.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct InstanceId(usize);

impl InstanceId {
    /// The camera that takes over when nothing is requested. No rig has it or can remove it.
    pub(crate) const SAFEGUARD: Self = Self(0);

    #[cfg(test)]
    pub(crate) fn numbered(number: usize) -> Self {
        Self(number)
    }
}

/// Every instance. They are kept and reused, so that switching from one camera to another
/// allocates nothing.
#[derive(Clone)]
pub(super) struct Pool {
    instances: Vec<Instance>,
    /// In order, those that are live or observe, or were live in this frame. A frame visits no
    /// others, so idle cameras cost nothing.
    busy: Vec<InstanceId>,
}

impl Default for Pool {
    fn default() -> Self {
        let safeguard = safeguard();
        Self {
            instances: vec![Instance::new(safeguard.name().into(), &safeguard)],
            busy: vec![InstanceId::SAFEGUARD],
        }
    }
}

impl Index<InstanceId> for Pool {
    type Output = Instance;

    fn index(&self, id: InstanceId) -> &Instance {
        &self.instances[id.0]
    }
}

impl IndexMut<InstanceId> for Pool {
    fn index_mut(&mut self, id: InstanceId) -> &mut Instance {
        &mut self.instances[id.0]
    }
}

impl Pool {
    /// Retires the instances of cameras that have left the rig, and gives each new camera one.
    pub(super) fn match_rig(&mut self, rig: &Rig) {
        let mut matched = BTreeSet::new();
        let mut vacancies = Vec::new();
        for id in self.all_but_safeguard() {
            let instance = &mut self[id];
            match rig.find(instance.name) {
                Some(camera) if instance.has_type(camera.camera_type()) => {
                    instance.match_camera(camera, rig, &[]);
                }
                _ => instance.life.retire(),
            }
            if instance.life.is_in_rig() {
                matched.insert(instance.name.to_bits());
            } else if instance.life == Life::Retired {
                vacancies.push(id);
            }
        }
        let mut vacancies = vacancies.into_iter();
        for camera in rig.cameras() {
            if !matched.contains(&camera.id.to_bits()) {
                let mut instance = Instance::new(camera.id, camera.camera_type());
                instance.match_camera(camera, rig, &[]);
                self.insert(instance, vacancies.next());
            }
        }
    }

    pub(super) fn live(&self) -> impl Iterator<Item = InstanceId> {
        self.busy
            .iter()
            .copied()
            .filter(|id| self[*id].life.is_live())
    }

    pub(super) fn live_mut(&mut self) -> impl Iterator<Item = (InstanceId, &mut Instance)> {
        // `busy` is in order, so each of its ids is further on in `rest`.
        let mut rest = self.instances.iter_mut();
        let mut next = 0;
        self.busy.iter().filter_map(move |id| {
            let instance = rest.nth(id.0 - next)?;
            next = id.0 + 1;
            instance.life.is_live().then_some((*id, instance))
        })
    }

    /// The latest instance of each camera that has ever been started.
    pub(super) fn used(&self) -> impl Iterator<Item = &Instance> {
        self.all_but_safeguard()
            .map(|id| &self[id])
            .filter(|instance| {
                let has_later = self
                    .of_camera(instance.name)
                    .any(|id| self[id].started > instance.started);
                instance.started > 0 && instance.life.is_in_rig() && !has_later
            })
    }

    /// Visits the idle instances that want to see the frame.
    pub(super) fn for_each_observer(&mut self, mut visit: impl FnMut(&mut Instance)) {
        for id in &self.busy {
            let instance = &self.instances[id.0];
            if instance.observes && instance.life == Life::Idle && self.is_latest(instance) {
                visit(&mut self.instances[id.0]);
            }
        }
    }

    pub(super) fn end_frame(&mut self) {
        self.busy.retain(|id| {
            let instance = &mut self.instances[id.0];
            instance.life.end_frame();
            let observes = instance.observes && instance.life.is_in_rig();
            instance.life.is_live() || observes || *id == InstanceId::SAFEGUARD
        });
    }

    pub(super) fn shift_origin(&mut self, offset: Vec3) {
        for instance in &mut self.instances {
            instance.shift_origin(offset);
        }
    }

    /// An instance of a camera that is free to start: the latest, or if that is busy a copy of it,
    /// so that what a camera remembers, such as the player's zoom, carries over.
    pub(super) fn spare(&mut self, camera: Name) -> Option<InstanceId> {
        let latest = self.of_camera(camera).max_by_key(|id| self[*id].started)?;
        let id = if self[latest].life == Life::Idle {
            latest
        } else {
            self.copy(latest)
        };
        let last_start = self.instances.iter().map(|instance| instance.started).max();
        self[id].started = last_start.unwrap_or(0) + 1;
        self.make_busy(id);
        Some(id)
    }

    /// The copy replaces the camera's idle instances, which remember older things.
    fn copy(&mut self, original: InstanceId) -> InstanceId {
        let mut copy = self[original].clone();
        copy.life = Life::Idle;
        for id in self.all_but_safeguard() {
            let other = &mut self[id];
            if other.name == copy.name && !other.life.is_live() {
                other.life.retire();
            }
        }
        let vacant = self
            .all_but_safeguard()
            .find(|id| self[*id].life == Life::Retired);
        self.insert(copy, vacant)
    }

    /// Whether it is the instance that its camera's next activation will use.
    fn is_latest(&self, instance: &Instance) -> bool {
        let is_later =
            |other: &Instance| other.is_of(instance.name) && other.started > instance.started;
        !self.busy.iter().any(|other| is_later(&self[*other]))
    }

    fn all_but_safeguard(&self) -> impl Iterator<Item = InstanceId> + use<> {
        (InstanceId::SAFEGUARD.0 + 1..self.instances.len()).map(InstanceId)
    }

    fn of_camera(&self, camera: Name) -> impl Iterator<Item = InstanceId> {
        self.all_but_safeguard()
            .filter(move |id| self[*id].is_of(camera))
    }

    fn make_busy(&mut self, id: InstanceId) {
        if let Err(place) = self.busy.binary_search(&id) {
            self.busy.insert(place, id);
        }
    }

    fn insert(&mut self, instance: Instance, vacant: Option<InstanceId>) -> InstanceId {
        let id = vacant.unwrap_or(InstanceId(self.instances.len()));
        match vacant {
            Some(id) => self[id] = instance,
            None => self.instances.push(instance),
        }
        // Room for all to be busy at once, so that starting one never allocates.
        self.busy
            .reserve(self.instances.len().saturating_sub(self.busy.len()));
        self.make_busy(id);
        id
    }
}
