//! The level as the judge sees it: by ray casts, and with none of the cameras' sphere casts.

use anyhow::{Context, Result};
use camera_kit::Level;
use camera_kit::glam::{DVec3, Vec3};
use rapier3d::parry::query::{PointQuery, Ray, RayCast};
use rapier3d::parry::shape::TriMesh;

/// Metres. A shorter segment has no reliable direction, and nothing blocks it.
const MIN_SEGMENT_LENGTH: f64 = 1e-9;

/// The level's triangles. They are stored relative to their own centre, so that queries are as
/// precise far from the origin as near it.
pub struct Mesh {
    triangles: TriMesh,
    centre: DVec3,
}

#[derive(Clone, Copy)]
pub struct RayHit {
    /// In metres.
    pub distance: f64,
    /// It points toward the ray's origin.
    pub normal: Vec3,
    pub is_front_face: bool,
}

impl Mesh {
    pub fn new(level: &Level) -> Result<Self> {
        let bounds = Bounds::of(level);
        let centre = bounds.min.midpoint(bounds.max).round();
        let vertices = level.vertices().iter().map(|point| *point - centre);
        let triangles = TriMesh::new(vertices.collect(), level.triangles().to_vec())
            .context("the level's triangles make no mesh")?;
        Ok(Self {
            triangles,
            centre: centre.as_dvec3(),
        })
    }

    /// `direction` is a unit vector.
    pub fn cast_ray(&self, from: DVec3, direction: DVec3, max_distance: f64) -> Option<RayHit> {
        let ray = Ray::new(self.to_local(from), direction.as_vec3());
        let hit = self
            .triangles
            .cast_local_ray_and_get_normal(&ray, max_distance as f32, false)?;
        Some(RayHit {
            distance: hit.time_of_impact.into(),
            normal: hit.normal,
            is_front_face: !self.triangles.is_backface(hit.feature),
        })
    }

    /// Whether a surface lies between two points.
    pub fn blocks(&self, from: DVec3, to: DVec3) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        length > MIN_SEGMENT_LENGTH && self.cast_ray(from, direction, length).is_some()
    }

    /// Whether any surface is within `distance` of `point`.
    pub fn is_within(&self, point: DVec3, distance: f64) -> bool {
        self.triangles
            .project_local_point_with_max_dist(self.to_local(point), false, distance as f32)
            .is_some()
    }

    fn to_local(&self, point: DVec3) -> Vec3 {
        (point - self.centre).as_vec3()
    }
}

/// An axis-aligned box around a level's triangles.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub min: Vec3,
    pub max: Vec3,
}

impl Bounds {
    pub fn of(level: &Level) -> Self {
        let mut min = Vec3::MAX;
        let mut max = Vec3::MIN;
        for &index in level.triangles().as_flattened() {
            let vertex = level.vertices()[index as usize];
            min = min.min(vertex);
            max = max.max(vertex);
        }
        Self { min, max }
    }
}
