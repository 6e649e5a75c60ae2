//! The JSON schema of rig files.

use camera_core::{Curve, Registry, Setting, Settings, Value};
use camera_director::Screenplay;
use serde_json::{Map, Value as Json, json};

use crate::choice::words_of;
use crate::rig_file::format::{CURVES, PATHS, RIG_VERSION, STOCK_STATES};
use crate::stock::default_rig;

/// The definition of a camera of any type. Each type also has a definition under its own name.
const ANY_CAMERA: &str = "any-camera";

/// A JSON schema of rig files that use the types in `registry`, so that text editors can complete
/// and check them.
pub fn rig_schema(registry: &Registry) -> String {
    let rig = default_rig();
    let type_names: Vec<_> = registry.iter().map(|known| known.name()).collect();
    let shake = match rig.shakes().next() {
        Some((_, settings)) => settings_table(settings, json!({})),
        None => Json::Null,
    };
    let mut schema = closed_table(json!({
        "version": { "type": "integer", "minimum": 1, "maximum": RIG_VERSION },
        "look": settings_table(rig.look(), json!({})),
        "cameras": cameras(&type_names),
        "level_cameras": table_of(reference(ANY_CAMERA)),
        "shakes": table_of(shake),
        "blends": list_of(blend()),
        "director": director(),
        "states": table_of(state()),
    }));
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["required"] = json!(["version"]);
    schema["definitions"] = definitions(registry, &type_names).into();
    format!("{schema:#}\n")
}

fn definitions(registry: &Registry, type_names: &[&str]) -> Map<String, Json> {
    let mut definitions = Map::new();
    for camera_type in registry.iter() {
        let mut table = settings_table(camera_type.settings(), type_keys(type_names));
        table["description"] = camera_type.doc().into();
        definitions.insert(camera_type.name().into(), table);
    }
    definitions.insert(ANY_CAMERA.into(), any_camera(type_names));
    definitions
}

/// The keys that say what type a camera has.
fn type_keys(type_names: &[&str]) -> Json {
    json!({ "type": { "enum": type_names }, "extends": name() })
}

/// A camera has the settings of its `type`, or of the stock camera that it `extends`.
fn any_camera(type_names: &[&str]) -> Json {
    let mut cases = Vec::new();
    for type_name in type_names {
        for key in ["type", "extends"] {
            cases.push(json!({
                "if": { "properties": { key: { "const": type_name } }, "required": [key] },
                "then": reference(type_name),
            }));
        }
    }
    json!({ "type": "object", "properties": type_keys(type_names), "allOf": cases })
}

/// A camera with neither `type` nor `extends` has the settings of the type that it is named after.
fn cameras(type_names: &[&str]) -> Json {
    let mut named_after_types = Map::new();
    for &type_name in type_names {
        let camera = json!({
            "if": { "anyOf": [{ "required": ["type"] }, { "required": ["extends"] }] },
            "then": reference(ANY_CAMERA),
            "else": reference(type_name),
        });
        named_after_types.insert(type_name.into(), camera);
    }
    json!({
        "type": "object",
        "properties": named_after_types,
        "additionalProperties": reference(ANY_CAMERA),
    })
}

fn blend() -> Json {
    closed_table(json!({
        "from": name(),
        "to": name(),
        "time": { "type": "number", "minimum": 0, "description": "Seconds; 0 is a cut." },
        "curve": { "enum": words_of(&CURVES) },
        "path": { "enum": words_of(&PATHS) },
    }))
}

fn director() -> Json {
    let other_keys = json!({ STOCK_STATES: { "type": "boolean" } });
    settings_table(Screenplay::default().editing(), other_keys)
}

fn state() -> Json {
    closed_table(json!({
        "within": name(),
        "shots": list_of(name()),
        "on": table_of(name()),
        "timeout": { "type": "number", "minimum": 0 },
        "cuts": { "type": "boolean" },
    }))
}

/// A table that takes `settings` and `other_keys`, and nothing else.
fn settings_table(settings: &Settings, other_keys: Json) -> Json {
    let mut keys = other_keys;
    for (setting, _) in settings.iter() {
        keys[setting.name()] = setting_schema(setting);
    }
    closed_table(keys)
}

fn setting_schema(setting: &Setting) -> Json {
    let minimum = to_json(&Value::Number(*setting.range().start()));
    let maximum = to_json(&Value::Number(*setting.range().end()));
    let in_range = json!({ "type": "number", "minimum": minimum, "maximum": maximum });
    let any_number = json!({ "type": "number" });
    let mut schema = match setting.default_value() {
        Value::Flag(_) => json!({ "type": "boolean" }),
        Value::Vector(_) => bounded_list_of(in_range, 3, 3),
        Value::Place(_) => bounded_list_of(any_number, 0, 3),
        Value::Curve(_) => {
            let key = bounded_list_of(any_number, 2, 2);
            bounded_list_of(key, 1, Curve::MAX_KEYS)
        }
        Value::Path(_) => list_of(bounded_list_of(any_number, 3, 3)),
        _ => in_range,
    };
    let description = match setting.unit().symbol() {
        "" => setting.doc().to_owned(),
        unit => format!("{} ({unit})", setting.doc()),
    };
    schema["description"] = description.into();
    schema["default"] = to_json(setting.default_value());
    schema
}

/// Converts by way of text, so that 0.1 doesn't become 0.10000000149.
fn to_json(value: &Value) -> Json {
    serde_json::from_str(&value.to_string()).unwrap_or_default()
}

fn name() -> Json {
    json!({ "type": "string" })
}

fn reference(definition: &str) -> Json {
    json!({ "$ref": format!("#/definitions/{definition}") })
}

/// A table that takes these keys and no others.
fn closed_table(keys: Json) -> Json {
    json!({ "type": "object", "properties": keys, "additionalProperties": false })
}

/// A table that takes any keys, each with a value of this schema.
fn table_of(value: Json) -> Json {
    json!({ "type": "object", "additionalProperties": value })
}

fn list_of(item: Json) -> Json {
    json!({ "type": "array", "items": item })
}

fn bounded_list_of(item: Json, min_length: usize, max_length: usize) -> Json {
    json!({ "type": "array", "items": item, "minItems": min_length, "maxItems": max_length })
}
