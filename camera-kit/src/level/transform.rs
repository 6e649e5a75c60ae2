//! The transforms of glTF's nodes.

use camera_core::glam::{DMat4, DQuat, DVec3};
use draco_gltf::JsonRef;

use super::json::numbers;

/// From a node's space to its parent's.
pub(super) fn local_transform(node: JsonRef) -> DMat4 {
    if let Some(matrix) = numbers(node.at("matrix")) {
        return DMat4::from_cols_array(&matrix);
    }
    let translation = numbers(node.at("translation"));
    let rotation = numbers(node.at("rotation"));
    let scale = numbers(node.at("scale"));
    compose(translation, rotation, scale)
}

/// A transform from those of its parts that are given.
pub(super) fn compose(
    translation: Option<[f64; 3]>,
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
) -> DMat4 {
    let translation = translation.map_or(DVec3::ZERO, DVec3::from);
    let rotation = rotation.map_or(DQuat::IDENTITY, |xyzw| DQuat::from_array(xyzw).normalize());
    let scale = scale.map_or(DVec3::ONE, DVec3::from);
    DMat4::from_scale_rotation_translation(scale, rotation, translation)
}
