//! Blocks: pieces of floor about as wide as a boom is long, each weighed by how much there is near it for a
//! camera to meet. Routes are spread, and coverage is counted, by that weight.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_4;

use camera_kit::Horizon;
use camera_kit::glam::{DVec3, Vec3};

use super::floors::MIN_NORMAL_Y;
use super::graph::{Node, NodeIndex};
use super::grid::Grid;
use crate::stage::Moment;

// These lengths are in units of the character's height.
const BLOCK_SIZE: Vec3 = Vec3::new(2.0, 1.5, 2.0);
/// Walls and ceilings within this distance are in a camera's reach.
const REACH: f64 = 3.0;
/// A wall or a ceiling of triangles larger than this is the side of a sky box.
const VAST: f32 = 200.0;
/// The height from which they are looked for.
const CHEST_HEIGHT: f32 = 0.7;

/// The weight of open ground, as a ratio to that of floor by a wall.
pub const OPEN_WEIGHT: f32 = 0.1;

pub struct Block {
    pub nodes: Vec<NodeIndex>,
    /// Its area in square metres, if it is by a wall, and otherwise less.
    pub weight: f32,
}

/// Divides one connected region into blocks.
pub fn divide(
    region: &[NodeIndex],
    nodes: &[Node],
    grid: &Grid,
    level: &Moment,
    character_height: f32,
) -> Vec<Block> {
    let feet_of = |index: NodeIndex| nodes[index as usize].feet;
    let mut by_place = BTreeMap::<_, Vec<_>>::new();
    for &index in region {
        // A floor at a height of 0 is in the middle of its block, where rounding can't split it.
        let place = (feet_of(index) / (BLOCK_SIZE * character_height))
            .round()
            .as_ivec3();
        by_place.entry(place.to_array()).or_default().push(index);
    }
    let block = |nodes: Vec<NodeIndex>| {
        let interest = interest(level, feet_of(nodes[nodes.len() / 2]), character_height);
        Block {
            weight: interest * grid.area_of(nodes.len()),
            nodes,
        }
    };
    by_place.into_values().map(block).collect()
}

/// 1 by a wall or under a ceiling. Open ground has less, and the less the larger its triangles are, so
/// that a sea or the bottom of a sky box has next to none.
fn interest(level: &Moment, feet: Vec3, character_height: f32) -> f32 {
    let chest = (feet + Vec3::Y * CHEST_HEIGHT * character_height).as_dvec3();
    let look =
        |direction: DVec3| level.cast_ray(chest, direction, REACH * f64::from(character_height));
    let look_for_built = |direction: DVec3| {
        look(direction).filter(|hit| hit.shortest_edge < VAST * character_height)
    };
    let mut headings = (0..8).map(|step| {
        Horizon::default()
            .heading(step as f32 * FRAC_PI_4)
            .as_dvec3()
    });
    let is_by_wall = headings
        .any(|heading| look_for_built(heading).is_some_and(|hit| hit.normal.y < MIN_NORMAL_Y));
    if is_by_wall || look_for_built(DVec3::Y).is_some() {
        return 1.0;
    }
    let grain = look(DVec3::NEG_Y).map_or(0.0, |floor| floor.shortest_edge);
    let fineness = (BLOCK_SIZE.x * character_height / grain).min(1.0);
    OPEN_WEIGHT * fineness * fineness
}
