//! A rig's cameras, and what each has besides its settings.

use camera_core::{CameraType, Error, Name, Settings};

use super::Rig;
use super::check::check_driven;
use crate::authored::Driven;

/// A named camera in a [`Rig`].
#[derive(Clone, Debug)]
pub struct RigCamera {
    pub(crate) id: Name,
    name: String,
    pub(super) camera_type: CameraType,
    pub(super) settings: Settings,
    driven: Vec<(&'static str, Driven)>,
    values: Vec<(String, f32)>,
}

impl RigCamera {
    /// What requests call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its behaviour.
    pub fn camera_type(&self) -> &CameraType {
        &self.camera_type
    }

    /// Its settings, before overrides.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// Its driven settings, each with the setting's name.
    pub fn driven(&self) -> impl Iterator<Item = (&'static str, &Driven)> {
        self.driven
            .iter()
            .map(|(setting, driven)| (*setting, driven))
    }

    /// The game's own numbers that it carries, each with its name.
    pub fn values(&self) -> impl Iterator<Item = (&str, f32)> {
        self.values
            .iter()
            .map(|(name, value)| (name.as_str(), *value))
    }
}

impl Rig {
    /// Adds a camera, and returns its settings, which start at the type's defaults.
    pub fn add_camera(
        &mut self,
        name: &str,
        camera_type: &CameraType,
    ) -> Result<&mut Settings, Error> {
        let settings = camera_type.settings().clone();
        let camera = RigCamera {
            id: name.into(),
            name: name.into(),
            camera_type: camera_type.clone(),
            settings,
            driven: Vec::new(),
            values: Vec::new(),
        };
        let added = self.cameras.add(name, self.loading, camera)?;
        Ok(&mut added.settings)
    }

    /// Adds a camera that starts as a copy of `base`, and returns its settings. Later changes to `base` don't reach it.
    pub fn extend_camera(
        &mut self,
        name: &str,
        base: impl Into<Name>,
    ) -> Result<&mut Settings, Error> {
        let camera = RigCamera {
            id: name.into(),
            name: name.into(),
            ..self.camera(base)?.clone()
        };
        let added = self.cameras.add(name, self.loading, camera)?;
        Ok(&mut added.settings)
    }

    /// Removes a camera. Rules that name it stay, and apply again if it comes back.
    pub fn remove_camera(&mut self, name: impl Into<Name>) -> Result<(), Error> {
        self.cameras.remove(name.into())
    }

    /// The camera with this name.
    pub fn camera(&self, name: impl Into<Name>) -> Result<&RigCamera, Error> {
        self.cameras.get(name.into())
    }

    /// The cameras, in the order added.
    pub fn cameras(&self) -> impl Iterator<Item = &RigCamera> {
        self.cameras.iter().map(|(_, camera)| camera)
    }

    /// A camera's settings, to change.
    pub fn settings_mut(&mut self, camera: impl Into<Name>) -> Result<&mut Settings, Error> {
        Ok(&mut self.cameras.get_mut(camera.into())?.settings)
    }

    /// Gives a camera another type, such as its own with [other parts](CameraType::changed). It
    /// keeps the values and the drivers of the settings that both types have. If it is running, the
    /// view blends to a new instance.
    pub fn set_camera_type(
        &mut self,
        camera: impl Into<Name>,
        camera_type: &CameraType,
    ) -> Result<&mut Settings, Error> {
        let camera = self.cameras.get_mut(camera.into())?;
        let mut settings = camera_type.settings().clone();
        settings.take_values_from(&camera.settings);
        camera.driven.retain(|(setting, driven)| {
            settings
                .declaration(*setting)
                .is_ok_and(|declared| check_driven(declared, driven).is_ok())
        });
        camera.camera_type = camera_type.clone();
        camera.settings = settings;
        Ok(&mut camera.settings)
    }

    /// Drives one of a camera's number settings, in place of whatever drove it before.
    pub fn drive(
        &mut self,
        camera: impl Into<Name>,
        setting: impl Into<Name>,
        driven: Driven,
    ) -> Result<(), Error> {
        let camera = self.cameras.get_mut(camera.into())?;
        let declared = camera.settings.declaration(setting)?;
        check_driven(declared, &driven)?;
        put(&mut camera.driven, declared.name(), driven);
        Ok(())
    }

    /// Lets a setting have its own value again, if it was driven.
    pub fn stop_driving(
        &mut self,
        camera: impl Into<Name>,
        setting: impl Into<Name>,
    ) -> Result<(), Error> {
        let camera = self.cameras.get_mut(camera.into())?;
        let setting = camera.settings.declaration(setting)?.name();
        camera.driven.retain(|(known, _)| *known != setting);
        Ok(())
    }

    /// Has a camera carry one of the game's own numbers, such as an exposure.
    /// [`Manager::blended_value`](crate::Manager::blended_value) reads it back.
    pub fn set_camera_value(
        &mut self,
        camera: impl Into<Name>,
        name: &str,
        value: f32,
    ) -> Result<(), Error> {
        let camera = self.cameras.get_mut(camera.into())?;
        if !value.is_finite() {
            return Err(Error::invalid(name, "must be finite"));
        }
        put(&mut camera.values, name.to_owned(), value);
        Ok(())
    }

    /// Has a camera no longer carry a number, if it did.
    pub fn remove_camera_value(
        &mut self,
        camera: impl Into<Name>,
        name: &str,
    ) -> Result<(), Error> {
        let camera = self.cameras.get_mut(camera.into())?;
        camera.values.retain(|(known, _)| known != name);
        Ok(())
    }
}

/// Adds a row, or replaces in place the one that has its key.
fn put<K: PartialEq, V>(rows: &mut Vec<(K, V)>, key: K, value: V) {
    match rows.iter_mut().find(|(known, _)| *known == key) {
        Some((_, old)) => *old = value,
        None => rows.push((key, value)),
    }
}
