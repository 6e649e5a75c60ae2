//! How much of each storey the routes covered.

use std::collections::HashSet;

use camera_kit::glam::{IVec2, Vec3};

use crate::audit::ground::{Ground, Node};

/// Storeys above this many are reported with the last.
const MAX_STOREYS: u8 = 8;
/// A route covers the whole of each block that it passes through. This is a block's size in units
/// of the character's height, which makes it about as wide as the boom is long.
const BLOCK_SIZE: Vec3 = Vec3::new(2.0, 1.5, 2.0);

pub struct Storey {
    index: u8,
    /// The height of its lowest floor, in metres.
    pub lowest: f32,
    /// The height of its highest floor, in metres.
    pub highest: f32,
    pub tiles: Vec<Tile>,
}

/// The floor at one playable node.
pub struct Tile {
    pub cell: IVec2,
    /// In metres.
    pub height: f32,
    /// Whether a route came near.
    pub is_covered: bool,
}

impl Storey {
    pub fn contains(&self, node: &Node) -> bool {
        node.storey.min(MAX_STOREYS - 1) == self.index
    }

    pub fn covered_tiles(&self) -> usize {
        self.tiles.iter().filter(|tile| tile.is_covered).count()
    }

    /// Rounded down.
    pub fn coverage_percent(&self) -> usize {
        100 * self.covered_tiles() / self.tiles.len()
    }

    fn empty(index: u8) -> Self {
        Self {
            index,
            lowest: f32::MAX,
            highest: f32::MIN,
            tiles: Vec::new(),
        }
    }

    fn add(&mut self, tile: Tile) {
        self.lowest = self.lowest.min(tile.height);
        self.highest = self.highest.max(tile.height);
        self.tiles.push(tile);
    }
}

/// The storeys that have any playable floor, from the bottom up. `visited` has a flag for each node.
pub fn storeys(ground: &Ground, visited: &[bool], character_height: f32) -> Vec<Storey> {
    let block_size = BLOCK_SIZE * character_height;
    let block_of = |node: &Node| (node.feet / block_size).floor().as_ivec3();
    let mut covered_blocks = HashSet::new();
    for (node, &is_visited) in ground.nodes.iter().zip(visited) {
        if is_visited {
            covered_blocks.insert(block_of(node));
        }
    }

    let mut storeys = Vec::new();
    for index in 0..MAX_STOREYS {
        let mut storey = Storey::empty(index);
        for node in ground.playable_nodes() {
            if storey.contains(node) {
                storey.add(Tile {
                    cell: node.cell,
                    height: node.feet.y,
                    is_covered: covered_blocks.contains(&block_of(node)),
                });
            }
        }
        if !storey.tiles.is_empty() {
            storeys.push(storey);
        }
    }
    storeys
}
