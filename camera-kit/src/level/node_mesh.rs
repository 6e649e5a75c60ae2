//! The geometry of a glTF node.

use camera_core::glam::{DMat4, DVec3};
use draco_gltf::{Import, JsonRef, MeshIndex, PrimitiveIndex, PrimitiveMode};

use super::accessor::{decode, grouped, read_accessor};
use super::json::{index, instance_attributes, items};
use super::mesh::Mesh;
use super::transform::compose;

/// All of a node's primitives and instances, in world space.
pub(super) fn read_node_mesh(
    import: &Import,
    node: JsonRef,
    node_to_world: DMat4,
) -> Result<Mesh, String> {
    let mut whole = Mesh::default();
    let Some(mesh) = index(node.at("mesh")) else {
        return Ok(whole);
    };
    let instances = read_instances(import, node)?;
    let root = import.document().as_json();
    let primitive_count = items(root.at("meshes").at(mesh).at("primitives")).count();
    for primitive in 0..primitive_count {
        let locate = |cause: String| format!("mesh {mesh}, primitive {primitive}: {cause}");
        let which = PrimitiveIndex::new(MeshIndex(mesh), primitive);
        let part = read_primitive(import, which).map_err(locate)?;
        for &instance_to_node in &instances {
            whole
                .append(&part, node_to_world * instance_to_node)
                .map_err(locate)?;
        }
    }
    Ok(whole)
}

/// The transforms of the node's instances under `EXT_mesh_gpu_instancing`, or else one identity.
fn read_instances(import: &Import, node: JsonRef) -> Result<Vec<DMat4>, String> {
    let translations = read_instance_attribute::<3>(import, node, "TRANSLATION")?;
    let rotations = read_instance_attribute::<4>(import, node, "ROTATION")?;
    let scales = read_instance_attribute::<3>(import, node, "SCALE")?;
    let count = translations.len().max(rotations.len()).max(scales.len());
    let transforms = (0..count.max(1)).map(|instance| {
        compose(
            translations.get(instance).copied(),
            rotations.get(instance).copied(),
            scales.get(instance).copied(),
        )
    });
    Ok(transforms.collect())
}

fn read_instance_attribute<const N: usize>(
    import: &Import,
    node: JsonRef,
    name: &str,
) -> Result<Vec<[f64; N]>, String> {
    let Some(accessor) = index(instance_attributes(node).at(name)) else {
        return Ok(Vec::new());
    };
    let components = read_accessor(import, accessor)?;
    Ok(grouped(&components).to_vec())
}

fn read_primitive(import: &Import, which: PrimitiveIndex) -> Result<Mesh, String> {
    let geometry = import
        .read_primitive(which)
        .map_err(|error| error.to_string())?;
    let mut attributes = geometry.attributes().iter();
    let Some(positions) = attributes.find(|attribute| attribute.semantic() == "POSITION") else {
        return Ok(Mesh::default());
    };
    let component_type = positions.component_type().to_gltf();
    let coordinates = decode(positions.bytes(), component_type, positions.normalized())?;
    let points: Vec<_> = grouped(&coordinates)
        .iter()
        .map(|point| DVec3::from_array(*point))
        .collect();

    let count = points.len();
    let indices: Vec<u32> = match geometry.indices() {
        Some(given) => {
            let numbers = decode(given.bytes(), given.component_type().to_gltf(), false)?;
            numbers.iter().map(|index| *index as u32).collect()
        }
        None => (0..count as u32).collect(),
    };
    if let Some(stray) = indices.iter().find(|index| **index as usize >= count) {
        return Err(format!("index {stray} is beyond its {count} vertices"));
    }
    Ok(Mesh {
        points,
        triangles: triangles(geometry.mode(), &indices),
        edges: edges(geometry.mode(), &indices),
    })
}

fn triangles(mode: PrimitiveMode, indices: &[u32]) -> Vec<[u32; 3]> {
    let runs = indices.array_windows::<3>();
    match mode {
        PrimitiveMode::Triangles => grouped(indices).to_vec(),
        // Every second triangle of a strip is wound the other way, and is turned back.
        PrimitiveMode::TriangleStrip => runs
            .enumerate()
            .map(|(i, &[a, b, c])| if i % 2 == 0 { [a, b, c] } else { [a, c, b] })
            .collect(),
        PrimitiveMode::TriangleFan => runs.map(|&[_, b, c]| [b, c, indices[0]]).collect(),
        _ => Vec::new(),
    }
}

fn edges(mode: PrimitiveMode, indices: &[u32]) -> Vec<[u32; 2]> {
    match mode {
        PrimitiveMode::Lines => grouped(indices).to_vec(),
        PrimitiveMode::LineStrip => indices.array_windows().copied().collect(),
        _ => Vec::new(),
    }
}
