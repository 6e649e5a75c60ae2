//! Adds, changes and removes zones, sequences and shakes.

use camera_blend::Rig;
use toml_edit::{DocumentMut, Item, TableLike};

use super::cameras::expect_camera;
use super::edit::{headed_table, key_spelling, remove_from_section, set_value};
use super::merge::{merge_changes, merge_key, merge_list, parse_lines};
use crate::file_error::FileError;
use crate::rig_file::values::setting_value;
use crate::rig_file::write::{sequence_lines, zone_lines};
use crate::stock::default_rig;

/// An override may leave its times to the zone's `ease`, so the two keys are only right together.
const OVERRIDE_KEYS: [&str; 2] = ["ease", "overrides"];
const SHOTS: &str = "shots";

pub(super) fn save_zone(
    document: &mut DocumentMut,
    name: &str,
    rig: &Rig,
    old_rig: &Rig,
) -> Result<(), FileError> {
    let Ok(zone) = rig.zone(name) else {
        remove_from_section(document, "zones", name);
        return Ok(());
    };
    let lines = zone_lines(zone, rig).filter(|_| rig.piece_of_zone(name).is_none());
    let new = parse_lines(&lines.ok_or_else(|| cannot_hold("zone", name))?)?;
    let old_zone = old_rig.zone(name).ok();
    let old_lines = old_zone.and_then(|old| zone_lines(old, old_rig));
    let old = parse_lines(&old_lines.unwrap_or_default())?;

    let table = headed_table(document, "zones", name)?;
    merge_changes(table, &old, &new);
    if old_zone.is_some_and(|old| old.overrides != zone.overrides) {
        for key in OVERRIDE_KEYS {
            merge_key(table, key, new.get(key));
        }
    }
    match zone.request {
        Some(request) => expect_camera(document, request.camera, rig),
        None => Ok(()),
    }
}

pub(super) fn save_sequence(
    document: &mut DocumentMut,
    name: &str,
    rig: &Rig,
    old_rig: &Rig,
) -> Result<(), FileError> {
    let Ok(sequence) = rig.sequence(name) else {
        remove_from_section(document, "sequences", name);
        return Ok(());
    };
    let lines = sequence_lines(sequence, rig).filter(|_| rig.piece_of_sequence(name).is_none());
    let mut new = parse_lines(&lines.ok_or_else(|| cannot_hold("sequence", name))?)?;
    let old_sequence = old_rig.sequence(name).ok();
    let old_lines = old_sequence.and_then(|old| sequence_lines(old, old_rig));
    let mut old = parse_lines(&old_lines.unwrap_or_default())?;

    let table = headed_table(document, "sequences", name)?;
    if let Some(shots) = shots_of(table)
        && let Some(old_shots) = old.remove(SHOTS)
        && let Some(new_shots) = new.remove(SHOTS)
    {
        merge_list(shots, &old_shots, &new_shots);
    }
    merge_changes(table, &old, &new);
    for (request, _) in &sequence.shots {
        expect_camera(document, request.camera, rig)?;
    }
    Ok(())
}

fn shots_of(sequence: &mut dyn TableLike) -> Option<&mut Item> {
    let key = key_spelling(sequence, SHOTS);
    sequence.get_mut(&key)
}

pub(super) fn save_shake(
    document: &mut DocumentMut,
    name: &str,
    rig: &Rig,
    old_rig: &Rig,
) -> Result<(), FileError> {
    let Ok(settings) = rig.shake(name) else {
        if default_rig().shake(name).is_ok() {
            let cause = format!("can't leave out the shake `{name}`, which the default rig has");
            return Err(FileError::new(cause));
        }
        remove_from_section(document, "shakes", name);
        return Ok(());
    };
    if rig.piece_of_shake(name).is_some() || rig.clip_of_shake(name).is_some() {
        return Err(cannot_hold("shake", name));
    }
    let old = old_rig.shake(name).ok();
    if old == Some(settings) {
        return Ok(());
    }
    let table = headed_table(document, "shakes", name)?;
    for (setting, value) in settings.iter() {
        let in_file = old.and_then(|old| old.get(setting.name()).ok());
        if value != in_file.unwrap_or(setting.default_value()) {
            set_value(table, setting.name(), setting_value(setting, value));
        }
    }
    Ok(())
}

fn cannot_hold(kind: &str, name: &str) -> FileError {
    FileError::new(format!(
        "can't hold the {kind} `{name}`: it comes with the level, or has a clip, an anchor or a subject"
    ))
}
