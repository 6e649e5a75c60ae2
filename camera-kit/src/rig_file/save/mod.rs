//! Changes what has been edited in a rig file that someone has written, and nothing else in it.

mod blends;
mod cameras;
mod driven;
mod edit;
mod edits;
mod lists;
mod merge;
mod parts;
mod rename;
mod tables;

use std::path::Path;

use camera_blend::{Rig, RigCamera};
use camera_core::Registry;
use toml_edit::{DocumentMut, TableLike};

use super::format::RIG_VERSION;
use super::read::{parse_rig, read_rig_text};
use super::values::setting_value;
use crate::camera_keys::{EXTENDS, is_setting};
use crate::file_error::FileError;
use crate::replace_file::replace_file;
use crate::spelling::known_spelling;
use driven::{driver_of, save_carried, save_driver, save_drivers};
use edit::{child_table, get, key_spelling, set_value, setting_key};
pub use edits::{Edit, apply_edits, save_edits};
use parts::{save_parts, save_type};

/// Writes some of `rig`'s camera settings, each given as a camera and a setting, into the rig file
/// at `path`.
///
/// It also saves the changes to the parts, the driven settings and the carried values of each of
/// the file's cameras that has any in `rig`, or that is among those given.
///
/// Comments, order and every other line stay as they are. A file that isn't there is made. The file
/// is replaced in one step, so it is never half written, and on any error it is untouched.
pub fn save_settings<'a>(
    path: impl AsRef<Path>,
    rig: &Rig,
    settings: impl IntoIterator<Item = (&'a str, &'a str)>,
    registry: &Registry,
) -> Result<(), FileError> {
    edit_file(path.as_ref(), |text| {
        apply_settings(text, rig, settings, registry)
    })
}

/// As [`save_settings`], for a rig file's text in memory. Returns the new text.
pub fn apply_settings<'a>(
    text: &str,
    rig: &Rig,
    settings: impl IntoIterator<Item = (&'a str, &'a str)>,
    registry: &Registry,
) -> Result<String, FileError> {
    let settings: Vec<_> = settings.into_iter().collect();
    edited_text(text, registry, |document, old_rig| {
        save_compositions(document, rig, &old_rig, &settings)?;
        for (camera, setting) in settings {
            write_setting(document, rig, &old_rig, camera, setting)?;
        }
        Ok(())
    })
}

/// Replaces a file's text with what `edit` makes of it.
fn edit_file(
    path: &Path,
    edit: impl FnOnce(&str) -> Result<String, FileError>,
) -> Result<(), FileError> {
    let old_text = if path.exists() {
        read_rig_text(path)
    } else {
        Ok(format!("version = {RIG_VERSION}\n"))
    };
    let new_text = old_text
        .and_then(|text| edit(&text))
        .map_err(|error| error.in_file(path))?;
    replace_file(path, new_text.as_bytes())
        .map_err(|error| FileError::new(format!("can't be written: {error}")).in_file(path))
}

/// `edit` is given the document, and the rig that it holds so far.
fn edited_text(
    old_text: &str,
    registry: &Registry,
    edit: impl FnOnce(&mut DocumentMut, Rig) -> Result<(), FileError>,
) -> Result<String, FileError> {
    let old_rig = parse_rig(old_text, registry)?;
    let mut document: DocumentMut = old_text.parse().map_err(FileError::new)?;
    edit(&mut document, old_rig)?;

    let mut new_text = document.to_string();
    // A file that wouldn't load is never saved.
    parse_rig(&new_text, registry).map_err(|error| {
        FileError::new(format!("wouldn't load after the change: {}", error.cause()))
    })?;
    if old_text.contains("\r\n") {
        new_text = new_text.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    Ok(new_text)
}

/// A camera as the file has it, and as it is to be saved.
struct Change<'a> {
    old: &'a RigCamera,
    new: &'a RigCamera,
    /// The camera that it extends, as that will be once the file is saved.
    base: Option<&'a RigCamera>,
    /// It or its base has another type now, so the file must give all that isn't a default.
    starts_afresh: bool,
}

/// Saves parts, drivers and carried values. `old_rig` is what the document gave unedited.
fn save_compositions(
    document: &mut DocumentMut,
    rig: &Rig,
    old_rig: &Rig,
    settings: &[(&str, &str)],
) -> Result<(), FileError> {
    // A plain camera that nobody asked for may just be one that `rig` never read from this file.
    let to_save = |old: &RigCamera| {
        let new = rig.camera(old.name()).ok()?;
        let is_given = settings.iter().any(|(camera, _)| *camera == old.name());
        let is_saved = is_composed(new) || (is_given && is_composed(old));
        (is_saved && rig.piece_of(old.name()).is_none()).then_some(new)
    };
    for old in old_rig.cameras() {
        if let Some(new) = to_save(old) {
            save_composition(document, old, new, |table| {
                base_in_file(table, old_rig).map(|base| to_save(base).unwrap_or(base))
            })?;
        }
    }
    Ok(())
}

