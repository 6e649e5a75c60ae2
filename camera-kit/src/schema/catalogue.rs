//! The types, the parts and their settings as JSON, for tools that aren't written in Rust.

use std::collections::BTreeSet;

use camera_blend::Driven;
use camera_core::parts::{Ability, PartType};
use camera_core::{CameraType, CommonSettings, Registry, Setting, Settings, Value};
use serde_json::{Value as Json, json};

use crate::editing::COMMON_SETTINGS;
use crate::stock::default_rig;

const VERSION: u32 = 1;

/// What the Blender add-on knows of cameras. It comes with that of the stock registry. A game with types or
/// parts of its own saves this for its registry, and gives the file to the add-on.
pub fn catalogue(registry: &Registry) -> String {
    let rig = default_rig();
    let every_camera = Settings::new(CommonSettings::default());
    let types: Vec<_> = registry
        .iter()
        .map(|known| camera_type(known, &every_camera, registry))
        .collect();
    let cameras: Vec<_> = rig
        .cameras()
        .map(|camera| {
            let camera_type = camera.camera_type();
            json!({
                "name": camera.name(),
                "type": camera_type.name(),
                "add_parts": camera_type.added_parts(),
                "gives_way": camera.gives_way(),
            })
        })
        .collect();
    let shakes: Vec<_> = rig.shakes().map(|(name, _)| name).collect();
    let values: Vec<_> = Driven::BUILT_IN
        .iter()
        .map(|(name, doc)| json!({ "name": name, "doc": doc }))
        .collect();
    let catalogue = json!({
        "version": VERSION,
        "common_names": COMMON_SETTINGS,
        "every_camera": declarations(&every_camera),
        "parts": parts(registry),
        "types": types,
        "cameras": cameras,
        "shakes": shakes,
        "shake_settings": rig.shakes().next().map(|(_, settings)| declarations(settings)),
        "driving_values": values,
    });
    format!("{catalogue:#}\n")
}

/// The registry's, and then those that only a type has. Their settings are listed with that type.
fn parts(registry: &Registry) -> Vec<Json> {
    let mut listed = BTreeSet::new();
    let all = registry
        .parts()
        .chain(registry.iter().flat_map(CameraType::parts));
    all.filter(|part| listed.insert(part.name()))
        .map(|part| {
            let is_private = registry.part(part.name()).is_err();
            json!({
                "name": part.name(),
                "doc": part.doc(),
                "stage": part.stage().to_string(),
                "is_private": is_private,
                "plays_clip": part.gives(Ability::PlaysClip),
                "settings": if is_private { Vec::new() } else { declarations(part.settings()) },
            })
        })
        .collect()
}

/// Its `settings` are only those that it adds or declares anew. The rest are those of every camera, and of the
/// first of its parts that has each.
fn camera_type(camera_type: &CameraType, every_camera: &Settings, registry: &Registry) -> Json {
    let inherited = |name: &str| {
        let registered = camera_type
            .parts()
            .iter()
            .filter_map(|part| registry.part(part.name()).ok());
        let mut groups = [every_camera]
            .into_iter()
            .chain(registered.map(PartType::settings));
        groups.find_map(|group| group.declaration(name).ok())
    };
    let declared = camera_type.settings().iter().map(|(setting, _)| setting);
    let own = declared.filter(|setting| inherited(setting.name()) != Some(setting));
    let parts: Vec<_> = camera_type.parts().iter().map(PartType::name).collect();
    json!({
        "name": camera_type.name(),
        "doc": camera_type.doc(),
        "is_made_of_parts": camera_type.is_made_of_parts(),
        "plays_clip": camera_type.can(Ability::PlaysClip),
        "parts": parts,
        "settings": own.map(declaration).collect::<Vec<_>>(),
    })
}

fn declarations(settings: &Settings) -> Vec<Json> {
    settings
        .iter()
        .map(|(setting, _)| declaration(setting))
        .collect()
}

/// Keys that say nothing of this setting are left out.
fn declaration(setting: &Setting) -> Json {
    let mut json = json!({
        "name": setting.name(),
        "doc": setting.doc(),
        "kind": kind_of(setting),
        "default": as_typed(setting.default_value()),
    });
    let range = setting.range();
    if *range.end() < f32::MAX {
        json["min"] = as_typed(&Value::Number(*range.start()));
        json["max"] = as_typed(&Value::Number(*range.end()));
    }
    let optional = [
        (
            "unit",
            Some(setting.unit().symbol())
                .filter(|symbol| !symbol.is_empty())
                .map(Json::from),
        ),
        ("alias", setting.alias().map(Json::from)),
        (
            "choices",
            Some(setting.choices())
                .filter(|words| !words.is_empty())
                .map(Json::from),
        ),
        (
            "axes",
            Some(setting.axes())
                .filter(|axes| !axes.is_empty())
                .map(Json::from),
        ),
    ];
    for (key, value) in optional {
        if let Some(value) = value {
            json[key] = value;
        }
    }
    json
}

fn kind_of(setting: &Setting) -> &'static str {
    match setting.default_value() {
        Value::Number(_) if setting.is_integer() => "integer",
        Value::Flag(_) => "flag",
        Value::Pair(_) | Value::Vector(_) => "vector",
        Value::Curve(_) => "curve",
        Value::Place(_) => "place",
        Value::Path(_) => "path",
        Value::Choice(_) => "choice",
        Value::Names(_) => "names",
        _ => "number",
    }
}

/// By way of text, which keeps 0.1 from becoming 0.10000000149.
fn as_typed(value: &Value) -> Json {
    serde_json::from_str(&value.to_string()).unwrap_or_default()
}
