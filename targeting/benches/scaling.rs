//! How the cost of a frame grows from 100 moving candidates to 1,000, measured in turns in one run.

use std::f32::consts::TAU;
use std::time::Instant;

use camera_core::glam::Vec3;
use camera_core::{EmptyWorld, Horizon, Lens, Pose, RenderCamera};
use targeting::{Candidate, Situation, Targeting};

const ROUNDS: usize = 60;
const FRAMES_PER_ROUND: u16 = 200;

/// A crowd, and what has been measured of it.
struct Trial {
    crowd: Vec<Candidate<'static>>,
    targeting: Targeting,
    /// One for each round.
    seconds_per_frame: Vec<f64>,
    allocations: u64,
}

impl Trial {
    /// Candidates scattered over a 40 m square about the character.
    fn new(size: u64, random: &mut fastrand::Rng) -> Self {
        let mut coordinate = || 40.0 * random.f32() - 20.0;
        let crowd = (0..size)
            .map(|id| Candidate::new(id, [coordinate(), 1.0, coordinate()]))
            .collect();
        let mut targeting = Targeting::default();
        targeting.activate();
        Self {
            crowd,
            targeting,
            seconds_per_frame: Vec::new(),
            allocations: 0,
        }
    }

    fn measure_round(&mut self) {
        let mut seconds = 0.0;
        let counted = allocation_counter::measure(|| {
            let start = Instant::now();
            self.play_round();
            seconds = start.elapsed().as_secs_f64();
        });
        // The first round is the one that makes room for the crowd.
        if !self.seconds_per_frame.is_empty() {
            self.allocations += counted.count_total;
        }
        self.seconds_per_frame
            .push(seconds / f64::from(FRAMES_PER_ROUND));
    }

    /// The view turns right round, so that everyone enters and leaves.
    fn play_round(&mut self) {
        for frame in 0..FRAMES_PER_ROUND {
            let yaw = f32::from(frame) * TAU / f32::from(FRAMES_PER_ROUND);
            let eye = Vec3::Y * 2.0 - Horizon::default().heading(yaw) * 4.0;
            let view = RenderCamera::new(Pose::looking_at(eye, Vec3::Y, Vec3::Y), Lens::default());
            let situation = Situation::new(0.016, view, Vec3::Y, &self.crowd);
            self.targeting.update(&situation, &EmptyWorld);
        }
    }

    fn median_seconds(&mut self) -> f64 {
        self.seconds_per_frame.sort_by(f64::total_cmp);
        self.seconds_per_frame[self.seconds_per_frame.len() / 2]
    }
}

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut small = Trial::new(100, &mut random);
    let mut large = Trial::new(1000, &mut random);
    for _ in 0..ROUNDS {
        small.measure_round();
        large.measure_round();
    }

    let small_seconds = small.median_seconds();
    let large_seconds = large.median_seconds();
    println!("targeting_us_100 {:.2}", small_seconds * 1e6);
    println!("targeting_us_1000 {:.2}", large_seconds * 1e6);
    println!("targeting_growth {:.2}", large_seconds / small_seconds);
    println!("targeting_allocs {}", small.allocations + large.allocations);
}
