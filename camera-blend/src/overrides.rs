use camera_core::{Error, Frame, Name, Settings, Value};

use crate::Rig;
use crate::ease::Ease;
use crate::rig::check_time;

/// A change to one of a camera's settings that eases in, and can be taken back exactly.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "record", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Override {
    /// A camera in the rig.
    pub camera: Name,
    /// One of its settings.
    pub setting: Name,
    /// The value at full weight.
    pub value: Value,
    /// How far to go toward the value, from 0 to 1. Drive it from a game value, such as sprint.
    pub weight: f32,
    /// Seconds to ease in.
    pub ease_in: f32,
    /// Seconds to ease out.
    pub ease_out: f32,
}

impl Override {
    /// An override at full weight that eases in and out over 0.3 s.
    pub fn new(camera: impl Into<Name>, setting: impl Into<Name>, value: impl Into<Value>) -> Self {
        Self {
            camera: camera.into(),
            setting: setting.into(),
            value: value.into(),
            weight: 1.0,
            ease_in: 0.3,
            ease_out: 0.3,
        }
    }

    /// With other times to ease in and out, in seconds.
    #[must_use]
    pub fn with_ease(self, ease_in: f32, ease_out: f32) -> Self {
        Self {
            ease_in,
            ease_out,
            ..self
        }
    }

    /// With another weight.
    #[must_use]
    pub fn with_weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    pub(crate) fn check(&self, rig: &Rig) -> Result<(), Error> {
        rig.camera(self.camera)?
            .settings()
            .declaration(self.setting)?
            .check(&self.value)?;
        if !(0.0..=1.0).contains(&self.weight) {
            return Err(Error::invalid(
                "weight",
                format!("must be from 0 to 1, not {}", self.weight),
            ));
        }
        check_time("ease_in", self.ease_in).and(check_time("ease_out", self.ease_out))
    }
}

#[derive(Clone, Debug)]
struct Applied {
    name: Name,
    change: Override,
    ease: Ease,
    /// The value in force, and how far it has come since the wanted one last changed.
    value: Value,
    arrival: Ease,
    /// Until it is, it stays even at no weight.
    released: bool,
}

impl Applied {
    fn same_slot(&self, name: Name, change: &Override) -> bool {
        (self.name, self.change.camera, self.change.setting)
            == (name, change.camera, change.setting)
    }
}

/// The overrides in force, lowest first.
#[derive(Clone, Debug)]
pub(crate) struct Overrides {
    applied: Vec<Applied>,
    /// Changes whenever some camera's settings must be worked out again.
    pub revision: u64,
}

impl Default for Overrides {
    fn default() -> Self {
        Self {
            applied: Vec::with_capacity(8),
            revision: 0,
        }
    }
}

impl Overrides {
    pub(crate) fn reserve(&mut self, more: usize) {
        self.applied.reserve(more);
    }
    pub(crate) fn set(&mut self, rig: &Rig, name: Name, change: Override) -> Result<(), Error> {
        change.check(rig)?;
        let index = self
            .applied
            .iter()
            .position(|old| old.same_slot(name, &change))
            .unwrap_or_else(|| {
                let (ease, arrival) = Default::default();
                self.applied.push(Applied {
                    name,
                    change: change.clone(),
                    ease,
                    value: change.value.clone(),
                    arrival,
                    released: false,
                });
                self.applied.len() - 1
            });
        let applied = &mut self.applied[index];
        if applied.change.value != change.value {
            applied.arrival.restart(change.ease_in);
        }
        let time = if change.weight < applied.ease.goal {
            change.ease_out
        } else {
            change.ease_in
        };
        applied.ease.head_for(change.weight, time);
        (applied.change, applied.released) = (change, false);
        Ok(())
    }

    pub(crate) fn release(&mut self, name: Name) {
        for applied in self
            .applied
            .iter_mut()
            .filter(|applied| applied.name == name)
        {
            applied.ease.head_for(0.0, applied.change.ease_out);
            applied.released = true;
        }
    }

    /// Ends the easing of all that is under `name`.
    pub(crate) fn settle(&mut self, name: Name) {
        for applied in self
            .applied
            .iter_mut()
            .filter(|applied| applied.name == name)
        {
            applied.ease.advance(f32::INFINITY);
            self.revision += 1;
        }
    }

    /// Forgets whatever is under `name` and hidden by a later override, so that setting it again eases it in on top.
    pub(crate) fn raise(&mut self, name: Name) {
        for index in (0..self.applied.len()).rev() {
            if self.applied[index].name == name && self.above(index).any(|ease| ease.value >= 1.0) {
                self.applied.remove(index);
            }
        }
    }

    /// The weights of the later overrides of the same setting.
    fn above(&self, index: usize) -> impl Iterator<Item = &Ease> {
        let slot = |applied: &Applied| (applied.change.camera, applied.change.setting);
        self.applied[index + 1..]
            .iter()
            .filter(move |later| slot(later) == slot(&self.applied[index]))
            .map(|later| &later.ease)
    }

    pub(crate) fn advance(&mut self, rig: &Rig, frame: &Frame) {
        for index in 0..self.applied.len() {
            // One that is about to leave waits for another that is arriving over it, or the setting would sag between them.
            let leaves = self.applied[index].released && self.applied[index].ease.is_at_rest();
            let waits = leaves
                && self
                    .above(index)
                    .any(|ease| ease.goal >= 1.0 && ease.is_moving());
            let applied = &mut self.applied[index];
            if waits || !(applied.ease.is_moving() || applied.arrival.is_moving()) {
                continue;
            }
            let settings = rig
                .find(applied.change.camera)
                .map(|camera| camera.settings());
            let dt = settings.map_or(frame.dt, |settings| crate::instance::clock(settings, frame));
            applied.ease.advance(dt);
            let left = 1.0 - applied.arrival.value;
            applied.arrival.advance(dt);
            if let Some(Ok(setting)) =
                settings.map(|settings| settings.declaration(applied.change.setting))
            {
                let covered = if applied.arrival.is_moving() {
                    1.0 - (1.0 - applied.arrival.value) / left
                } else {
                    1.0
                };
                applied.value = setting.mix(&applied.value, &applied.change.value, covered);
            }
            self.revision += 1;
        }
        self.applied
            .retain(|applied| !applied.released || applied.ease.is_moving());
    }

    /// Those that have not been released.
    #[cfg(feature = "record")]
    pub(crate) fn held(&self) -> impl Iterator<Item = (Name, &Override)> {
        self.applied
            .iter()
            .filter(|applied| !applied.released)
            .map(|applied| (applied.name, &applied.change))
    }

    /// The name and weight of each override of a setting, lowest first.
    pub(crate) fn of(&self, camera: Name, setting: Name) -> impl Iterator<Item = (Name, f32)> {
        let of_setting = self.applied.iter().filter(move |applied| {
            (applied.change.camera, applied.change.setting) == (camera, setting)
        });
        of_setting.map(|applied| (applied.name, applied.ease.value))
    }

    /// Lays a camera's overrides over its base `settings`.
    pub(crate) fn apply(&self, camera: Name, settings: &mut Settings) {
        for Applied {
            change,
            ease,
            value,
            ..
        } in self
            .applied
            .iter()
            .filter(|applied| applied.change.camera == camera)
        {
            // It was checked when set, and fails only if the camera has since come back as another type.
            let _ = settings.mix(change.setting, value, ease.value);
        }
    }
}
