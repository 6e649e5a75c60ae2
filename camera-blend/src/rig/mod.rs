//! What is authored about a screen's cameras.

mod blends;
mod check;
#[cfg(feature = "record")]
pub(crate) mod image;
mod markup;
mod pieces;
mod table;
mod tuning;
mod warnings;

use std::any::Any;
use std::sync::Arc;

use camera_core::{Blend, CameraType, Clip, Error, Name, NameKind, Pose, Settings};

use crate::authored::{LookSettings, Sequence, Shake, Zone};
pub use blends::BlendRule;
use table::Table;
pub use tuning::Tuning;

/// All that is authored about a screen's cameras: which there are, their settings, the blends between them, the shakes,
/// the feel of the controls, and the markup of whatever is loaded of the level. `Rig::default()` is empty;
/// `camera_kit::default_rig()` has the stock cameras.
#[derive(Clone, Debug)]
pub struct Rig {
    cameras: Table<RigCamera>,
    default_blend: Blend,
    blend_rules: Vec<BlendRule>,
    look: Settings,
    pub(crate) shakes: Table<Shake>,
    pub(crate) clips: Table<Vec<Clip>>,
    anchors: Table<Pose>,
    pub(crate) sequences: Table<Arc<Sequence>>,
    pub(crate) zones: Table<Arc<Zone>>,
    /// The names of the pieces of the level that are loaded. Each row belongs to the piece that it names.
    pieces: Table<()>,
    /// The piece that is being loaded, to which whatever is added belongs.
    loading: Option<Name>,
    tunings: Vec<Tuning>,
    attachments: Vec<Arc<dyn Any + Send + Sync>>,
}

/// A named camera in a [`Rig`].
#[derive(Clone, Debug)]
pub struct RigCamera {
    pub(crate) id: Name,
    name: String,
    camera_type: CameraType,
    settings: Settings,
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
}

impl Default for Rig {
    fn default() -> Self {
        Self {
            cameras: Table::new(NameKind::Camera),
            default_blend: Blend::default(),
            blend_rules: Vec::new(),
            look: Settings::new(LookSettings::default()),
            shakes: Table::new(NameKind::Shake),
            clips: Table::new(NameKind::Clip),
            anchors: Table::new(NameKind::Anchor),
            sequences: Table::new(NameKind::Sequence),
            zones: Table::new(NameKind::Zone),
            pieces: Table::new(NameKind::Piece),
            loading: None,
            tunings: Vec::new(),
            attachments: Vec::new(),
        }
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

    /// Adds a shake of noise, and returns its settings.
    pub fn add_shake(&mut self, name: &str) -> Result<&mut Settings, Error> {
        let added = self.shakes.add(name, self.loading, Shake::default())?;
        Ok(&mut added.settings)
    }

    /// A shake's settings, to change.
    pub fn shake_mut(&mut self, name: impl Into<Name>) -> Result<&mut Settings, Error> {
        Ok(&mut self.shakes.get_mut(name.into())?.settings)
    }

    /// A shake's settings.
    pub fn shake(&self, name: impl Into<Name>) -> Result<&Settings, Error> {
        Ok(&self.shakes.get(name.into())?.settings)
    }

    /// The shakes by name, in the order added.
    pub fn shakes(&self) -> impl Iterator<Item = (&str, &Settings)> {
        self.shakes
            .iter()
            .map(|(name, shake)| (name, &shake.settings))
    }

    /// The settings of the look controls.
    pub fn look(&self) -> &Settings {
        &self.look
    }

    /// The settings of the look controls, to change.
    pub fn look_mut(&mut self) -> &mut Settings {
        &mut self.look
    }

    /// Keeps something that is authored with the rig and that the manager doesn't use, such as a director's
    /// screenplay. It replaces any other of its type.
    pub fn attach<T: Any + Send + Sync>(&mut self, value: T) {
        self.attachments.retain(|old| !old.is::<T>());
        self.attachments.push(Arc::new(value));
    }

    /// What was [attached](Self::attach) of this type.
    pub fn attached<T: Any>(&self) -> Option<&T> {
        self.attachments
            .iter()
            .find_map(|value| value.downcast_ref())
    }

    /// [`camera`](Self::camera) without the cost of an error.
    pub(crate) fn find(&self, id: Name) -> Option<&RigCamera> {
        self.cameras.find(id)
    }
}

/// A rig whose cameras have these names, and only the settings that all cameras have.
#[cfg(test)]
pub(crate) fn test_rig(cameras: &[&str]) -> Rig {
    use camera_core::{Context, GameCamera, Shot};

    #[derive(Clone)]
    struct Still;

    impl GameCamera for Still {
        fn update(&mut self, _: &mut Context) -> Shot {
            Shot::default()
        }
    }

    let still = CameraType::new("still", "Stays at the origin.", Still);
    let mut rig = Rig::default();
    for camera in cameras {
        rig.add_camera(camera, &still).unwrap();
    }
    rig
}
