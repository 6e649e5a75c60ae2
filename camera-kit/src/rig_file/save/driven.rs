//! Saves a camera's driven settings, and the numbers that it carries.

use camera_blend::{Driven, RigCamera};
use camera_core::Value;
use toml_edit::{Array, TableLike};

use super::edit::{child_table, get, remove, set_exact, set_value, setting_key};
use super::{Change, check_key_is_free, save_value};
use crate::camera_keys::{DRIVEN, VALUES};
use crate::file_error::FileError;
use crate::rig_file::values::{by_way_of_text, driver_value, number_value};

/// Writes the drivers that are new or changed, and removes those that have gone.
pub(super) fn save_drivers(table: &mut dyn TableLike, change: &Change) -> Result<(), FileError> {
    let Change { old, new, .. } = change;
    for (setting, _) in old.driven() {
        if driver_of(new, setting).is_some() {
            continue;
        }
        let declared = old
            .settings()
            .declaration(setting)
            .map_err(FileError::new)?;
        if get(table, DRIVEN).is_some() {
            let drivers = child_table(table, DRIVEN)?;
            let key = setting_key(drivers, old.settings(), declared);
            remove(drivers, key);
        }
        // A plain value is what stops an inherited driver.
        let is_inherited = change
            .base
            .is_some_and(|base| driver_of(base, setting).is_some());
        if is_inherited && new.settings().get(setting).is_ok() {
            save_value(table, new, setting)?;
        }
    }
    for (setting, driven) in new.driven() {
        let before = driver_of(old, setting);
        if change.starts_afresh || before != Some(driven) {
            save_driver(table, new, setting, before)?;
        }
    }
    Ok(())
}

/// Writes the driver of a setting, if it has one. Where the table has one already, only the keys
/// that differ from `before` are written.
pub(super) fn save_driver(
    table: &mut dyn TableLike,
    camera: &RigCamera,
    setting: &str,
    before: Option<&Driven>,
) -> Result<(), FileError> {
    let Some(driven) = driver_of(camera, setting) else {
        return Ok(());
    };
    check_key_is_free(camera, DRIVEN)?;
    let settings = camera.settings();
    let declared = settings.declaration(setting).map_err(FileError::new)?;
    let drivers = child_table(table, DRIVEN)?;
    let key = setting_key(drivers, settings, declared);
    let Some(before) = before.filter(|_| get(drivers, key).is_some()) else {
        set_value(drivers, key, driver_value(driven));
        return Ok(());
    };

    let driver = child_table(drivers, key)?;
    if driven.by != before.by {
        set_value(driver, "by", driven.by.as_str().into());
    }
    if driven.curve != before.curve {
        let curve = Value::Curve(driven.curve.clone());
        set_value(driver, "curve", by_way_of_text(&curve));
    }
    if driven.lag != before.lag {
        set_value(driver, "lag", number_value(driven.lag));
    }
    Ok(())
}

pub(super) fn driver_of<'a>(camera: &'a RigCamera, setting: &str) -> Option<&'a Driven> {
    let (_, driven) = camera.driven().find(|(name, _)| *name == setting)?;
    Some(driven)
}

/// Writes the carried numbers that are new or changed, and removes those that have gone.
pub(super) fn save_carried(table: &mut dyn TableLike, change: &Change) -> Result<(), FileError> {
    let Change { old, new, .. } = change;
    for (name, _) in old.values() {
        if carried_by(new, name).is_some() {
            continue;
        }
        let values = child_table(table, VALUES)?;
        if change
            .base
            .is_some_and(|base| carried_by(base, name).is_some())
        {
            set_exact(values, name, Array::new().into());
        } else {
            values.remove(name);
        }
    }
    for (name, number) in new.values() {
        if change.starts_afresh || carried_by(old, name) != Some(number) {
            check_key_is_free(new, VALUES)?;
            set_exact(child_table(table, VALUES)?, name, number_value(number));
        }
    }
    Ok(())
}

fn carried_by(camera: &RigCamera, name: &str) -> Option<f32> {
    let (_, number) = camera.values().find(|(known, _)| *known == name)?;
    Some(number)
}
