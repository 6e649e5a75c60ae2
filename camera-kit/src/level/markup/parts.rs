//! A camera's `cam.parts`, `cam.add_parts` and `cam.remove_parts`.

use camera_core::{CameraType, Registry};

use super::error::MarkupError;
use crate::camera_keys::{ADD_PARTS, EXTENDS, PARTS, REMOVE_PARTS, TYPE, is_setting};
use crate::level::object::Object;
use crate::level::property::CustomProperty;
use crate::part_lists::{PartError, changed_type, list_type};

/// The type that `cam.parts` gives, if the object has that. `base` is the type that the camera
/// would otherwise have.
pub(super) fn read_list(
    object: &Object,
    base: Option<&CameraType>,
    registry: &Registry,
) -> Result<Option<CameraType>, MarkupError> {
    let is_a_setting = base.is_some_and(|base| is_setting(base.settings(), PARTS));
    let Some(parts) = object.get(PARTS).filter(|_| !is_a_setting) else {
        return Ok(None);
    };
    if let Some(other) = object.get(TYPE).or(object.get(EXTENDS)) {
        let cause = format!(
            "has both `cam.parts` and `cam.{}`; leave one out, or use `cam.add_parts` and \
             `cam.remove_parts`",
            other.key
        );
        return Err(cause.into());
    }
    Ok(Some(list_type(&parts.names()?, registry).map_err(locate)?))
}

/// `base` as `cam.remove_parts` and `cam.add_parts` change it, if they do.
pub(super) fn read_changes(
    object: &Object,
    base: &CameraType,
    registry: &Registry,
) -> Result<Option<CameraType>, MarkupError> {
    let names_under = |key: &str| {
        let property = object
            .get(key)
            .filter(|_| !is_setting(base.settings(), key));
        property.map_or(Ok(Vec::new()), CustomProperty::names)
    };
    let add = names_under(ADD_PARTS)?;
    let remove = names_under(REMOVE_PARTS)?;
    if add.is_empty() && remove.is_empty() {
        return Ok(None);
    }
    let changed = changed_type(base, &add, &remove, registry).map_err(locate)?;
    Ok(Some(changed))
}

fn locate(error: PartError) -> String {
    format!("`cam.{}`: {}", error.key, error.cause)
}
