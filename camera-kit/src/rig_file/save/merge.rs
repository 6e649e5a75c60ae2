//! Carries a change over from TOML that we wrote to TOML that someone else did.
//!
//! A thing is written out twice: as the file has it, and as it is to be. Only the keys that differ
//! between those two are touched in the file, so the rest keep their spelling and their comments.

use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use super::edit::{key_spelling, remove, set_exact};
use super::lists::{insert_table, remove_table, tables, tables_mut};
use crate::file_error::FileError;

pub(super) fn parse_lines(lines: &[String]) -> Result<Table, FileError> {
    let document: DocumentMut = lines.join("\n").parse().map_err(FileError::new)?;
    Ok(document.into_table())
}

/// Makes the changes to `table` that turn `old` into `new`.
pub(super) fn merge_changes(table: &mut dyn TableLike, old: &dyn TableLike, new: &dyn TableLike) {
    for (key, _) in old.iter().filter(|(key, _)| !new.contains_key(key)) {
        remove(table, key);
    }
    for (key, item) in new.iter() {
        if !old.get(key).is_some_and(|old| is_same_item(old, item)) {
            merge_key(table, key, Some(item));
        }
    }
}

/// Gives a key the `wanted` value, or takes it out. Within a table, keys that are right already stay.
pub(super) fn merge_key(table: &mut dyn TableLike, key: &str, wanted: Option<&Item>) {
    let Some(wanted) = wanted else {
        return remove(table, key);
    };
    let key = key_spelling(table, key);
    let existing = table.get(&key);
    if existing.is_some_and(|existing| is_same_item(existing, wanted)) {
        return;
    }
    let are_both_tables = existing.is_some_and(Item::is_table_like) && wanted.is_table_like();
    if !are_both_tables {
        if let Some(value) = wanted.as_value() {
            let mut value = value.clone();
            value.decor_mut().clear();
            return set_exact(table, &key, value);
        }
        let mut dotted = Table::new();
        dotted.set_dotted(true);
        table.insert(&key, dotted.into());
    }
    if let Some(inner) = table.get_mut(&key).and_then(Item::as_table_like_mut)
        && let Some(wanted) = wanted.as_table_like()
    {
        make_like(inner, wanted);
    }
}

fn make_like(table: &mut dyn TableLike, wanted: &dyn TableLike) {
    let keys: Vec<_> = table.iter().map(|(key, _)| key.to_owned()).collect();
    for key in keys {
        if !wanted.contains_key(&key_spelling(wanted, &key)) {
            table.remove(&key);
        }
    }
    for (key, item) in wanted.iter() {
        merge_key(table, key, Some(item));
    }
}

/// The same as [`merge_changes`], for a list of tables. Those at its start and its end that haven't
/// changed are left alone, so a table that comes or goes doesn't shift the comments of the rest.
pub(super) fn merge_list(list: &mut Item, old: &Item, new: &Item) {
    let old = tables(old);
    let new = tables(new);
    let is_unchanged =
        |(old, new): &(&&dyn TableLike, &&dyn TableLike)| is_same_table(**old, **new);
    let start = old.iter().zip(&new).take_while(is_unchanged).count();
    let from_the_end = old[start..].iter().rev().zip(new[start..].iter().rev());
    let tail = from_the_end.take_while(is_unchanged).count();
    let old_end = old.len() - tail;
    let new_end = new.len() - tail;

    for index in (new_end..old_end).rev() {
        remove_table(list, index);
    }
    for index in start..new_end {
        if index < old_end {
            let table = tables_mut(list).swap_remove(index);
            merge_changes(table, old[index], new[index]);
        } else if let Some(table) = insert_table(list, index) {
            make_like(table, new[index]);
        }
    }
}

fn is_same_item(a: &Item, b: &Item) -> bool {
    if let (Some(a), Some(b)) = (a.as_table_like(), b.as_table_like()) {
        return is_same_table(a, b);
    }
    match (a.as_value(), b.as_value()) {
        (Some(a), Some(b)) => is_same_value(a, b),
        _ => false,
    }
}

fn is_same_table(a: &dyn TableLike, b: &dyn TableLike) -> bool {
    let is_in_b = |(key, item)| b.get(key).is_some_and(|other| is_same_item(item, other));
    a.len() == b.len() && a.iter().all(is_in_b)
}

/// Numbers are compared as the rig holds them, so `4` is the same as `4.0`.
fn is_same_value(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Integer(a), Value::Integer(b)) => a.value() == b.value(),
        (Value::Float(a), Value::Float(b)) => *a.value() as f32 == *b.value() as f32,
        (Value::Integer(whole), Value::Float(float))
        | (Value::Float(float), Value::Integer(whole)) => {
            *whole.value() as f32 == *float.value() as f32
        }
        (Value::String(a), Value::String(b)) => a.value() == b.value(),
        (Value::Boolean(a), Value::Boolean(b)) => a.value() == b.value(),
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| is_same_value(a, b))
        }
        (Value::InlineTable(a), Value::InlineTable(b)) => is_same_table(a, b),
        _ => false,
    }
}
