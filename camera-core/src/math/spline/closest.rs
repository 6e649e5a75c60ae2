//! Finds the place on a spline that is closest to a point, in a time that goes as the logarithm of its length.
//!
//! The segments are halved again and again into *runs*. A run lies within its *bulge* of the chord from its first
//! point to its last, so it is no nearer to the point than that chord less the bulge. The search tries the nearer half
//! first, and leaves out any run that can't beat what it has.
//!
//! ```text
//!        _.--o--._              A bulge goes as the square of the run's length,
//!     .o'    | bulge 'o.        so only a run or two of each size is opened.
//!    o-------+----------o
//! ```

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::Vec3;

use super::{SAMPLES_PER_SEGMENT, Sample, Spline};

/// The segments from point `first` to point `last`.
#[derive(Clone, Copy)]
struct Run {
    first: usize,
    last: usize,
}

impl Run {
    fn all(points: &[Vec3]) -> Self {
        Self {
            first: 0,
            last: points.len() - 1,
        }
    }

    /// `None` for a single segment.
    fn halves(self) -> Option<[Self; 2]> {
        let middle = self.first.midpoint(self.last);
        let before = Self {
            last: middle,
            ..self
        };
        let after = Self {
            first: middle,
            ..self
        };
        (middle > self.first).then_some([before, after])
    }

    /// Its place in the table of bulges. Single segments have the even places, and a longer run has the odd place
    /// between its halves.
    fn index(self) -> usize {
        match self.halves() {
            Some([_, after]) => 2 * after.first - 1,
            None => 2 * self.first,
        }
    }
}

pub(super) fn measure_bulges(points: &[Vec3], samples: &[Sample]) -> Arc<[f32]> {
    let all = Run::all(points);
    let mut bulges = vec![0.0; 2 * all.last - 1];
    measure_run(all, points, samples, &mut bulges);
    bulges.into()
}

fn measure_run(run: Run, points: &[Vec3], samples: &[Sample], bulges: &mut [f32]) -> f32 {
    let start = points[run.first];
    let chord = points[run.last] - start;
    let bulge = if let Some([before, after]) = run.halves() {
        // The halves' chords stray from this one by no more than the point that they share.
        let of_middle = gap_to_chord(points[after.first] - start, chord);
        let of_before = measure_run(before, points, samples, bulges);
        let of_after = measure_run(after, points, samples, bulges);
        of_middle + of_before.max(of_after)
    } else {
        let own = &samples[run.first * SAMPLES_PER_SEGMENT..][..SAMPLES_PER_SEGMENT];
        let gaps = own.iter().map(|sample| gap_to_chord(sample.offset, chord));
        gaps.fold(0.0, f32::max)
    };
    bulges[run.index()] = bulge;
    bulge
}

/// Metres from a point to a chord that starts at the origin.
fn gap_to_chord(point: Vec3, chord: Vec3) -> f32 {
    let fraction = point.dot(chord) / chord.length_squared().max(f32::MIN_POSITIVE);
    point.distance(chord * fraction.clamp(0.0, 1.0))
}

/// Metres along the spline, as moved by `shift`, at which the stretch `within` is closest to `point`. Of places that
/// are equally close it is the first.
pub(super) fn search(
    spline: &Spline,
    point: Vec3,
    shift: Vec3,
    within: RangeInclusive<f32>,
) -> f32 {
    let mut search = Search {
        spline,
        point,
        shift,
        samples: spline.sample_before(*within.start())..=spline.sample_before(*within.end()),
        best: Place {
            gap_squared: f32::INFINITY,
            distance: *within.start(),
        },
        within,
    };
    search.open(Run::all(&spline.points));
    search.best.distance
}

/// Ordered by its gap, and then by its distance.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Place {
    /// Square metres from the point.
    gap_squared: f32,
    /// Metres along the spline.
    distance: f32,
}

