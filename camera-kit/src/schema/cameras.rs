//! The schemas of cameras.
//!
//! A camera whose type is plain to see takes only that type's settings, and a list of parts takes
//! those of any part. Where the settings depend on added parts or on another camera in the file, it
//! takes those of any type or part.

use std::collections::BTreeMap;

use camera_blend::{Driven, Rig};
use camera_core::parts::PartType;
use camera_core::{CameraType, CommonSettings, Registry, Settings};
use serde_json::{Map, Value as Json, json};

use super::json::{closed_table, has_any_of, has_word, name, one_or_list_of, reference, table_of};
use super::settings::{curve, keyed, setting_schema, settings_table};
use crate::camera_keys::{
    ADD_PARTS, DRIVEN, EXTENDS, PARTS, REMOVE_PARTS, TYPE, VALUES, is_setting,
};

// The names of definitions. Each type also has one under its own name.

/// A camera that may have any of the schemas below.
pub(super) const ANY_CAMERA: &str = "any-camera";
/// A camera with the settings of any type or part.
const OPEN_CAMERA: &str = "open-camera";
/// A camera that is a list of parts.
const LIST_CAMERA: &str = "list-camera";
const PART_TO_ADD: &str = "part-to-add";
/// A type may have parts of its own, which aren't in the registry and can only be removed.
const PART_TO_REMOVE: &str = "part-to-remove";
const DRIVER: &str = "setting-driver";

pub(super) fn definitions(registry: &Registry) -> Map<String, Json> {
    let mut definitions = Map::new();
    for camera_type in registry.iter() {
        let settings = camera_type.settings();
        let mut table = settings_table(settings, camera_keys(&[settings], registry));
        table["description"] = camera_type.doc().into();
        definitions.insert(camera_type.name().into(), table);
    }

    let common = Settings::new(CommonSettings::default());
    let mut sources = vec![&common];
    sources.extend(registry.parts().map(PartType::settings));
    definitions.insert(LIST_CAMERA.into(), union_table(&sources, registry));
    sources.extend(registry.iter().map(CameraType::settings));
    definitions.insert(OPEN_CAMERA.into(), union_table(&sources, registry));
    definitions.insert(ANY_CAMERA.into(), any_camera(registry));

    let parts_of_types = registry.iter().flat_map(CameraType::parts);
    let all_parts = registry.parts().chain(parts_of_types);
    definitions.insert(PART_TO_ADD.into(), part_name(registry.parts()));
    definitions.insert(PART_TO_REMOVE.into(), part_name(all_parts));
    definitions.insert(DRIVER.into(), driver());
    definitions
}

/// The keys that aren't settings, for a camera whose settings are among `sources`.
fn camera_keys(sources: &[&Settings], registry: &Registry) -> Json {
    let type_names: Vec<_> = registry.iter().map(CameraType::name).collect();
    let mut drivers = json!({});
    for (key, setting) in sources.iter().flat_map(|settings| keyed(settings)) {
        if setting.default_value().number().is_some() {
            drivers[key] = reference(DRIVER);
        }
    }
    let number_or_unset = json!({ "type": ["number", "array"], "maxItems": 0 });
    json!({
        TYPE: { "enum": type_names },
        EXTENDS: name(),
        PARTS: one_or_list_of(reference(PART_TO_ADD)),
        ADD_PARTS: one_or_list_of(reference(PART_TO_ADD)),
        REMOVE_PARTS: one_or_list_of(reference(PART_TO_REMOVE)),
        DRIVEN: closed_table(drivers),
        VALUES: table_of(number_or_unset),
    })
}

/// A camera that takes each setting as any of `sources` has it.
fn union_table(sources: &[&Settings], registry: &Registry) -> Json {
    let mut keys = camera_keys(sources, registry);
    let mut meanings = BTreeMap::<&str, Vec<Json>>::new();
    for (key, setting) in sources.iter().flat_map(|settings| keyed(settings)) {
        let known = meanings
            .entry(key)
            .or_insert_with(|| keys.get(key).cloned().into_iter().collect());
        let schema = setting_schema(setting);
        if !known.contains(&schema) {
            known.push(schema);
        }
    }
    for (key, schemas) in meanings {
        keys[key] = match schemas.as_slice() {
            [only] => only.clone(),
            _ => json!({ "anyOf": schemas }),
        };
    }
    closed_table(keys)
}

