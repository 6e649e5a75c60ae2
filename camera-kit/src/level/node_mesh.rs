//! The geometry of a glTF node.

use camera_core::glam::{DMat4, DVec3};
use draco_gltf::{Import, JsonRef, MeshIndex, PackedGeometry, PrimitiveIndex, PrimitiveMode};

use super::accessor::{Numbers, grouped, read_accessor};
use super::deform::{Morph, Skin, Skinning};
use super::json::{index, instance_attributes, items};
use super::mesh::Mesh;
use super::transform::compose;

/// Reads one node's mesh as it is at rest: morphed by its default weights, and posed by its skin.
pub(super) struct NodeMesh<'a> {
    pub import: &'a Import,
    pub node: JsonRef<'a>,
    pub to_world: DMat4,
    pub skin: Option<&'a Skin>,
}

impl NodeMesh<'_> {
    /// Adds all of its primitives and instances, in world space. Those with no triangles are added only
    /// `with_lines`.
    pub(super) fn add_to(&self, whole: &mut Mesh, with_lines: bool) -> Result<(), String> {
        let Some(mesh) = index(self.node.at("mesh")) else {
            return Ok(());
        };
        let instances = self.read_instances()?;
        let json = self.import.document().as_json().at("meshes").at(mesh);
        for (number, primitive) in items(json.at("primitives")).enumerate() {
            let locate = |cause: String| format!("mesh {mesh}, primitive {number}: {cause}");
            let geometry = self
                .import
                .read_primitive(PrimitiveIndex::new(MeshIndex(mesh), number))
                .map_err(|error| locate(error.to_string()))?;
            let is_wanted = with_lines || has_triangles(geometry.mode());
            if is_wanted {
                let morph = Morph::read(self.import, self.node, json, primitive).map_err(locate)?;
                self.add_primitive(&geometry, &morph, &instances, whole)
                    .map_err(locate)?;
            }
        }
        Ok(())
    }

    fn add_primitive(
        &self,
        geometry: &PackedGeometry,
        morph: &Morph,
        instances: &[DMat4],
        whole: &mut Mesh,
    ) -> Result<(), String> {
        let Some(positions) = attribute(geometry, "POSITION")? else {
            return Ok(());
        };
        let count = positions.len() / 3;
        let indices = read_indices(geometry, count)?;
        let triangles = triangles(geometry.mode(), &indices);
        let edges = edges(geometry.mode(), &indices);
        drop(indices);

        let skinning = Skinning::new(self.skin, |semantic| attribute(geometry, semantic))?;
        for &instance_to_node in instances {
            let to_world = self.to_world * instance_to_node;
            let points = (0..count).map(|vertex| {
                let point = DVec3::from(positions.vector(vertex).unwrap_or_default())
                    + morph.offset(vertex);
                // A skin puts a vertex in the world by itself, wherever the node is.
                let skinned = skinning.to_world(vertex, point);
                skinned.unwrap_or_else(|| to_world.transform_point3(point))
            });
            whole.append(points, &triangles, &edges, to_world.determinant() < 0.0)?;
        }
        Ok(())
    }

    /// The transforms of the node's instances under `EXT_mesh_gpu_instancing`, or else one identity.
    fn read_instances(&self) -> Result<Vec<DMat4>, String> {
        let read = |name: &str| {
            let accessor = index(instance_attributes(self.node).at(name));
            accessor
                .map(|accessor| read_accessor(self.import, accessor))
                .transpose()
        };
        let (translations, rotations, scales) =
            (read("TRANSLATION")?, read("ROTATION")?, read("SCALE")?);
        let parts = (0..).map(|instance| {
            let translation = translations.as_ref().and_then(|all| all.vector(instance));
            let rotation = rotations.as_ref().and_then(|all| all.vector(instance));
            let scale = scales.as_ref().and_then(|all| all.vector(instance));
            let is_there = instance == 0 || translation.or(scale).is_some() || rotation.is_some();
            is_there.then(|| compose(translation, rotation, scale))
        });
        Ok(parts.map_while(|transform| transform).collect())
    }
}

fn attribute<'a>(
    geometry: &'a PackedGeometry,
    semantic: &str,
) -> Result<Option<Numbers<&'a [u8]>>, String> {
    let mut attributes = geometry.attributes().iter();
    let found = attributes.find(|attribute| attribute.semantic() == semantic);
    found
        .map(|found| {
            Numbers::new(
                found.bytes(),
                found.component_type().to_gltf(),
                found.normalized(),
            )
        })
        .transpose()
}

fn read_indices(geometry: &PackedGeometry, vertices: usize) -> Result<Vec<u32>, String> {
    let Some(given) = geometry.indices() else {
        return Ok((0..vertices as u32).collect());
    };
    let numbers = Numbers::new(given.bytes(), given.component_type().to_gltf(), false)?;
    let indices: Vec<_> = numbers.iter().map(|index| index as u32).collect();
    match indices.iter().find(|index| **index as usize >= vertices) {
        Some(stray) => Err(format!("index {stray} is beyond its {vertices} vertices")),
        None => Ok(indices),
    }
}

fn has_triangles(mode: PrimitiveMode) -> bool {
    use PrimitiveMode::{TriangleFan, TriangleStrip, Triangles};
    matches!(mode, Triangles | TriangleStrip | TriangleFan)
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
        PrimitiveMode::LineLoop => {
            let next = indices.iter().cycle().skip(1);
            indices
                .iter()
                .zip(next)
                .map(|(from, to)| [*from, *to])
                .collect()
        }
        PrimitiveMode::LineStrip => indices.array_windows().copied().collect(),
        _ => Vec::new(),
    }
}
