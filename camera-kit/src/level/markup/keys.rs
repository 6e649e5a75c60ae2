//! Which properties an object may have.

use camera_core::{Error, NameKind};

use super::error::MarkupError;
use crate::level::object::Object;
use crate::level::property::{CustomProperty, KIND_KEY};

/// The properties that an object of any kind may have.
const COMMON_KEYS: [&str; 4] = [KIND_KEY, "version", "solid", "animation"];

/// The object's properties other than the common and the `known` ones.
pub(super) fn other_properties<'a>(
    object: &'a Object,
    known: &[&str],
) -> impl Iterator<Item = &'a CustomProperty> {
    object.properties.iter().filter(|property| {
        let key = property.key.as_str();
        !known.contains(&key) && !COMMON_KEYS.contains(&key)
    })
}

/// Refuses any property but the common and the `known` ones.
pub(super) fn allow_only(object: &Object, known: &[&str]) -> Result<(), MarkupError> {
    match other_properties(object, known).next() {
        Some(stray) => Err(unknown_property(stray, known)),
        None => Ok(()),
    }
}

pub(super) fn unknown_property(property: &CustomProperty, known: &[&str]) -> MarkupError {
    let unknown = Error::unknown(NameKind::Setting, &property.key, known);
    property.error(unknown).into()
}

/// Refuses any of `keys`, which would do nothing because the object lacks what is `needed`.
pub(super) fn refuse_unused(
    object: &Object,
    keys: &[&str],
    needed: &str,
) -> Result<(), MarkupError> {
    match keys.iter().find_map(|key| object.get(key)) {
        Some(unused) => Err(unused.error(format!("needs {needed}")).into()),
        None => Ok(()),
    }
}
