//! Triangles that move as one, or not at all, which the cameras and the judge share so that a large level is held once.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Context, Result};
use camera_kit::Level;
use camera_kit::glam::{DVec3, Vec3};
use camera_kit::rapier_0_36::RapierWorld;
use rapier3d::parry::query::{PointQuery, Ray, RayCast};
use rapier3d::parry::shape::{SharedShape, TriMesh};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld};

/// Metres. A mesh is stored relative to the nearest multiple of this to its middle, so that queries are
/// as precise far from the origin as near it.
const CENTRE_STEP: f32 = 1024.0;
/// The most triangles in one mesh. Building a tree takes twice the memory that it keeps, so a large level is built
/// a piece at a time.
const PIECE_TRIANGLES: usize = 1 << 20;
/// About how many triangles of each piece are looked at to find that middle.
const CENTRE_SAMPLES: usize = 1000;
/// Metres. Triangles up to this size count alike toward it.
const DETAIL_SIZE: f32 = 1.0;

/// Some of a level's triangles, in pieces.
pub(super) struct Triangles {
    pieces: Vec<Piece>,
}

/// Triangles, with only the vertices that they need.
struct Piece {
    vertices: Vec<Vec3>,
    corners: Vec<[u32; 3]>,
}

impl Piece {
    fn copy(level: &Level, chosen: impl Iterator<Item = usize>) -> Self {
        let mut corners: Vec<_> = chosen.map(|index| level.triangles()[index]).collect();
        let mut vertices = Vec::new();
        let mut new_indices = HashMap::new();
        for corner in corners.as_flattened_mut() {
            let vertex = level.vertices()[*corner as usize];
            *corner = *new_indices.entry(*corner).or_insert_with(|| {
                vertices.push(vertex);
                vertices.len() as u32 - 1
            });
        }
        corners.shrink_to_fit();
        vertices.shrink_to_fit();
        Self { vertices, corners }
    }
}

impl Triangles {
    pub(super) fn copy(level: &Level, chosen: impl Iterator<Item = usize>) -> Self {
        let mut chosen = chosen.peekable();
        let mut pieces = Vec::new();
        while chosen.peek().is_some() {
            pieces.push(Piece::copy(level, chosen.by_ref().take(PIECE_TRIANGLES)));
        }
        Self { pieces }
    }

    /// `None` if there are no triangles.
    pub(super) fn into_solid(self) -> Result<Option<Solid>> {
        if self.pieces.is_empty() {
            return Ok(None);
        }
        let centre = (self.median() / CENTRE_STEP).round() * CENTRE_STEP;
        let mut meshes = Vec::new();
        let mut physics = PhysicsWorld::new();
        for Piece {
            mut vertices,
            corners,
        } in self.pieces
        {
            for vertex in &mut vertices {
                *vertex -= centre;
            }
            let mesh = Arc::new(
                TriMesh::new(vertices, corners).context("the level's triangles make no mesh")?,
            );
            physics
                .colliders
                .insert(ColliderBuilder::new(SharedShape(mesh.clone())).translation(centre));
            meshes.push(mesh);
        }
        physics.step();
        Ok(Some(Solid {
            meshes,
            centre: centre.as_dvec3(),
            physics,
        }))
    }

    /// The median along each axis, which a stray triangle doesn't move. Large triangles count for less, so that
    /// a backdrop doesn't either.
    fn median(&self) -> Vec3 {
        let mut samples = Vec::new();
        for Piece { vertices, corners } in &self.pieces {
            for triangle in corners.iter().step_by(corners.len() / CENTRE_SAMPLES + 1) {
                let [a, b, c] = triangle.map(|index| vertices[index as usize]);
                let size = a.distance(b).max(a.distance(c));
                samples.push((a, 1.0 / size.max(DETAIL_SIZE)));
            }
        }
        let half_weight = samples.iter().map(|(_, weight)| weight).sum::<f32>() / 2.0;
        Vec3::from([0, 1, 2].map(|axis| {
            samples.sort_by(|(a, _), (b, _)| a[axis].total_cmp(&b[axis]));
            let mut weight_so_far = 0.0;
            let middle = samples.iter().find(|(_, weight)| {
                weight_so_far += weight;
                weight_so_far >= half_weight
            });
            middle.map_or(0.0, |(corner, _)| corner[axis])
        }))
    }
}

pub struct Solid {
    /// Relative to `centre`.
    meshes: Vec<Arc<TriMesh>>,
    centre: DVec3,
    physics: PhysicsWorld,
}

#[derive(Clone, Copy)]
pub struct RayHit {
    /// In metres.
    pub distance: f64,
    /// It points toward the ray's origin.
    pub normal: Vec3,
    pub is_front_face: bool,
    /// The length of the triangle's shortest edge, in metres.
    pub shortest_edge: f32,
}

impl Solid {
    pub fn triangles(&self) -> impl Iterator<Item = [Vec3; 3]> {
        let centre = self.centre.as_vec3();
        let triangles = self.meshes.iter().flat_map(|mesh| mesh.triangles());
        triangles
            .map(move |triangle| [triangle.a, triangle.b, triangle.c].map(|corner| corner + centre))
    }

    /// The least and the greatest corner of a box around it.
    pub fn bounds(&self) -> [Vec3; 2] {
        let boxes = || self.meshes.iter().map(|mesh| mesh.local_aabb());
        let min = boxes().map(|bounds| bounds.mins).fold(Vec3::MAX, Vec3::min);
        let max = boxes().map(|bounds| bounds.maxs).fold(Vec3::MIN, Vec3::max);
        [min, max].map(|corner| corner + self.centre.as_vec3())
    }

    pub(super) fn world(&self) -> RapierWorld<'_> {
        RapierWorld::new(self.physics.query_pipeline())
    }

    /// `direction` is a unit vector.
    pub(super) fn cast_ray(
        &self,
        from: DVec3,
        direction: DVec3,
        max_distance: f64,
    ) -> Option<RayHit> {
        let ray = Ray::new(self.to_local(from), direction.as_vec3());
        let cast = |mesh: &Arc<TriMesh>| {
            let hit = mesh.cast_local_ray_and_get_normal(&ray, max_distance as f32, false)?;
            // The backs of the faces are numbered after all the fronts.
            let face = hit.feature.unwrap_face() % mesh.num_triangles() as u32;
            let edges = mesh.triangle(face).edges_scaled_directions();
            Some(RayHit {
                distance: hit.time_of_impact.into(),
                normal: hit.normal,
                is_front_face: !mesh.is_backface(hit.feature),
                shortest_edge: edges.map(Vec3::length).into_iter().fold(f32::MAX, f32::min),
            })
        };
        self.meshes
            .iter()
            .filter_map(cast)
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Whether any surface is within `distance` of `point`.
    pub(super) fn is_within(&self, point: DVec3, distance: f64) -> bool {
        let point = self.to_local(point);
        self.meshes.iter().any(|mesh| {
            mesh.project_local_point_with_max_dist(point, false, distance as f32)
                .is_some()
        })
    }

    fn to_local(&self, point: DVec3) -> Vec3 {
        (point - self.centre).as_vec3()
    }
}
