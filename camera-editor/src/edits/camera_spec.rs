//! All that there is to a camera, apart from a rig, so that it can be changed and put back.

use std::collections::BTreeMap;

use camera_kit::parts::{Ability, Driven, InputSettings, Names};
use camera_kit::{CameraType, Error, Rig, RigCamera, Settings};

/// The setting in which a camera such as `mix` names others.
pub(crate) const INPUTS: &str = "cameras";

#[derive(Clone, Debug)]
pub(crate) struct CameraSpec {
    pub camera_type: CameraType,
    pub settings: Settings,
    pub driven: BTreeMap<&'static str, Driven>,
    pub values: BTreeMap<String, f32>,
}

impl PartialEq for CameraSpec {
    fn eq(&self, other: &Self) -> bool {
        let values_of = |spec: &Self| {
            let settings = spec.settings.iter();
            let pairs = settings.map(|(setting, value)| (setting.name(), value.clone()));
            pairs.collect::<BTreeMap<_, _>>()
        };
        self.camera_type.behaves_as(&other.camera_type)
            && values_of(self) == values_of(other)
            && self.driven == other.driven
            && self.values == other.values
    }
}

impl CameraSpec {
    /// A camera of this type, at its defaults.
    pub(crate) fn new(camera_type: &CameraType) -> Self {
        Self {
            camera_type: camera_type.clone(),
            settings: camera_type.settings().clone(),
            driven: BTreeMap::new(),
            values: BTreeMap::new(),
        }
    }

    pub(crate) fn of(camera: &RigCamera) -> Self {
        let driven = camera
            .driven()
            .map(|(setting, driven)| (setting, driven.clone()));
        let values = camera
            .values()
            .map(|(name, value)| (name.to_owned(), value));
        Self {
            camera_type: camera.camera_type().clone(),
            settings: camera.settings().clone(),
            driven: driven.collect(),
            values: values.collect(),
        }
    }

    /// As another type, with the values and the drivers of the settings that both have.
    pub(crate) fn retyped(&self, camera_type: &CameraType) -> Self {
        let mut spec = Self::new(camera_type);
        for (setting, value) in self.settings.iter() {
            // One that the new type lacks is dropped.
            let _ = spec.settings.set(setting.name(), value.clone());
        }
        for (setting, driven) in &self.driven {
            if let Ok(declared) = spec.settings.declaration(*setting) {
                spec.driven.insert(declared.name(), driven.clone());
            }
        }
        spec.values.clone_from(&self.values);
        spec
    }

    /// A camera that is made from others must name one. If it names none, this gives it the rig's first that can
    /// stand by itself.
    pub(crate) fn with_an_input(mut self, rig: &Rig, own_name: &str) -> Self {
        let uses_cameras = |camera_type: &CameraType| camera_type.can(Ability::UsesCameras);
        let has_none = self
            .settings
            .read::<InputSettings>()
            .cameras
            .iter()
            .next()
            .is_none();
        let suits =
            |other: &&RigCamera| other.name() != own_name && !uses_cameras(other.camera_type());
        if uses_cameras(&self.camera_type)
            && has_none
            && let Some(first) = rig.cameras().find(suits)
        {
            // Any list of names fits, if the camera has the setting.
            let _ = self.settings.set(INPUTS, Names::new([first.name()]));
        }
        self
    }

    /// With the changes that turned `from` into `to`. What they left alone stays as it is here, so an
    /// edit doesn't undo what has been typed into the file since.
    pub(crate) fn with_changes(&self, from: &Self, to: &Self) -> Self {
        if self == from {
            return to.clone();
        }
        let is_retyped = !from.camera_type.behaves_as(&to.camera_type);
        let mut spec = if is_retyped {
            self.retyped(&to.camera_type)
        } else {
            self.clone()
        };
        for (setting, value) in to.settings.iter() {
            if from.settings.get(setting.name()) != Ok(value) {
                // The file may have taken its part away.
                let _ = spec.settings.set(setting.name(), value.clone());
            }
        }
        carry_changes(&mut spec.driven, &from.driven, &to.driven);
        carry_changes(&mut spec.values, &from.values, &to.values);
        spec
    }

    /// Adds it, or changes the camera of this name in place, which keeps that running.
    pub(crate) fn write(&self, rig: &mut Rig, name: &str) -> Result<(), Error> {
        if !rig.has_camera(name) {
            rig.add_camera(name, &self.camera_type)?;
        }
        rig.set_camera_type(name, &self.camera_type)?
            .copy_from(&self.settings);
        let old = Self::of(rig.camera(name)?);
        for setting in old
            .driven
            .keys()
            .filter(|old| !self.driven.contains_key(*old))
        {
            rig.stop_driving(name, *setting)?;
        }
        for (setting, driven) in &self.driven {
            rig.drive(name, *setting, driven.clone())?;
        }
        for value in old
            .values
            .keys()
            .filter(|old| !self.values.contains_key(*old))
        {
            rig.remove_camera_value(name, value)?;
        }
        for (value, number) in &self.values {
            rig.set_camera_value(name, value, *number)?;
        }
        Ok(())
    }
}

fn carry_changes<K: Ord + Clone, V: PartialEq + Clone>(
    map: &mut BTreeMap<K, V>,
    from: &BTreeMap<K, V>,
    to: &BTreeMap<K, V>,
) {
    map.retain(|key, _| to.contains_key(key) || !from.contains_key(key));
    for (key, value) in to {
        if from.get(key) != Some(value) {
            map.insert(key.clone(), value.clone());
        }
    }
}
