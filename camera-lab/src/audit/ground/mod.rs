//! Where a character can stand and walk, on every storey.
//!
//! The survey lays a [`grid`] over the level, finds the [`floors`] under each cell, and links those
//! into a [`graph`]. Then it chooses which of the graph's connected [`regions`] to play.

mod floors;
mod graph;
mod grid;
mod regions;

use anyhow::Result;
use camera_kit::Level;
use rapier3d::prelude::PhysicsWorld;

pub use graph::{Node, NodeIndex};

use super::options::PlayOptions;
use crate::score::mesh::{Bounds, Mesh};
use grid::Grid;

pub struct Ground {
    /// In order of cell, and within a cell from the bottom up.
    pub nodes: Vec<Node>,
    /// The nodes that routes may use, in order.
    pub playable: Vec<NodeIndex>,
    grid: Grid,
}

impl Ground {
    pub fn survey(
        level: &Level,
        mesh: &Mesh,
        physics: &PhysicsWorld,
        play: &PlayOptions,
    ) -> Result<Self> {
        let character = &play.character;
        let grid = Grid::new(Bounds::of(level), character.radius);
        let columns = floors::find(&grid, mesh, physics, character);
        let nodes = graph::link(&columns, &grid, mesh, character);
        let playable = regions::choose(&nodes, &grid, character, play.start)?;
        let mut ground = Self {
            nodes,
            playable,
            grid,
        };
        ground.number_storeys();
        Ok(ground)
    }

    pub fn node(&self, index: NodeIndex) -> &Node {
        &self.nodes[index as usize]
    }

    pub fn playable_nodes(&self) -> impl Iterator<Item = &Node> {
        self.playable.iter().map(|&index| self.node(index))
    }

    /// Each node that can be stepped to, with its distance in millimetres.
    pub fn steps_from(&self, index: NodeIndex) -> impl Iterator<Item = (NodeIndex, u32)> + use<'_> {
        let from = self.node(index);
        from.neighbours().map(|to| {
            let metres = self.node(to).feet.distance(from.feet);
            (to, (1000.0 * metres) as u32)
        })
    }

    /// The playable area, in square metres.
    pub fn area(&self) -> f32 {
        self.grid.area_of(self.playable.len())
    }

    /// Because of the nodes' order, the one under a playable node comes just before it.
    fn number_storeys(&mut self) {
        for &[previous, index] in self.playable.array_windows() {
            let below = self.nodes[previous as usize];
            let node = &mut self.nodes[index as usize];
            if node.cell == below.cell {
                node.storey = below.storey + 1;
            }
        }
    }
}
