//! Tells apart the copies of a marked-up collection that is in a scene more than once.
//!
//! The copies have the same names. Each is renamed to its path from the nearest node above it whose name
//! is its own, as in `East tower/Stairs`, and what it names is taken to be in its own copy.

use std::collections::HashMap;

use super::object::Object;
use super::property::KIND_KEY;

const MOVE_KEY: &str = "move";
/// The properties whose text is a word, and never an object's name.
const WORD_KEYS: [&str; 12] = [
    KIND_KEY,
    "type",
    "parts",
    "add_parts",
    "remove_parts",
    "trigger",
    "fire",
    "shape",
    "resume",
    "animation",
    "value",
    MOVE_KEY,
];

/// `objects` have their parents first.
pub(super) fn tell_apart(objects: &mut [Object]) {
    let mut namesakes = HashMap::<_, usize>::new();
    for object in objects.iter() {
        *namesakes.entry(identity(object)).or_default() += 1;
    }
    let is_copy: Vec<_> = objects
        .iter()
        .map(|object| namesakes[&identity(object)] > 1)
        .collect();

    // For a node and a name, the new name of the first copy under that node that had it.
    let mut copies_under = HashMap::new();
    for index in 0..objects.len() {
        let object = &objects[index];
        // Clips of one name are takes of one clip.
        let is_take = object.text(KIND_KEY) == Ok(Some("clip"));
        let Some(parent) = object.parent.filter(|_| is_copy[index] && !is_take) else {
            continue;
        };
        let path = format!("{}/{}", objects[parent].name, object.own_name);
        for outer in outward(objects, index) {
            copies_under
                .entry((outer, object.own_name.clone()))
                .or_insert_with(|| path.clone());
            if !is_copy[outer] {
                break;
            }
        }
        objects[index].name = path;
    }

    for index in (0..objects.len()).filter(|_| !copies_under.is_empty()) {
        let scopes: Vec<_> = outward(objects, index).collect();
        let new_name = |name: &str| {
            scopes
                .iter()
                .find_map(|scope| copies_under.get(&(*scope, name.to_owned())).cloned())
        };
        rename_references(&mut objects[index], new_name);
    }
}

/// Names each thing of the markup `PREFIX/NAME`, for a whole scene that is one of several copies.
pub(super) fn add_prefix(objects: &mut [Object], prefix: &str) {
    let prefixed = |name: &str| format!("{prefix}/{name}");
    let mut new_names = HashMap::new();
    for object in objects.iter_mut().filter(|object| object.has_markup()) {
        let old_name = object.name.clone();
        object.name = prefixed(&old_name);
        for name in [old_name, object.own_name.clone()] {
            new_names.entry(name).or_insert_with(|| object.name.clone());
        }
        // Takes share the name of their move, which is no object's.
        if let Ok(Some(name)) = object.text(MOVE_KEY) {
            new_names.insert(name.to_owned(), prefixed(name));
        }
    }
    let new_name = |name: &str| new_names.get(name).cloned();
    for object in objects {
        rename_references(object, new_name);
        let properties = object.properties.iter_mut();
        for property in properties.filter(|property| property.key == MOVE_KEY) {
            property.rename(new_name);
        }
    }
}

/// Changes each name of another object that an object's properties give.
fn rename_references(object: &mut Object, new_name: impl Fn(&str) -> Option<String> + Copy) {
    let is_zone = object.text(KIND_KEY) == Ok(Some("zone"));
    for property in &mut object.properties {
        match property.key.rsplit_once('.') {
            // It overrides a setting of that camera.
            Some((camera, setting)) if is_zone => {
                if let Some(camera) = new_name(camera) {
                    property.key = format!("{camera}.{setting}");
                }
                property.rename(new_name);
            }
            None if !WORD_KEYS.contains(&property.key.as_str()) => property.rename(new_name),
            _ => {}
        }
    }
}

/// Things of different kinds may share a name.
fn identity(object: &Object) -> (String, String) {
    let kind = object.text(KIND_KEY).ok().flatten().unwrap_or_default();
    (kind.to_owned(), object.own_name.clone())
}

/// An object and those above it, from the nearest.
pub(super) fn outward(objects: &[Object], index: usize) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(index), |inner| objects[*inner].parent)
}
