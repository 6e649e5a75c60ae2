//! Takes out of a glTF document all that is only for drawing, so that a mistake there can't refuse a level.

use std::collections::HashSet;

use draco_gltf::{JsonValue, KHR_DRACO_MESH_COMPRESSION};

const FOR_DRAWING: [&str; 4] = ["materials", "textures", "images", "samplers"];

pub(super) fn prune(root: &mut JsonValue) {
    retain(root, |key| !FOR_DRAWING.contains(&key));
    let mut accessors = HashSet::new();
    let mut views = HashSet::new();
    for mesh in items_mut(root, "meshes") {
        for primitive in items_mut(mesh, "primitives") {
            prune_primitive(primitive);
            add_indices(&primitive["attributes"], &mut accessors);
            add_indices(&primitive["targets"], &mut accessors);
            add_indices(&primitive["indices"], &mut accessors);
            add_indices(
                &primitive["extensions"][KHR_DRACO_MESH_COMPRESSION]["bufferView"],
                &mut views,
            );
        }
    }
    for skin in items(root, "skins") {
        add_indices(&skin["inverseBindMatrices"], &mut accessors);
    }
    for animation in items(root, "animations") {
        add_indices(&animation["samplers"], &mut accessors);
    }
    for node in items(root, "nodes") {
        add_indices(
            &node["extensions"]["EXT_mesh_gpu_instancing"],
            &mut accessors,
        );
    }

    // Those that are left over keep their places, since things go by index.
    for (index, accessor) in (0..).zip(items_mut(root, "accessors")) {
        if !accessors.contains(&index) {
            *accessor = parsed(r#"{"componentType": 5126, "count": 1, "type": "SCALAR"}"#);
        }
        for owner in [
            &*accessor,
            &accessor["sparse"]["indices"],
            &accessor["sparse"]["values"],
        ] {
            add_indices(&owner["bufferView"], &mut views);
        }
    }
    for (index, view) in (0..).zip(items_mut(root, "bufferViews")) {
        if !views.contains(&index) {
            *view = parsed(r#"{"buffer": 0, "byteLength": 1}"#);
        }
    }
}

fn prune_primitive(primitive: &mut JsonValue) {
    retain(primitive, |key| key != "material");
    prune_attributes(primitive);
    for target in items_mut(primitive, "targets") {
        retain(target, moves_vertices);
    }
    if let Some(extensions) = primitive.get_mut("extensions") {
        retain(extensions, |key| key == KHR_DRACO_MESH_COMPRESSION);
        if let Some(draco) = extensions.get_mut(KHR_DRACO_MESH_COMPRESSION) {
            prune_attributes(draco);
        }
    }
}

/// A primitive must have some attribute, so one with no positions is left alone.
fn prune_attributes(owner: &mut JsonValue) {
    if let Some(attributes) = owner.get_mut("attributes")
        && attributes.get("POSITION").is_some()
    {
        retain(attributes, moves_vertices);
    }
}

fn moves_vertices(semantic: &str) -> bool {
    semantic == "POSITION" || semantic.starts_with("JOINTS_") || semantic.starts_with("WEIGHTS_")
}

fn retain(object: &mut JsonValue, keeps: impl Fn(&str) -> bool) {
    if let Some(members) = object.as_object_mut() {
        members.retain(|(key, _)| keeps(key));
    }
}

fn items<'a>(object: &'a JsonValue, key: &str) -> &'a [JsonValue] {
    object[key].as_array().unwrap_or_default()
}

pub(super) fn items_mut<'a>(object: &'a mut JsonValue, key: &str) -> &'a mut [JsonValue] {
    let list = object.get_mut(key).and_then(JsonValue::as_array_mut);
    list.map_or(&mut [], |list| list)
}

/// Adds every whole number in a value, at any depth.
fn add_indices(value: &JsonValue, indices: &mut HashSet<u64>) {
    indices.extend(value.as_u64());
    let members = value
        .as_object()
        .into_iter()
        .flatten()
        .map(|(_, member)| member);
    for inner in members.chain(value.as_array().into_iter().flatten()) {
        add_indices(inner, indices);
    }
}

fn parsed(json: &str) -> JsonValue {
    JsonValue::parse(json.as_bytes()).unwrap_or(JsonValue::Null)
}
