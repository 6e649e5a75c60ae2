//! Edits to TOML that keep its comments and its spelling of keys.

use camera_core::{Setting, Settings};
use toml_edit::{Array, DocumentMut, Item, RawString, Table, TableLike, Value};

use crate::camera_keys::usable_alias;
use crate::file_error::FileError;
use crate::spelling::known_spelling;

/// A value that is replaced leaves its spacing and its comment to the new one.
pub(super) fn set_value(table: &mut dyn TableLike, key: &str, value: Value) {
    let key = key_spelling(table, key);
    set_exact(table, &key, value);
}

/// The same, for a key in which letter case counts.
pub(super) fn set_exact(table: &mut dyn TableLike, key: &str, mut value: Value) {
    if let Some(old) = table.get_mut(key).and_then(Item::as_value_mut) {
        *value.decor_mut() = old.decor().clone();
        *old = value;
    } else {
        table.insert(key, Item::Value(value));
    }
}

/// Sets a list of names. If items only go, or come at its end, the others keep their comments.
pub(super) fn set_names(table: &mut dyn TableLike, key: &str, names: &[&str]) {
    let key = key_spelling(table, key);
    if let Some(list) = table.get_mut(&key).and_then(Item::as_array_mut) {
        for index in (0..list.len()).rev() {
            if !names.iter().any(|name| is_item(list, index, name)) {
                remove_item(list, index);
            }
        }
        let is_in_place = |index| {
            names
                .get(index)
                .is_some_and(|name| is_item(list, index, name))
        };
        if (0..list.len()).all(is_in_place) {
            for name in &names[list.len()..] {
                push_item(list, Value::from(*name));
            }
            return;
        }
    }
    set_exact(table, &key, names.iter().copied().collect());
}

fn is_item(list: &Array, index: usize, name: &str) -> bool {
    let item = list.get(index).and_then(Value::as_str);
    item.is_some_and(|item| item.eq_ignore_ascii_case(name))
}

/// The comment on an item is stored before the next one, or at the end of the list. So what came
/// before the removed item takes the place of what came after it.
pub(super) fn remove_item(list: &mut Array, index: usize) {
    let before = prefix_of(&list.remove(index)).to_owned();
    if let Some(next) = list.get_mut(index) {
        next.decor_mut().set_prefix(before);
    } else if let Some((comment, _indent)) = before.rsplit_once('\n') {
        list.set_trailing(format!("{comment}\n"));
    }
}

/// In a list that has a line for each item, the new one gets its own. The comment on the item before
/// it is stored with the item that it displaces, so it takes that over.
pub(super) fn insert_item(list: &mut Array, index: usize, item: Value) {
    let Some(next) = list.get_mut(index) else {
        return push_item(list, item);
    };
    let before = prefix_of(next).to_owned();
    match before.rsplit_once('\n') {
        Some((_, indent)) => next.decor_mut().set_prefix(format!("\n{indent}")),
        None => next.decor_mut().set_prefix(" "),
    }
    list.insert_formatted(index, item.decorated(before, ""));
}

fn push_item(list: &mut Array, item: Value) {
    let last_prefix = list.iter().last().map_or("", prefix_of).to_owned();
    let trailing = list.trailing().as_str().unwrap_or_default().to_owned();
    match (trailing.rsplit_once('\n'), last_prefix.rsplit_once('\n')) {
        (Some((comment, end_indent)), Some((_, indent))) => {
            list.push_formatted(item.decorated(format!("{comment}\n{indent}"), ""));
            list.set_trailing(format!("\n{end_indent}"));
        }
        _ => list.push(item),
    }
}

fn prefix_of(item: &Value) -> &str {
    let prefix = item.decor().prefix().and_then(RawString::as_str);
    prefix.unwrap_or_default()
}

pub(super) fn get<'a>(table: &'a dyn TableLike, key: &str) -> Option<&'a Item> {
    table.get(&key_spelling(table, key))
}

pub(super) fn remove(table: &mut dyn TableLike, key: &str) {
    let key = key_spelling(table, key);
    table.remove(&key);
}

/// The table under a key, made if need be. It gets a heading only once it has a value.
pub(super) fn child_table<'a>(
    parent: &'a mut dyn TableLike,
    key: &str,
) -> Result<&'a mut dyn TableLike, FileError> {
    let key = key_spelling(parent, key);
    if !parent.contains_key(&key) {
        let mut table = Table::new();
        table.set_implicit(true);
        parent.insert(&key, Item::Table(table));
    }
    parent
        .get_mut(&key)
        .and_then(Item::as_table_like_mut)
        .ok_or_else(|| FileError::new(format!("`{key}` must be a table")))
}

/// The table under a key, if there is one.
pub(super) fn get_table<'a>(
    parent: &'a mut dyn TableLike,
    key: &str,
) -> Option<&'a mut dyn TableLike> {
    let key = key_spelling(parent, key);
    parent.get_mut(&key)?.as_table_like_mut()
}

/// The table `[section.name]`, made if need be. It has a heading even while it is empty.
pub(super) fn headed_table<'a>(
    document: &'a mut DocumentMut,
    section: &str,
    name: &str,
) -> Result<&'a mut dyn TableLike, FileError> {
    let section = child_table(document.as_table_mut(), section)?;
    if get(section, name).is_none() {
        section.insert(name, Table::new().into());
    }
    child_table(section, name)
}

/// Takes out the table `[section.name]`, if there is one.
pub(super) fn remove_from_section(document: &mut DocumentMut, section: &str, name: &str) {
    if let Some(section) = get_table(document.as_table_mut(), section) {
        section.remove(name);
    }
}

/// The key for one of `settings`: its alias if the table uses that, and otherwise its name.
pub(super) fn setting_key(
    table: &dyn TableLike,
    settings: &Settings,
    setting: &Setting,
) -> &'static str {
    let alias = usable_alias(settings, setting).filter(|alias| get(table, alias).is_some());
    alias.unwrap_or(setting.name())
}

/// A key in the letter case that the file gives it.
pub(super) fn key_spelling(table: &dyn TableLike, key: &str) -> String {
    let given_keys = table.iter().map(|(given, _)| given);
    known_spelling(key, given_keys).to_owned()
}
