//! Settings, from the keys of a table.

use camera_core::{Curve, Error, Settings, Spline, Value};

use super::table::{Entry, Table, as_number};
use crate::file_error::FileError;

/// Sets each of `settings` that the table has. Any key but those and `other_keys` is refused.
pub(super) fn read_settings(
    table: &Table,
    settings: &mut Settings,
    other_keys: &[&str],
) -> Result<(), FileError> {
    let names: Vec<_> = settings.iter().map(|(setting, _)| setting.name()).collect();
    table.allow_only(&[&names, other_keys].concat())?;
    for name in names {
        let Some(entry) = table.get(name) else {
            continue;
        };
        let old = settings.get(name).map_err(|error| entry.error(error))?;
        let new = read_value(&entry, old)?;
        settings
            .set(name, new)
            .map_err(|error| entry.error(error))?;
    }
    Ok(())
}

/// The entry's value, as the same kind as `like`. An empty list clears a place or a path.
fn read_value(entry: &Entry, like: &Value) -> Result<Value, FileError> {
    let wrong_kind = || entry.must_be(like.kind());
    let invalid = |error: Error| entry.error(format!("in `{}`, {error}", entry.key));
    let value = entry.item.as_value().ok_or_else(wrong_kind)?;
    let is_empty_list = value.as_array().is_some_and(|list| list.is_empty());
    match like {
        Value::Flag(_) => value.as_bool().map(Value::from).ok_or_else(wrong_kind),
        Value::Vector(_) => as_numbers::<3>(value)
            .map(Value::from)
            .ok_or_else(wrong_kind),
        Value::Place(_) if is_empty_list => Ok(Value::Place(None)),
        Value::Place(_) => {
            let place = as_numbers::<3>(value).ok_or_else(wrong_kind)?;
            Ok(Value::Place(Some(place.into())))
        }
        Value::Path(_) if is_empty_list => Ok(Value::Path(None)),
        Value::Path(_) => {
            let points = as_points::<3>(value).ok_or_else(wrong_kind)?;
            let path = Spline::new(points).map_err(invalid)?;
            Ok(Value::Path(Some(path)))
        }
        Value::Curve(_) => {
            let keys = as_points::<2>(value).ok_or_else(wrong_kind)?;
            Curve::new(&keys).map(Value::from).map_err(invalid)
        }
        _ => as_number(value).map(Value::from).ok_or_else(wrong_kind),
    }
}

/// A list of exactly `N` numbers.
fn as_numbers<const N: usize>(value: &toml_edit::Value) -> Option<[f32; N]> {
    let list = value.as_array()?;
    let numbers: Vec<_> = list.iter().map(as_number).collect::<Option<_>>()?;
    numbers.try_into().ok()
}

/// A list of lists of exactly `N` numbers.
fn as_points<const N: usize>(value: &toml_edit::Value) -> Option<Vec<[f32; N]>> {
    value.as_array()?.iter().map(as_numbers).collect()
}
