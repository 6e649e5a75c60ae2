//! Where a character can stand and walk, on every storey.
//!
//! The survey finds the [`tiles`] that were built on and lays a [`grid`] over them. It finds the
//! [`floors`] under each cell, and links those into a [`graph`]. Then it weighs the graph's connected
//! [`regions`] by their [`blocks`], and chooses which to play.

mod blocks;
pub mod floors;
mod graph;
mod grid;
mod regions;
mod tiles;

use anyhow::{Result, bail};
use camera_kit::glam::{IVec2, Vec3};

pub use blocks::Block;
pub use graph::{Node, NodeIndex, SIDES};

use super::options::PlayOptions;
use crate::stage::{Solid, Stage};
use floors::Winding;
use grid::Grid;
use regions::Region;

/// The coarsest triangles that count as built, in tiles. Each is tried until there is a floor to play.
const MAX_GRAINS: [f32; 3] = [4.0, 32.0, f32::INFINITY];
/// A triangle is small, and is near the floor, within this many of the character's heights.
const DETAIL_REACH: f32 = 4.0;
/// The most small triangles that are looked at, and the fewest that are more than strays.
const DETAIL_SAMPLES: usize = 200;
const MIN_DETAIL_SAMPLES: usize = 10;
/// At least this fraction of them must be near the floor that is played.
const MIN_DETAIL_NEAR: f32 = 0.05;

pub struct Ground {
    /// In order of cell, and within a cell from the bottom up.
    pub nodes: Vec<Node>,
    /// The floor that routes may use. Those that are near each other mostly are so in this order too.
    pub blocks: Vec<Block>,
    /// The floor that is not played, in square metres.
    pub area_left_out: f32,
    /// Whether the floor is no more than a plane that the level is not on, such as the bottom of a sky box.
    pub is_bare: bool,
    /// For each block, its weight and that of all before it.
    running_weights: Vec<f32>,
    first_nodes: Vec<NodeIndex>,
    grid: Grid,
}

/// All the floor that one way of looking finds.
struct Survey {
    grid: Grid,
    nodes: Vec<Node>,
    first_nodes: Vec<NodeIndex>,
    regions: Vec<Region>,
}

impl Survey {
    fn new(
        stage: &Stage,
        still: &Solid,
        play: &PlayOptions,
        max_grain: f32,
        winding: Winding,
    ) -> Self {
        let character = &play.character;
        let level = stage.without_movers();
        let grid = Grid::new(still, character.radius, max_grain, play.start);
        let columns = floors::find(&grid, stage, character, winding);
        let nodes = graph::link(&columns, &grid, &level, character);
        Self {
            regions: regions::find(&nodes, &grid, &level, character.height),
            first_nodes: graph::first_nodes(&columns),
            grid,
            nodes,
        }
    }

    /// The first that finds more than a bare plane, or else the first that finds any floor.
    fn best(stage: &Stage, play: &PlayOptions) -> Option<Self> {
        let still = stage.still.as_ref()?;
        let mut bare = None;
        for max_grain in MAX_GRAINS {
            // The level may have been made with no care for winding.
            for winding in [Winding::Trusted, Winding::Ignored] {
                let survey = Self::new(stage, still, play, max_grain, winding);
                match survey.regions.first() {
                    Some(heaviest) if !is_bare(heaviest.weight, play) => return Some(survey),
                    Some(_) if bare.is_none() => bare = Some(survey),
                    _ => {}
                }
            }
        }
        bare
    }
}

/// Whether floor of this weight counts for less than the least patch of open ground that is played.
fn is_bare(weight: f32, play: &PlayOptions) -> bool {
    weight < blocks::OPEN_WEIGHT * play.character.height.powi(2)
}