struct Search<'a> {
    spline: &'a Spline,
    point: Vec3,
    shift: Vec3,
    within: RangeInclusive<f32>,
    /// The samples that start the chords of that stretch.
    samples: RangeInclusive<usize>,
    best: Place,
}

impl Search<'_> {
    fn open(&mut self, run: Run) {
        let Some(halves) = run.halves() else {
            for sample in self.samples_of(run) {
                let place = self.nearest_after(sample);
                if place < self.best {
                    self.best = place;
                }
            }
            return;
        };
        let mut halves = halves.map(|half| (self.least_gap(half), half));
        if halves[1].0 < halves[0].0 {
            halves.reverse();
        }
        for (least_gap, half) in halves {
            if least_gap.is_finite() && least_gap <= self.best.gap_squared.sqrt() {
                self.open(half);
            }
        }
    }

    /// Metres that the run is at least from the point; infinite if none of it is searched.
    fn least_gap(&self, run: Run) -> f32 {
        /// For each metre of a coordinate: a few roundings of an `f32`.
        const ROUNDING: f32 = 4.0 * f32::EPSILON;
        if self.samples_of(run).is_empty() {
            return f32::INFINITY;
        }
        let points = &self.spline.points;
        let chord = points[run.last] - points[run.first];
        let from_start = self.point - (points[run.first] + self.shift);
        let rounding = ROUNDING * (self.point.abs() + from_start.abs()).max_element();
        gap_to_chord(from_start, chord) - self.spline.bulges[run.index()] - rounding
    }

    /// Those of a run's samples that are searched.
    fn samples_of(&self, run: Run) -> RangeInclusive<usize> {
        let first = run.first * SAMPLES_PER_SEGMENT;
        let last = run.last * SAMPLES_PER_SEGMENT - 1;
        first.max(*self.samples.start())..=last.min(*self.samples.end())
    }

    /// The path is taken as straight from each sample to the next.
    fn nearest_after(&self, sample: usize) -> Place {
        let from = self.spline.samples[sample].distance;
        let to = self.spline.samples[sample + 1].distance;
        let start = self.position(sample);
        let direction = (self.position(sample + 1) - start).normalize_or_zero();
        let projected = from + (self.point - start).dot(direction);
        let on_chord = projected.max(from).min(to);
        let distance = on_chord.clamp(*self.within.start(), *self.within.end());
        let nearest = start + direction * (distance - from);
        Place {
            gap_squared: self.point.distance_squared(nearest),
            distance,
        }
    }

    fn position(&self, sample: usize) -> Vec3 {
        let segment_start = self.spline.points[sample / SAMPLES_PER_SEGMENT] + self.shift;
        segment_start + self.spline.samples[sample].offset
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    fn within_cube(random: &mut Rng, size: f32) -> Vec3 {
        (Vec3::new(random.f32(), random.f32(), random.f32()) - 0.5) * size
    }

    #[test]
    fn no_place_on_a_tangled_path_is_closer_than_the_one_that_is_found() {
        let mut random = Rng::with_seed(1);
        for _ in 0..200 {
            let mut at = Vec3::ZERO;
            let steps = (0..random.usize(2..40)).map(|_| {
                let size = 0.1 + 8.0 * random.f32();
                at += within_cube(&mut random, size);
                at
            });
            let spline = Spline::new(steps).unwrap();
            let point = within_cube(&mut random, 15.0);
            let low = spline.length() * (random.f32() - 0.5).max(0.0);
            let high = spline
                .length()
                .min(low + 2.0 * spline.length() * random.f32());

            let found = spline.closest(point, low..=high);
            assert!((low..=high).contains(&found));
            let gap = |distance: f32| spline.at(distance).distance(point);
            for step in 0..=500u16 {
                let other = low + (high - low) * f32::from(step) / 500.0;
                // The search takes the path as straight between its samples.
                assert!(gap(found) < gap(other) + 0.01, "{found} against {other}");
            }
        }
    }
}
