//! Adds, changes and removes whole cameras.

use camera_blend::{Rig, RigCamera};
use camera_core::Name;
use camera_core::parts::{Ability, InputSettings};
use toml_edit::{DocumentMut, TableLike};

use super::driven::save_driver;
use super::edit::{get, get_table, headed_table, key_spelling, remove_from_section};
use super::{Change, base_in_file, driver_of, save_change, save_composition, save_value};
use crate::camera_keys::EXTENDS;
use crate::file_error::FileError;
use crate::stock::default_rig;

const SECTION: &str = "cameras";

pub(super) fn save_camera(
    document: &mut DocumentMut,
    name: &str,
    rig: &Rig,
    old_rig: &Rig,
) -> Result<(), FileError> {
    let new = rig.camera(name).ok();
    if new.is_some() && rig.piece_of(name).is_some() {
        let cause = format!("can hold only the settings of `{name}`, which comes with the level");
        return Err(FileError::new(cause));
    }
    match (old_rig.camera(name).ok(), new) {
        (None, None) => {}
        (Some(_), None) => remove_camera(document, name, rig)?,
        (None, Some(new)) => add_camera(document, new)?,
        (Some(old), Some(new)) => change_camera(document, old, new, rig)?,
    }
    match new {
        Some(new) => expect_inputs(document, new, rig),
        None => Ok(()),
    }
}

fn add_camera(document: &mut DocumentMut, camera: &RigCamera) -> Result<(), FileError> {
    let name = camera.name();
    if let Some(cameras) = get_table(document.as_table_mut(), SECTION)
        && key_spelling(cameras, name) != name
    {
        let cause = format!("has a camera whose name differs from `{name}` only in letter case");
        return Err(FileError::new(cause));
    }
    write_in_full(headed_table(document, SECTION, name)?, camera)
}

/// Makes the table say all that there is to say of a camera, and extend no other.
fn write_in_full(table: &mut dyn TableLike, camera: &RigCamera) -> Result<(), FileError> {
    let change = Change {
        old: camera,
        new: camera,
        base: None,
        starts_afresh: true,
    };
    save_change(table, &change)
}

fn change_camera(
    document: &mut DocumentMut,
    old: &RigCamera,
    new: &RigCamera,
    rig: &Rig,
) -> Result<(), FileError> {
    save_composition(document, old, new, |table| base_in_file(table, rig))?;
    for (setting, value) in new.settings().iter() {
        let setting = setting.name();
        // One that came with a new part has been saved with it.
        if old.settings().get(setting).is_ok_and(|old| old != value) {
            let table = headed_table(document, SECTION, new.name())?;
            save_value(table, new, setting)?;
            save_driver(table, new, setting, driver_of(new, setting))?;
        }
    }
    Ok(())
}

fn remove_camera(document: &mut DocumentMut, name: &str, rig: &Rig) -> Result<(), FileError> {
    if default_rig().has_camera(name) {
        let cause =
            format!("can't leave out `{name}`: it is read over the default rig, which has it");
        return Err(FileError::new(cause));
    }
    if let Some(cameras) = get_table(document.as_table_mut(), SECTION) {
        for (key, item) in cameras.iter_mut() {
            let Some(table) = item.as_table_like_mut() else {
                continue;
            };
            let base = get(table, EXTENDS).and_then(|base| base.as_str());
            if base.is_some_and(|base| base.eq_ignore_ascii_case(name))
                && let Ok(heir) = rig.camera(key.get())
            {
                write_in_full(table, heir)?;
            }
        }
    }
    remove_from_section(document, SECTION, name);
    Ok(())
}

/// The same as [`expect_camera`], for the cameras that one such as `mix` is made from.
pub(super) fn expect_inputs(
    document: &mut DocumentMut,
    camera: &RigCamera,
    rig: &Rig,
) -> Result<(), FileError> {
    if camera.camera_type().can(Ability::UsesCameras) {
        for input in camera.settings().read::<InputSettings>().cameras.ids() {
            expect_camera(document, input, rig)?;
        }
    }
    Ok(())
}

/// Lets the file name a camera that comes with the level, by giving it a table in `level_cameras`.
pub(super) fn expect_camera(
    document: &mut DocumentMut,
    camera: Name,
    rig: &Rig,
) -> Result<(), FileError> {
    if rig.piece_of(camera).is_some()
        && let Some(name) = rig.name_of(camera)
    {
        headed_table(document, "level_cameras", name)?;
    }
    Ok(())
}
