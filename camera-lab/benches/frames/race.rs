//! Timing rivals fairly on a machine that is doing other things too.

use std::time::Instant;

pub const ROUNDS: usize = 5;
/// Frames in each turn. It is long enough to warm the caches, and short enough that rivals meet the same noise.
const TURN: usize = 600;

/// Runs the frames in a range, carrying on from its last call unless the range starts at 0.
pub type Runner<'a> = Box<dyn FnMut(std::ops::Range<usize>) + 'a>;

/// The mean seconds a frame of each runner. They take turns, and each turn counts as its median over the rounds.
pub fn race<const N: usize>(frames: usize, mut runners: [Runner; N]) -> [f64; N] {
    let mut turns = vec![[[0.0; ROUNDS]; N]; frames.div_ceil(TURN)];
    for round in 0..ROUNDS {
        for (first, turn) in (0..).step_by(TURN).zip(&mut turns) {
            for (runner, times) in runners.iter_mut().zip(turn) {
                let start = Instant::now();
                runner(first..frames.min(first + TURN));
                times[round] = start.elapsed().as_secs_f64();
            }
        }
    }
    std::array::from_fn(|runner| {
        turns.iter().map(|turn| median(turn[runner])).sum::<f64>() / frames as f64
    })
}

pub fn median(mut times: [f64; ROUNDS]) -> f64 {
    times.sort_by(f64::total_cmp);
    times[ROUNDS / 2]
}
