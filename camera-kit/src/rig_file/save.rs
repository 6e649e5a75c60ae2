//! Changing a rig file that someone has written, and nothing else in it.

use std::path::Path;

use camera_blend::Rig;
use camera_core::Registry;
use toml_edit::{DocumentMut, Item, Table, TableLike};

use super::{RIG_VERSION, parse_rig, read_text};
use crate::FileError;

/// Writes some of `rig`'s camera settings, each given as a camera and a setting, into the rig file at `path`.
///
/// Comments, order and every other line stay as they are. A file that isn't there is made. The file is replaced in one
/// step, so it is never half written, and on any error it is untouched.
pub fn save_settings<'a>(
    path: impl AsRef<Path>,
    rig: &Rig,
    settings: impl IntoIterator<Item = (&'a str, &'a str)>,
    registry: &Registry,
) -> Result<(), FileError> {
    let path = path.as_ref();
    let save = || {
        let old = if path.exists() {
            read_text(path)?
        } else {
            format!("version = {RIG_VERSION}\n")
        };
        let (in_file, mut document) = (
            parse_rig(&old, registry)?,
            old.parse::<DocumentMut>().map_err(FileError::new)?,
        );
        settings
            .into_iter()
            .try_for_each(|(camera, setting)| put(&mut document, rig, &in_file, camera, setting))?;
        let mut new = document.to_string();
        parse_rig(&new, registry)?;
        if old.contains("\r\n") {
            new = new.replace("\r\n", "\n").replace('\n', "\r\n");
        }
        crate::replace_file(path, new.as_bytes())
            .map_err(|error| FileError::new(format!("can't be written: {error}")))
    };
    save().map_err(|error| error.in_file(path))
}

fn put(
    document: &mut DocumentMut,
    rig: &Rig,
    in_file: &Rig,
    name: &str,
    setting: &str,
) -> Result<(), FileError> {
    let camera = rig.camera(name).map_err(FileError::new)?;
    let value = camera.settings().get(setting).map_err(FileError::new)?;
    let mut value: toml_edit::Value = value.to_string().parse().map_err(FileError::new)?;
    let from_level = rig.piece_of(name).is_some();
    if !from_level && in_file.camera(name).is_err() {
        return Err(FileError::new(format!(
            "can't hold `{name}`, which the game's code adds; load it as a piece of the level"
        )));
    }
    let table = child(
        child(
            document.as_table_mut(),
            if from_level {
                "level_cameras"
            } else {
                "cameras"
            },
        )?,
        name,
    )?;
    if from_level && table.get("type").and_then(Item::as_str) != Some(camera.camera_type().name()) {
        table.insert("type", toml_edit::value(camera.camera_type().name()));
    }
    let setting = &key_in(table, setting);
    match table.get_mut(setting).and_then(Item::as_value_mut) {
        Some(old) => {
            *value.decor_mut() = old.decor().clone();
            *old = value;
        }
        None => drop(table.insert(setting, Item::Value(value))),
    }
    Ok(())
}

/// A key as the file spells it.
fn key_in(table: &dyn TableLike, key: &str) -> String {
    crate::spelling::spelt(key, table.iter().map(|(given, _)| given)).into()
}

/// The table under a key, made if need be. It gets a heading only once it has a value.
fn child<'a>(parent: &'a mut dyn TableLike, key: &str) -> Result<&'a mut dyn TableLike, FileError> {
    let key = &key_in(parent, key);
    if !parent.contains_key(key) {
        let mut table = Table::new();
        table.set_implicit(true);
        parent.insert(key, Item::Table(table));
    }
    parent
        .get_mut(key)
        .and_then(Item::as_table_like_mut)
        .ok_or_else(|| FileError::new(format!("`{key}` must be a table")))
}
