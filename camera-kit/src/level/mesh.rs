//! A node's geometry.

use camera_core::glam::{DMat4, DQuat, DVec3};
use draco_gltf::{Import, JsonRef, MeshIndex, PrimitiveIndex, PrimitiveMode};

use super::accessor::{index, numbers, read};

#[derive(Clone, Debug, Default)]
pub(super) struct Mesh {
    pub points: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    pub edges: Vec<[u32; 2]>,
}

impl Mesh {
    /// All of a node's primitives and instances, in world space.
    pub(super) fn of_node(
        import: &Import,
        node: JsonRef,
        transform: DMat4,
    ) -> Result<Self, String> {
        let mut whole = Self::default();
        let Some(mesh) = index(node.at("mesh")) else {
            return Ok(whole);
        };
        let (copies, primitives) = (
            instances(import, node)?,
            import
                .document()
                .as_json()
                .at("meshes")
                .at(mesh)
                .at("primitives"),
        );
        for number in 0..primitives.as_array().map_or(0, |all| all.len()) {
            let part = primitive(import, PrimitiveIndex::new(MeshIndex(mesh), number));
            part.and_then(|part| {
                copies
                    .iter()
                    .try_for_each(|copy| whole.append(&part, transform * *copy))
            })
            .map_err(|cause| format!("mesh {mesh}, primitive {number}: {cause}"))?;
        }
        Ok(whole)
    }

    pub(super) fn append(&mut self, part: &Self, transform: DMat4) -> Result<(), String> {
        u32::try_from(self.points.len() + part.points.len())
            .map_err(|_| "the level has too many vertices")?;
        let first = self.points.len() as u32;
        self.points.extend(
            part.points
                .iter()
                .map(|point| transform.transform_point3(*point)),
        );
        if !self.points[first as usize..]
            .iter()
            .all(|point| point.abs().cmplt(DVec3::splat(1e9)).all())
        {
            return Err("a vertex is not finite, or is over a million kilometres out".into());
        }
        let order = if transform.determinant() < 0.0 {
            [0, 2, 1]
        } else {
            [0, 1, 2]
        };
        self.triangles.extend(
            part.triangles
                .iter()
                .map(|corners| order.map(|i| corners[i] + first)),
        );
        self.edges
            .extend(part.edges.iter().map(|ends| ends.map(|end| end + first)));
        Ok(())
    }
}

fn primitive(import: &Import, which: PrimitiveIndex) -> Result<Mesh, String> {
    let geometry = import
        .read_primitive(which)
        .map_err(|error| error.to_string())?;
    let Some(positions) = geometry
        .attributes()
        .iter()
        .find(|attribute| attribute.semantic() == "POSITION")
    else {
        return Ok(Default::default());
    };
    let coordinates = numbers(
        positions.bytes(),
        positions.component_type().to_gltf(),
        positions.normalized(),
    )?;
    let points: Vec<_> = coordinates
        .as_chunks()
        .0
        .iter()
        .copied()
        .map(DVec3::from_array)
        .collect();
    let order: Vec<u32> = match geometry.indices() {
        Some(order) => numbers(order.bytes(), order.component_type().to_gltf(), false)?
            .iter()
            .map(|i| *i as u32)
            .collect(),
        None => (0..points.len() as u32).collect(),
    };
    if let Some(stray) = order.iter().find(|i| **i as usize >= points.len()) {
        return Err(format!(
            "index {stray} is beyond its {} vertices",
            points.len()
        ));
    }
    let runs = order.windows(3);
    let triangles = match geometry.mode() {
        PrimitiveMode::Triangles => order.as_chunks().0.to_vec(),
        PrimitiveMode::TriangleStrip => runs
            .enumerate()
            .map(|(i, run)| [run[0], run[1 + i % 2], run[2 - i % 2]])
            .collect(),
        PrimitiveMode::TriangleFan => runs.map(|run| [run[1], run[2], order[0]]).collect(),
        _ => Vec::new(),
    };
    let edges = match geometry.mode() {
        PrimitiveMode::Lines => order.as_chunks().0.to_vec(),
        PrimitiveMode::LineStrip => order.array_windows().copied().collect(),
        _ => Vec::new(),
    };
    Ok(Mesh {
        points,
        triangles,
        edges,
    })
}

/// The node's copies under `EXT_mesh_gpu_instancing`, or else the one.
fn instances(import: &Import, node: JsonRef) -> Result<Vec<DMat4>, String> {
    let attributes = node
        .at("extensions")
        .at("EXT_mesh_gpu_instancing")
        .at("attributes");
    let column = |name: &str| {
        index(attributes.at(name)).map_or(Ok(Vec::new()), |accessor| read(import, accessor))
    };
    let (translations, rotations, scales) = (
        column("TRANSLATION")?,
        column("ROTATION")?,
        column("SCALE")?,
    );
    let (translations, rotations, scales) = (
        translations.as_chunks().0,
        rotations.as_chunks().0,
        scales.as_chunks().0,
    );
    let count = translations
        .len()
        .max(rotations.len())
        .max(scales.len())
        .max(1);
    Ok((0..count)
        .map(|i| {
            compose(
                translations.get(i).copied(),
                rotations.get(i).copied(),
                scales.get(i).copied(),
            )
        })
        .collect())
}

pub(super) fn compose(
    translation: Option<[f64; 3]>,
    rotation: Option<[f64; 4]>,
    scale: Option<[f64; 3]>,
) -> DMat4 {
    DMat4::from_scale_rotation_translation(
        scale.map_or(DVec3::ONE, DVec3::from),
        rotation.map_or(DQuat::IDENTITY, |rotation| {
            DQuat::from_array(rotation).normalize()
        }),
        translation.map_or(DVec3::ZERO, DVec3::from),
    )
}
