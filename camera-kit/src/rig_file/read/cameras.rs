//! The `cameras` and `level_cameras` tables.

use std::collections::{BTreeSet, HashMap, HashSet};

use camera_blend::{Rig, RigCamera};
use camera_core::{CameraType, Error, NameKind, Registry};

use super::driven::{read_driven, read_values};
use super::parts::{read_changes, read_list};
use super::settings::{allow_only_camera_keys, set_given};
use super::table::{Entry, Table};
use crate::camera_keys::{
    ADD_PARTS, DRIVEN, EXTENDS, PARTS, REMOVE_PARTS, TYPE, VALUES, is_setting,
};
use crate::file_error::FileError;
use crate::spelling::known_spelling;

/// The keys of a camera's table that aren't settings.
const CAMERA_KEYS: [&str; 7] = [
    TYPE,
    EXTENDS,
    PARTS,
    ADD_PARTS,
    REMOVE_PARTS,
    DRIVEN,
    VALUES,
];
/// Those of a level's camera, which only say what the level has made it of.
const LEVEL_CAMERA_KEYS: [&str; 4] = [TYPE, PARTS, ADD_PARTS, REMOVE_PARTS];

/// The message for an error. For a camera that is like none that the rig has, it says how to name a level's.
pub(super) fn with_hint_of_level_cameras(error: &Error) -> String {
    match error {
        Error::Unknown { nearest: None, .. } => {
            format!(
                "{error} (a level's camera needs a table `[level_cameras.NAME]`, which may be empty)"
            )
        }
        _ => error.to_string(),
    }
}

/// Removes the stock cameras that give way to a type of the game's own, so that a table with that
/// name or `type` means the game's.
pub(super) fn make_way_for_own_types(rig: &mut Rig, registry: &Registry) {
    for own_type in registry.iter().filter(|known| !known.gives_way()) {
        if rig.camera(own_type.name()).is_ok_and(RigCamera::gives_way) {
            // It has just been found.
            let _ = rig.remove_camera(own_type.name());
        }
    }
}

/// Checks the lists of the file's cameras that are made from others, once all have been read.
pub(super) fn check_inputs(root: &Table, rig: &Rig) -> Result<(), FileError> {
    for camera in root.entries_of("cameras")? {
        if let Err(error) = rig.check_inputs(&camera_spelling(rig, camera.key)) {
            let list = camera.table()?.get("cameras").unwrap_or(camera);
            return Err(list.error(with_hint_of_level_cameras(&error)));
        }
    }
    Ok(())
}

/// A camera is read after the one that it extends, wherever that is in the file.
pub(super) fn read_cameras(
    root: &Table,
    rig: &mut Rig,
    registry: &Registry,
) -> Result<(), FileError> {
    let cameras = root.entries_of("cameras")?;
    let names: HashSet<_> = cameras.iter().map(|camera| camera.key).collect();
    let mut ready = BTreeSet::new();
    let mut waiting = HashMap::<_, Vec<_>>::new();
    for (index, camera) in cameras.iter().enumerate() {
        match base_of(camera).filter(|base| names.contains(base)) {
            Some(base) => waiting.entry(base).or_default().push(index),
            None => _ = ready.insert(index),
        }
    }
    while let Some(index) = ready.pop_first() {
        read_camera(&cameras[index], rig, registry)?;
        ready.extend(waiting.remove(cameras[index].key).unwrap_or_default());
    }
    match waiting.into_values().flatten().min() {
        Some(index) => Err(cameras[index].error(format!(
            "`{}` extends a camera that, in the end, extends itself",
            cameras[index].key
        ))),
        None => Ok(()),
    }
}

/// The name in a camera's `extends`. A malformed one is reported when the camera is read.
fn base_of<'a>(camera: &Entry<'a>) -> Option<&'a str> {
    let table = camera.table().ok()?;
    table.get(EXTENDS)?.text().ok()
}

fn read_camera(camera: &Entry, rig: &mut Rig, registry: &Registry) -> Result<(), FileError> {
    let table = camera.table()?;
    let refused = |error: Error| camera.error(error);
    let name = start_camera(camera, &table, rig, registry)?;

    let base = rig.camera(&name).map_err(refused)?.camera_type();
    if let Some(changed) = read_changes(&table, base, registry)? {
        rig.set_camera_type(&name, &changed).map_err(refused)?;
    }

    let settings = rig.settings_mut(&name).map_err(refused)?;
    allow_only_camera_keys(&table, settings, &CAMERA_KEYS, registry)?;
    let driven = table.get(DRIVEN).filter(|_| !is_setting(settings, DRIVEN));
    let values = table.get(VALUES).filter(|_| !is_setting(settings, VALUES));
    for setting in set_given(&table, settings)? {
        // Under an inherited driver, the value would do nothing.
        rig.stop_driving(&name, setting).map_err(refused)?;
    }
    if let Some(driven) = driven {
        read_driven(&driven.table()?, &name, rig, registry)?;
    }
    if let Some(values) = values {
        read_values(&values.table()?, &name, rig)?;
    }
    Ok(())
}

