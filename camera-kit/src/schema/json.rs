//! The small schemas that the others are made of.

use serde_json::{Value as Json, json};

pub(super) fn name() -> Json {
    json!({ "type": "string" })
}

pub(super) fn reference(definition: &str) -> Json {
    json!({ "$ref": format!("#/definitions/{definition}") })
}

/// A table that takes these keys and no others.
pub(super) fn closed_table(keys: Json) -> Json {
    json!({ "type": "object", "properties": keys, "additionalProperties": false })
}

/// A table that takes any keys, each with a value of this schema.
pub(super) fn table_of(value: Json) -> Json {
    json!({ "type": "object", "additionalProperties": value })
}

pub(super) fn list_of(item: Json) -> Json {
    json!({ "type": "array", "items": item })
}

/// A list, or one item alone.
pub(super) fn one_or_list_of(item: Json) -> Json {
    json!({ "anyOf": [list_of(item.clone()), item] })
}

pub(super) fn bounded_list_of(item: Json, min_length: usize, max_length: usize) -> Json {
    json!({ "type": "array", "items": item, "minItems": min_length, "maxItems": max_length })
}

/// Holds for a table that has at least one of these keys.
pub(super) fn has_any_of(keys: &[&str]) -> Json {
    let cases: Vec<_> = keys
        .iter()
        .map(|key| json!({ "required": [key] }))
        .collect();
    json!({ "anyOf": cases })
}

/// Holds for a table in which `key` is `word`.
pub(super) fn has_word(key: &str, word: &str) -> Json {
    json!({ "properties": { key: { "const": word } }, "required": [key] })
}
