//! How the cost of a frame grows from 100 moving candidates to 1,000, measured in turns in one run.

use std::time::Instant;

use camera_core::glam::Vec3;
use camera_core::{EmptyWorld, Horizon, Lens, Pose, RenderCamera};
use targeting::{Candidate, Situation, Targeting};

fn main() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut crowds = [100, 1000].map(|size| {
        let crowd: Vec<_> = (0..size)
            .map(|id| {
                Candidate::new(
                    id,
                    [40.0 * random.f32() - 20.0, 1.0, 40.0 * random.f32() - 20.0],
                )
            })
            .collect();
        let mut targeting = Targeting::default();
        targeting.activate();
        (crowd, targeting, Vec::new(), 0)
    });
    for round in 0..60 {
        for (crowd, targeting, times, allocations) in &mut crowds {
            let counted = allocation_counter::measure(|| {
                let start = Instant::now();
                // The view turns right round, so that everyone enters and leaves.
                for frame in 0..200 {
                    let ahead =
                        Horizon::default().heading(frame as f32 * std::f32::consts::TAU / 200.0);
                    let view = RenderCamera::new(
                        Pose::looking_at(Vec3::Y * 2.0 - ahead * 4.0, Vec3::Y, Vec3::Y),
                        Lens::default(),
                    );
                    targeting.update(&Situation::new(0.016, view, Vec3::Y, crowd), &EmptyWorld);
                }
                allocation_counter::opt_out(|| times.push(start.elapsed().as_secs_f64() / 200.0));
            });
            *allocations += if round > 0 { counted.count_total } else { 0 };
        }
    }
    let [small, large] = crowds.each_mut().map(|(_, _, times, _)| {
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    });
    println!(
        "targeting_us_100 {:.2}\ntargeting_us_1000 {:.2}",
        small * 1e6,
        large * 1e6
    );
    println!(
        "targeting_growth {:.2}\ntargeting_allocs {}",
        large / small,
        crowds[0].3 + crowds[1].3
    );
}
