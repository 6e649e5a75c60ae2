use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::Vec3;

use super::{hermite, in_range};
use crate::Error;

/// Samples of arc length between two points. With these, speed along a right-angled bend is even to about 1%.
const SAMPLES_PER_SEGMENT: usize = 32;
/// Metres within which a point repeats the one before. A segment with no length would have no tangent.
const REPEAT_DISTANCE: f32 = 1e-4;

/// A smooth path through points in space, measured in metres along it.
///
/// It is a centripetal Catmull-Rom spline, which makes no loops or cusps between unevenly spaced points. Clones share
/// their data.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Stored", into = "Stored")
)]
pub struct Spline {
    points: Arc<[Vec3]>,
    /// A table from distance to the curve's parameter, in which the samples are evenly spaced.
    samples: Arc<[Sample]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Sample {
    /// Metres along the path.
    distance: f32,
    position: Vec3,
}

impl Spline {
    /// A path through at least two distinct, finite points. A point that repeats the one before is dropped.
    pub fn new(points: impl IntoIterator<Item = impl Into<Vec3>>) -> Result<Self, Error> {
        let mut points: Vec<Vec3> = points.into_iter().map(Into::into).collect();
        if !points.iter().all(|point| in_range(*point)) {
            return Err(Error::invalid("spline", "has a point that is not finite"));
        }
        points.dedup_by(|a, b| a.distance(*b) < REPEAT_DISTANCE);
        if points.len() < 2 {
            return Err(Error::invalid(
                "spline",
                "needs at least two distinct points",
            ));
        }
        let samples = measure(&points);
        Ok(Self {
            points: points.into(),
            samples,
        })
    }

    /// The points that it passes through.
    pub fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// Metres from end to end.
    pub fn length(&self) -> f32 {
        self.samples[self.samples.len() - 1].distance
    }

    /// The point `distance` metres along, held at the ends.
    pub fn at(&self, distance: f32) -> Vec3 {
        let index = self.sample_before(distance);
        let from = self.samples[index].distance;
        let to = self.samples[index + 1].distance;
        let fraction = if distance > from {
            ((distance - from) / (to - from)).min(1.0)
        } else {
            0.0
        };
        let parameter = (index as f32 + fraction) / SAMPLES_PER_SEGMENT as f32;
        evaluate(&self.points, parameter)
    }

    /// How many metres along it the point with this index is. A fraction is between two points.
    pub fn distance_to_point(&self, index: f32) -> f32 {
        let last = self.samples.len() - 1;
        let sample = (index * (last / (self.points.len() - 1)) as f32).clamp(0.0, last as f32);
        let before = (sample as usize).min(last - 1);
        let from = self.samples[before].distance;
        let to = self.samples[before + 1].distance;
        from + (to - from) * (sample - before as f32)
    }

    /// The unit direction of travel `distance` metres along.
    pub fn direction(&self, distance: f32) -> Vec3 {
        /// Metres to each side of the central difference: short beside a bend, and long beside rounding.
        const HALF_SPAN: f32 = 0.05;
        let distance = distance.clamp(0.0, self.length());
        let ahead = self.at(distance + HALF_SPAN);
        let behind = self.at(distance - HALF_SPAN);
        (ahead - behind).normalize_or(Vec3::NEG_Z)
    }

    /// How far along the path it comes closest to `point`, searching only the stretch `within`. Searching near the
    /// last answer keeps it from jumping where the path doubles back.
    pub fn closest(&self, point: impl Into<Vec3>, within: RangeInclusive<f32>) -> f32 {
        let point = point.into();
        let low = within.start().max(0.0).min(self.length());
        let high = within.end().min(self.length()).max(low);
        // The path is taken as straight from each sample to the next.
        let nearest_on_chord = |index: usize| {
            let from = self.samples[index];
            let to = self.samples[index + 1];
            let direction = (to.position - from.position).normalize_or_zero();
            let projected = from.distance + (point - from.position).dot(direction);
            let distance = projected
                .max(from.distance)
                .min(to.distance)
                .clamp(low, high);
            Sample {
                distance,
                position: from.position + direction * (distance - from.distance),
            }
        };
        (self.sample_before(low)..=self.sample_before(high))
            .map(nearest_on_chord)
            .map(|nearest| (point.distance_squared(nearest.position), nearest))
            .min_by(|(gap, _), (other_gap, _)| gap.total_cmp(other_gap))
            .map_or(low, |(_, nearest)| nearest.distance)
    }

    /// The index of the sample that starts the chord at `distance`. There is always another sample after it.
    fn sample_before(&self, distance: f32) -> usize {
        let next = self
            .samples
            .partition_point(|sample| sample.distance <= distance);
        next.clamp(1, self.samples.len() - 1) - 1
    }
}

/// Samples the path, and adds up the chords between the samples as its arc length.
fn measure(points: &[Vec3]) -> Arc<[Sample]> {
    let chords = (points.len() - 1) * SAMPLES_PER_SEGMENT;
    let mut samples = Vec::with_capacity(chords + 1);
    let mut distance = 0.0;
    let mut previous = points[0];
    for index in 0..=chords {
        let position = evaluate(points, index as f32 / SAMPLES_PER_SEGMENT as f32);
        distance += position.distance(previous);
        samples.push(Sample { distance, position });
        previous = position;
    }
    samples.into()
}

/// The position at `parameter`, which is 0 at the first point, 1 at the second, and so on.
fn evaluate(points: &[Vec3], parameter: f32) -> Vec3 {
    let segment = (parameter as usize).min(points.len() - 2);
    let start = points[segment];
    let end = points[segment + 1];

    // Beyond its ends, the path is taken to go straight on.
    let chord = end - start;
    let chord_before = if segment > 0 {
        start - points[segment - 1]
    } else {
        chord
    };
    let chord_after = points.get(segment + 2).map_or(chord, |next| *next - end);

    // `hermite` takes rates per segment, not per unit of knot interval.
    let interval = knot_interval(chord);
    let start_rate = tangent(chord_before, chord) * interval;
    let end_rate = tangent(chord, chord_after) * interval;
    hermite(start, start_rate, end, end_rate, parameter - segment as f32)
}

/// The "time" that the curve takes over a chord. The square root is what makes the spline centripetal.
fn knot_interval(chord: Vec3) -> f32 {
    chord.length().sqrt()
}

/// The velocity at the point between two chords, per unit of knot interval.
///
/// Catmull-Rom takes it from the parabola through the point and its two neighbours. Let the chords be `a` and `b`, and
/// their knot intervals `p` and `q`. A parabola's mean velocity over an interval is its velocity at the middle, so it
/// has `a/p` at `p/2` before the point, and `b/q` at `q/2` after. Its velocity changes linearly, so at the point it is
///
/// ```text
/// (q a/p + p b/q) / (p + q)  =  a/p + b/q - (a + b) / (p + q)
/// ```
fn tangent(incoming: Vec3, outgoing: Vec3) -> Vec3 {
    let interval_in = knot_interval(incoming);
    let interval_out = knot_interval(outgoing);
    let across_both = (incoming + outgoing) / (interval_in + interval_out);
    incoming / interval_in + outgoing / interval_out - across_both
}

/// As it is serialised. It is checked again when it is read.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct Stored(Vec<Vec3>);

#[cfg(feature = "serde")]
impl From<Spline> for Stored {
    fn from(value: Spline) -> Self {
        Self(value.points.to_vec())
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Stored> for Spline {
    type Error = crate::Error;

    fn try_from(Stored(points): Stored) -> Result<Self, Self::Error> {
        Self::new(points)
    }
}
