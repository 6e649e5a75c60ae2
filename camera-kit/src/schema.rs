use camera_core::{Registry, Setting, Settings, Value};
use camera_director::Screenplay;
use serde_json::{Map, Value as Json, json};

use crate::rig_file::{CURVES, PATHS};
use crate::{RIG_VERSION, default_rig};

/// A JSON schema of rig files that use the types in `registry`, so that text editors can complete and check them.
pub fn rig_schema(registry: &Registry) -> String {
    let (rig, name) = (default_rig(), json!({ "type": "string" }));
    let types: Vec<_> = registry.iter().map(|known| known.name()).collect();
    let link = |name: &str| json!({ "$ref": format!("#/definitions/{name}") });
    let is = |key: &str, name: &str| json!({ "properties": { key: { "const": name } }, "required": [key] });
    let definitions: Map<_, _> = registry
        .iter()
        .map(|known| {
            let mut table = table_of(
                known.settings(),
                json!({ "type": { "enum": types }, "extends": name }),
            );
            table["description"] = known.doc().into();
            (known.name().into(), table)
        })
        .collect();
    // Its keys go by its `type`, or by the stock camera that it `extends`, or failing both, by its name.
    let by_key = types.iter().flat_map(|known| {
        ["type", "extends"].map(|key| json!({ "if": is(key, known), "then": link(known) }))
    });
    let camera = json!({ "type": "object", "properties": { "type": { "enum": types }, "extends": name }, "allOf": by_key.collect::<Vec<_>>() });
    let says = json!({ "anyOf": [{ "required": ["type"] }, { "required": ["extends"] }] });
    let by_name: Map<_, _> = types
        .iter()
        .map(|known| {
            (
                (*known).into(),
                json!({ "if": says, "then": link("any-camera"), "else": link(known) }),
            )
        })
        .collect();

    let blend = closed(json!({
        "from": name, "to": name, "time": { "type": "number", "minimum": 0, "description": "Seconds; 0 is a cut." },
        "curve": { "enum": CURVES.map(|(word, _)| word) }, "path": { "enum": PATHS.map(|(word, _)| word) },
    }));
    let state = closed(json!({
        "within": name, "shots": { "type": "array", "items": name }, "on": each(&name),
        "timeout": { "type": "number", "minimum": 0 }, "cuts": { "type": "boolean" },
    }));
    let shake = rig
        .shakes()
        .next()
        .map(|(_, settings)| table_of(settings, json!({})))
        .unwrap_or_default();
    let mut schema = closed(json!({
        "version": { "type": "integer", "minimum": 1, "maximum": RIG_VERSION },
        "look": table_of(rig.look(), json!({})),
        "cameras": { "type": "object", "properties": by_name, "additionalProperties": link("any-camera") },
        "level_cameras": each(&link("any-camera")),
        "shakes": each(&shake),
        "blends": { "type": "array", "items": blend },
        "director": table_of(Screenplay::default().editing(), json!({ "stock_states": { "type": "boolean" } })),
        "states": each(&state),
    }));
    (schema["$schema"], schema["required"]) = (
        "http://json-schema.org/draft-07/schema#".into(),
        json!(["version"]),
    );
    schema["definitions"] = definitions.into();
    schema["definitions"]["any-camera"] = camera;
    format!("{schema:#}\n")
}

fn closed(properties: Json) -> Json {
    json!({ "type": "object", "properties": properties, "additionalProperties": false })
}

fn each(item: &Json) -> Json {
    json!({ "type": "object", "additionalProperties": item })
}

fn table_of(settings: &Settings, mut other_keys: Json) -> Json {
    settings
        .iter()
        .for_each(|(setting, _)| other_keys[setting.name()] = describe(setting));
    closed(other_keys)
}

fn describe(setting: &Setting) -> Json {
    // By way of text, so that 0.1 isn't 0.10000000149.
    let plain =
        |value: &Value| serde_json::from_str::<Json>(&value.to_string()).unwrap_or_default();
    let [least, most] =
        [*setting.range().start(), *setting.range().end()].map(|end| plain(&end.into()));
    let (number, any) = (
        json!({ "type": "number", "minimum": least, "maximum": most }),
        json!({ "type": "number" }),
    );
    let list = |items: &Json, least: u32, most: u32| json!({ "type": "array", "items": items, "minItems": least, "maxItems": most });
    let mut described = match setting.default_value() {
        Value::Flag(_) => json!({ "type": "boolean" }),
        Value::Vector(_) => list(&number, 3, 3),
        Value::Place(_) => list(&any, 0, 3),
        Value::Curve(_) => list(&list(&any, 2, 2), 1, camera_core::Curve::MAX_KEYS as u32),
        Value::Path(_) => json!({ "type": "array", "items": list(&any, 3, 3) }),
        _ => number,
    };
    let unit = Some(setting.unit().symbol())
        .filter(|unit| !unit.is_empty())
        .map(|unit| format!(" ({unit})"));
    described["description"] = format!("{}{}", setting.doc(), unit.unwrap_or_default()).into();
    described["default"] = plain(setting.default_value());
    described
}
