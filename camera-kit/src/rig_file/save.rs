//! Changes settings in a rig file that someone has written, and nothing else in it.

use std::path::Path;

use camera_blend::Rig;
use camera_core::Registry;
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use super::format::RIG_VERSION;
use super::read::{parse_rig, read_rig_text};
use crate::file_error::FileError;
use crate::replace_file::replace_file;
use crate::spelling::known_spelling;

/// Writes some of `rig`'s camera settings, each given as a camera and a setting, into the rig file
/// at `path`.
///
/// Comments, order and every other line stay as they are. A file that isn't there is made. The file
/// is replaced in one step, so it is never half written, and on any error it is untouched.
pub fn save_settings<'a>(
    path: impl AsRef<Path>,
    rig: &Rig,
    settings: impl IntoIterator<Item = (&'a str, &'a str)>,
    registry: &Registry,
) -> Result<(), FileError> {
    let path = path.as_ref();
    edit_file(path, rig, settings, registry).map_err(|error| error.in_file(path))
}

fn edit_file<'a>(
    path: &Path,
    rig: &Rig,
    settings: impl IntoIterator<Item = (&'a str, &'a str)>,
    registry: &Registry,
) -> Result<(), FileError> {
    let old_text = if path.exists() {
        read_rig_text(path)?
    } else {
        format!("version = {RIG_VERSION}\n")
    };
    let old_rig = parse_rig(&old_text, registry)?;
    let mut document: DocumentMut = old_text.parse().map_err(FileError::new)?;
    for (camera, setting) in settings {
        write_setting(&mut document, rig, &old_rig, camera, setting)?;
    }

    let mut new_text = document.to_string();
    // A file that wouldn't load is never saved.
    parse_rig(&new_text, registry)?;
    if old_text.contains("\r\n") {
        new_text = new_text.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    replace_file(path, new_text.as_bytes())
        .map_err(|error| FileError::new(format!("can't be written: {error}")))
}

/// Copies one setting from `rig` into the document. `old_rig` is what the document gave unedited.
fn write_setting(
    document: &mut DocumentMut,
    rig: &Rig,
    old_rig: &Rig,
    camera_name: &str,
    setting: &str,
) -> Result<(), FileError> {
    let camera = rig.camera(camera_name).map_err(FileError::new)?;
    let value = camera.settings().get(setting).map_err(FileError::new)?;
    let value: Value = value.to_string().parse().map_err(FileError::new)?;

    let is_from_level = rig.piece_of(camera_name).is_some();
    if !is_from_level && old_rig.camera(camera_name).is_err() {
        return Err(FileError::new(format!(
            "can't hold `{camera_name}`, which the game's code adds; \
             load it as a piece of the level"
        )));
    }
    let section_key = if is_from_level {
        "level_cameras"
    } else {
        "cameras"
    };
    let section = child_table(document.as_table_mut(), section_key)?;
    let table = child_table(section, camera_name)?;

    let type_name = camera.camera_type().name();
    if is_from_level && table.get("type").and_then(Item::as_str) != Some(type_name) {
        table.insert("type", toml_edit::value(type_name));
    }
    set_value(table, setting, value);
    Ok(())
}

/// A value that is replaced leaves its spacing and its comment to the new one.
fn set_value(table: &mut dyn TableLike, key: &str, mut value: Value) {
    let key = key_spelling(table, key);
    if let Some(old) = table.get_mut(&key).and_then(Item::as_value_mut) {
        *value.decor_mut() = old.decor().clone();
        *old = value;
    } else {
        table.insert(&key, Item::Value(value));
    }
}

/// The table under a key, made if need be. It gets a heading only once it has a value.
fn child_table<'a>(
    parent: &'a mut dyn TableLike,
    key: &str,
) -> Result<&'a mut dyn TableLike, FileError> {
    let key = key_spelling(parent, key);
    if !parent.contains_key(&key) {
        let mut table = Table::new();
        table.set_implicit(true);
        parent.insert(&key, Item::Table(table));
    }
    parent
        .get_mut(&key)
        .and_then(Item::as_table_like_mut)
        .ok_or_else(|| FileError::new(format!("`{key}` must be a table")))
}

/// A key in the letter case that the file gives it.
fn key_spelling(table: &dyn TableLike, key: &str) -> String {
    let given_keys = table.iter().map(|(given, _)| given);
    known_spelling(key, given_keys).to_owned()
}
