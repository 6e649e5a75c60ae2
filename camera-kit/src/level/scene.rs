//! Walks a glTF scene.

use std::collections::HashSet;
use std::path::Path;

use camera_core::glam::DMat4;
use draco_gltf::{ExternalFilePolicy, ImportOptions, JsonRef};

use super::Level;
use super::accessor::{array, index, indices};
use super::animation::Animations;
use super::mesh::{Mesh, compose};
use super::object::Object;

/// Errors say where in the file and why; the caller adds which file. With no `folder`, no other file is read.
pub(super) fn read(bytes: &[u8], folder: Option<&Path>) -> Result<Level, String> {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if !bytes.starts_with(b"glTF") && !text.trim_ascii_start().starts_with(b"{") {
        return Err("is not a glTF file: it starts with neither a .glb header nor JSON".into());
    }
    let options = ImportOptions {
        base_path: folder,
        external_file_policy: ExternalFilePolicy::Allow,
        ..ImportOptions::default()
    };
    let import =
        draco_gltf::import_slice_with_options(text, &options).map_err(|error| format!("is broken: {error}"))?;
    let root = import.document().as_json();
    let (scene, animations) = (root.at("scenes").at(index(root.at("scene")).unwrap_or(0)), Animations::new(&import));

    let (mut solid, mut objects, mut seen) = (Mesh::default(), Vec::<Object>::new(), HashSet::new());
    let mut waiting: Vec<(usize, Option<usize>)> = indices(scene.at("nodes")).map(|node| (node, None)).collect();
    waiting.reverse();
    while let Some((number, parent)) = waiting.pop() {
        let node = root.at("nodes").at(number);
        let transform = parent.map_or(DMat4::IDENTITY, |parent| objects[parent].transform) * local_transform(node);
        let mut object = Object::new(number, node, parent, transform);
        if !seen.insert(number) {
            return Err(object.error("is in the scene twice, or is its own ancestor"));
        }
        let mesh = Mesh::of_node(&import, node, transform).map_err(|cause| object.error(cause))?;
        if object.is_solid() && !mesh.triangles.is_empty() {
            solid.append(&mesh, DMat4::IDENTITY).map_err(|cause| object.error(cause))?;
        }
        if object.has_markup() {
            object.mesh = mesh;
        }
        if let Some(camera) = index(node.at("camera")) {
            let ancestors =
                std::iter::successors(parent, |parent| objects[*parent].parent).map(|parent| objects[parent].node);
            let chain: Vec<_> = [number].into_iter().chain(ancestors).collect();
            let wanted = node.at("extras").at("cam.animation").as_str();
            object.camera = Some(animations.of_camera(camera, &chain, wanted).map_err(|cause| object.error(cause))?);
        }
        let children: Vec<_> = indices(node.at("children")).collect();
        waiting.extend(children.into_iter().rev().map(|child| (child, Some(objects.len()))));
        objects.push(object);
    }
    let vertices = solid.points.iter().map(|point| point.as_vec3()).collect();
    Ok(Level { path: None, vertices, triangles: solid.triangles, objects })
}

pub(super) fn local_transform(node: JsonRef) -> DMat4 {
    array(node.at("matrix")).map_or_else(
        || compose(array(node.at("translation")), array(node.at("rotation")), array(node.at("scale"))),
        |matrix| DMat4::from_cols_array(&matrix),
    )
}
