use camera_core::Name;

use crate::Rig;
use crate::instance::Instance;

/// Every instance. They are kept and reused, so that switching from one camera to another allocates nothing.
#[derive(Clone)]
pub(crate) struct Instances {
    pub all: Vec<Instance>,
    /// The indices, in order, of those that are live, observe, or have run in this frame. A frame visits no others.
    pub busy: Vec<usize>,
}

impl Instances {
    /// The index of the safeguard, which no rig has or can remove.
    pub(crate) const SAFEGUARD: usize = 0;

    pub(crate) fn new() -> Self {
        let safeguard = crate::fly::safeguard();
        Self {
            all: vec![Instance::new(safeguard.name().into(), &safeguard)],
            busy: vec![Self::SAFEGUARD],
        }
    }

    /// Retires the instances of cameras that have left the rig, and gives each new camera one.
    pub(crate) fn match_rig(&mut self, rig: &Rig) {
        for instance in &mut self.all[Self::SAFEGUARD + 1..] {
            let camera = rig.find(instance.name);
            instance.retired |=
                camera.is_none_or(|camera| camera.camera_type().name() != instance.type_name());
        }
        for camera in rig.cameras() {
            if self.of(camera.id).next().is_none() {
                self.insert(Instance::new(camera.id, camera.camera_type()));
            }
        }
    }

    /// The instances of a camera in the rig, with their indices.
    pub(crate) fn of(&self, name: Name) -> impl Iterator<Item = (usize, &Instance)> {
        let others = self.all.iter().enumerate().skip(Self::SAFEGUARD + 1);
        others.filter(move |(_, instance)| instance.name == name && !instance.retired)
    }

    /// Those of the busy instances that are live.
    pub(crate) fn live(&self) -> impl Iterator<Item = (usize, &Instance)> {
        self.busy
            .iter()
            .map(|index| (*index, &self.all[*index]))
            .filter(|(_, instance)| instance.live)
    }

    /// Whether an instance is idle, wants to see the frame, and is the one that its camera's next activation will use.
    pub(crate) fn is_observer(&self, index: usize) -> bool {
        let instance = &self.all[index];
        let is_later = |other: &Instance| {
            other.name == instance.name && !other.retired && other.started > instance.started
        };
        instance.observes
            && instance.is_free()
            && !instance.retired
            && !self.busy.iter().any(|other| is_later(&self.all[*other]))
    }

    pub(crate) fn end_frame(&mut self) {
        self.busy.retain(|index| {
            let instance = &mut self.all[*index];
            instance.ran = false;
            instance.live || *index == Self::SAFEGUARD || (instance.observes && !instance.retired)
        });
    }

    /// An instance of a camera that is free to start: the latest, or if that is busy a copy of it, so that what a camera
    /// remembers, such as the player's zoom, carries over.
    pub(crate) fn spare(&mut self, name: Name) -> Option<usize> {
        let (mut index, latest) = self.of(name).max_by_key(|(_, instance)| instance.started)?;
        if !latest.is_free() {
            let mut copy = latest.clone();
            (copy.live, copy.ran) = (false, false);
            for idle in self.all[Self::SAFEGUARD + 1..]
                .iter_mut()
                .filter(|other| other.name == name && !other.live)
            {
                idle.retired = true;
            }
            index = self.insert(copy);
        }
        self.all[index].started = 1 + self
            .all
            .iter()
            .map(|instance| instance.started)
            .max()
            .unwrap_or(0);
        self.make_busy(index);
        Some(index)
    }

    fn make_busy(&mut self, index: usize) {
        if let Err(place) = self.busy.binary_search(&index) {
            self.busy.insert(place, index);
        }
    }

    fn insert(&mut self, instance: Instance) -> usize {
        let index = self
            .all
            .iter()
            .position(|old| old.retired && !old.live)
            .unwrap_or(self.all.len());
        self.all
            .splice(index..(index + 1).min(self.all.len()), [instance]);
        self.busy
            .reserve(self.all.len().saturating_sub(self.busy.len()));
        self.make_busy(index);
        index
    }
}
