//! Chooses which connected regions of the ground to play.

use anyhow::{Result, ensure};
use camera_kit::glam::Vec3;
use rayon::prelude::*;

use super::blocks::{self, Block};
use super::graph::{Node, NodeIndex};
use super::grid::Grid;
use crate::stage::Moment;

/// The heaviest regions are played, until they make up this fraction of the whole weight. That leaves
/// out ledges, the tops of walls and seas.
const PLAYED_WEIGHT: f32 = 0.9;
/// How far `--start` may be from a floor, in units of the character's height plus one cell.
const MAX_START_DISTANCE: f32 = 2.0;

/// The floor that can be walked to from one point.
pub struct Region {
    pub blocks: Vec<Block>,
    pub weight: f32,
}

impl Region {
    pub fn nodes(&self) -> impl Iterator<Item = NodeIndex> {
        self.blocks
            .iter()
            .flat_map(|block| block.nodes.iter().copied())
    }

    /// Metres from `point` to its nearest node.
    fn distance_to(&self, nodes: &[Node], point: Vec3) -> f32 {
        let distances = self
            .nodes()
            .map(|index| nodes[index as usize].feet.distance(point));
        distances.fold(f32::MAX, f32::min)
    }
}

/// The regions that are large enough to move about in, the heaviest first.
pub fn find(nodes: &[Node], grid: &Grid, level: &Moment, character_height: f32) -> Vec<Region> {
    let min_area = character_height * character_height;
    let mut regions: Vec<_> = connected(nodes)
        .into_par_iter()
        .filter(|region| region.len() > 1 && grid.area_of(region.len()) > min_area)
        .map(|region| {
            let blocks = blocks::divide(&region, nodes, grid, level, character_height);
            Region {
                weight: blocks.iter().map(|block| block.weight).sum(),
                blocks,
            }
        })
        .collect();
    regions.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    regions
}

/// How many of the regions, the heaviest first, are played if there is no `--start`.
pub fn count_played(regions: &[Region]) -> usize {
    let mut wanted = PLAYED_WEIGHT * regions.iter().map(|region| region.weight).sum::<f32>();
    let last = regions.iter().position(|region| {
        wanted -= region.weight;
        wanted <= 0.0
    });
    last.map_or(regions.len(), |last| last + 1)
}

/// The index of the region that is nearest to `--start`. `slack` is the character's height plus one cell.
pub fn nearest(regions: &[Region], nodes: &[Node], start: Vec3, slack: f32) -> Result<usize> {
    let distances = regions
        .iter()
        .map(|region| region.distance_to(nodes, start));
    let (index, distance) = distances
        .enumerate()
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .unwrap_or((0, f32::MAX));
    ensure!(
        distance < MAX_START_DISTANCE * slack,
        "has no floor near --start; the nearest is {distance:.1} m away"
    );
    Ok(index)
}

/// Flood-fills, breadth first, from each node that no earlier fill has reached.
fn connected(nodes: &[Node]) -> Vec<Vec<NodeIndex>> {
    let mut reached = vec![false; nodes.len()];
    let mut regions = Vec::new();
    for first in 0..nodes.len() {
        if reached[first] {
            continue;
        }
        reached[first] = true;
        // The region is its own queue: the nodes from `next` on have yet to be expanded.
        let mut region = vec![first as NodeIndex];
        let mut next = 0;
        while let Some(&index) = region.get(next) {
            for neighbour in nodes[index as usize].neighbours() {
                if !reached[neighbour as usize] {
                    reached[neighbour as usize] = true;
                    region.push(neighbour);
                }
            }
            next += 1;
        }
        regions.push(region);
    }
    regions
}
