//! The horizontal grid on which a level is sampled. It has cells only in the [`Tile`]s that were built on.

use std::collections::HashMap;

use camera_kit::glam::{IVec2, Vec3, Vec3Swizzles};

use super::tiles::{Tile, Tiles};
use crate::stage::Solid;

/// The finest spacing, as a fraction of the character's radius. It is under 1 so that the bodies at
/// neighbouring cells overlap.
const FINEST_SPACING: f32 = 0.85;
/// Cells along a tile's side, at the finest spacing and in a level that is too large for that.
const FINE_CELLS: i32 = 32;
const COARSE_CELLS: i32 = 16;
/// The most cells, which bounds time and memory.
const MAX_CELLS: i32 = 1_500_000;

/// A cell's x runs along the level's X, and its y along the level's Z.
pub struct Grid {
    tiles: Vec<Tile>,
    tile_indices: HashMap<IVec2, usize>,
    cells_per_side: i32,
    /// Metres between the centres of cells.
    pub spacing: f32,
    /// The fraction of the tiles with detail that there was room for. Around a start it is 1.
    pub surveyed_fraction: f32,
}

impl Grid {
    /// `max_grain` is in tiles. If there are too many, it keeps those nearest to `start`, or else the finest.
    pub fn new(solid: &Solid, character_radius: f32, max_grain: f32, start: Option<Vec3>) -> Self {
        let tile_size = FINEST_SPACING * character_radius * FINE_CELLS as f32;
        let mut built = Tiles::under(solid, tile_size, max_grain * tile_size);
        if let Some(start) = start {
            built.add_point(start, tile_size);
        }
        let start_tile = start.map(|start| built.place_of(start));
        let mut tiles = built.with_margin();
        if let Some(start) = start_tile {
            tiles.sort_by_key(|tile| {
                (tile.place.as_i64vec2() - start.as_i64vec2()).length_squared()
            });
        }

        let room_for = |cells_per_side: i32| (MAX_CELLS / cells_per_side.pow(2)) as usize;
        let cells_per_side = if tiles.len() <= room_for(FINE_CELLS) {
            FINE_CELLS
        } else {
            COARSE_CELLS
        };
        let detailed = tiles.iter().filter(|tile| tile.grain <= tile_size).count();
        tiles.truncate(room_for(cells_per_side));
        let surveyed_fraction = match start {
            Some(_) => 1.0,
            None => (tiles.len() as f32 / detailed.max(1) as f32).min(1.0),
        };

        tiles.sort_by_key(|tile| tile.place.to_array());
        Self {
            tile_indices: tiles
                .iter()
                .enumerate()
                .map(|(index, tile)| (tile.place, index))
                .collect(),
            tiles,
            cells_per_side,
            spacing: tile_size / cells_per_side as f32,
            surveyed_fraction,
        }
    }

    pub fn cell_count(&self) -> usize {
        self.tiles.len() * self.cells_per_tile()
    }

    pub fn cell_at(&self, index: usize) -> IVec2 {
        let tile = &self.tiles[index / self.cells_per_tile()];
        let in_tile = (index % self.cells_per_tile()) as i32;
        let side = self.cells_per_side;
        tile.place
            .saturating_mul(IVec2::splat(side))
            .saturating_add(IVec2::new(in_tile % side, in_tile / side))
    }

    /// Returns `None` for a cell that is off the grid.
    pub fn index_of(&self, cell: IVec2) -> Option<usize> {
        let side = IVec2::splat(self.cells_per_side);
        let tile = self.tile_indices.get(&cell.div_euclid(side))?;
        let in_tile = cell.rem_euclid(side);
        Some(tile * self.cells_per_tile() + (in_tile.y * side.x + in_tile.x) as usize)
    }

    pub fn cell_under(&self, point: Vec3) -> IVec2 {
        (point.xz() / self.spacing).floor().as_ivec2()
    }

    /// The point over a cell's centre that is above all that is built there. It is higher by a tile's
    /// width, in case open ground rises from that.
    pub fn top_of(&self, index: usize) -> Vec3 {
        let centre = (self.cell_at(index).as_vec2() + 0.5) * self.spacing;
        let tile_size = self.spacing * self.cells_per_side as f32;
        Vec3::new(
            centre.x,
            self.tiles[index / self.cells_per_tile()].top + tile_size,
            centre.y,
        )
    }

    /// In square metres.
    pub fn area_of(&self, cells: usize) -> f32 {
        cells as f32 * self.spacing * self.spacing
    }

    fn cells_per_tile(&self) -> usize {
        self.cells_per_side.pow(2) as usize
    }
}
