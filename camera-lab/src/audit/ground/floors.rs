//! Finds the floors on which a character has room to stand, by casting rays down through the level.

use camera_kit::Probe;
use camera_kit::glam::{DVec3, Vec3};
use rayon::prelude::*;

use super::grid::Grid;
use crate::audit::options::Character;
use crate::stage::{Moment, MovingSolid, Stage};

/// The tallest stair, as a fraction of the character's height.
pub const STAIR_HEIGHT: f32 = 0.3;
/// The most floors that are found under one cell.
const MAX_FLOORS: usize = 64;
/// The most surfaces that are looked at under one cell. Not every surface is a floor.
const MAX_SURFACES: usize = 4 * MAX_FLOORS;
/// The least upward part of a floor's normal: a slope of 50°.
pub const MIN_NORMAL_Y: f32 = 0.64;
/// Metres below a surface that the next ray starts, so as not to hit it again.
const RAY_RESTART_GAP: f64 = 0.01;
/// Metres. A floor with the top of something over it, and no underside between, is inside that
/// thing. Only a top this low counts, since a roof or a balcony may well be a single sheet.
const MAX_ENCLOSURE_HEIGHT: f64 = 2.0;
/// The least height of the body's spheres, as a ratio to their radius, so that they clear the floor.
const MIN_SPHERE_HEIGHT: f32 = 1.2;
/// Where the test of the legs starts, as a fraction of the character's height: just off the floor.
const ANKLE_HEIGHT: f32 = 0.05;

/// How many times in its period a door or a lift is looked at, to see whether it ever gets out of the way.
const MOVER_SAMPLES: u16 = 16;

/// The positions of the feet on each floor under one cell, from the bottom up.
pub type Column = Vec<Vec3>;

/// Whether the triangles' winding is relied on to tell floors from the insides of things.
#[derive(Clone, Copy, PartialEq)]
pub enum Winding {
    Trusted,
    Ignored,
}

/// Returns a column for each cell of the grid. Doors and lifts count as open, if they ever are.
pub fn find(grid: &Grid, stage: &Stage, character: &Character, winding: Winding) -> Vec<Column> {
    let still = stage.without_movers();
    let movers: Vec<_> = stage.movers.iter().map(through_its_period).collect();
    let is_ever_free = |feet: Vec3| {
        movers.iter().all(|moments| {
            moments
                .iter()
                .any(|mover| !character.is_touched(mover, feet))
        })
    };
    let column = |index: usize| {
        let mut floors = floors_under(&still, grid.top_of(index), winding);
        floors.retain(|&feet| has_room(&still, character, feet) && is_ever_free(feet));
        floors
    };
    (0..grid.cell_count()).into_par_iter().map(column).collect()
}

/// Times that are spread evenly over a mover's period.
pub fn sample_times(mover: &MovingSolid) -> impl Iterator<Item = f32> + use<> {
    let step = mover.motion.period() / f32::from(MOVER_SAMPLES);
    (0..MOVER_SAMPLES).map(move |sample| step * f32::from(sample))
}

fn through_its_period(mover: &MovingSolid) -> Vec<Moment<'_>> {
    sample_times(mover)
        .map(|seconds| mover.at(seconds))
        .collect()
}

pub fn floors_under(level: &Moment, top: Vec3, winding: Winding) -> Column {
    let mut floors = Vec::new();
    let mut point = top.as_dvec3();
    let mut is_under_front_face = false;
    for _ in 0..MAX_SURFACES {
        if floors.len() == MAX_FLOORS {
            break;
        }
        let Some(hit) = level.cast_ray(point, DVec3::NEG_Y, f32::MAX.into()) else {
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
pub fn has_room(level: &Moment, character: &Character, feet: Vec3) -> bool {
    let Character { height, radius, .. } = *character;
    let probe = Probe::new(level, &[]);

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
