//! Renames a thing wherever a file names it.

use camera_core::NameKind;
use toml_edit::{DocumentMut, Item, Key, TableLike, Value};

use super::edit::{get, get_table, key_spelling};
use super::lists::tables_mut;
use crate::camera_keys::EXTENDS;

/// Returns whether the file had the old name and lacked the new.
pub(super) fn rename(document: &mut DocumentMut, kind: NameKind, from: &str, to: &str) -> bool {
    let (section, key_in_zones) = match kind {
        NameKind::Camera => ("cameras", "camera"),
        NameKind::Zone => ("zones", "stops"),
        NameKind::Sequence => ("sequences", "sequence"),
        NameKind::Shake => ("shakes", "shake"),
        _ => return false,
    };
    let root = document.as_table_mut();
    let Some(table) = get_table(root, section) else {
        return false;
    };
    if !table.contains_key(from) || table.contains_key(to) {
        return false;
    }
    let renaming = Renaming { from, to };
    renaming.key(table);
    for zone in tables_in(root, "zones") {
        renaming.value(zone, key_in_zones);
    }
    if kind == NameKind::Camera {
        renaming.other_uses_of_camera(root);
    }
    true
}

struct Renaming<'a> {
    from: &'a str,
    to: &'a str,
}

impl Renaming<'_> {
    fn other_uses_of_camera(&self, root: &mut dyn TableLike) {
        for camera in tables_in(root, "cameras") {
            self.value(camera, EXTENDS);
            self.value(camera, "cameras");
        }
        for rule in list_in(root, "blends") {
            self.value(rule, "from");
            self.value(rule, "to");
        }
        for zone in tables_in(root, "zones") {
            if let Some(overrides) = get_table(zone, "overrides") {
                self.key(overrides);
            }
        }
        for sequence in tables_in(root, "sequences") {
            for shot in list_in(sequence, "shots") {
                self.value(shot, "camera");
            }
        }
        for state in tables_in(root, "states") {
            self.value(state, "shots");
        }
    }

    /// Renames one of the table's keys. All are taken out and put back, which keeps their order.
    fn key(&self, table: &mut dyn TableLike) {
        if get(table, self.from).is_none() {
            return;
        }
        let old = key_spelling(table, self.from);
        let entries: Vec<(Key, Item)> = table
            .iter()
            .filter_map(|(key, _)| table.get_key_value(key))
            .map(|(key, item)| (key.clone(), item.clone()))
            .collect();
        table.clear();
        for (mut key, item) in entries {
            if key.get() == old {
                key = Key::new(self.to)
                    .with_leaf_decor(key.leaf_decor().clone())
                    .with_dotted_decor(key.dotted_decor().clone());
            }
            table.entry_format(&key).or_insert(item);
        }
    }

    /// Renames the value under `key`, or each in a list there.
    fn value(&self, table: &mut dyn TableLike, key: &str) {
        let key = key_spelling(table, key);
        match table.get_mut(&key).and_then(Item::as_value_mut) {
            Some(Value::Array(list)) => list.iter_mut().for_each(|value| self.text(value)),
            Some(value) => self.text(value),
            None => {}
        }
    }

    fn text(&self, value: &mut Value) {
        if value
            .as_str()
            .is_some_and(|text| text.eq_ignore_ascii_case(self.from))
        {
            let decor = value.decor().clone();
            *value = self.to.into();
            *value.decor_mut() = decor;
        }
    }
}

/// The tables within the table under `key`.
fn tables_in<'a>(parent: &'a mut dyn TableLike, key: &str) -> Vec<&'a mut dyn TableLike> {
    let entries = get_table(parent, key)
        .into_iter()
        .flat_map(TableLike::iter_mut);
    entries
        .filter_map(|(_, item)| item.as_table_like_mut())
        .collect()
}

/// The tables in the list under `key`.
fn list_in<'a>(parent: &'a mut dyn TableLike, key: &str) -> Vec<&'a mut dyn TableLike> {
    let key = key_spelling(parent, key);
    parent.get_mut(&key).map(tables_mut).unwrap_or_default()
}
