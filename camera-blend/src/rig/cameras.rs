//! A rig's cameras, and what each has besides its settings.

use camera_core::glam::Vec3;
use camera_core::{CameraType, Error, Name, Settings, Value};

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
    gives_way: bool,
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

    /// Whether a camera that is added under its name takes its place, and isn't refused.
    pub fn gives_way(&self) -> bool {
        self.gives_way
    }

    /// Where it has been placed, in the level's coordinates.
    pub(crate) fn position(&self) -> Option<Vec3> {
        let mut settings = self.settings.iter();
        match settings.find(|(setting, _)| setting.name() == "position")? {
            (_, Value::Place(place)) => *place,
            _ => None,
        }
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
    /// Adds a camera, and returns its settings, which start at the type's defaults. If it is named after
    /// a type that [gives way](CameraType::giving_way), it [gives way](RigCamera::gives_way) too.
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
            gives_way: camera_type.gives_way()
                && name == camera_type.name()
                && self.loading.is_none(),
        };
        self.insert_camera(camera)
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
            gives_way: false,
            ..self.camera(base)?.clone()
        };
        self.insert_camera(camera)
    }

    /// Has a camera [give way](RigCamera::gives_way) to any that is added under its name.
    pub fn let_camera_give_way(&mut self, camera: impl Into<Name>) -> Result<(), Error> {
        self.cameras.get_mut(camera.into())?.gives_way = true;
        Ok(())
    }

    fn insert_camera(&mut self, camera: RigCamera) -> Result<&mut Settings, Error> {
        self.make_way_for(camera.id, self.loading.is_some());
        let name = camera.name.clone();
        let added = self.cameras.add(&name, self.loading, camera)?;
        Ok(&mut added.settings)
    }

    /// Removes the camera of this name if it gives way. For a level's camera, it is only set aside.
    pub(super) fn make_way_for(&mut self, name: Name, is_of_level: bool) {
        let namesake = self.cameras.take_if(name, |camera| camera.gives_way);
        self.set_aside.extend(namesake.filter(|_| is_of_level));
    }

    /// Brings back the cameras that were set aside, if their names are free.
    pub(super) fn restore_set_aside(&mut self) {
        let is_free = |camera: &mut RigCamera| self.cameras.find(camera.id).is_none();
        let freed: Vec<_> = self.set_aside.extract_if(.., is_free).collect();
        for camera in freed {
            let name = camera.name.clone();
            self.cameras.get_or_add(&name, None, || camera);
        }
    }

    /// Says that a level will bring a camera of this name. Blend rules, screenplays and lists of
    /// cameras can then name it while it isn't loaded.
    pub fn expect_camera(&mut self, name: &str) {
        self.expected.get_or_add(name, None, || ());
    }

    /// The names of the cameras that are [expected](Self::expect_camera), in the order given.
    pub fn expected_cameras(&self) -> impl Iterator<Item = &str> {
        self.expected.iter().map(|(name, ())| name)
    }

    /// Whether a camera of this name is [expected](Self::expect_camera).
    pub fn expects_camera(&self, camera: Name) -> bool {
        self.expected.find(camera).is_some()
    }

    /// Whether it has a camera of this name. It is quicker than an error from [`camera`](Self::camera).
    pub fn has_camera(&self, name: impl Into<Name>) -> bool {
        self.find(name.into()).is_some()
    }

    /// The id of a camera that is here or expected.
    pub(super) fn known_camera(&self, name: &str) -> Result<Name, Error> {
        if !self.expects_camera(name.into()) {
            self.camera(name)?;
        }
        Ok(name.into())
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
