//! One rigid mesh, which the cameras and the judge share so that a large level is held once.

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
/// About how many vertices are looked at to find that middle.
const CENTRE_SAMPLES: usize = 1000;

/// Some of a level's triangles, with the vertices that they need.
pub(super) struct Triangles {
    vertices: Vec<Vec3>,
    corners: Vec<[u32; 3]>,
}

impl Triangles {
    pub(super) fn copy(level: &Level, chosen: impl Iterator<Item = usize>) -> Self {
        let mut corners: Vec<_> = chosen.map(|index| level.triangles()[index]).collect();
        corners.shrink_to_fit();
        if 2 * corners.len() > level.triangles().len() {
            // The vertices of the rest do no harm, and cost less than renumbering would.
            return Self {
                vertices: level.vertices().to_vec(),
                corners,
            };
        }
        let mut vertices = Vec::new();
        let mut new_indices = HashMap::new();
        for corner in corners.as_flattened_mut() {
            let vertex = level.vertices()[*corner as usize];
            *corner = *new_indices.entry(*corner).or_insert_with(|| {
                vertices.push(vertex);
                vertices.len() as u32 - 1
            });
        }
        Self { vertices, corners }
    }

    /// `None` if there are no triangles.
    pub(super) fn into_solid(mut self) -> Result<Option<Solid>> {
        if self.corners.is_empty() {
            return Ok(None);
        }
        let centre = (self.median() / CENTRE_STEP).round() * CENTRE_STEP;
        for vertex in &mut self.vertices {
            *vertex -= centre;
        }
        let mesh = TriMesh::new(self.vertices, self.corners)
            .context("the level's triangles make no mesh")?;
        let mesh = Arc::new(mesh);
        let mut physics = PhysicsWorld::new();
        physics
            .colliders
            .insert(ColliderBuilder::new(SharedShape(mesh.clone())).translation(centre));
        physics.step();
        Ok(Some(Solid {
            mesh,
            centre: centre.as_dvec3(),
            physics,
        }))
    }

    /// The median along each axis, which a stray triangle doesn't move.
    fn median(&self) -> Vec3 {
        let stride = self.corners.len() / CENTRE_SAMPLES + 1;
        Vec3::from([0, 1, 2].map(|axis| {
            let sampled = self.corners.iter().step_by(stride);
            let mut values: Vec<_> = sampled
                .map(|corners| self.vertices[corners[0] as usize][axis])
                .collect();
            values.sort_by(f32::total_cmp);
            values[values.len() / 2]
        }))
    }
}

pub struct Solid {
    /// Relative to `centre`.
    mesh: Arc<TriMesh>,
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
        self.mesh
            .triangles()
            .map(move |triangle| [triangle.a, triangle.b, triangle.c].map(|corner| corner + centre))
    }

    /// The least and the greatest corner of a box around it.
    pub fn bounds(&self) -> [Vec3; 2] {
        let bounds = self.mesh.local_aabb();
        [bounds.mins, bounds.maxs].map(|corner| corner + self.centre.as_vec3())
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
        let hit = self
            .mesh
            .cast_local_ray_and_get_normal(&ray, max_distance as f32, false)?;
        // The backs of the faces are numbered after all the fronts.
        let face = hit.feature.unwrap_face() % self.mesh.num_triangles() as u32;
        let edges = self.mesh.triangle(face).edges_scaled_directions();
        Some(RayHit {
            distance: hit.time_of_impact.into(),
            normal: hit.normal,
            is_front_face: !self.mesh.is_backface(hit.feature),
            shortest_edge: edges.map(Vec3::length).into_iter().fold(f32::MAX, f32::min),
        })
    }

    /// Whether any surface is within `distance` of `point`.
    pub(super) fn is_within(&self, point: DVec3, distance: f64) -> bool {
        self.mesh
            .project_local_point_with_max_dist(self.to_local(point), false, distance as f32)
            .is_some()
    }

    fn to_local(&self, point: DVec3) -> Vec3 {
        (point - self.centre).as_vec3()
    }
}
