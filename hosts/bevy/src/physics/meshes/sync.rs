//! Keeps a world of triangles as Bevy's meshes are.

use bevy::ecs::entity::{EntityHashMap, EntityHashSet};
use bevy::mesh::PrimitiveTopology;
use bevy::mesh::skinning::SkinnedMesh;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use camera_kit::triangle_world::{TriangleMesh, TriangleWorld};
use camera_kit::{Pose, Surface};

use crate::space::{Places, rotation_to_kit, to_kit};

/// A change of scale by less than this fraction is rounding.
const SAME_STRETCH: f32 = 1e-5;

#[derive(Resource, Default)]
pub(super) struct Triangles {
    /// In Bevy's units.
    pub world: TriangleWorld,
    /// What each entity in the world was made from.
    sources: EntityHashMap<Source>,
    /// The last that was made of each asset, for other entities of the same size to share.
    latest: HashMap<AssetId<Mesh>, (Source, TriangleMesh)>,
    /// Entities that have moved or changed, or whose mesh has yet to load.
    stale: EntityHashSet,
}

#[derive(Clone, Copy)]
struct Source {
    asset: AssetId<Mesh>,
    /// The scale, shear and mirroring that are in the vertices.
    stretch: Mat3,
}

impl Source {
    fn matches(&self, other: &Self) -> bool {
        let size = self.stretch.abs() * Vec3::ONE;
        let tolerance = SAME_STRETCH * size.max_element();
        self.asset == other.asset && self.stretch.abs_diff_eq(other.stretch, tolerance)
    }
}

type HasMoved = Or<(Changed<Transform>, Changed<ChildOf>, Changed<Mesh3d>)>;

pub(super) fn find_changes(
    moved: Query<Entity, HasMoved>,
    mut unparented: RemovedComponents<ChildOf>,
    mut asset_changes: MessageReader<AssetEvent<Mesh>>,
    children: Query<&Children>,
    meshes: Query<(Entity, &Mesh3d)>,
    mut triangles: ResMut<Triangles>,
    mut to_visit: Local<Vec<Entity>>,
) {
    to_visit.extend(moved.iter().chain(unparented.read()));
    while let Some(entity) = to_visit.pop() {
        if meshes.contains(entity) {
            triangles.stale.insert(entity);
        }
        // A child that has moved by itself is on the list already.
        let below = children.get(entity).into_iter().flatten();
        to_visit.extend(below.filter(|child| !moved.contains(**child)));
    }

    for change in asset_changes.read() {
        match *change {
            AssetEvent::Modified { id } => {
                triangles.latest.remove(&id);
                for (entity, _) in meshes.iter().filter(|(_, mesh)| mesh.id() == id) {
                    triangles.sources.remove(&entity);
                    triangles.stale.insert(entity);
                }
            }
            AssetEvent::Removed { id } => _ = triangles.latest.remove(&id),
            _ => {}
        }
    }
}

pub(super) fn apply_changes(
    meshes: Query<&Mesh3d, Without<SkinnedMesh>>,
    assets: Res<Assets<Mesh>>,
    places: Places,
    mut triangles: ResMut<Triangles>,
) {
    let mut stale = std::mem::take(&mut triangles.stale);
    stale.retain(|&entity| {
        let Ok(handle) = meshes.get(entity) else {
            triangles.remove(entity);
            return false;
        };
        let Some(mesh) = assets.get(handle) else {
            triangles.remove(entity);
            return true;
        };
        if triangles
            .update(entity, handle.id(), mesh, &places.of(entity))
            .is_none()
        {
            triangles.remove(entity);
        }
        false
    });
    triangles.stale = stale;
}

pub(super) fn remove(removed: On<Remove, Mesh3d>, mut triangles: ResMut<Triangles>) {
    triangles.remove(removed.entity);
}

impl Triangles {
    fn remove(&mut self, entity: Entity) {
        self.sources.remove(&entity);
        self.world.remove(entity.to_bits());
    }

    /// `None` if it has no triangles that can be read, or no finite place.
    fn update(
        &mut self,
        entity: Entity,
        asset: AssetId<Mesh>,
        mesh: &Mesh,
        place: &GlobalTransform,
    ) -> Option<()> {
        // A mesh that is scaled flat has no rotation to take out, and all of its transform is stretch.
        let rotation = Some(place.rotation().normalize()).filter(|rotation| rotation.is_finite());
        let rotation = rotation.unwrap_or_default();
        let pose = Pose::new(to_kit(place.translation()), rotation_to_kit(rotation));
        let source = Source {
            asset,
            stretch: Mat3::from_quat(rotation.inverse()) * Mat3::from(place.affine().matrix3),
        };
        let id = entity.to_bits();
        let known = self.sources.get(&entity);
        if known.is_some_and(|known| known.matches(&source)) {
            return self.world.set_pose(id, pose).ok();
        }

        let sorted = match self.latest.get(&asset) {
            Some((made_from, sorted)) if made_from.matches(&source) => sorted.clone(),
            _ => {
                let sorted = triangles_of(mesh, source.stretch)?;
                self.latest.insert(asset, (source, sorted.clone()));
                sorted
            }
        };
        self.sources.insert(entity, source);
        self.world.insert(id, sorted, Surface::Solid, pose).ok()
    }
}

fn triangles_of(mesh: &Mesh, stretch: Mat3) -> Option<TriangleMesh> {
    let step = match mesh.primitive_topology() {
        PrimitiveTopology::TriangleList => 3,
        PrimitiveTopology::TriangleStrip => 1,
        _ => return None,
    };
    let Ok(indices) = mesh.try_indices_option() else {
        warn_once!(
            "cameras pass through a mesh whose data is only on the graphics card; \
             give it `RenderAssetUsages::MAIN_WORLD` too"
        );
        return None;
    };
    let positions = mesh.try_attribute(Mesh::ATTRIBUTE_POSITION).ok()?;
    let positions = positions.as_float3()?;
    let corners: Vec<u32> = match indices {
        Some(indices) => indices.iter().map(|index| index as u32).collect(),
        None => (0..positions.len() as u32).collect(),
    };
    let vertices = positions.iter();
    let vertices = vertices.map(|position| to_kit(stretch * Vec3::from(*position)));
    TriangleMesh::new(vertices, corners.array_windows().step_by(step).copied())
        .inspect_err(|error| warn_once!("cameras pass through a broken mesh: {error}"))
        .ok()
}
