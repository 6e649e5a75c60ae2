//! The horizontal grid on which a level is sampled.

use camera_kit::glam::{IVec2, Vec3};

use crate::score::mesh::Bounds;

/// The finest spacing, as a fraction of the character's radius. It is under 1 so that the bodies at
/// neighbouring cells overlap.
const FINEST_SPACING: f32 = 0.85;
/// A level that would need more cells is sampled more coarsely, to bound time and memory.
const MAX_CELLS: f32 = 1.5e6;
/// The same bound along any one axis, for a level that is long and thin.
const MAX_CELLS_PER_SIDE: f32 = 2e4;
/// Metres above and below the level that a cell's column extends.
const VERTICAL_MARGIN: f32 = 1.0;

/// A cell's x runs along the level's X, and its y along the level's Z.
pub struct Grid {
    bounds: Bounds,
    /// The number of cells along each side.
    size: IVec2,
    /// Metres between the centres of cells.
    pub spacing: f32,
}

impl Grid {
    pub fn new(bounds: Bounds, character_radius: f32) -> Self {
        let extent = bounds.max - bounds.min;
        let for_character = FINEST_SPACING * character_radius;
        let for_area = (extent.x * extent.z / MAX_CELLS).sqrt();
        let for_length = extent.max_element() / MAX_CELLS_PER_SIDE;
        let spacing = for_character.max(for_area).max(for_length);

        let cells_along = |metres: f32| (metres / spacing) as i32 + 1;
        Self {
            bounds,
            size: IVec2::new(cells_along(extent.x), cells_along(extent.z)),
            spacing,
        }
    }

    pub fn cell_count(&self) -> usize {
        (self.size.x * self.size.y) as usize
    }

    pub fn cell_at(&self, index: usize) -> IVec2 {
        let index = index as i32;
        IVec2::new(index % self.size.x, index / self.size.x)
    }

    /// Returns `None` for a cell that is off the grid.
    pub fn index_of(&self, cell: IVec2) -> Option<usize> {
        let is_on_grid = cell.cmpge(IVec2::ZERO).all() && cell.cmplt(self.size).all();
        is_on_grid.then(|| (cell.y * self.size.x + cell.x) as usize)
    }

    /// The point over a cell's centre that is above the whole level.
    pub fn top_of(&self, cell: IVec2) -> Vec3 {
        Vec3::new(
            self.bounds.min.x + self.spacing * (cell.x as f32 + 0.5),
            self.bounds.max.y + VERTICAL_MARGIN,
            self.bounds.min.z + self.spacing * (cell.y as f32 + 0.5),
        )
    }

    /// Metres from the top of a cell to below the whole level.
    pub fn depth(&self) -> f32 {
        let top = self.bounds.max.y + VERTICAL_MARGIN;
        top - self.bounds.min.y + VERTICAL_MARGIN
    }

    /// In square metres.
    pub fn area_of(&self, cells: usize) -> f32 {
        cells as f32 * self.spacing * self.spacing
    }
}
