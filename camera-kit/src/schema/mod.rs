//! The registry as JSON: the schema of rig files, and the catalogue for the Blender add-on.

mod cameras;
mod catalogue;
mod json;
mod settings;
mod zones;

use camera_core::Registry;
use camera_director::Screenplay;
use serde_json::{Value as Json, json};

use crate::choice::words_of;
use crate::rig_file::format::{CURVES, PATHS, RIG_VERSION, STOCK_STATES};
use crate::stock::default_rig;
use cameras::{ANY_CAMERA, cameras, definitions};
pub use catalogue::catalogue;
use json::{bounded_list_of, closed_table, list_of, name, reference, table_of};
use settings::settings_table;

/// A JSON schema of rig files that use the types and the parts in `registry`, so that text editors
/// can complete and check them.
pub fn rig_schema(registry: &Registry) -> String {
    let rig = default_rig();
    let shake = match rig.shakes().next() {
        Some((_, settings)) => settings_table(settings, json!({})),
        None => Json::Null,
    };
    let mut schema = closed_table(json!({
        "version": { "type": "integer", "minimum": 1, "maximum": RIG_VERSION },
        "look": settings_table(rig.look(), json!({})),
        "blend_limits": settings_table(rig.blend_limits(), json!({})),
        "cameras": cameras(registry, &rig),
        "level_cameras": table_of(reference(ANY_CAMERA)),
        "interests": table_of(interest()),
        "shakes": table_of(shake),
        "blends": list_of(blend()),
        "director": director(),
        "states": table_of(state()),
        "zones": table_of(zones::zone()),
        "sequences": table_of(zones::sequence()),
    }));
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["required"] = json!(["version"]);
    schema["definitions"] = definitions(registry).into();
    format!("{schema:#}\n")
}

fn interest() -> Json {
    let mut interest = closed_table(json!({
        "position": bounded_list_of(json!({ "type": "number" }), 3, 3),
        "range": {
            "type": "number",
            "exclusiveMinimum": 0,
            "description": "Metres from the subject at which it no longer draws the view.",
        },
        "weight": {
            "type": "number",
            "minimum": 0,
            "maximum": 1,
            "default": 1,
            "description": "How strongly it draws the view from close by.",
        },
    }));
    interest["required"] = json!(["position", "range"]);
    interest
}

fn blend() -> Json {
    closed_table(json!({
        "from": name(),
        "to": name(),
        "time": { "type": "number", "minimum": 0, "description": "Seconds; 0 is a cut." },
        "curve": { "anyOf": [{ "enum": words_of(&CURVES) }, settings::curve()] },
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
