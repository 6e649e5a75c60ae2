//! The level as the judge sees it: by rays, and with none of the cameras' sweeps.

use anyhow::{Context, Result};
use camera_kit::Level;
use camera_kit::glam::{DVec3, Vec3};
use rapier3d::parry::query::{PointQuery, Ray, RayCast};
use rapier3d::parry::shape::TriMesh;

/// It is kept about its own middle, so that it is as precise far from the origin as near it.
pub struct Mesh {
    mesh: TriMesh,
    middle: DVec3,
}

/// Where a ray lands.
#[derive(Clone, Copy)]
pub struct Landing {
    pub distance: f64,
    /// Toward the ray's origin.
    pub normal: Vec3,
    pub on_front: bool,
}

impl Mesh {
    pub fn new(level: &Level) -> Result<Self> {
        let (low, high) = bounds(level);
        let middle = low.midpoint(high).round();
        let vertices = level
            .vertices()
            .iter()
            .map(|point| *point - middle)
            .collect();
        let mesh = TriMesh::new(vertices, level.triangles().to_vec())
            .context("the level's triangles make no mesh")?;
        Ok(Self {
            mesh,
            middle: middle.as_dvec3(),
        })
    }

    /// `direction` is a unit vector.
    pub fn cast(&self, from: DVec3, direction: DVec3, reach: f64) -> Option<Landing> {
        let ray = Ray::new((from - self.middle).as_vec3(), direction.as_vec3());
        let hit = self
            .mesh
            .cast_local_ray_and_get_normal(&ray, reach as f32, false)?;
        Some(Landing {
            distance: hit.time_of_impact.into(),
            normal: hit.normal,
            on_front: !self.mesh.is_backface(hit.feature),
        })
    }

    pub fn blocks(&self, from: DVec3, to: DVec3) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        length > 1e-9 && self.cast(from, direction, length).is_some()
    }

    pub fn is_within(&self, point: DVec3, reach: f64) -> bool {
        self.mesh
            .project_local_point_with_max_dist((point - self.middle).as_vec3(), false, reach as f32)
            .is_some()
    }
}

/// The lowest and highest corners of a box around the triangles.
pub fn bounds(level: &Level) -> (Vec3, Vec3) {
    let corners = level
        .triangles()
        .as_flattened()
        .iter()
        .map(|i| level.vertices()[*i as usize]);
    corners.fold((Vec3::MAX, Vec3::MIN), |(low, high), point| {
        (low.min(point), high.max(point))
    })
}
