//! Chooses which connected regions of the ground to play.

use anyhow::{Result, bail, ensure};
use camera_kit::glam::Vec3;

use super::graph::{Node, NodeIndex};
use super::grid::Grid;
use crate::audit::options::Character;

/// A region is played only if it has this fraction of the largest one's area, which leaves out
/// ledges and the tops of walls.
const MIN_AREA_FRACTION: f32 = 0.1;
/// How far `--start` may be from a floor, in units of the character's height plus one cell.
const MAX_START_DISTANCE: f32 = 2.0;

/// The nodes that can be walked to from one of them.
type Region = Vec<NodeIndex>;

/// Returns the nodes to play, in order. With a `start`, they are those of the region nearest to it.
pub fn choose(
    nodes: &[Node],
    grid: &Grid,
    character: &Character,
    start: Option<Vec3>,
) -> Result<Vec<NodeIndex>> {
    let min_area = character.height * character.height;
    let mut regions = connected_regions(nodes);
    regions.retain(|region| region.len() > 1 && grid.area_of(region.len()) > min_area);
    let Some(largest) = regions.iter().map(Vec::len).max() else {
        bail!(
            "has no floor with room for a character {} m tall; are --scale and --up right?",
            character.height
        );
    };

    if let Some(start) = start {
        let distance = |region: &Region| distance_to(region, nodes, start);
        regions.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
        regions.truncate(1);
        let nearest = distance(&regions[0]);
        ensure!(
            nearest < MAX_START_DISTANCE * (character.height + grid.spacing),
            "has no floor near --start; the nearest is {nearest:.1} m away"
        );
    } else {
        regions.retain(|region| region.len() as f32 >= MIN_AREA_FRACTION * largest as f32);
    }
    let mut chosen = regions.concat();
    chosen.sort_unstable();
    Ok(chosen)
}

/// Flood-fills, breadth first, from each node that no earlier fill has reached.
fn connected_regions(nodes: &[Node]) -> Vec<Region> {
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

/// Metres from `point` to the region's nearest node.
fn distance_to(region: &Region, nodes: &[Node], point: Vec3) -> f32 {
    region
        .iter()
        .map(|&index| nodes[index as usize].feet.distance(point))
        .fold(f32::MAX, f32::min)
}
