//! What the camera saw, traced with rays from its near plane.

use anyhow::Result;
use camera_kit::glam::{DVec3, UVec2, Vec3};
use camera_kit::{TraceRow, TrackRow};
use rapier3d::parry::query::{Ray, RayCast};
use rapier3d::parry::shape::Capsule;
use rayon::prelude::*;

use super::image::{self, Rgba};
use crate::audit::spots::Incident;
use crate::score::mesh::{Mesh, RayHit};
use crate::score::visibility::half_extents;

/// In pixels.
const SIZE: UVec2 = UVec2::new(384, 216);
/// In metres.
const RAY_LENGTH: f32 = 1e4;

const SKY: Vec3 = Vec3::new(0.70, 0.81, 0.93);
const STONE: Vec3 = Vec3::new(0.86, 0.80, 0.70);
const CHARACTER: Vec3 = Vec3::new(0.10, 0.55, 0.85);

const TOWARD_LIGHT: Vec3 = Vec3::new(0.4, 0.8, 0.45);
/// The brightness of a surface that is edge on to the light.
const AMBIENT: f32 = 0.62;
/// The brightness that a surface gains by facing the light, or loses by facing away.
const DIFFUSE: f32 = 0.38;
/// Metres over which fog leaves 1/e of a surface's colour.
const FOG_DISTANCE: f32 = 60.0;
/// The brightness of the darker cubes in the chequered pattern that gives a sense of scale.
const DARK_CHEQUER: f32 = 0.92;
/// Metres off a surface that the pattern is sampled, so a face on a cube's boundary isn't speckled.
const CHEQUER_OFFSET: f64 = 0.01;

/// The character is drawn with this fraction of its radius.
const BODY_RADIUS_FRACTION: f32 = 0.7;
const VISIBLE_OPACITY: f32 = 0.85;
/// The character shows faintly through whatever occludes it.
const OCCLUDED_OPACITY: f32 = 0.2;

/// Returns the picture as a URI.
pub fn picture(mesh: &Mesh, incident: &Incident) -> Result<String> {
    let scene = Scene {
        mesh,
        view: &incident.view,
        feet: incident.row.feet.as_dvec3(),
        body: body_of(&incident.row),
    };
    let pixels: Vec<Rgba> = (0..SIZE.x * SIZE.y)
        .into_par_iter()
        .map(|index| scene.pixel(index % SIZE.x, index / SIZE.x))
        .collect();
    image::data_uri(SIZE, &pixels)
}

fn body_of(row: &TrackRow) -> Capsule {
    let bottom = Vec3::Y * row.radius;
    let top = Vec3::Y * (row.height - row.radius).max(row.radius);
    Capsule::new(bottom, top, BODY_RADIUS_FRACTION * row.radius)
}

struct Scene<'a> {
    mesh: &'a Mesh,
    view: &'a TraceRow,
    feet: DVec3,
    /// Relative to the feet.
    body: Capsule,
}

impl Scene<'_> {
    fn pixel(&self, column: u32, row: u32) -> Rgba {
        // From -1 to 1 across the screen, rightward and upward.
        let x = 2.0 * (f64::from(column) + 0.5) / f64::from(SIZE.x) - 1.0;
        let y = 1.0 - 2.0 * (f64::from(row) + 0.5) / f64::from(SIZE.y);
        let in_view_space = DVec3::new(x, y, -1.0) * half_extents(self.view).extend(1.0);
        let to_unit_depth = self.view.rotation * in_view_space;
        let on_near_plane = self.view.eye + to_unit_depth * self.view.near;

        let colour = self.trace(on_near_plane, to_unit_depth.normalize());
        let with_alpha = colour.extend(1.0).to_array();
        with_alpha.map(|channel| (255.0 * channel) as u8)
    }

    /// The colour that is seen along a ray.
    fn trace(&self, from: DVec3, direction: DVec3) -> Vec3 {
        let level_hit = self.mesh.cast_ray(from, direction, RAY_LENGTH.into());
        let background = match level_hit {
            Some(hit) => surface_colour(from + direction * hit.distance, &hit),
            None => SKY,
        };

        let ray = Ray::new((from - self.feet).as_vec3(), direction.as_vec3());
        let body_hit = self
            .body
            .cast_local_ray_and_get_normal(&ray, RAY_LENGTH, false);
        let Some(body_hit) = body_hit else {
            return background;
        };
        let body_distance = f64::from(body_hit.time_of_impact);
        let opacity = match level_hit {
            Some(hit) if hit.distance < body_distance => OCCLUDED_OPACITY,
            _ => VISIBLE_OPACITY,
        };
        background.lerp(CHARACTER * lighting(body_hit.normal), opacity)
    }
}

fn surface_colour(point: DVec3, hit: &RayHit) -> Vec3 {
    let metre_cube = (point + hit.normal.as_dvec3() * CHEQUER_OFFSET).floor();
    let is_light_cube = metre_cube.element_sum().rem_euclid(2.0) < 1.0;
    let chequer = if is_light_cube { 1.0 } else { DARK_CHEQUER };
    let stone = STONE * lighting(hit.normal) * chequer;
    let clarity = (-hit.distance as f32 / FOG_DISTANCE).exp();
    SKY.lerp(stone, clarity)
}

fn lighting(normal: Vec3) -> f32 {
    AMBIENT + DIFFUSE * normal.dot(TOWARD_LIGHT)
}
