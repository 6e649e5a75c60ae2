//! Timing rivals fairly on a machine that is doing other things too.

use std::ops::Range;
use std::time::Instant;

/// How many times everything is timed. The median counts, which leaves out interruptions.
pub const ROUNDS: usize = 5;
/// A turn is long enough to warm the caches, and short enough that rivals meet the same noise.
const FRAMES_PER_TURN: usize = 600;

/// Runs the frames in a range, carrying on from its last call unless the range starts at 0.
pub type Runner<'a> = Box<dyn FnMut(Range<usize>) + 'a>;

/// Runners that take turns at the same frames, in the order in which they were entered.
#[derive(Default)]
pub struct Race<'a> {
    entries: Vec<Entry<'a>>,
}

struct Entry<'a> {
    runner: Runner<'a>,
    /// Where its result goes.
    seconds_per_frame: &'a mut f64,
}

impl<'a> Race<'a> {
    /// The runner's mean time will be written to `seconds_per_frame`.
    pub fn enter(&mut self, seconds_per_frame: &'a mut f64, runner: Runner<'a>) {
        self.entries.push(Entry {
            runner,
            seconds_per_frame,
        });
    }

    pub fn run(mut self, frames: usize) {
        let turns = frames.div_ceil(FRAMES_PER_TURN);
        // Indexed by entry, then by turn, then by round.
        let mut seconds = vec![vec![[0.0; ROUNDS]; turns]; self.entries.len()];
        for round in 0..ROUNDS {
            for turn in 0..turns {
                let first = turn * FRAMES_PER_TURN;
                let end = frames.min(first + FRAMES_PER_TURN);
                for (entry, seconds) in self.entries.iter_mut().zip(&mut seconds) {
                    let start = Instant::now();
                    (entry.runner)(first..end);
                    seconds[turn][round] = start.elapsed().as_secs_f64();
                }
            }
        }
        for (entry, seconds) in self.entries.into_iter().zip(seconds) {
            let total: f64 = seconds.into_iter().map(median).sum();
            *entry.seconds_per_frame = total / frames as f64;
        }
    }
}

pub fn median(mut times: [f64; ROUNDS]) -> f64 {
    times.sort_by(f64::total_cmp);
    times[ROUNDS / 2]
}
