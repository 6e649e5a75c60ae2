//! Saves a camera's type and parts.

use camera_blend::RigCamera;
use camera_core::parts::PartType;
use camera_core::{CameraType, Settings};
use toml_edit::TableLike;

use super::edit::{get, remove, set_names, set_value, setting_key};
use super::{Change, check_key_is_free};
use crate::camera_keys::{ADD_PARTS, EXTENDS, PARTS, REMOVE_PARTS, TYPE, is_setting, setting_for};
use crate::file_error::FileError;
use crate::rig_file::values::setting_value;

/// Gives the table the camera's parts, if they have changed. Settings come and go with them.
pub(super) fn save_parts(table: &mut dyn TableLike, change: &Change) -> Result<(), FileError> {
    let new_type = change.new.camera_type();
    if new_type.behaves_as(change.old.camera_type()) && !change.starts_afresh {
        return Ok(());
    }
    remove_lost_settings(table, change.old.settings(), change.new.settings());
    match change.base {
        Some(base) => {
            let Difference { add, remove } = difference(base.camera_type(), new_type);
            save_list(table, change.new, REMOVE_PARTS, &remove)?;
            save_list(table, change.new, ADD_PARTS, &add)?;
        }
        None if change.starts_afresh || new_type.is_list() => save_type(table, change.new)?,
        None => save_changes(table, change.new)?,
    }
    save_gained_settings(table, change);
    Ok(())
}

/// Makes the table name the camera's type and parts in full, and extend nothing.
pub(super) fn save_type(table: &mut dyn TableLike, camera: &RigCamera) -> Result<(), FileError> {
    let camera_type = camera.camera_type();
    remove(table, EXTENDS);
    if camera_type.is_list() {
        remove(table, TYPE);
        save_list(table, camera, REMOVE_PARTS, &[])?;
        save_list(table, camera, ADD_PARTS, &[])?;
        return save_list(table, camera, PARTS, camera_type.added_parts());
    }
    if get(table, TYPE).and_then(|given| given.as_str()) != Some(camera_type.name()) {
        set_value(table, TYPE, camera_type.name().into());
    }
    save_list(table, camera, PARTS, &[])?;
    save_changes(table, camera)
}

/// Writes how the camera's parts differ from those of its registered type.
fn save_changes(table: &mut dyn TableLike, camera: &RigCamera) -> Result<(), FileError> {
    let camera_type = camera.camera_type();
    save_list(table, camera, REMOVE_PARTS, camera_type.removed_parts())?;
    save_list(table, camera, ADD_PARTS, camera_type.added_parts())
}

/// An empty list is left out.
fn save_list(
    table: &mut dyn TableLike,
    camera: &RigCamera,
    key: &str,
    parts: &[&str],
) -> Result<(), FileError> {
    if !parts.is_empty() {
        check_key_is_free(camera, key)?;
        set_names(table, key, parts);
    } else if !is_setting(camera.settings(), key) {
        remove(table, key);
    }
    Ok(())
}

fn remove_lost_settings(table: &mut dyn TableLike, old: &Settings, new: &Settings) {
    for (setting, _) in old.iter() {
        let key = setting_key(table, old, setting);
        if setting_for(new, key).is_none() {
            remove(table, key);
        }
    }
}

/// Writes the settings that the file's camera lacked, where they would otherwise be wrong.
fn save_gained_settings(table: &mut dyn TableLike, change: &Change) {
    let settings = change.new.settings();
    for (setting, value) in settings.iter() {
        let is_gained = change.starts_afresh || !is_setting(change.old.settings(), setting.name());
        let inherited = change
            .base
            .and_then(|base| base.settings().get(setting.name()).ok());
        let if_left_out = inherited.unwrap_or(setting.default_value());
        let key = setting_key(table, settings, setting);
        if is_gained && (value != if_left_out || get(table, key).is_some()) {
            set_value(table, key, setting_value(setting, value));
        }
    }
}

struct Difference {
    add: Vec<&'static str>,
    remove: Vec<&'static str>,
}

/// The changes that turn the parts of `base` into those of `goal`.
///
/// A part is added at the end of its stage. So in each stage the parts are kept for as long as they
/// are in the base's order, and from the first that isn't, they are added.
fn difference(base: &CameraType, goal: &CameraType) -> Difference {
    let base_names: Vec<_> = base.parts().iter().map(PartType::name).collect();
    let mut kept = Vec::new();
    let mut add = Vec::new();
    for stage in goal.parts().chunk_by(|a, b| a.stage() == b.stage()) {
        let mut rest_of_base = base_names.iter();
        for part in stage {
            if rest_of_base.any(|name| *name == part.name()) {
                kept.push(part.name());
            } else {
                add.push(part.name());
            }
        }
    }
    // The file lists them in the order that they were added in, where that is known.
    add.sort_by_key(|name| goal.added_parts().iter().position(|added| added == name));
    let mut remove = base_names;
    remove.retain(|name| !kept.contains(name));
    Difference { add, remove }
}
