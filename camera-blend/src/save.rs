//! Save games. See [`Manager::save`](crate::Manager::save).

use camera_core::glam::Vec3;
use camera_core::parts::Memory;
use camera_core::{AngleLimits, Angles, Horizon, Lens, Name, Pose, Shot, Value};

use crate::authored::Override;
use crate::select::Persistent;

/// The newest version of [`SavedCameras`], and the one that is written.
pub const SAVE_VERSION: u32 = 1;

/// What one screen's cameras keep in a save game. With the feature `serde` it can go in any of serde's formats.
///
/// It has the view, what the player has chosen for each camera, the persistent requests, the overrides, the game's values,
/// what zones have done, and the comfort options. It has no settings of the rig, so it can be restored to a rig that has
/// changed. Its positions are in the level's coordinates, whatever the origin was.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SavedCameras {
    pub(crate) version: u32,
    pub(crate) comfort: Vec<(String, Value)>,
    pub(crate) seed: u64,
    pub(crate) horizon: Option<Horizon>,
    pub(crate) angles: Angles,
    pub(crate) limits: AngleLimits,
    /// `None` if there was no picture yet.
    pub(crate) view: Option<SavedView>,
    pub(crate) cameras: Vec<SavedCamera>,
    pub(crate) selection: SavedSelection,
}

impl SavedCameras {
    /// The version of its format.
    pub fn version(&self) -> u32 {
        self.version
    }
}

/// The shot of the camera that was on top.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SavedView {
    pub camera: Name,
    pub pose: Pose,
    pub lens: Lens,
    pub pivot: Option<Vec3>,
    pub left_shoulder: Option<bool>,
    /// Where its subject stood.
    pub feet: Option<Vec3>,
}

impl SavedView {
    pub(crate) fn shot(&self) -> Shot {
        let mut shot = Shot::new(self.pose, self.lens);
        shot.pivot = self.pivot;
        shot.left_shoulder = self.left_shoulder;
        shot
    }

    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        self.pose.position += offset;
        self.pivot = self.pivot.map(|pivot| pivot + offset);
        self.feet = self.feet.map(|feet| feet + offset);
    }
}

/// What one camera remembers, and the cameras that are run for it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SavedCamera {
    pub name: Name,
    pub memory: Memory,
    pub inputs: Vec<SavedCamera>,
}

impl SavedCamera {
    pub(crate) fn input(&self, name: Name) -> Option<&Self> {
        self.inputs.iter().find(|input| input.name == name)
    }

    pub(crate) fn shift_origin(&mut self, offset: Vec3) {
        self.memory.shift_origin(offset);
        for input in &mut self.inputs {
            input.shift_origin(offset);
        }
    }
}

/// What the select stage keeps. Requests and overrides are in their order, since the later wins.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SavedSelection {
    pub requests: Vec<Made<Persistent>>,
    pub overrides: Vec<Made<(Name, Override)>>,
    pub values: Vec<(Name, f32)>,
    pub subject_of_zones: Option<u64>,
    /// Only those that aren't as they were when loaded.
    pub zones: Vec<SavedZone>,
}

/// A request or an override, and who made it.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Made<T> {
    ByGame(T),
    /// It is made again from the zone as that is when the game is loaded.
    ByZone(Name),
}

/// What a zone has done so far.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct SavedZone {
    pub name: Name,
    pub enabled: bool,
    pub in_effect: bool,
    pub fired: bool,
    pub hold: Hold,
    pub triggered: bool,
    pub spent: bool,
    pub clock: f64,
    pub subject: Option<u64>,
    pub pose: Option<Pose>,
}

/// How long a zone stays in effect whatever its trigger does. It isn't a number, since JSON has no infinity.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) enum Hold {
    None,
    Seconds(f32),
    UntilStopped,
}
