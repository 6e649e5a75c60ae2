//! What is authored about a screen's cameras.

mod blend_table;
mod blends;
mod cameras;
mod check;
#[cfg(feature = "record")]
pub(crate) mod image;
mod in_vain;
mod inputs;
mod markup;
mod pieces;
mod table;
mod tuning;
mod warnings;

use std::any::Any;
use std::sync::Arc;

use camera_core::parts::PointOfInterest;
use camera_core::{Clip, Error, Name, NameKind, Pose, Settings};

use crate::authored::{BlendLimits, LookSettings, Sequence, Shake, Zone};
pub use blend_table::BlendRule;
use blend_table::BlendTable;
pub use cameras::RigCamera;
pub(crate) use inputs::MAX_NESTING;
use table::Table;
use tuning::Tuned;
pub use tuning::Tuning;

/// All that is authored about a screen's cameras: which there are, their settings, the blends between them, the shakes,
/// the feel of the controls, and the markup of whatever is loaded of the level. `Rig::default()` is empty;
/// `camera_kit::default_rig()` has the stock cameras.
#[derive(Clone, Debug)]
pub struct Rig {
    cameras: Table<RigCamera>,
    /// Those that have given way to a level's camera, and come back when that is unloaded.
    set_aside: Vec<RigCamera>,
    /// The names of those that levels will bring.
    expected: Table<()>,
    blends: BlendTable,
    blend_limits: Settings,
    look: Settings,
    pub(crate) shakes: Table<Shake>,
    pub(crate) clips: Table<Vec<Clip>>,
    anchors: Table<Pose>,
    interests: Table<PointOfInterest>,
    pub(crate) sequences: Table<Arc<Sequence>>,
    pub(crate) zones: Table<Arc<Zone>>,
    /// The names of the pieces of the level that are loaded. Each row belongs to the piece that it names.
    pieces: Table<()>,
    /// The piece that is being loaded, to which whatever is added belongs.
    loading: Option<Name>,
    tunings: Vec<Tuning>,
    /// The cameras that have tunings.
    tuned: Table<Tuned>,
    attachments: Vec<Arc<dyn Any + Send + Sync>>,
}

impl Default for Rig {
    fn default() -> Self {
        Self {
            cameras: Table::new(NameKind::Camera),
            set_aside: Vec::new(),
            expected: Table::new(NameKind::Camera),
            blends: BlendTable::default(),
            blend_limits: Settings::new(BlendLimits::default()),
            look: Settings::new(LookSettings::default()),
            shakes: Table::new(NameKind::Shake),
            clips: Table::new(NameKind::Clip),
            anchors: Table::new(NameKind::Anchor),
            interests: Table::new(NameKind::Interest),
            sequences: Table::new(NameKind::Sequence),
            zones: Table::new(NameKind::Zone),
            pieces: Table::new(NameKind::Piece),
            loading: None,
            tunings: Vec::new(),
            tuned: Table::new(NameKind::Camera),
            attachments: Vec::new(),
        }
    }
}

impl Rig {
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

    /// Removes a shake. Zones that name it then play none.
    pub fn remove_shake(&mut self, name: impl Into<Name>) -> Result<(), Error> {
        self.shakes.remove(name.into())
    }

    /// The piece of the level that a shake came with, if any.
    pub fn piece_of_shake(&self, shake: impl Into<Name>) -> Option<Name> {
        self.shakes.piece_of(shake.into())
    }

    /// The clip that a shake plays, unless it is noise.
    pub fn clip_of_shake(&self, shake: impl Into<Name>) -> Option<&Clip> {
        self.shakes.find(shake.into())?.clip.as_ref()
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
    use camera_core::{CameraType, Context, GameCamera, Shot};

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
