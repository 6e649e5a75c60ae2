//! Morph targets and skins, as they are at rest.

use camera_core::glam::{DMat4, DVec3};
use draco_gltf::{Import, JsonRef};

use super::accessor::{Numbers, read_accessor};
use super::json::{index, indices, items};

/// How far a primitive's default morph weights move each vertex.
pub(super) struct Morph {
    offsets: Vec<[f32; 3]>,
}

impl Morph {
    pub(super) fn read(
        import: &Import,
        node: JsonRef,
        mesh: JsonRef,
        primitive: JsonRef,
    ) -> Result<Self, String> {
        let mut offsets = Vec::new();
        for (target, weight) in weighted_targets(node, mesh, primitive) {
            let target = read_accessor(import, target)?;
            offsets.resize(offsets.len().max(target.len() / 3), [0.0; 3]);
            for (sum, component) in offsets.as_flattened_mut().iter_mut().zip(target.iter()) {
                *sum += (weight * component) as f32;
            }
        }
        Ok(Self { offsets })
    }

    pub(super) fn offset(&self, vertex: usize) -> DVec3 {
        let offset = self.offsets.get(vertex).copied().unwrap_or_default();
        offset.map(f64::from).into()
    }
}

/// The accessor and the weight of each target that moves the vertices. A node's weights come before its mesh's.
pub(super) fn weighted_targets(
    node: JsonRef,
    mesh: JsonRef,
    primitive: JsonRef,
) -> Vec<(usize, f64)> {
    let weights = node.get("weights").unwrap_or(mesh.at("weights"));
    let targets = items(primitive.at("targets")).zip(items(weights));
    targets
        .filter_map(|(target, weight)| Some((index(target.at("POSITION"))?, weight.as_f64()?)))
        .filter(|(_, weight)| *weight != 0.0)
        .collect()
}

/// For each of a skin's joints, the transform from the mesh as it was bound to the world.
pub(super) struct Skin(Vec<DMat4>);

impl Skin {
    pub(super) fn read(
        import: &Import,
        skin: JsonRef,
        node_to_world: impl Fn(usize) -> DMat4,
    ) -> Result<Self, String> {
        let accessor = index(skin.at("inverseBindMatrices"));
        let unbind = accessor
            .map(|accessor| read_accessor(import, accessor))
            .transpose()?;
        let joints = indices(skin.at("joints")).enumerate().map(|(joint, node)| {
            let columns = unbind.as_ref().and_then(|all| all.vector(joint));
            node_to_world(node)
                * columns.map_or(DMat4::IDENTITY, |columns| DMat4::from_cols_array(&columns))
        });
        Ok(Self(joints.collect()))
    }
}

/// Which joints each vertex of a primitive hangs from.
pub(super) struct Skinning<'a> {
    joints: &'a [DMat4],
    /// Sets of four joints for each vertex, with their weights.
    influences: Vec<[Numbers<&'a [u8]>; 2]>,
}

impl<'a> Skinning<'a> {
    /// `attribute` gives the primitive's attribute of some name.
    pub(super) fn new(
        skin: Option<&'a Skin>,
        attribute: impl Fn(&str) -> Result<Option<Numbers<&'a [u8]>>, String>,
    ) -> Result<Self, String> {
        let mut influences = Vec::new();
        while skin.is_some()
            && let Some(joints) = attribute(&format!("JOINTS_{}", influences.len()))?
            && let Some(weights) = attribute(&format!("WEIGHTS_{}", influences.len()))?
        {
            influences.push([joints, weights]);
        }
        Ok(Self {
            joints: skin.map_or(&[], |skin| &skin.0),
            influences,
        })
    }

    /// `None` for a vertex that hangs from no joint.
    pub(super) fn to_world(&self, vertex: usize, point: DVec3) -> Option<DVec3> {
        let mut sum = DVec3::ZERO;
        let mut total_weight = 0.0;
        for [joints, weights] in &self.influences {
            for (joint, weight) in joints
                .vector::<4>(vertex)?
                .into_iter()
                .zip(weights.vector::<4>(vertex)?)
            {
                if let Some(to_world) = self.joints.get(joint as usize) {
                    sum += to_world.transform_point3(point) * weight;
                    total_weight += weight;
                }
            }
        }
        (total_weight > 0.0).then(|| sum / total_weight)
    }
}
