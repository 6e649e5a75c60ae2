//! What the camera saw, traced with rays from its near plane.

use anyhow::Result;
use camera_kit::glam::{DVec3, Vec3};
use rapier3d::parry::query::{Ray, RayCast};
use rapier3d::parry::shape::Capsule;
use rayon::prelude::*;

use super::data_uri;
use crate::audit::spots::Spot;
use crate::score::judge::half_extents;
use crate::score::mesh::Mesh;

const SIZE: [u32; 2] = [384, 216];
const SKY: Vec3 = Vec3::new(0.70, 0.81, 0.93);
const CHARACTER: Vec3 = Vec3::new(0.10, 0.55, 0.85);

/// The character shows faintly through whatever hides it.
pub fn picture(mesh: &Mesh, Spot { view, row, .. }: &Spot) -> Result<String> {
    let body = Capsule::new(
        Vec3::Y * row.radius,
        Vec3::Y * (row.height - row.radius).max(row.radius),
        0.7 * row.radius,
    );
    let lit = |normal: Vec3| 0.62 + 0.38 * normal.dot(Vec3::new(0.4, 0.8, 0.45));
    let pixel = |index: u32| {
        let [x, y] = [index % SIZE[0], index / SIZE[0]].map(f64::from);
        let across = DVec3::new(
            2.0 * (x + 0.5) / f64::from(SIZE[0]) - 1.0,
            1.0 - 2.0 * (y + 0.5) / f64::from(SIZE[1]),
            -1.0,
        );
        let through = view.rotation * (across * half_extents(view).extend(1.0));
        let (from, way) = (view.eye + through * view.near, through.normalize());
        let landing = mesh.cast(from, way, 1e4);
        let scenery = landing.map_or(SKY, |landing| {
            let cell = (from + way * landing.distance + landing.normal.as_dvec3() * 0.01)
                .floor()
                .element_sum();
            let stone = Vec3::new(0.86, 0.80, 0.70)
                * lit(landing.normal)
                * if cell.rem_euclid(2.0) < 1.0 {
                    1.0
                } else {
                    0.92
                };
            SKY.lerp(stone, (-landing.distance as f32 / 60.0).exp())
        });
        let hit = body.cast_local_ray_and_get_normal(
            &Ray::new((from - row.feet.as_dvec3()).as_vec3(), way.as_vec3()),
            1e4,
            false,
        );
        let colour = hit.map_or(scenery, |hit| {
            let hidden =
                landing.is_some_and(|landing| landing.distance < hit.time_of_impact.into());
            scenery.lerp(CHARACTER * lit(hit.normal), if hidden { 0.2 } else { 0.85 })
        });
        colour
            .extend(1.0)
            .to_array()
            .map(|part| (255.0 * part) as u8)
    };
    data_uri(
        SIZE,
        (0..SIZE[0] * SIZE[1])
            .into_par_iter()
            .map(pixel)
            .collect::<Vec<_>>()
            .as_flattened(),
    )
}