/// Puts the camera in the rig as its `type`, `extends`, `parts` or name has it, and returns its
/// name there.
fn start_camera(
    camera: &Entry,
    table: &Table,
    rig: &mut Rig,
    registry: &Registry,
) -> Result<String, FileError> {
    let refused = |error: Error| camera.error(error);
    match (table.get(TYPE), table.get(EXTENDS)) {
        (Some(_), Some(extends)) => {
            let cause = "a camera that `extends` another has its type; leave out `type`";
            return Err(extends.error(cause));
        }
        (None, Some(extends)) => {
            let base = camera_spelling(rig, extends.text()?);
            replace_with_extension(rig, camera.key, &base).map_err(|error| extends.error(error))?;
        }
        (Some(type_entry), None) => {
            let camera_type = named_type(&type_entry, registry)?;
            ensure_type(rig, camera.key, camera_type).map_err(refused)?;
        }
        (None, None) => {}
    }

    // A list of parts is a new camera under the table's own spelling.
    let name = match table.get(PARTS) {
        Some(_) => camera.key.to_owned(),
        None => camera_spelling(rig, camera.key),
    };
    let base = if rig.has_camera(&name) {
        Some(rig.camera(&name).map_err(refused)?.camera_type())
    } else {
        registry.iter().find(|known| known.name() == camera.key)
    };
    if let Some(list) = read_list(table, base, registry)? {
        replace_with_new(rig, camera.key, &list).map_err(refused)?;
        return Ok(camera.key.to_owned());
    }
    if !rig.has_camera(&name) {
        add_camera_named_after_type(camera, rig, registry)?;
    }
    Ok(name)
}

/// Adds a camera that extends `base`, in place of any camera of that name.
fn replace_with_extension(rig: &mut Rig, name: &str, base: &str) -> Result<(), Error> {
    if rig.has_camera(name) {
        rig.remove_camera(name)?;
    }
    rig.extend_camera(name, base)?;
    Ok(())
}

/// Keeps the camera of that name if it has this type, and otherwise puts a new one in its place. One
/// that gives way is never kept, since the file may have been written before there was such a camera.
fn ensure_type(rig: &mut Rig, name: &str, camera_type: &CameraType) -> Result<(), Error> {
    let is_kept = |existing: &RigCamera| {
        !existing.gives_way() && existing.camera_type().name() == camera_type.name()
    };
    if rig.has_camera(name) && is_kept(rig.camera(name)?) {
        return Ok(());
    }
    replace_with_new(rig, name, camera_type)
}

/// Adds a camera, in place of any camera of that name.
fn replace_with_new(rig: &mut Rig, name: &str, camera_type: &CameraType) -> Result<(), Error> {
    if rig.has_camera(name) {
        rig.remove_camera(name)?;
    }
    rig.add_camera(name, camera_type)?;
    Ok(())
}

/// A new camera needs no `type` if its name is a type's.
fn add_camera_named_after_type(
    camera: &Entry,
    rig: &mut Rig,
    registry: &Registry,
) -> Result<(), FileError> {
    let Ok(camera_type) = registry.get(camera.key) else {
        let type_names = registry.iter().map(|known| known.name());
        let unknown = Error::unknown(NameKind::Camera, camera.key, type_names);
        return Err(camera.error(format!("{unknown} (a new camera needs a `type`)")));
    };
    rig.add_camera(camera.key, camera_type)
        .map_err(|error| camera.error(error))?;
    Ok(())
}

/// Reads the names of cameras that a level will add, and the settings that are kept for them.
pub(super) fn read_level_cameras(
    root: &Table,
    rig: &mut Rig,
    registry: &Registry,
) -> Result<(), FileError> {
    for camera in root.entries_of("level_cameras")? {
        let table = camera.table()?;
        rig.expect_camera(camera.key);
        if table.entries().next().is_none() {
            continue;
        }
        let camera_type = level_camera_type(&camera, &table, registry)?;
        let mut settings = camera_type.settings().clone();
        allow_only_camera_keys(&table, &settings, &LEVEL_CAMERA_KEYS, registry)?;
        let given = set_given(&table, &mut settings)?;
        for (setting, value) in settings.iter() {
            if given.contains(&setting.name()) {
                rig.tune_level_camera(camera.key, &camera_type, setting.name(), value.clone())
                    .map_err(|error| camera.error(error))?;
            }
        }
    }
    Ok(())
}

/// The type that the table says a level's camera has.
fn level_camera_type(
    camera: &Entry,
    table: &Table,
    registry: &Registry,
) -> Result<CameraType, FileError> {
    let named = match table.get(TYPE) {
        Some(type_entry) => Some(named_type(&type_entry, registry)?),
        None => None,
    };
    let list = read_list(table, named, registry)?;
    let Some(base) = list.or_else(|| named.cloned()) else {
        return Err(camera.error("a level's camera needs its `type` here too, or its `parts`"));
    };
    Ok(read_changes(table, &base, registry)?.unwrap_or(base))
}

/// The rig's own spelling of a camera's name, which the file may give in other letter case.
pub(super) fn camera_spelling(rig: &Rig, name: &str) -> String {
    if rig.has_camera(name) || rig.expects_camera(name.into()) {
        return name.to_owned();
    }
    known_spelling(name, camera_names(rig)).to_owned()
}

/// The cameras that the rig has or expects.
pub(super) fn camera_names(rig: &Rig) -> impl Iterator<Item = &str> {
    rig.cameras()
        .map(RigCamera::name)
        .chain(rig.expected_cameras())
}

/// The camera type that a `type` entry names, in any letter case.
fn named_type<'a>(entry: &Entry, registry: &'a Registry) -> Result<&'a CameraType, FileError> {
    let type_names = registry.iter().map(|known| known.name());
    let name = known_spelling(entry.text()?, type_names);
    registry.get(name).map_err(|error| entry.error(error))
}
