//! Camera types from the lists of parts in a file, with the item at fault if one is refused.

use std::fmt::Display;

use camera_core::parts::{PartType, Stage};
use camera_core::{CameraType, Error, NameKind, Registry};

use crate::camera_keys::{ADD_PARTS, PARTS, REMOVE_PARTS};
use crate::spelling::known_spelling;

/// Why a list of parts was refused.
pub(crate) struct PartError {
    /// The key of the list.
    pub key: &'static str,
    /// The index of the item at fault, unless that is the list as a whole.
    pub item: Option<usize>,
    pub cause: String,
}

impl PartError {
    fn new(key: &'static str, item: Option<usize>, cause: impl Display) -> Self {
        Self {
            key,
            item,
            cause: cause.to_string(),
        }
    }
}

/// The type that `parts` gives. Names may be in any letter case.
pub(crate) fn list_type(parts: &[&str], registry: &Registry) -> Result<CameraType, PartError> {
    let parts = registered_spellings(parts, registry);
    registry.list_of(&parts).map_err(|error| {
        let item = named_item(&error, &parts).or_else(|| bodies(&parts, registry).nth(1));
        PartError::new(PARTS, item, error)
    })
}

/// `base` without the parts in `remove`, and then with those in `add`.
pub(crate) fn changed_type(
    base: &CameraType,
    add: &[&str],
    remove: &[&str],
    registry: &Registry,
) -> Result<CameraType, PartError> {
    let add = registered_spellings(add, registry);
    let remove: Vec<_> = remove
        .iter()
        .map(|name| known_spelling(name, base.parts().iter().map(|part| part.name())))
        .collect();

    // A game may register a type that it has already changed. A written rig lists those changes
    // too, and they aren't made twice.
    let registered = registry.get(base.name()).ok();
    let added_before = registered.map_or(&[][..], CameraType::added_parts);
    let removed_before = registered.map_or(&[][..], CameraType::removed_parts);
    let mut to_remove = remove.clone();
    to_remove.retain(|name| has_part(base, name) || !removed_before.contains(name));
    let is_kept = |name: &str| has_part(base, name) && !remove.contains(&name);
    let mut to_add = add.clone();
    to_add.retain(|name| !(is_kept(name) && added_before.contains(name)));

    for (index, name) in to_remove.iter().enumerate() {
        if !has_part(base, name) || to_remove[..index].contains(name) {
            let item = remove.iter().rposition(|given| given == name);
            return Err(PartError::new(
                REMOVE_PARTS,
                item,
                cannot_remove(base, name),
            ));
        }
    }
    registry
        .changed(base, &to_add, &to_remove)
        .map_err(|error| locate_in_changes(error, base, &add, &remove, registry))
}

fn has_part(camera_type: &CameraType, name: &str) -> bool {
    camera_type.parts().iter().any(|part| part.name() == name)
}

fn cannot_remove(base: &CameraType, name: &str) -> String {
    let names: Vec<_> = base.parts().iter().map(PartType::name).collect();
    if names.contains(&name) {
        return format!("`{name}` is removed twice");
    }
    if names.is_empty() {
        return format!("`{name}` can't be removed: `{}` has no parts", base.name());
    }
    let unknown = Error::unknown(NameKind::Part, name, &names);
    format!("{unknown} (the camera's parts are {})", names.join(", "))
}

/// An error that names no part is about the body: one too many was added, or the only one removed.
fn locate_in_changes(
    error: Error,
    base: &CameraType,
    add: &[&str],
    remove: &[&str],
    registry: &Registry,
) -> PartError {
    if let Some(item) = named_item(&error, add).or_else(|| bodies(add, registry).last()) {
        return PartError::new(ADD_PARTS, Some(item), error);
    }
    let body = base.parts().iter().find(|part| part.stage() == Stage::Body);
    let item = body.and_then(|body| remove.iter().position(|name| *name == body.name()));
    PartError::new(REMOVE_PARTS, item, error)
}

fn registered_spellings<'a>(names: &[&'a str], registry: &Registry) -> Vec<&'a str> {
    let spelling = |name| known_spelling(name, registry.parts().map(|part| part.name()));
    names.iter().copied().map(spelling).collect()
}

/// The index of the part that an error names. Of a part that is listed twice, it is the later.
fn named_item(error: &Error, parts: &[&str]) -> Option<usize> {
    let (Error::Unknown { name, .. } | Error::Invalid { name, .. }) = error else {
        return None;
    };
    parts.iter().rposition(|part| part == name)
}

/// The indices of the bodies among `parts`.
fn bodies(parts: &[&str], registry: &Registry) -> impl Iterator<Item = usize> {
    (0..parts.len()).filter(|&index| {
        let part = registry.part(parts[index]);
        part.is_ok_and(|part| part.stage() == Stage::Body)
    })
}
