//! Zones and sequences.

use serde_json::{Value as Json, json};

use super::json::{bounded_list_of, closed_table, list_of, name, table_of};
use crate::choice::words_of;
use crate::rig_file::format::{FIRINGS, RESUMES, TIERS};

fn seconds(description: &str) -> Json {
    json!({ "type": "number", "minimum": 0, "description": description })
}

fn numbers(count: usize) -> Json {
    bounded_list_of(json!({ "type": "number" }), count, count)
}

/// A table that takes the keys of all of these.
fn table_with<const N: usize>(groups: [Json; N]) -> Json {
    let keys = groups.iter().filter_map(Json::as_object).flatten();
    closed_table(
        keys.map(|(key, schema)| (key.clone(), schema.clone()))
            .collect(),
    )
}

fn shape_keys() -> Json {
    json!({
        "box": closed_table(json!({ "centre": numbers(3), "size": numbers(3), "angles": numbers(3) })),
        "sphere": closed_table(json!({ "centre": numbers(3), "radius": { "type": "number" } })),
        "convex": list_of(numbers(3)),
        "surface": list_of(numbers(3)),
    })
}

fn own_blend() -> Json {
    json!({ "anyOf": [seconds("Seconds; 0 is a cut."), super::blend()] })
}

fn request_keys() -> Json {
    json!({
        "camera": name(),
        "tier": { "enum": words_of(&TIERS) },
        "priority": { "type": "integer" },
        "blend": own_blend(),
    })
}

pub(super) fn zone() -> Json {
    let own_keys = json!({
        "timer": closed_table(json!({
            "after": seconds("Until it first goes off."),
            "every": seconds("Between the times after that; 0 for none."),
        })),
        "fire": { "enum": words_of(&FIRINGS) },
        "duration": seconds("How long it stays in effect after it fires."),
        "overrides": table_of(table_of(json!({}))),
        "ease": seconds("How long the overrides take to ease in and out."),
        "depth": { "type": "number", "description": "The overrides are full this far in from the sides." },
        "value": name(),
        "confine": { "anyOf": [{ "type": "boolean" }, closed_table(shape_keys())] },
        "shake": name(),
        "sequence": name(),
        "stops": name(),
    });
    table_with([shape_keys(), request_keys(), own_keys])
}

pub(super) fn sequence() -> Json {
    let time = json!({ "time": seconds("How long the shot lasts.") });
    closed_table(json!({
        "shots": list_of(table_with([request_keys(), time])),
        "blend_out": own_blend(),
        "resume": { "anyOf": [{ "enum": words_of(&RESUMES) }, numbers(2)] },
    }))
}
