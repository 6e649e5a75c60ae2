//! The schemas of settings.

use camera_core::{Curve, Setting, Settings, Value};
use serde_json::{Value as Json, json};

use super::json::{bounded_list_of, closed_table, list_of, name, one_or_list_of};
use crate::camera_keys::usable_alias;

/// A table that takes `settings` and `other_keys`, and nothing else.
pub(super) fn settings_table(settings: &Settings, other_keys: Json) -> Json {
    let mut keys = other_keys;
    for (key, setting) in keyed(settings) {
        keys[key] = setting_schema(setting);
    }
    closed_table(keys)
}

/// Each setting under its name, and again under its alias.
pub(super) fn keyed(settings: &Settings) -> Vec<(&'static str, &Setting)> {
    let mut keyed = Vec::new();
    for (setting, _) in settings.iter() {
        keyed.push((setting.name(), setting));
        if let Some(alias) = usable_alias(settings, setting) {
            keyed.push((alias, setting));
        }
    }
    keyed
}

pub(super) fn setting_schema(setting: &Setting) -> Json {
    let minimum = to_json(&Value::Number(*setting.range().start()));
    let maximum = to_json(&Value::Number(*setting.range().end()));
    let kind = if setting.is_integer() {
        "integer"
    } else {
        "number"
    };
    let in_range = json!({ "type": kind, "minimum": minimum, "maximum": maximum });
    let any_number = json!({ "type": "number" });
    let mut schema = match setting.default_value() {
        Value::Flag(_) => json!({ "type": "boolean" }),
        Value::Pair(_) => bounded_list_of(in_range, 2, 2),
        Value::Vector(_) => bounded_list_of(in_range, 3, 3),
        Value::Place(_) => bounded_list_of(any_number, 0, 3),
        Value::Curve(_) => curve(),
        Value::Path(_) => list_of(bounded_list_of(any_number, 3, 3)),
        Value::Choice(_) => json!({ "enum": setting.choices() }),
        Value::Names(_) => one_or_list_of(name()),
        _ => in_range,
    };
    let description = match setting.unit().symbol() {
        "" => setting.doc().to_owned(),
        unit => format!("{} ({unit})", setting.doc()),
    };
    schema["description"] = description.into();
    schema["default"] = default_of(setting);
    schema
}

pub(super) fn curve() -> Json {
    let key = bounded_list_of(json!({ "type": "number" }), 2, 2);
    bounded_list_of(key, 1, Curve::MAX_KEYS)
}

fn default_of(setting: &Setting) -> Json {
    match setting.default_value() {
        Value::Number(number) if setting.is_integer() => json!(*number as i64),
        Value::Choice(chosen) => json!(setting.choices().iter().find(|word| chosen == *word)),
        Value::Names(names) => names.iter().collect(),
        other => to_json(other),
    }
}

/// Converts by way of text, so that 0.1 doesn't become 0.10000000149.
fn to_json(value: &Value) -> Json {
    serde_json::from_str(&value.to_string()).unwrap_or_default()
}
