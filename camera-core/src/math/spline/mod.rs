mod closest;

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
    /// How far each run of segments strays from its chord, which speeds up finding the closest place.
    bulges: Arc<[f32]>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Sample {
    /// Metres along the path.
    distance: f32,
    /// From the point that starts its segment, which keeps it precise far from the origin.
    offset: Vec3,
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
            bulges: closest::measure_bulges(&points, &samples),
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
        self.at_shifted(distance, Vec3::ZERO)
    }

    /// The same on the path as moved by `shift`. If that brings it near the origin, the point is as precise as if
    /// the path had been made there.
    pub fn at_shifted(&self, distance: f32, shift: Vec3) -> Vec3 {
        let index = self.sample_before(distance);
        let from = self.samples[index].distance;
        let to = self.samples[index + 1].distance;
        let fraction = if distance > from {
            ((distance - from) / (to - from)).min(1.0)
        } else {
            0.0
        };
        let segment = index / SAMPLES_PER_SEGMENT;
        let along_segment = (index % SAMPLES_PER_SEGMENT) as f32 + fraction;
        let offset = offset_within(&self.points, segment, along_segment);
        (self.points[segment] + shift) + offset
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
        let to_origin = -self.points[self.sample_before(distance) / SAMPLES_PER_SEGMENT];
        let ahead = self.at_shifted(distance + HALF_SPAN, to_origin);
        let behind = self.at_shifted(distance - HALF_SPAN, to_origin);
        (ahead - behind).normalize_or(Vec3::NEG_Z)
    }

    /// How far along the path it comes closest to `point`, searching only the stretch `within`. Searching near the
    /// last answer keeps it from jumping where the path doubles back.
    pub fn closest(&self, point: impl Into<Vec3>, within: RangeInclusive<f32>) -> f32 {
        self.closest_shifted(point.into(), Vec3::ZERO, within)
    }

    /// The same for the path as moved by `shift`: see [`at_shifted`](Self::at_shifted).
    pub fn closest_shifted(&self, point: Vec3, shift: Vec3, within: RangeInclusive<f32>) -> f32 {
        let low = within.start().max(0.0).min(self.length());
        let high = within.end().min(self.length()).max(low);
        closest::search(self, point, shift, low..=high)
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
    let segments = points.len() - 1;
    let mut samples = Vec::with_capacity(segments * SAMPLES_PER_SEGMENT + 1);
    let mut length = 0f64;
    for segment in 0..segments {
        let mut offset = Vec3::ZERO;
        for step in 1..=SAMPLES_PER_SEGMENT {
            let distance = length as f32;
            samples.push(Sample { distance, offset });
            let next = offset_within(points, segment, step as f32);
            length += f64::from(next.distance(offset));
            offset = next;
        }
    }
    samples.push(Sample {
        distance: length as f32,
        offset: Vec3::ZERO,
    });
    samples.into()
}

/// The way from the start of a segment to the place that is so many `samples` along it.
fn offset_within(points: &[Vec3], segment: usize, samples: f32) -> Vec3 {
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
    let fraction = samples / SAMPLES_PER_SEGMENT as f32;
    hermite(Vec3::ZERO, start_rate, chord, end_rate, fraction)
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
