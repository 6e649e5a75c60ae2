//! The `cameras` and `level_cameras` tables.

use camera_blend::Rig;
use camera_core::{CameraType, Error, NameKind, Registry};

use super::settings::read_settings;
use super::table::{Entry, Table};
use crate::file_error::FileError;
use crate::spelling::known_spelling;

/// A camera is read after the one that it extends, wherever that is in the file.
pub(super) fn read_cameras(
    root: &Table,
    rig: &mut Rig,
    registry: &Registry,
) -> Result<(), FileError> {
    let mut unread = root.entries_of("cameras")?;
    while let Some(first) = unread.first() {
        let is_ready = |camera: &Entry| match base_of(camera) {
            Some(base) => unread.iter().all(|other| other.key != base),
            None => true,
        };
        let Some(next) = unread.iter().position(is_ready) else {
            return Err(first.error(format!(
                "`{}` extends a camera that, in the end, extends itself",
                first.key
            )));
        };
        read_camera(&unread.remove(next), rig, registry)?;
    }
    Ok(())
}

/// The name in a camera's `extends`. A malformed one is reported when the camera is read.
fn base_of<'a>(camera: &Entry<'a>) -> Option<&'a str> {
    let table = camera.table().ok()?;
    table.get("extends")?.text().ok()
}

fn read_camera(camera: &Entry, rig: &mut Rig, registry: &Registry) -> Result<(), FileError> {
    let table = camera.table()?;
    let name = match (table.get("type"), table.get("extends")) {
        (Some(_), Some(extends)) => {
            let cause = "a camera that `extends` another has its type; leave out `type`";
            return Err(extends.error(cause));
        }
        (None, Some(extends)) => {
            let base = camera_spelling(rig, extends.text()?);
            replace_with_extension(rig, camera.key, &base).map_err(|error| extends.error(error))?;
            camera.key.to_owned()
        }
        (Some(type_entry), None) => {
            let camera_type = named_type(&type_entry, registry)?;
            ensure_type(rig, camera.key, camera_type).map_err(|error| camera.error(error))?;
            camera.key.to_owned()
        }
        (None, None) => {
            let name = camera_spelling(rig, camera.key);
            if rig.camera(&name).is_err() {
                add_camera_named_after_type(camera, rig, registry)?;
            }
            name
        }
    };
    let settings = rig
        .settings_mut(&name)
        .map_err(|error| camera.error(error))?;
    read_settings(&table, settings, &["type", "extends"])
}

/// Adds a camera that extends `base`, in place of any camera of that name.
fn replace_with_extension(rig: &mut Rig, name: &str, base: &str) -> Result<(), Error> {
    if rig.camera(name).is_ok() {
        rig.remove_camera(name)?;
    }
    rig.extend_camera(name, base)?;
    Ok(())
}

/// Keeps the camera of that name if it has this type, and otherwise puts a new one in its place.
fn ensure_type(rig: &mut Rig, name: &str, camera_type: &CameraType) -> Result<(), Error> {
    if let Ok(existing) = rig.camera(name) {
        if existing.camera_type().name() == camera_type.name() {
            return Ok(());
        }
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

/// Reads the settings that are kept for cameras which a level will add.
pub(super) fn read_level_cameras(
    root: &Table,
    rig: &mut Rig,
    registry: &Registry,
) -> Result<(), FileError> {
    for camera in root.entries_of("level_cameras")? {
        let table = camera.table()?;
        let Some(type_entry) = table.get("type") else {
            return Err(camera.error("a level's camera needs its `type` here too"));
        };
        let camera_type = named_type(&type_entry, registry)?;
        let mut settings = camera_type.settings().clone();
        read_settings(&table, &mut settings, &["type"])?;
        for (setting, value) in settings.iter() {
            if table.get(setting.name()).is_some() {
                rig.tune_level_camera(camera.key, camera_type, setting.name(), value.clone())
                    .map_err(|error| camera.error(error))?;
            }
        }
    }
    Ok(())
}

/// The rig's own spelling of a camera's name, which the file may give in other letter case.
pub(super) fn camera_spelling(rig: &Rig, name: &str) -> String {
    let camera_names = rig.cameras().map(|camera| camera.name());
    known_spelling(name, camera_names).to_owned()
}

/// The camera type that a `type` entry names, in any letter case.
fn named_type<'a>(entry: &Entry, registry: &'a Registry) -> Result<&'a CameraType, FileError> {
    let type_names = registry.iter().map(|known| known.name());
    let name = known_spelling(entry.text()?, type_names);
    registry.get(name).map_err(|error| entry.error(error))
}
