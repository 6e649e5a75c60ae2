//! Finds the floors on which a character has room to stand, by casting rays down through the level.

use camera_kit::Probe;
use camera_kit::glam::{DVec3, Vec3};
use camera_kit::rapier_0_36::RapierWorld;
use rapier3d::prelude::PhysicsWorld;
use rayon::prelude::*;

use super::grid::Grid;
use crate::audit::options::Character;
use crate::score::mesh::Mesh;

/// The tallest stair, as a fraction of the character's height.
pub const STAIR_HEIGHT: f32 = 0.3;
/// The most floors that are found under one cell.
const MAX_FLOORS: usize = 64;
/// The most surfaces that are looked at under one cell. Not every surface is a floor.
const MAX_SURFACES: usize = 4 * MAX_FLOORS;
/// The least upward part of a floor's normal: a slope of 50°.
const MIN_NORMAL_Y: f32 = 0.64;
/// Metres below a surface that the next ray starts, so as not to hit it again.
const RAY_RESTART_GAP: f64 = 0.01;
/// Metres. A floor with the top of something over it, and no underside between, is inside that
/// thing. Only a top this low counts, since a roof or a balcony may well be a single sheet.
const MAX_ENCLOSURE_HEIGHT: f64 = 2.0;
/// The least height of the body's spheres, as a ratio to their radius, so that they clear the floor.
const MIN_SPHERE_HEIGHT: f32 = 1.2;
/// Where the test of the legs starts, as a fraction of the character's height: just off the floor.
const ANKLE_HEIGHT: f32 = 0.05;

/// The positions of the feet on each floor under one cell, from the bottom up.
pub type Column = Vec<Vec3>;

/// Whether the triangles' winding is relied on to tell floors from the insides of things.
#[derive(Clone, Copy, PartialEq)]
enum Winding {
    Trusted,
    Ignored,
}

/// Returns a column for each cell of the grid.
pub fn find(
    grid: &Grid,
    mesh: &Mesh,
    physics: &PhysicsWorld,
    character: &Character,
) -> Vec<Column> {
    let find_columns = |winding: Winding| -> Vec<Column> {
        let column = |index: usize| {
            let top = grid.top_of(grid.cell_at(index));
            let mut floors = floors_under(mesh, top, grid.depth(), winding);
            floors.retain(|&feet| has_room(physics, character, feet));
            floors
        };
        (0..grid.cell_count()).into_par_iter().map(column).collect()
    };
    let columns = find_columns(Winding::Trusted);
    if columns.iter().all(Vec::is_empty) {
        // The level may have been made with no care for winding.
        return find_columns(Winding::Ignored);
    }
    columns
}

fn floors_under(mesh: &Mesh, top: Vec3, depth: f32, winding: Winding) -> Column {
    let mut floors = Vec::new();
    let mut point = top.as_dvec3();
    let mut is_under_front_face = false;
    for _ in 0..MAX_SURFACES {
        if floors.len() == MAX_FLOORS {
            break;
        }
        let Some(hit) = mesh.cast_ray(point, DVec3::NEG_Y, depth.into()) else {
            break;
        };
        point.y -= hit.distance;

        let is_level_enough = hit.normal.y >= MIN_NORMAL_Y;
        let is_enclosed = is_under_front_face && hit.distance < MAX_ENCLOSURE_HEIGHT;
        let is_outside = winding == Winding::Ignored || (hit.is_front_face && !is_enclosed);
        if is_level_enough && is_outside {
            floors.push(point.as_vec3());
        }
        is_under_front_face = hit.is_front_face;
        point.y -= RAY_RESTART_GAP;
    }
    floors.reverse();
    floors
}

/// Whether the character fits with its feet here. Its body is a capsule that starts a stair's
/// height up, so that it can stand on stairs and slopes. Its legs are a ray.
fn has_room(physics: &PhysicsWorld, character: &Character, feet: Vec3) -> bool {
    let Character { height, radius, .. } = *character;
    let world = RapierWorld::new(physics.query_pipeline());
    let probe = Probe::new(&world, &[]);

    // The heights of the centres of the capsule's two spheres.
    let lower = STAIR_HEIGHT * height + radius;
    let upper = height - radius;
    let lowest = MIN_SPHERE_HEIGHT * radius;
    let body_bottom = feet + Vec3::Y * lower.min(upper).max(lowest);
    let body_top = feet + Vec3::Y * upper.max(lowest);

    let ankles = feet + Vec3::Y * ANKLE_HEIGHT * height;
    let hips = feet + Vec3::Y * lower;
    probe.is_clear(body_bottom, body_top, radius) && probe.is_clear(ankles, hips, 0.0)
}