/// Saves those of one camera, if they have changed. `base_of` gives the camera that a table extends.
fn save_composition<'a>(
    document: &mut DocumentMut,
    old: &RigCamera,
    new: &RigCamera,
    base_of: impl FnOnce(&dyn TableLike) -> Option<&'a RigCamera>,
) -> Result<(), FileError> {
    if has_same_composition(old, new) {
        return Ok(());
    }
    let name = old.name();
    let cameras = child_table(document.as_table_mut(), "cameras")?;
    let is_spelt_exactly = key_spelling(cameras, name) == name;
    let table = child_table(cameras, name)?;
    let base = base_of(table);
    let has_same_type = |other: &RigCamera| other.camera_type().name() == new.camera_type().name();
    let starts_afresh = !has_same_type(old) || !base.is_none_or(has_same_type);
    if starts_afresh && !is_spelt_exactly {
        // With a `type` or `parts`, a table in other letter case is another camera.
        let cause = format!("must head the table of `{name}` in that letter case to retype it");
        return Err(FileError::new(cause));
    }
    let change = Change {
        old,
        new,
        base: base.filter(|_| !starts_afresh),
        starts_afresh,
    };
    save_change(table, &change)
}

fn save_change(table: &mut dyn TableLike, change: &Change) -> Result<(), FileError> {
    save_parts(table, change)?;
    save_drivers(table, change)?;
    save_carried(table, change)
}

/// Whether a camera is more than a type with settings.
fn is_composed(camera: &RigCamera) -> bool {
    let camera_type = camera.camera_type();
    !camera_type.added_parts().is_empty()
        || !camera_type.removed_parts().is_empty()
        || camera.driven().next().is_some()
        || camera.values().next().is_some()
}

fn has_same_composition(a: &RigCamera, b: &RigCamera) -> bool {
    a.camera_type().behaves_as(b.camera_type())
        && a.driven().eq(b.driven())
        && a.values().eq(b.values())
}

/// The camera that a table `extends`.
fn base_in_file<'a>(table: &dyn TableLike, rig: &'a Rig) -> Option<&'a RigCamera> {
    let given = get(table, EXTENDS)?.as_str()?;
    let name = known_spelling(given, rig.cameras().map(RigCamera::name));
    rig.camera(name).ok()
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
    let declared = camera.settings().declaration(setting);
    let setting = declared.map_err(FileError::new)?.name();

    if rig.piece_of(camera_name).is_some() {
        let table = camera_table(document, "level_cameras", camera_name)?;
        save_type(table, camera)?;
        return save_value(table, camera, setting);
    }
    if old_rig.camera(camera_name).is_err() {
        return Err(FileError::new(format!(
            "can't hold `{camera_name}`, which the game's code adds; \
             load it as a piece of the level"
        )));
    }
    cameras::expect_inputs(document, camera, rig)?;
    let table = camera_table(document, "cameras", camera_name)?;
    save_value(table, camera, setting)?;
    // The plain value would stop an inherited driver, so the table gets one of its own.
    save_driver(table, camera, setting, driver_of(camera, setting))
}

/// Writes a setting's plain value.
fn save_value(
    table: &mut dyn TableLike,
    camera: &RigCamera,
    setting: &str,
) -> Result<(), FileError> {
    let settings = camera.settings();
    let declared = settings.declaration(setting).map_err(FileError::new)?;
    let value = settings.get(setting).map_err(FileError::new)?;
    let key = setting_key(table, settings, declared);
    set_value(table, key, setting_value(declared, value));
    Ok(())
}

fn camera_table<'a>(
    document: &'a mut DocumentMut,
    section: &str,
    camera: &str,
) -> Result<&'a mut dyn TableLike, FileError> {
    let section = child_table(document.as_table_mut(), section)?;
    child_table(section, camera)
}

/// Refuses to write under a key that would be read back as one of the camera's settings.
fn check_key_is_free(camera: &RigCamera, key: &str) -> Result<(), FileError> {
    if !is_setting(camera.settings(), key) {
        return Ok(());
    }
    Err(FileError::new(format!(
        "can't hold the `{key}` of `{}`, which has a setting of that name",
        camera.name()
    )))
}
