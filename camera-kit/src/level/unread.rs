//! Warnings of what a glTF file has, and a level doesn't take into account.

use draco_gltf::JsonRef;

use super::json::items;
use super::object::Object;
use crate::file_error::abridged;

/// The extensions that are read.
const READ: [&str; 7] = [
    "KHR_draco_mesh_compression",
    "EXT_meshopt_compression",
    "KHR_meshopt_compression",
    "KHR_mesh_quantization",
    "EXT_mesh_gpu_instancing",
    "KHR_animation_pointer",
    "KHR_node_visibility",
];
/// An extension with one of these after its vendor's prefix changes only how things look or sound.
const HARMLESS: [&str; 5] = ["materials_", "texture_", "lights_", "audio", "xmp"];
/// One with any of these gives colliders for physics.
const PHYSICS: [&str; 4] = ["physics", "collider", "collision_shapes", "implicit_shapes"];
/// Unreal takes a mesh whose name starts so for a collider, and Godot one whose name ends so.
const COLLIDER_PREFIXES: [&str; 4] = ["UCX_", "UBX_", "USP_", "UCP_"];
const COLLIDER_SUFFIXES: [&str; 2] = ["-colonly", "-convcolonly"];

pub(super) fn warnings(root: JsonRef, objects: &[Object]) -> Vec<String> {
    let mut warnings = Vec::new();
    if let Some(version) = root.at("asset").at("minVersion").as_str()
        && version != "2.0"
    {
        warnings.push(format!(
            "it needs glTF {version}, and is read as 2.0, so its shapes may be wrong"
        ));
    }
    let listed = |key| items(root.at(key)).filter_map(JsonRef::as_str);
    let is_physics = |name: &str| PHYSICS.iter().any(|word| name.contains(word));
    let is_harmless = |name: &str| {
        let (_, subject) = name.split_once('_').unwrap_or_default();
        HARMLESS.iter().any(|start| subject.starts_with(start))
    };
    let unknown: Vec<_> = listed("extensionsRequired")
        .filter(|name| !READ.contains(name) && !is_harmless(name) && !is_physics(name))
        .collect();
    if !unknown.is_empty() {
        let names = unknown.join("`, `");
        warnings.push(format!("it needs `{names}`, which isn't read, so its shapes may be wrong; export it without that"));
    }
    if let Some(name) = listed("extensionsUsed").find(|name| is_physics(name)) {
        warnings.push(format!(
            "its physics colliders (`{name}`) aren't read, and the meshes that are drawn are solid in their place; \
             if the game's camera meets the colliders, export those as meshes"
        ));
    }

    let has_mesh = |object: &&Object| !root.at("nodes").at(object.node).at("mesh").is_null();
    let meshes = || objects.iter().filter(has_mesh);
    if let Some(collider) = meshes().find(|object| is_named_as_collider(&object.own_name)) {
        warnings.push(format!(
            "`{}` is named as a collider, and the meshes that are drawn are solid as well; \
             if the game's camera meets only the colliders, export only those",
            collider.own_name
        ));
    }
    if let Some(hidden) = meshes().find(|object| object.is_hidden && object.properties.is_empty()) {
        warnings.push(format!(
            "hidden meshes, such as `{}`, are left out",
            hidden.own_name
        ));
    }
    warnings.into_iter().map(abridged).collect()
}

fn is_named_as_collider(name: &str) -> bool {
    COLLIDER_PREFIXES
        .iter()
        .any(|prefix| name.starts_with(prefix))
        || COLLIDER_SUFFIXES
            .iter()
            .any(|suffix| name.ends_with(suffix))
}
