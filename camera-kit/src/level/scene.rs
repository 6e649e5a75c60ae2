//! Walks a glTF scene and gathers its triangles.

use std::path::Path;

use camera_core::glam::{DMat4, DQuat, DVec3, Vec3};
use draco_gltf::{ExternalFilePolicy, Import, ImportOptions, JsonRef, MeshIndex, PrimitiveIndex, PrimitiveMode};

use super::Level;
use super::accessor::numbers;

/// Errors say where in the file and why; the caller adds which file.
pub(super) fn read(bytes: &[u8], folder: &Path) -> Result<Level, String> {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    if !bytes.starts_with(b"glTF") && !text.trim_ascii_start().starts_with(b"{") {
        return Err("is not a glTF file: it starts with neither a .glb header nor JSON".into());
    }
    let options = ImportOptions {
        base_path: Some(folder),
        external_file_policy: ExternalFilePolicy::Allow,
        ..ImportOptions::default()
    };
    let import =
        draco_gltf::import_slice_with_options(text, &options).map_err(|error| format!("is broken: {error}"))?;
    let root = import.document().as_json();
    let scene = root.at("scenes").at(index(root.at("scene")).unwrap_or(0));

    let mut level = Level::default();
    let mut waiting: Vec<_> = indices(scene.at("nodes")).map(|node| (node, DMat4::IDENTITY)).collect();
    let mut seen = std::collections::HashSet::new();
    waiting.reverse();
    while let Some((number, parent)) = waiting.pop() {
        let node = root.at("nodes").at(number);
        let place = |cause: String| match node.at("name").as_str() {
            Some(name) => format!("node {number} (`{name}`): {cause}"),
            None => format!("node {number}: {cause}"),
        };
        if !seen.insert(number) {
            return Err(place("is in the scene twice, or is its own ancestor".into()));
        }
        let transform = parent * local_transform(node);
        if let Some(mesh) = index(node.at("mesh")) {
            add_mesh(&mut level, &import, mesh, node, transform).map_err(place)?;
        }
        waiting.extend(indices(node.at("children")).map(|child| (child, transform)));
    }
    if level.triangles.is_empty() { Err("has no triangles in its default scene".into()) } else { Ok(level) }
}

fn add_mesh(level: &mut Level, import: &Import, mesh: usize, node: JsonRef, transform: DMat4) -> Result<(), String> {
    let copies = instances(import, node)?;
    let primitives = import.document().as_json().at("meshes").at(mesh).at("primitives");
    for number in 0..primitives.as_array().map_or(0, |all| all.len()) {
        let place = |cause: String| format!("mesh {mesh}, primitive {number}: {cause}");
        let (points, triangles) = primitive(import, PrimitiveIndex::new(MeshIndex(mesh), number)).map_err(place)?;
        for copy in copies.iter().filter(|_| !triangles.is_empty()).map(|copy| transform * *copy) {
            let first = level.vertices.len();
            u32::try_from(first + points.len()).map_err(|_| place("the level has too many vertices".into()))?;
            level.vertices.extend(points.iter().map(|point| copy.transform_point3(*point).as_vec3()));
            if !level.vertices[first..].iter().all(|point| point.abs().cmplt(Vec3::splat(1e9)).all()) {
                return Err(place("a vertex is not finite, or is over a million kilometres out".into()));
            }
            let order = if copy.determinant() < 0.0 { [0, 2, 1] } else { [0, 1, 2] };
            level.triangles.extend(triangles.iter().map(|corners| order.map(|i| corners[i] + first as u32)));
        }
    }
    Ok(())
}

fn primitive(import: &Import, which: PrimitiveIndex) -> Result<(Vec<DVec3>, Vec<[u32; 3]>), String> {
    let geometry = import.read_primitive(which).map_err(|error| error.to_string())?;
    let Some(positions) = geometry.attributes().iter().find(|attribute| attribute.semantic() == "POSITION") else {
        return Ok(Default::default());
    };
    let coordinates = numbers(positions.bytes(), positions.component_type().to_gltf(), positions.normalized())?;
    let points: Vec<_> = coordinates.as_chunks().0.iter().copied().map(DVec3::from_array).collect();
    let order: Vec<u32> = match geometry.indices() {
        Some(order) => {
            numbers(order.bytes(), order.component_type().to_gltf(), false)?.iter().map(|i| *i as u32).collect()
        }
        None => (0..points.len() as u32).collect(),
    };
    if let Some(stray) = order.iter().find(|i| **i as usize >= points.len()) {
        return Err(format!("index {stray} is beyond its {} vertices", points.len()));
    }
    let runs = order.windows(3);
    let triangles = match geometry.mode() {
        PrimitiveMode::Triangles => order.as_chunks().0.to_vec(),
        PrimitiveMode::TriangleStrip => {
            runs.enumerate().map(|(i, run)| [run[0], run[1 + i % 2], run[2 - i % 2]]).collect()
        }
        PrimitiveMode::TriangleFan => runs.map(|run| [run[1], run[2], order[0]]).collect(),
        _ => Vec::new(),
    };
    Ok((points, triangles))
}

/// The node's copies under `EXT_mesh_gpu_instancing`, or else the one.
fn instances(import: &Import, node: JsonRef) -> Result<Vec<DMat4>, String> {
    let attributes = node.at("extensions").at("EXT_mesh_gpu_instancing").at("attributes");
    let column = |name: &str| {
        let Some(accessor) = index(attributes.at(name)) else { return Ok(Vec::new()) };
        let data = import
            .accessor_source()
            .read_accessor(accessor)
            .map_err(|error| format!("accessor {accessor}: {error}"))?;
        numbers(&data.bytes, data.component_type, data.normalized)
    };
    let (translations, rotations, scales) = (column("TRANSLATION")?, column("ROTATION")?, column("SCALE")?);
    let (translations, rotations, scales) = (translations.as_chunks().0, rotations.as_chunks().0, scales.as_chunks().0);
    let count = translations.len().max(rotations.len()).max(scales.len()).max(1);
    Ok((0..count)
        .map(|i| compose(translations.get(i).copied(), rotations.get(i).copied(), scales.get(i).copied()))
        .collect())
}

fn local_transform(node: JsonRef) -> DMat4 {
    array(node.at("matrix")).map_or_else(
        || compose(array(node.at("translation")), array(node.at("rotation")), array(node.at("scale"))),
        |matrix| DMat4::from_cols_array(&matrix),
    )
}

fn compose(translation: Option<[f64; 3]>, rotation: Option<[f64; 4]>, scale: Option<[f64; 3]>) -> DMat4 {
    DMat4::from_scale_rotation_translation(
        scale.map_or(DVec3::ONE, DVec3::from),
        rotation.map_or(DQuat::IDENTITY, |rotation| DQuat::from_array(rotation).normalize()),
        translation.map_or(DVec3::ZERO, DVec3::from),
    )
}

fn array<const N: usize>(json: JsonRef) -> Option<[f64; N]> {
    json.as_array()?.iter().map(JsonRef::as_f64).collect::<Option<Vec<_>>>()?.try_into().ok()
}

fn index(json: JsonRef) -> Option<usize> {
    json.as_u64()?.try_into().ok()
}

fn indices(json: JsonRef) -> impl Iterator<Item = usize> {
    json.as_array().into_iter().flatten().filter_map(index)
}
