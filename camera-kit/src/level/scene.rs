//! Walks a glTF scene.

use std::path::Path;

use camera_core::glam::DMat4;
use draco_gltf::{Document, Import, ImportOptions, JsonRef};

use super::Level;
use super::accessor::{array, index, indices};
use super::animation::Animations;
use super::limits::{self, Neighbours};
use super::mesh::{Mesh, compose};
use super::object::Object;

/// Errors say where in the file and why; the caller adds which file. With no `folder`, no other file is read.
/// `base` is the transform that the whole scene hangs from.
pub(super) fn read(bytes: &[u8], folder: Option<&Path>, base: DMat4) -> Result<Level, String> {
    let import = import(bytes, folder)?;
    let root = import.document().as_json();
    let (scene, animations) = (
        root.at("scenes").at(index(root.at("scene")).unwrap_or(0)),
        Animations::new(&import),
    );
    limits::check_scene(root, scene)?;

    let (mut solid, mut objects) = (Mesh::default(), Vec::<Object>::new());
    let mut waiting: Vec<(usize, Option<usize>)> = indices(scene.at("nodes"))
        .map(|node| (node, None))
        .collect();
    waiting.reverse();
    while let Some((number, parent)) = waiting.pop() {
        let node = root.at("nodes").at(number);
        let transform =
            parent.map_or(base, |parent| objects[parent].transform) * local_transform(node);
        let mut object = Object::new(number, node, parent, transform, base.transpose());

        let mesh = Mesh::of_node(&import, node, transform).map_err(|cause| object.error(cause))?;
        if object.is_solid() && !mesh.triangles.is_empty() {
            solid
                .append(&mesh, DMat4::IDENTITY)
                .map_err(|cause| object.error(cause))?;
        }
        if object.has_markup() {
            object.mesh = mesh;
        }
        if let Some(camera) = index(node.at("camera")) {
            let ancestors = std::iter::successors(parent, |parent| objects[*parent].parent)
                .map(|parent| objects[parent].node);
            let chain: Vec<_> = [number].into_iter().chain(ancestors).collect();
            let wanted = node.at("extras").at("cam.animation").as_str();
            object.camera = Some(
                animations
                    .of_camera(camera, &chain, wanted, base)
                    .map_err(|cause| object.error(cause))?,
            );
        }
        let children: Vec<_> = indices(node.at("children")).collect();
        waiting.extend(
            children
                .into_iter()
                .rev()
                .map(|child| (child, Some(objects.len()))),
        );
        objects.push(object);
    }
    Ok(Level::of(solid, objects))
}

fn import(bytes: &[u8], folder: Option<&Path>) -> Result<Import, String> {
    let broken = |error: &dyn std::fmt::Display| format!("is broken: {error}");
    let text = (!bytes.starts_with(b"glTF")).then(|| encoding_rs::UTF_8.decode(bytes).0);
    if text
        .as_ref()
        .is_some_and(|text| !text.trim_start().starts_with('{'))
    {
        return Err("is not a glTF file: it starts with neither a .glb header nor JSON".into());
    }
    let bytes = text.as_ref().map_or(bytes, |text| text.as_bytes());
    let json = draco_gltf::parse_gltf_container(bytes)
        .map_err(|error| broken(&error))?
        .json;
    limits::check_nesting(json)?;
    limits::check_claims(
        Document::from_json_bytes(json)
            .map_err(|error| broken(&error))?
            .as_json(),
        bytes.len(),
    )?;

    let neighbours = Neighbours(folder);
    let mut options = ImportOptions {
        resolver: Some(&neighbours),
        ..ImportOptions::default()
    };
    options.limits.max_total_buffer_bytes = Some(limits::BYTES as usize);
    (
        options.draco_decode_limits.max_faces,
        options.draco_decode_limits.max_points,
    ) = (limits::TRIANGLES, limits::TRIANGLES);
    options.draco_decode_limits.max_decoded_bytes = limits::BYTES;
    draco_gltf::import_slice_with_options(bytes, &options).map_err(|error| broken(&error))
}

pub(super) fn local_transform(node: JsonRef) -> DMat4 {
    array(node.at("matrix")).map_or_else(
        || {
            compose(
                array(node.at("translation")),
                array(node.at("rotation")),
                array(node.at("scale")),
            )
        },
        |matrix| DMat4::from_cols_array(&matrix),
    )
}
