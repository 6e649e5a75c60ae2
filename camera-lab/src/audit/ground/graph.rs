//! Links each floor to those that a character can step to from it.

use camera_kit::glam::{IVec2, Vec3};
use rayon::prelude::*;

use super::floors::{Column, STAIR_HEIGHT};
use super::grid::Grid;
use crate::audit::options::Character;
use crate::stage::Moment;

/// The height at which a step is tested for walls, as a fraction of the character's height.
const WAIST_HEIGHT: f32 = 0.6;
/// The offsets to the four cells that share a side with one.
pub const SIDES: [IVec2; 4] = [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y];
/// The offsets to the eight cells around one.
const DIRECTIONS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(0, 1),
    IVec2::new(-1, 0),
    IVec2::new(0, -1),
    IVec2::new(1, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, -1),
    IVec2::new(1, -1),
];

pub type NodeIndex = u32;

/// Stands for no neighbour. An `Option` would double the links' size, over millions of nodes.
const NO_NODE: NodeIndex = NodeIndex::MAX;

/// A point at which a character can stand.
#[derive(Clone, Copy)]
pub struct Node {
    pub feet: Vec3,
    pub cell: IVec2,
    /// The index of the block that it is in, if it is played.
    pub block: Option<u32>,
    /// One for each of [`DIRECTIONS`].
    neighbours: [NodeIndex; 8],
}

impl Node {
    pub fn neighbours(&self) -> impl Iterator<Item = NodeIndex> {
        self.neighbours.iter().copied().filter(|&to| to != NO_NODE)
    }

    /// The neighbour in the cell at this offset.
    pub fn neighbour(&self, offset: IVec2) -> Option<NodeIndex> {
        let slot = DIRECTIONS
            .iter()
            .position(|&direction| direction == offset)?;
        Some(self.neighbours[slot]).filter(|&to| to != NO_NODE)
    }
}

/// Returns a node for each floor of each column, in their order.
pub fn link(columns: &[Column], grid: &Grid, level: &Moment, character: &Character) -> Vec<Node> {
    let linker = Linker {
        columns,
        first_nodes: first_nodes(columns),
        grid,
        level,
        character,
    };
    let linker = &linker;
    columns
        .par_iter()
        .enumerate()
        .flat_map_iter(|(index, column)| {
            let cell = grid.cell_at(index);
            column.iter().map(move |&feet| linker.node(cell, feet))
        })
        .collect()
}

/// The index of the lowest node of each column, and then the number of nodes.
pub fn first_nodes(columns: &[Column]) -> Vec<NodeIndex> {
    let mut firsts = Vec::with_capacity(columns.len());
    let mut next = 0;
    for column in columns {
        firsts.push(next);
        next += column.len() as NodeIndex;
    }
    firsts.push(next);
    firsts
}

struct Linker<'a> {
    columns: &'a [Column],
    first_nodes: Vec<NodeIndex>,
    grid: &'a Grid,
    level: &'a Moment<'a>,
    character: &'a Character,
}

impl Linker<'_> {
    fn node(&self, cell: IVec2, feet: Vec3) -> Node {
        let neighbours = DIRECTIONS.map(|direction| {
            self.step_into(cell.saturating_add(direction), feet)
                .unwrap_or(NO_NODE)
        });
        Node {
            feet,
            cell,
            block: None,
            neighbours,
        }
    }

    /// The lowest node in `cell` that can be stepped to from `from`.
    fn step_into(&self, cell: IVec2, from: Vec3) -> Option<NodeIndex> {
        let index = self.grid.index_of(cell)?;
        let column = &self.columns[index];
        let floor = column.iter().position(|&to| self.can_step(from, to))?;
        Some(self.first_nodes[index] + floor as NodeIndex)
    }

    fn can_step(&self, from: Vec3, to: Vec3) -> bool {
        let Character { height, radius, .. } = *self.character;
        // On a coarse grid, a slope can rise by more than a stair from one cell to the next.
        let max_rise = (STAIR_HEIGHT * height).max(self.grid.spacing);
        let is_within_reach = (to.y - from.y).abs() <= max_rise;
        // Two bodies that overlap have no wall between them.
        let bodies_overlap = self.grid.spacing < radius;
        let waist = |feet: Vec3| (feet + Vec3::Y * WAIST_HEIGHT * height).as_dvec3();
        is_within_reach && (bodies_overlap || !self.level.blocks(waist(from), waist(to)))
    }
}
