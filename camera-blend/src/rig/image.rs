//! All of a rig that a manager acts on, as plain data for a journal.

use std::sync::Arc;

use camera_core::parts::PointOfInterest;
use camera_core::{Blend, Clip, Error, Pose, Registry, Settings, Value};
use serde::{Deserialize, Serialize};

use super::table::Table;
use super::{BlendRule, Rig, RigCamera};
use crate::authored::{Driven, Sequence, Shake, Zone};

/// Each setting's name and value.
pub(crate) type Values = Vec<(String, Value)>;

pub(crate) fn values_of(settings: &Settings) -> Values {
    settings
        .iter()
        .map(|(setting, value)| (setting.name().into(), value.clone()))
        .collect()
}

/// A setting that this version lacks is passed over. If that matters, the playback notices.
pub(crate) fn set_values(settings: &mut Settings, values: Values) {
    for (name, value) in values {
        let _ = settings.set(&name, value);
    }
}

/// A journal stores structs as lists, so the order of the fields here and in the images below is its format.
#[derive(Serialize, Deserialize)]
pub(crate) struct RigImage {
    cameras: Vec<(String, CameraImage)>,
    default_blend: Blend,
    blend_rules: Vec<BlendRule>,
    look: Values,
    shakes: Vec<(String, ShakeImage)>,
    clips: Vec<(String, Vec<Clip>)>,
    anchors: Vec<(String, Pose)>,
    sequences: Vec<(String, Sequence)>,
    zones: Vec<(String, Zone)>,
    #[serde(default)]
    interests: Vec<(String, PointOfInterest)>,
    #[serde(default)]
    blend_limits: Values,
}

#[derive(Serialize, Deserialize)]
struct CameraImage {
    type_name: String,
    values: Values,
    /// It is only its added parts, and no registry has its type.
    #[serde(default)]
    is_list: bool,
    #[serde(default)]
    added_parts: Vec<String>,
    #[serde(default)]
    removed_parts: Vec<String>,
    #[serde(default)]
    driven: Vec<(String, Driven)>,
    #[serde(default)]
    carried: Vec<(String, f32)>,
}

impl CameraImage {
    fn of(camera: &RigCamera) -> Self {
        let camera_type = camera.camera_type();
        let owned = |names: &[&str]| names.iter().map(ToString::to_string).collect();
        Self {
            type_name: camera_type.name().into(),
            values: values_of(&camera.settings),
            is_list: camera_type.is_list(),
            added_parts: owned(camera_type.added_parts()),
            removed_parts: owned(camera_type.removed_parts()),
            driven: camera
                .driven()
                .map(|(setting, driven)| (setting.into(), driven.clone()))
                .collect(),
            carried: camera
                .values()
                .map(|(name, value)| (name.into(), value))
                .collect(),
        }
    }

    fn add_to(self, rig: &mut Rig, name: &str, registry: &Registry) -> Result<(), Error> {
        let mut added: Vec<_> = self.added_parts.iter().map(String::as_str).collect();
        let mut removed: Vec<_> = self.removed_parts.iter().map(String::as_str).collect();
        let camera_type = if self.is_list {
            registry.list_of(&added)?
        } else {
            // The registered type may have been changed itself, and those changes aren't made twice.
            let registered = registry.get(&self.type_name)?;
            removed.retain(|part| !registered.removed_parts().contains(part));
            added.retain(|part| !registered.added_parts().contains(part));
            registry.changed(registered, &added, &removed)?
        };
        set_values(rig.add_camera(name, &camera_type)?, self.values);
        for (setting, driven) in self.driven {
            rig.drive(name, &setting, driven)?;
        }
        for (value_name, value) in self.carried {
            rig.set_camera_value(name, &value_name, value)?;
        }
        Ok(())
    }
}

#[derive(Serialize, Deserialize)]
struct ShakeImage {
    clip: Option<Clip>,
    values: Values,
}

impl ShakeImage {
    fn of(shake: &Shake) -> Self {
        Self {
            clip: shake.clip.clone(),
            values: values_of(&shake.settings),
        }
    }

    fn into_shake(self) -> Shake {
        let mut shake = Shake {
            clip: self.clip,
            ..Shake::default()
        };
        set_values(&mut shake.settings, self.values);
        shake
    }
}

/// Each name in a table, with the image of its item.
fn rows<T: Clone, Image>(table: &Table<T>, to_image: impl Fn(&T) -> Image) -> Vec<(String, Image)> {
    table
        .iter()
        .map(|(name, item)| (name.into(), to_image(item)))
        .collect()
}

/// The reverse of [`rows`]. The items belong to no piece of the level.
fn fill<T: Clone, Image>(
    table: &mut Table<T>,
    rows: Vec<(String, Image)>,
    to_item: impl Fn(Image) -> T,
) -> Result<(), Error> {
    for (name, image) in rows {
        table.add(&name, None, to_item(image))?;
    }
    Ok(())
}

impl RigImage {
    pub(crate) fn of(rig: &Rig) -> Self {
        Self {
            cameras: rows(&rig.cameras, CameraImage::of),
            default_blend: rig.default_blend(),
            blend_rules: rig.blend_rules().copied().collect(),
            look: values_of(&rig.look),
            blend_limits: values_of(&rig.blend_limits),
            shakes: rows(&rig.shakes, ShakeImage::of),
            clips: rows(&rig.clips, Vec::clone),
            anchors: rows(&rig.anchors, Pose::clone),
            sequences: rows(&rig.sequences, |sequence| Sequence::clone(sequence)),
            zones: rows(&rig.zones, |zone| Zone::clone(zone)),
            interests: rows(&rig.interests, PointOfInterest::clone),
        }
    }

    /// Zones and sequences aren't checked as new ones are: they may name what has since been unloaded.
    pub(crate) fn into_rig(self, registry: &Registry) -> Result<Rig, Error> {
        let mut rig = Rig::default();
        let default = BlendRule {
            from: None,
            to: None,
            blend: self.default_blend,
        };
        for rule in self.blend_rules.into_iter().chain([default]) {
            rig.blends.set(rule, None);
        }
        for (name, camera) in self.cameras {
            camera.add_to(&mut rig, &name, registry)?;
        }
        set_values(&mut rig.look, self.look);
        set_values(&mut rig.blend_limits, self.blend_limits);
        fill(&mut rig.shakes, self.shakes, ShakeImage::into_shake)?;
        fill(&mut rig.clips, self.clips, |takes| takes)?;
        fill(&mut rig.anchors, self.anchors, |pose| pose)?;
        fill(&mut rig.sequences, self.sequences, Arc::new)?;
        fill(&mut rig.zones, self.zones, Arc::new)?;
        fill(&mut rig.interests, self.interests, |point| point)?;
        Ok(rig)
    }
}
