//! Lists of tables, which a file may head with `[[key]]` or write inline.

use toml_edit::{InlineTable, Item, Table, TableLike};

use super::edit::{insert_item, remove_item};

pub(super) fn tables(list: &Item) -> Vec<&dyn TableLike> {
    if let Some(headed) = list.as_array_of_tables() {
        return headed.iter().map(|table| table as _).collect();
    }
    let values = list.as_array().into_iter().flatten();
    values
        .filter_map(|value| Some(value.as_inline_table()? as _))
        .collect()
}

pub(super) fn tables_mut(list: &mut Item) -> Vec<&mut dyn TableLike> {
    if let Item::ArrayOfTables(headed) = list {
        return headed.iter_mut().map(|table| table as _).collect();
    }
    let values = list
        .as_array_mut()
        .into_iter()
        .flat_map(|array| array.iter_mut());
    values
        .filter_map(|value| Some(value.as_inline_table_mut()? as _))
        .collect()
}

/// Returns the new, empty table, unless `list` is no list.
pub(super) fn insert_table(list: &mut Item, index: usize) -> Option<&mut dyn TableLike> {
    if let Item::ArrayOfTables(headed) = list {
        headed.insert(index, Table::new());
    } else {
        insert_item(list.as_array_mut()?, index, InlineTable::new().into());
    }
    tables_mut(list).into_iter().nth(index)
}

pub(super) fn remove_table(list: &mut Item, index: usize) {
    if let Item::ArrayOfTables(headed) = list {
        headed.remove(index);
    } else if let Some(inline) = list.as_array_mut() {
        remove_item(inline, index);
    }
}
