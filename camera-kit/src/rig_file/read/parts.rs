//! A camera's `parts`, `add_parts` and `remove_parts`.

use camera_core::{CameraType, Registry};

use super::table::{Entry, Table};
use crate::camera_keys::{ADD_PARTS, EXTENDS, PARTS, REMOVE_PARTS, TYPE, is_setting};
use crate::file_error::FileError;
use crate::part_lists::{PartError, changed_type, list_type};

/// The type that the table's `parts` gives, if it has that key. `base` is the type that the camera
/// would otherwise have.
pub(super) fn read_list(
    table: &Table,
    base: Option<&CameraType>,
    registry: &Registry,
) -> Result<Option<CameraType>, FileError> {
    let is_a_setting = base.is_some_and(|base| is_setting(base.settings(), PARTS));
    let Some(parts) = table.get(PARTS).filter(|_| !is_a_setting) else {
        return Ok(None);
    };
    if let Some(other) = table.get(TYPE).or_else(|| table.get(EXTENDS)) {
        return Err(parts.error(format!(
            "`parts` is the whole camera, so it can't go with `{}`; leave one out, or use \
             `add_parts` and `remove_parts`",
            other.key
        )));
    }
    let list = list_type(&parts.names()?, registry).map_err(|error| locate(error, table))?;
    Ok(Some(list))
}

/// `base` as the table's `remove_parts` and `add_parts` change it, if they do.
pub(super) fn read_changes(
    table: &Table,
    base: &CameraType,
    registry: &Registry,
) -> Result<Option<CameraType>, FileError> {
    let names_under = |key: &str| {
        let entry = table.get(key).filter(|_| !is_setting(base.settings(), key));
        entry.as_ref().map_or(Ok(Vec::new()), Entry::names)
    };
    let add = names_under(ADD_PARTS)?;
    let remove = names_under(REMOVE_PARTS)?;
    if add.is_empty() && remove.is_empty() {
        return Ok(None);
    }
    let changed =
        changed_type(base, &add, &remove, registry).map_err(|error| locate(error, table))?;
    Ok(Some(changed))
}

fn locate(error: PartError, table: &Table) -> FileError {
    match (table.get(error.key), error.item) {
        (Some(list), Some(index)) => list.item_error(index, error.cause),
        (Some(list), None) => list.error(error.cause),
        (None, _) => table.error(error.cause),
    }
}
