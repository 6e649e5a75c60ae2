//! Finds the part of a level that was built to be played, as square tiles seen from above.
//!
//! What is built for a character has triangles of about its size. A sky box, a sea or a backdrop has
//! only vast ones. So each tile has a grain, that of the finest triangle over it, and a survey takes
//! the tiles of fine grain and those next to them. Tiles are aligned with the world's axes, so that a
//! triangle in one place changes nothing in another.

use std::collections::HashMap;

use camera_kit::glam::{IVec2, Vec3, Vec3Swizzles};

use crate::stage::Solid;

/// A triangle's grain is its shortest edge, or its longest over this if that is more. A sliver that
/// runs for miles is no detail.
const MAX_ASPECT: f32 = 32.0;
/// The most points that a triangle is sampled at, along and across.
const MAX_SAMPLES: f32 = 256.0;

#[derive(Clone, Copy)]
pub struct Tile {
    /// Its x runs along the level's X, and its y along the level's Z.
    pub place: IVec2,
    /// In metres.
    pub grain: f32,
    /// The height of the highest of the triangles that count, here or next to here.
    pub top: f32,
}

pub struct Tiles {
    /// Metres along a side.
    size: f32,
    by_place: HashMap<IVec2, Tile>,
}

impl Tiles {
    /// The tiles under the triangles whose grain is at most `max_grain`.
    pub fn under(solid: &Solid, size: f32, max_grain: f32) -> Self {
        let mut tiles = Self {
            size,
            by_place: HashMap::new(),
        };
        for triangle in solid.triangles() {
            tiles.add_triangle(triangle, max_grain);
        }
        tiles
    }

    pub fn place_of(&self, point: Vec3) -> IVec2 {
        (point.xz() / self.size).floor().as_ivec2()
    }

    /// Counts the tile under a point as built.
    pub fn add_point(&mut self, point: Vec3, grain: f32) {
        self.add(Tile {
            place: self.place_of(point),
            grain,
            top: point.y,
        });
    }

    /// These tiles and those around them, the finest first.
    pub fn with_margin(mut self) -> Vec<Tile> {
        let built: Vec<Tile> = self.by_place.values().copied().collect();
        for tile in built {
            for x in -1..=1 {
                for y in -1..=1 {
                    self.add(Tile {
                        place: tile.place + IVec2::new(x, y),
                        ..tile
                    });
                }
            }
        }
        let mut tiles: Vec<Tile> = self.by_place.into_values().collect();
        tiles.sort_by(|a, b| {
            a.grain
                .total_cmp(&b.grain)
                .then(a.place.to_array().cmp(&b.place.to_array()))
        });
        tiles
    }

    fn add(&mut self, tile: Tile) {
        let known = self.by_place.entry(tile.place).or_insert(tile);
        known.grain = known.grain.min(tile.grain);
        known.top = known.top.max(tile.top);
    }

    fn add_triangle(&mut self, mut corners: [Vec3; 3], max_grain: f32) {
        let opposite_edges =
            [0, 1, 2].map(|corner| corners[(corner + 1) % 3].distance(corners[(corner + 2) % 3]));
        let edges = Vec3::from(opposite_edges);
        let grain = edges.min_element().max(edges.max_element() / MAX_ASPECT);
        if grain > max_grain {
            return;
        }
        corners.rotate_left(edges.min_position());
        let [apex, left, right] = corners;
        let top = apex.y.max(left.y).max(right.y);
        if [left, right]
            .iter()
            .all(|&corner| self.place_of(corner) == self.place_of(apex))
        {
            self.add_point(apex.with_y(top), grain);
            return;
        }
        // Lines fan out from the apex to the shortest edge, with a point every half tile.
        let steps = |metres: f32| (2.0 * metres / self.size).ceil().clamp(1.0, MAX_SAMPLES) as u32;
        let across = steps(edges.min_element());
        let along = steps(edges.max_element());
        for line in 0..=across {
            let end = left.lerp(right, line as f32 / across as f32);
            for step in 0..=along {
                let point = apex.lerp(end, step as f32 / along as f32);
                self.add_point(point.with_y(top), grain);
            }
        }
    }
}
