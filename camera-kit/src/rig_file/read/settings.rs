//! Settings, from the keys of a table.

use camera_core::glam::Vec3;
use camera_core::parts::Names;
use camera_core::{Curve, Error, Registry, Setting, Settings, Spline, Value};

use super::table::{Entry, Table, as_number};
use crate::camera_keys::{setting_keys, unknown_key, usable_alias};
use crate::file_error::FileError;
use crate::spelling::known_spelling;

/// Sets each of `settings` that the table has. Any key but those and `other_keys` is refused.
pub(super) fn read_settings(
    table: &Table,
    settings: &mut Settings,
    other_keys: &[&str],
) -> Result<(), FileError> {
    table.allow_only(&[&setting_keys(settings), other_keys].concat())?;
    set_given(table, settings)?;
    Ok(())
}

/// Refuses any key but a camera's `settings` and `other_keys`, and says if a part would bring it.
pub(super) fn allow_only_camera_keys(
    table: &Table,
    settings: &Settings,
    other_keys: &[&str],
    registry: &Registry,
) -> Result<(), FileError> {
    let known = [&setting_keys(settings), other_keys].concat();
    table.allow_only_or(&known, |key| unknown_key(key, &known, registry))
}

/// Sets each of `settings` that the table has, and returns their names.
pub(super) fn set_given(
    table: &Table,
    settings: &mut Settings,
) -> Result<Vec<&'static str>, FileError> {
    let mut names = Vec::new();
    for (name, entry) in given_settings(table, settings)? {
        let declared = settings.declaration(name).map_err(FileError::new)?;
        let value = read_value(&entry, declared)?;
        settings
            .set(name, value)
            .map_err(|error| entry.error(error))?;
        names.push(name);
    }
    Ok(names)
}

/// The name of each setting that the table has by its name or its alias, with its entry.
pub(super) fn given_settings<'a>(
    table: &Table<'a>,
    settings: &Settings,
) -> Result<Vec<(&'static str, Entry<'a>)>, FileError> {
    let mut given = Vec::new();
    for (setting, _) in settings.iter() {
        let by_name = table.get(setting.name());
        let by_alias = usable_alias(settings, setting).and_then(|alias| table.get(alias));
        if let (Some(by_name), Some(by_alias)) = (&by_name, &by_alias)
            && by_name.key != by_alias.key
        {
            return Err(by_alias.error(format!(
                "`{}` is another name for `{}`; give only one of them",
                by_alias.key, by_name.key
            )));
        }
        if let Some(entry) = by_name.or(by_alias) {
            given.push((setting.name(), entry));
        }
    }
    Ok(given)
}

/// The entry's value, as the kind that `setting` takes. An empty list clears a place or a path.
pub(super) fn read_value(entry: &Entry, setting: &Setting) -> Result<Value, FileError> {
    let like = setting.default_value();
    let wrong_kind = || entry.must_be(like.kind());
    let value = entry.item.as_value().ok_or_else(wrong_kind)?;
    match like {
        Value::Flag(_) => entry.flag().map(Value::from),
        Value::Pair(_) => as_numbers::<2>(value)
            .map(Value::from)
            .ok_or_else(wrong_kind),
        Value::Vector(_) => read_vector(entry).map(Value::from),
        Value::Place(_) if entry.is_empty_list() => Ok(Value::Place(None)),
        Value::Place(_) => Ok(Value::Place(Some(read_vector(entry)?))),
        Value::Path(_) if entry.is_empty_list() => Ok(Value::Path(None)),
        Value::Path(_) => {
            let points = as_points::<3>(value).ok_or_else(wrong_kind)?;
            let path = Spline::new(points).map_err(|error| invalid(entry, error))?;
            Ok(Value::Path(Some(path)))
        }
        Value::Curve(_) => read_curve(entry).map(Value::from),
        Value::Choice(_) => read_choice(entry, setting.choices()),
        Value::Names(_) => Ok(Names::new(entry.names()?).into()),
        _ => as_number(value).map(Value::from).ok_or_else(wrong_kind),
    }
}

pub(super) fn read_vector(entry: &Entry) -> Result<Vec3, FileError> {
    let numbers = entry.item.as_value().and_then(as_numbers::<3>);
    let numbers = numbers.ok_or_else(|| entry.must_be("a list of three numbers"))?;
    Ok(numbers.into())
}

pub(super) fn read_curve(entry: &Entry) -> Result<Curve, FileError> {
    Curve::new(&read_keys(entry)?).map_err(|error| invalid(entry, error))
}

pub(super) fn read_keys(entry: &Entry) -> Result<Vec<[f32; 2]>, FileError> {
    let keys = entry.item.as_value().and_then(as_points::<2>);
    keys.ok_or_else(|| entry.must_be("a list of [x, y] keys"))
}

/// A word in any letter case. One that is none of the choices is refused when it is set.
fn read_choice(entry: &Entry, choices: &[&str]) -> Result<Value, FileError> {
    let Some(word) = entry.item.as_str() else {
        return Err(entry.must_be(format!("one of {}, in quotes", choices.join(", "))));
    };
    Ok(known_spelling(word, choices.iter().copied()).into())
}

fn invalid(entry: &Entry, error: Error) -> FileError {
    entry.error(format!("in `{}`, {error}", entry.key))
}

/// A list of exactly `N` numbers.
pub(super) fn as_numbers<const N: usize>(value: &toml_edit::Value) -> Option<[f32; N]> {
    let list = value.as_array()?;
    let numbers: Vec<_> = list.iter().map(as_number).collect::<Option<_>>()?;
    numbers.try_into().ok()
}

/// A list of lists of exactly `N` numbers.
pub(super) fn as_points<const N: usize>(value: &toml_edit::Value) -> Option<Vec<[f32; N]>> {
    value.as_array()?.iter().map(as_numbers).collect()
}
