//! A `World` over a game's own level, here a list of boxes, and the guard keeping the game's own camera out of them.

use camera_collision::{Guard, GuardInput};
use camera_core::glam::Vec3;
use camera_core::{Filter, Hit, Lens, Overlap, Probe, Surface, Sweep, World};

/// Each as its centre and half its size. Its id is its place in the list.
struct Boxes(Vec<[Vec3; 2]>);

impl Boxes {
    /// The metres from a point to the nearest box, negative inside, with the way out and the box's id.
    fn nearest(&self, point: Vec3, filter: &Filter) -> Option<(f32, Vec3, u64)> {
        let wanted = (0..)
            .zip(&self.0)
            .filter(|(id, _)| filter.accepts(*id, Surface::Solid));
        let measured = wanted.map(|(id, [centre, half])| {
            let beyond = (point - centre).abs() - half;
            let way_out = beyond
                .max(Vec3::ZERO)
                .normalize_or(Vec3::AXES[beyond.max_position()]);
            (beyond.dot(way_out), way_out * (point - centre).signum(), id)
        });
        measured.min_by(|a, b| a.0.total_cmp(&b.0))
    }
}

impl World for Boxes {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        // The sphere can always move as far as the nearest surface is.
        let mut moved = 0.0;
        while moved <= sweep.distance {
            let (distance, normal, id) = self.nearest(sweep.at(moved), filter)?;
            if distance - sweep.radius < 0.001 {
                return Some(Hit::new(moved, normal, id, Surface::Solid));
            }
            moved += distance - sweep.radius;
        }
        None
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        let (distance, normal, id) = self.nearest(centre, filter)?;
        (distance < radius).then(|| Overlap::new(normal * (radius - distance), id))
    }
}

fn main() {
    // A wall whose near face is at x = 2.
    let level = Boxes(vec![[Vec3::new(2.5, 2.0, 0.0), Vec3::new(0.5, 2.0, 20.0)]]);
    let (mut guard, head, mut furthest) = (Guard::default(), Vec3::Y * 1.5, 0f32);
    for frame in 0..240u8 {
        let (sin, cos) = (f32::from(frame) / 60.0).sin_cos();
        let input = GuardInput::new(
            head + Vec3::new(sin, 0.2, cos) * 4.0,
            Lens::default(),
            head,
            1.0 / 60.0,
        );
        furthest = furthest.max(guard.update(&Probe::new(&level, &[]), &input).eye.x);
    }
    println!("a camera that circles at 4 m came no further than x = {furthest:.2}");
    assert!((1.7..1.9).contains(&furthest));
}
