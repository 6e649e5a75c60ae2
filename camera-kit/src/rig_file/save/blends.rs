//! Adds, changes and removes the rules for blends.

use camera_blend::Rig;
use camera_core::Blend;
use toml_edit::{ArrayOfTables, DocumentMut, Item, Table, TableLike};

use super::cameras::expect_camera;
use super::edit::{get, key_spelling, set_value};
use super::lists::{insert_table, remove_table, tables_mut};
use super::merge::{merge_changes, parse_lines};
use crate::file_error::FileError;
use crate::rig_file::write::blend_text;

pub(super) fn save_blend(
    document: &mut DocumentMut,
    from: Option<&str>,
    to: Option<&str>,
    rig: &Rig,
    old_rig: &Rig,
) -> Result<(), FileError> {
    let old = old_rig.own_blend(from, to);
    let new = rig.own_blend(from, to);
    if old == new {
        return Ok(());
    }
    let key = key_spelling(document.as_table(), "blends");
    let list = document.entry(&key).or_insert(ArrayOfTables::new().into());
    let is_rule =
        |table: &&mut dyn TableLike| names(*table, "from", from) && names(*table, "to", to);
    let index = tables_mut(list).iter().position(is_rule);

    let Some(new) = new else {
        if let Some(index) = index {
            remove_table(list, index);
        }
        return Ok(());
    };
    match index.zip(old) {
        Some((index, old)) => {
            let table = tables_mut(list).swap_remove(index);
            merge_changes(table, &keys_of(old)?, &keys_of(new)?);
        }
        None => add_rule(list, from, to, new)?,
    }
    for camera in [from, to].into_iter().flatten() {
        expect_camera(document, camera.into(), rig)?;
    }
    Ok(())
}

fn add_rule(
    list: &mut Item,
    from: Option<&str>,
    to: Option<&str>,
    blend: Blend,
) -> Result<(), FileError> {
    let end = tables_mut(list).len();
    let Some(table) = insert_table(list, end) else {
        return Err(FileError::new("`blends` must be a list of tables"));
    };
    for (key, camera) in [("from", from), ("to", to)] {
        if let Some(camera) = camera {
            set_value(table, key, camera.into());
        }
    }
    let mut if_left_out = keys_of(Blend::default())?;
    if_left_out.remove("time");
    merge_changes(table, &if_left_out, &keys_of(blend)?);
    Ok(())
}

/// Whether a rule has this camera under `key`, or with `None`, lacks the key.
fn names(rule: &dyn TableLike, key: &str, camera: Option<&str>) -> bool {
    match (get(rule, key).and_then(Item::as_str), camera) {
        (Some(given), Some(camera)) => given.eq_ignore_ascii_case(camera),
        (given, camera) => given == camera,
    }
}

fn keys_of(blend: Blend) -> Result<Table, FileError> {
    parse_lines(&[blend_text(blend)])
}
