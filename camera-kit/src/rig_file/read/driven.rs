//! A camera's `driven` and `values` tables.

use camera_blend::{Driven, Rig};
use camera_core::{Error, Registry};

use super::settings::{allow_only_camera_keys, given_settings, read_curve};
use super::table::{Entry, Table};
use crate::camera_keys::DRIVER_KEYS;
use crate::file_error::FileError;

/// Drives each setting that the table names.
pub(super) fn read_driven(
    table: &Table,
    camera: &str,
    rig: &mut Rig,
    registry: &Registry,
) -> Result<(), FileError> {
    let settings = rig.camera(camera).map_err(FileError::new)?.settings();
    allow_only_camera_keys(table, settings, &[], registry)?;
    for (setting, entry) in given_settings(table, settings)? {
        let driver = entry.table().map_err(|_| must_be_a_driver(&entry))?;
        let driven = read_driver(&driver, &entry)?;
        rig.drive(camera, setting, driven)
            .map_err(|error| locate(error, &driver, &entry))?;
    }
    Ok(())
}

fn read_driver(driver: &Table, setting: &Entry) -> Result<Driven, FileError> {
    driver.allow_only(&DRIVER_KEYS)?;
    let (Some(by), Some(curve)) = (driver.get("by"), driver.get("curve")) else {
        return Err(must_be_a_driver(setting));
    };
    let mut driven = Driven::new(by.text()?, read_curve(&curve)?);
    if let Some(lag) = driver.get("lag") {
        driven.lag = lag.number()?;
    }
    Ok(driven)
}

fn must_be_a_driver(setting: &Entry) -> FileError {
    setting.must_be(
        "a table with `by` and `curve`, such as { by = \"speed\", curve = [[0, 3], [10, 7]] }",
    )
}

/// Places an error at the driver's key that it names, or else at the setting.
fn locate(error: Error, driver: &Table, setting: &Entry) -> FileError {
    if let Error::Invalid { name, .. } = &error
        && !name.eq_ignore_ascii_case(setting.key)
        && let Some(at_fault) = driver.get(name)
    {
        return at_fault.error(error);
    }
    setting.error(error)
}

/// Has the camera carry each number in the table. An empty list drops one that it inherits.
pub(super) fn read_values(table: &Table, camera: &str, rig: &mut Rig) -> Result<(), FileError> {
    for entry in table.entries() {
        let outcome = if entry.is_empty_list() {
            rig.remove_camera_value(camera, entry.key)
        } else {
            rig.set_camera_value(camera, entry.key, entry.number()?)
        };
        outcome.map_err(|error| entry.error(error))?;
    }
    Ok(())
}
