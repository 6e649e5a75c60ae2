//! A `World` over a game's own level, here a list of boxes, and the guard keeping the game's own
//! camera out of them.

use camera_collision::{Guard, GuardInput};
use camera_core::glam::Vec3;
use camera_core::{Filter, Hit, Lens, Overlap, Probe, Surface, Sweep, World};

/// A gap smaller than this, in metres, is a touch.
const TOUCHING: f32 = 0.001;

struct Level {
    blocks: Vec<Block>,
}

/// A box whose sides are along the axes.
struct Block {
    id: u64,
    centre: Vec3,
    half_size: Vec3,
}

/// The point of a block's surface that is nearest to some point.
struct Nearest {
    id: u64,
    /// Metres, negative inside the block.
    distance: f32,
    /// The way out of the block.
    normal: Vec3,
}

impl Block {
    fn nearest(&self, point: Vec3) -> Nearest {
        // A box is symmetric, so work in the octant where every coordinate is positive.
        let offset = point - self.centre;
        let beyond_faces = offset.abs() - self.half_size;
        // A point that is beyond no face is inside, and leaves by the nearest.
        let nearest_face = Vec3::AXES[beyond_faces.max_position()];
        let way_out = beyond_faces.max(Vec3::ZERO).normalize_or(nearest_face);
        Nearest {
            id: self.id,
            distance: beyond_faces.dot(way_out),
            normal: way_out * offset.signum(),
        }
    }
}

impl Level {
    fn nearest(&self, point: Vec3, filter: &Filter) -> Option<Nearest> {
        self.blocks
            .iter()
            .filter(|block| filter.accepts(block.id, Surface::Solid))
            .map(|block| block.nearest(point))
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }
}

impl World for Level {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        // The sphere can always move as far as the nearest surface is.
        let mut moved = 0.0;
        while moved <= sweep.distance {
            let nearest = self.nearest(sweep.at(moved), filter)?;
            let gap = nearest.distance - sweep.radius;
            if gap < TOUCHING {
                return Some(Hit::new(moved, nearest.normal, nearest.id, Surface::Solid));
            }
            moved += gap;
        }
        None
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        let nearest = self.nearest(centre, filter)?;
        let depth = radius - nearest.distance;
        (depth > 0.0).then(|| Overlap::new(nearest.normal * depth, nearest.id))
    }
}

fn main() {
    // Its near face is at x = 2.
    let wall = Block {
        id: 0,
        centre: Vec3::new(2.5, 2.0, 0.0),
        half_size: Vec3::new(0.5, 2.0, 20.0),
    };
    let level = Level { blocks: vec![wall] };
    let probe = Probe::new(&level, &[]);
    let head = Vec3::Y * 1.5;

    let mut guard = Guard::default();
    let mut furthest = 0f32;
    for frame in 0..240u8 {
        let (sin, cos) = (f32::from(frame) / 60.0).sin_cos();
        let wanted = head + Vec3::new(sin, 0.2, cos) * 4.0;
        let input = GuardInput::new(wanted, Lens::default(), head, 1.0 / 60.0);
        let guarded = guard.update(&probe, &input);
        furthest = furthest.max(guarded.eye.x);
    }
    println!("a camera that circles at 4 m came no further than x = {furthest:.2}");
    assert!((1.7..1.9).contains(&furthest));
}