impl Ground {
    pub fn survey(stage: &Stage, play: &PlayOptions) -> Result<Self> {
        let height = play.character.height;
        let Some(Survey {
            grid,
            mut nodes,
            first_nodes,
            mut regions,
        }) = Survey::best(stage, play)
        else {
            bail!(
                "has no floor with room for a character {height} m tall; are --scale and --up right?"
            );
        };
        let played = match play.start {
            Some(start) => {
                let nearest = regions::nearest(&regions, &nodes, start, height + grid.spacing)?;
                regions.swap(0, nearest);
                1
            }
            None => regions::count_played(&regions),
        };
        let mut left_out = regions.split_off(played);
        left_out.retain(|region| !is_bare(region.weight, play));

        let blocks: Vec<Block> = regions
            .into_iter()
            .flat_map(|region| region.blocks)
            .collect();
        let mut running_weights = Vec::new();
        let mut weight = 0.0;
        for (index, block) in blocks.iter().enumerate() {
            weight += block.weight;
            running_weights.push(weight);
            for &node in &block.nodes {
                nodes[node as usize].block = Some(index as u32);
            }
        }
        let mut ground = Self {
            nodes,
            blocks,
            area_left_out: grid.area_of(left_out.iter().flat_map(Region::nodes).count()),
            is_bare: is_bare(weight, play),
            running_weights,
            first_nodes,
            grid,
        };
        ground.is_bare |= play.start.is_none() && ground.misses_the_detail(stage, height);
        Ok(ground)
    }

    /// Whether nearly all of the level's small triangles are far from the playable floor.
    fn misses_the_detail(&self, stage: &Stage, character_height: f32) -> bool {
        let reach = DETAIL_REACH * character_height;
        let is_small = |[a, b, c]: &[Vec3; 3]| a.distance(*b).max(a.distance(*c)) < reach;
        let small = || {
            stage
                .still
                .iter()
                .flat_map(Solid::triangles)
                .filter(is_small)
        };
        let samples: Vec<_> = small()
            .step_by(small().count() / DETAIL_SAMPLES + 1)
            .collect();
        let near = samples
            .iter()
            .filter(|[corner, ..]| !self.nodes_near(*corner, reach).is_empty());
        samples.len() >= MIN_DETAIL_SAMPLES
            && (near.count() as f32) < MIN_DETAIL_NEAR * samples.len() as f32
    }

    pub fn node(&self, index: NodeIndex) -> &Node {
        &self.nodes[index as usize]
    }

    pub fn playable_nodes(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().filter(|node| node.block.is_some())
    }

    /// The block that is this fraction of the way through them all, by weight.
    pub fn block_at(&self, fraction: f32) -> &Block {
        let weight = fraction * self.running_weights[self.blocks.len() - 1];
        let index = self
            .running_weights
            .partition_point(|&so_far| so_far < weight);
        &self.blocks[index.min(self.blocks.len() - 1)]
    }

    /// The playable nodes within `radius` of a point.
    pub fn nodes_near(&self, point: Vec3, radius: f32) -> Vec<NodeIndex> {
        let is_near = |&index: &NodeIndex| {
            let node = self.node(index);
            node.block.is_some() && node.feet.distance(point) <= radius
        };
        let cells_across = 2.0 * radius / self.grid.spacing;
        if cells_across * cells_across > self.nodes.len() as f32 {
            return (0..self.nodes.len() as NodeIndex).filter(is_near).collect();
        }
        let min = self.grid.cell_under(point - radius);
        let max = self.grid.cell_under(point + radius);
        let cells = (min.x..=max.x).flat_map(|x| (min.y..=max.y).map(move |y| IVec2::new(x, y)));
        cells
            .filter_map(|cell| self.grid.index_of(cell))
            .flat_map(|cell| self.first_nodes[cell]..self.first_nodes[cell + 1])
            .filter(is_near)
            .collect()
    }

    /// The nearest of [`Self::nodes_near`].
    pub fn nearest_node(&self, point: Vec3, radius: f32) -> Option<NodeIndex> {
        let distance = |&index: &NodeIndex| self.node(index).feet.distance(point);
        self.nodes_near(point, radius)
            .into_iter()
            .min_by(|a, b| distance(a).total_cmp(&distance(b)))
    }

    /// Each node that can be stepped to, with its distance in millimetres.
    pub fn steps_from(&self, index: NodeIndex) -> impl Iterator<Item = (NodeIndex, u32)> + use<'_> {
        let from = self.node(index);
        from.neighbours().map(|to| {
            let metres = self.node(to).feet.distance(from.feet);
            (to, (1000.0 * metres) as u32)
        })
    }

    /// Metres between neighbouring nodes.
    pub fn spacing(&self) -> f32 {
        self.grid.spacing
    }

    /// The playable area, in square metres.
    pub fn area(&self) -> f32 {
        self.grid.area_of(self.playable_nodes().count())
    }

    /// The fraction of the level that the survey had room for.
    pub fn surveyed_fraction(&self) -> f32 {
        self.grid.surveyed_fraction
    }
}
