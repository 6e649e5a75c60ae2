//! The `zones` table.

use std::collections::HashSet;

use camera_blend::{Override, Rig, Strength, Trigger, Volume, Zone};
use camera_core::{Error, Name, NameKind, Setting};

use super::cameras::camera_spelling;
use super::sequences::{REQUEST_KEYS, read_request};
use super::settings::{given_settings, read_value};
use super::table::{Entry, Table};
use super::volumes::{SHAPE_KEYS, read_volume};
use crate::camera_keys::setting_keys;
use crate::file_error::FileError;
use crate::rig_file::format::FIRINGS;

/// Besides those of its shape and its request.
const KEYS: [&str; 11] = [
    "timer",
    "fire",
    "duration",
    "overrides",
    "ease",
    "depth",
    "value",
    "confine",
    "shake",
    "sequence",
    "stops",
];

pub(super) fn read_zones(root: &Table, rig: &mut Rig) -> Result<(), FileError> {
    let entries = root.entries_of("zones")?;
    let names: HashSet<_> = entries.iter().map(|entry| entry.key).collect();
    for entry in &entries {
        let table = entry.table()?;
        let zone = read_zone(&table, rig)?;
        if let Some(stopped) = table.read("stops", Entry::text)?
            && !names.contains(stopped)
        {
            let known = entries.iter().map(|entry| entry.key);
            return Err(table.error_at_key("stops", Error::unknown(NameKind::Zone, stopped, known)));
        }
        rig.add_zone(entry.key, zone)
            .map_err(|error| table.locate(error))?;
    }
    Ok(())
}

fn read_zone(table: &Table, rig: &Rig) -> Result<Zone, FileError> {
    table.allow_only(&[&SHAPE_KEYS[..], &REQUEST_KEYS, &KEYS].concat())?;
    let name_under = |key| table.read(key, |entry| entry.text().map(Name::new));
    let mut zone = Zone::new(read_trigger(table)?);
    zone.firing = table
        .read("fire", |entry| entry.choice(&FIRINGS))?
        .unwrap_or_default();
    zone.duration = table.read("duration", Entry::number)?;
    zone.request = read_request(table, rig)?;
    zone.overrides = read_overrides(table, rig)?;
    zone.strength = match (table.read("depth", Entry::number)?, name_under("value")?) {
        (Some(_), Some(_)) => {
            return Err(table.error_at_key("value", "has both `depth` and `value`"));
        }
        (Some(metres), None) => Strength::Depth(metres),
        (None, Some(value)) => Strength::Value(value),
        (None, None) => Strength::Full,
    };
    if let Some(confine) = table.get("confine") {
        zone.confinement = read_confinement(&confine, &zone.trigger)?;
    }
    zone.shake = name_under("shake")?;
    zone.sequence = name_under("sequence")?;
    zone.stops = name_under("stops")?;

    let for_overrides = ["ease", "depth", "value"]
        .into_iter()
        .find_map(|key| table.get(key));
    match for_overrides {
        Some(unused) if zone.overrides.is_empty() => {
            Err(unused.error(format!("`{}` needs `overrides` to act on", unused.key)))
        }
        _ => Ok(zone),
    }
}

/// With neither a shape nor a timer, only a script sets it off.
fn read_trigger(table: &Table) -> Result<Trigger, FileError> {
    match (read_volume(table)?, table.get("timer")) {
        (Some(_), Some(timer)) => Err(timer.error("has both a shape and a `timer`")),
        (Some(volume), None) => Ok(volume.into()),
        (None, Some(timer)) => {
            let timer = timer.table()?;
            timer.allow_only(&["after", "every"])?;
            Ok(Trigger::Timer {
                after: timer.read("after", Entry::number)?.unwrap_or(0.0),
                every: timer.read("every", Entry::number)?.unwrap_or(0.0),
            })
        }
        (None, None) => Ok(Trigger::Script),
    }
}

/// A flag, for the zone's own shape, or a table with another.
fn read_confinement(confine: &Entry, trigger: &Trigger) -> Result<Option<Volume>, FileError> {
    match (confine.item.as_bool(), trigger) {
        (Some(false), _) => Ok(None),
        (Some(true), Trigger::Volume(own)) => Ok(Some(own.clone())),
        (Some(true), _) => Err(confine.must_be("a table with a shape, since the zone has none")),
        (None, _) => {
            let table = confine.table()?;
            table.allow_only(&SHAPE_KEYS)?;
            read_volume(&table)
        }
    }
}

fn read_overrides(zone: &Table, rig: &Rig) -> Result<Vec<Override>, FileError> {
    let ease = zone.read("ease", Entry::number)?;
    let mut overrides = Vec::new();
    for of_camera in zone.entries_of("overrides")? {
        let name = camera_spelling(rig, of_camera.key);
        let settings = rig
            .camera(&name)
            .map_err(|error| of_camera.error(error))?
            .settings();
        let table = of_camera.table()?;
        table.allow_only(&setting_keys(settings))?;
        for (setting, entry) in given_settings(&table, settings)? {
            let declared = settings.declaration(setting).map_err(FileError::new)?;
            overrides.push(read_override(&entry, &name, declared, ease)?);
        }
    }
    Ok(overrides)
}

/// A plain value, or a table with the `value` and its own weight and times.
fn read_override(
    entry: &Entry,
    camera: &str,
    setting: &Setting,
    ease: Option<f32>,
) -> Result<Override, FileError> {
    let with_value = |entry: &Entry| {
        let value = read_value(entry, setting)?;
        setting.check(&value).map_err(|error| entry.error(error))?;
        let change = Override::new(camera, setting.name(), value);
        Ok(match ease {
            Some(seconds) => change.with_ease(seconds, seconds),
            None => change,
        })
    };
    let Some(table) = entry.as_table() else {
        return with_value(entry);
    };
    table.allow_only(&["value", "weight", "ease_in", "ease_out"])?;
    let mut change = with_value(&table.require("value")?)?;
    change.weight = table
        .read("weight", Entry::number)?
        .unwrap_or(change.weight);
    change.ease_in = table
        .read("ease_in", Entry::number)?
        .unwrap_or(change.ease_in);
    change.ease_out = table
        .read("ease_out", Entry::number)?
        .unwrap_or(change.ease_out);
    Ok(change)
}
