//! Settings, from an object's properties.

use camera_core::{Settings, Value};

use super::error::MarkupError;
use super::keys::other_properties;
use super::kind::Kind;
use super::lookup::Objects;
use super::rail::read_rail;
use crate::level::object::Object;
use crate::level::property::CustomProperty;

/// Sets a setting from each of the object's properties, apart from the common ones.
pub(super) fn read_settings(
    object: &Object,
    objects: Objects,
    settings: &mut Settings,
) -> Result<(), MarkupError> {
    for property in other_properties(object, &[]) {
        let value = read_value(property, objects, settings, &property.key)?;
        settings.set(&property.key, value)?;
    }
    Ok(())
}

/// A property as a checked value for `setting`. Places and paths are given as the names of objects.
pub(super) fn read_value(
    property: &CustomProperty,
    objects: Objects,
    settings: &Settings,
    setting: &str,
) -> Result<Value, MarkupError> {
    let declared = settings
        .declaration(setting)
        .map_err(|error| property.error(error))?;
    let value = match declared.default_value() {
        Value::Place(_) => {
            let place = objects.named_by(property)?;
            Value::Place(Some(place.pose().position))
        }
        Value::Path(_) => {
            let rail = objects.of_kind_named_by(Kind::Rail, property)?;
            Value::Path(Some(read_rail(rail, objects)?))
        }
        like => property.value_like(like)?,
    };
    declared
        .check(&value)
        .map_err(|error| property.error(error))?;
    Ok(value)
}
