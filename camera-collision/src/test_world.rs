//! A small world of boxes, for unit tests.

use std::cell::Cell;
use std::ops::Range;

use camera_core::glam::Vec3;
use camera_core::{Filter, Hit, Overlap, Probe, Surface, Sweep, World};

/// Metres. A sweep ends when its gap is smaller than this.
const TOUCHING: f32 = 1e-5;
/// Metres. Walls are so tall that nothing goes over or under them.
const WALL_HALF_HEIGHT: f32 = 50.0;

/// A point of the level plane that tests are laid out in.
pub(crate) fn at(x: f32, z: f32) -> Vec3 {
    Vec3::new(x, 0.0, z)
}

#[derive(Default)]
pub(crate) struct Blocks {
    blocks: Vec<Block>,
    /// How many sweeps and overlaps it has answered.
    pub queries: Cell<usize>,
}

struct Block {
    centre: Vec3,
    half_size: Vec3,
}

struct Nearest {
    /// Metres to the surface, negative inside.
    distance: f32,
    normal: Vec3,
    id: u64,
}

impl Blocks {
    /// Adds an upright wall. Ids count up from 0.
    pub(crate) fn with_wall(mut self, x: Range<f32>, z: Range<f32>) -> Self {
        let low = Vec3::new(x.start, -WALL_HALF_HEIGHT, z.start);
        let high = Vec3::new(x.end, WALL_HALF_HEIGHT, z.end);
        self.blocks.push(Block {
            centre: low.midpoint(high),
            half_size: (high - low) / 2.0,
        });
        self
    }

    pub(crate) fn probe(&self) -> Probe<'_> {
        Probe::new(self, &[])
    }

    /// Metres from the point to the nearest surface, negative inside.
    pub(crate) fn distance(&self, point: Vec3) -> f32 {
        self.nearest(point)
            .map_or(f32::INFINITY, |nearest| nearest.distance)
    }

    fn nearest(&self, point: Vec3) -> Option<Nearest> {
        let measured = self.blocks.iter().zip(0..).map(|(block, id)| {
            let offset = point - block.centre;
            let beyond = offset.abs() - block.half_size;
            let nearest_face = Vec3::AXES[beyond.max_position()];
            let way_out = beyond.max(Vec3::ZERO).normalize_or(nearest_face);
            Nearest {
                distance: beyond.dot(way_out),
                normal: way_out * offset.signum(),
                id,
            }
        });
        measured.min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}

impl World for Blocks {
    fn sweep(&self, sweep: &Sweep, _: &Filter) -> Option<Hit> {
        self.queries.set(self.queries.get() + 1);
        let mut moved = 0.0;
        while moved <= sweep.distance {
            let nearest = self.nearest(sweep.at(moved))?;
            let gap = nearest.distance - sweep.radius;
            if gap < TOUCHING {
                return Some(Hit::new(moved, nearest.normal, nearest.id, Surface::Solid));
            }
            moved += gap;
        }
        None
    }

    fn overlap(&self, centre: Vec3, radius: f32, _: &Filter) -> Option<Overlap> {
        self.queries.set(self.queries.get() + 1);
        let nearest = self.nearest(centre)?;
        let depth = radius - nearest.distance;
        (depth > 0.0).then(|| Overlap::new(nearest.normal * depth, nearest.id))
    }
}