/// The name of one of `parts`, each with its doc.
fn part_name<'a>(parts: impl Iterator<Item = &'a PartType>) -> Json {
    let mut names = BTreeMap::new();
    for part in parts {
        let description = format!("{} ({})", part.doc(), part.stage());
        let schema = json!({ "const": part.name(), "description": description });
        names.entry(part.name()).or_insert(schema);
    }
    if names.is_empty() {
        // An empty `anyOf` isn't a valid schema.
        return json!({ "not": {} });
    }
    json!({ "anyOf": names.into_values().collect::<Vec<_>>() })
}

fn driver() -> Json {
    let mut values: Vec<_> = Driven::BUILT_IN
        .iter()
        .map(|(name, doc)| json!({ "const": name, "description": doc }))
        .collect();
    values.push(
        json!({ "type": "string", "minLength": 1, "description": "A value that the game sets." }),
    );
    let mut driver = closed_table(json!({
        "by": { "anyOf": values },
        "curve": curve(),
        "lag": { "type": "number", "minimum": 0, "description": "Seconds by which the setting trails the curve." },
    }));
    driver["required"] = json!(["by", "curve"]);
    driver
}

fn any_camera(registry: &Registry) -> Json {
    let by_type: Vec<_> = registry
        .iter()
        .map(|known| json!({ "if": has_word(TYPE, known.name()), "then": reference(known.name()) }))
        .collect();
    let type_names: Vec<_> = registry.iter().map(CameraType::name).collect();
    json!({
        "type": "object",
        "if": { "required": [TYPE], "not": has_any_of(&[ADD_PARTS]) },
        "then": { "properties": { TYPE: { "enum": type_names } }, "allOf": by_type },
        "else": {
            "if": { "required": [PARTS], "not": has_any_of(&[TYPE, EXTENDS]) },
            "then": reference(LIST_CAMERA),
            "else": reference(OPEN_CAMERA),
        },
    })
}

/// The `cameras` table. `default_rig` is what the file is read over.
pub(super) fn cameras(registry: &Registry, default_rig: &Rig) -> Json {
    let mut named_after_types = Map::new();
    let mut extensions = Vec::new();
    for camera_type in registry.iter() {
        let is_retyped = is_retyped(camera_type);
        let type_name = camera_type.name();
        if default_rig.camera(type_name).is_ok() {
            extensions.push(extensions_of(type_name, &is_retyped));
        }
        let camera = json!({
            "if": is_retyped,
            "then": reference(ANY_CAMERA),
            "else": reference(type_name),
        });
        named_after_types.insert(type_name.into(), camera);
    }
    let mut cameras = json!({
        "type": "object",
        "properties": named_after_types,
        "additionalProperties": reference(ANY_CAMERA),
    });
    if !extensions.is_empty() {
        cameras["allOf"] = extensions.into();
    }
    cameras
}

/// Holds for a camera that is named after `camera_type`, and may have settings that it lacks.
fn is_retyped(camera_type: &CameraType) -> Json {
    let mut keys = vec![TYPE, EXTENDS, PARTS, ADD_PARTS];
    keys.retain(|key| !is_setting(camera_type.settings(), key));
    has_any_of(&keys)
}

/// Cameras that extend a stock one have its type's settings, unless the file gives either others.
fn extensions_of(stock: &str, is_retyped: &Json) -> Json {
    let extension = json!({
        "if": { "allOf": [has_word(EXTENDS, stock), { "not": has_any_of(&[ADD_PARTS]) }] },
        "then": reference(stock),
    });
    json!({
        "if": { "properties": { stock: { "not": is_retyped } } },
        "then": table_of(extension),
    })
}
