//! All of a rig that a manager acts on, as plain data for a journal.

use std::sync::Arc;

use camera_core::{Blend, Clip, Error, Pose, Registry, Settings, Value};
use serde::{Deserialize, Serialize};

use super::table::Table;
use super::{BlendRule, Rig};
use crate::shake::Shake;
use crate::{Sequence, Zone};

pub(crate) type Values = Vec<(String, Value)>;

pub(crate) fn values_of(settings: &Settings) -> Values {
    settings
        .iter()
        .map(|(setting, value)| (setting.name().into(), value.clone()))
        .collect()
}

/// A setting that this version lacks is passed over. If that matters, the playback notices.
pub(crate) fn set_values(settings: &mut Settings, values: Values) {
    values
        .into_iter()
        .for_each(|(name, value)| drop(settings.set(&name, value)));
}

#[derive(Serialize, Deserialize)]
pub(crate) struct RigImage {
    /// Each with the name of its type.
    cameras: Vec<(String, (String, Values))>,
    default_blend: Blend,
    blend_rules: Vec<BlendRule>,
    look: Values,
    shakes: Vec<(String, (Option<Clip>, Values))>,
    clips: Vec<(String, Vec<Clip>)>,
    anchors: Vec<(String, Pose)>,
    sequences: Vec<(String, Sequence)>,
    zones: Vec<(String, Zone)>,
}

fn rows<T, R>(table: &Table<T>, image: impl Fn(&T) -> R) -> Vec<(String, R)> {
    table
        .iter()
        .map(|(name, item)| (name.into(), image(item)))
        .collect()
}

fn fill<T, R>(
    table: &mut Table<T>,
    rows: Vec<(String, R)>,
    item: impl Fn(R) -> T,
) -> Result<(), Error> {
    rows.into_iter()
        .try_for_each(|(name, row)| table.add(&name, None, item(row)).map(drop))
}

impl RigImage {
    pub(crate) fn of(rig: &Rig) -> Self {
        Self {
            cameras: rows(&rig.cameras, |camera| {
                (
                    camera.camera_type.name().into(),
                    values_of(&camera.settings),
                )
            }),
            default_blend: rig.default_blend,
            blend_rules: rig.blend_rules.clone(),
            look: values_of(&rig.look),
            shakes: rows(&rig.shakes, |shake| {
                (shake.clip.clone(), values_of(&shake.settings))
            }),
            clips: rows(&rig.clips, Vec::clone),
            anchors: rows(&rig.anchors, Pose::clone),
            sequences: rows(&rig.sequences, |sequence| Sequence::clone(sequence)),
            zones: rows(&rig.zones, |zone| Zone::clone(zone)),
        }
    }

    /// Zones and sequences aren't checked as new ones are: they may name what has since been unloaded.
    pub(crate) fn into_rig(self, registry: &Registry) -> Result<Rig, Error> {
        let mut rig = Rig {
            default_blend: self.default_blend,
            blend_rules: self.blend_rules,
            ..Rig::default()
        };
        for (name, (camera_type, values)) in self.cameras {
            set_values(rig.add_camera(&name, registry.get(&camera_type)?)?, values);
        }
        set_values(&mut rig.look, self.look);
        fill(&mut rig.shakes, self.shakes, |(clip, values)| {
            let mut shake = Shake {
                clip,
                ..Shake::default()
            };
            set_values(&mut shake.settings, values);
            shake
        })?;
        fill(&mut rig.clips, self.clips, |takes| takes)?;
        fill(&mut rig.anchors, self.anchors, |pose| pose)?;
        fill(&mut rig.sequences, self.sequences, Arc::new)?;
        fill(&mut rig.zones, self.zones, Arc::new)?;
        Ok(rig)
    }
}
