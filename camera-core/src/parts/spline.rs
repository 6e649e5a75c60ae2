use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::Vec3;

use super::hermite;
use crate::Error;

/// Samples of arc length between two points. With these, speed along a right-angled bend is even to about 1%.
const SAMPLES: usize = 32;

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
    /// The distance along the path and the position, at each sample.
    samples: Arc<[(f32, Vec3)]>,
}

impl Spline {
    /// A path through at least two distinct, finite points. A point that repeats the one before is dropped.
    pub fn new(points: impl IntoIterator<Item = impl Into<Vec3>>) -> Result<Self, Error> {
        let mut points: Vec<Vec3> = points.into_iter().map(Into::into).collect();
        if !points.iter().all(|point| crate::frame::in_range(*point)) {
            return Err(Error::invalid("spline", "has a point that is not finite"));
        }
        points.dedup_by(|a, b| a.distance(*b) < 1e-4);
        if points.len() < 2 {
            return Err(Error::invalid(
                "spline",
                "needs at least two distinct points",
            ));
        }
        let samples = (0..=(points.len() - 1) * SAMPLES)
            .map(|i| evaluate(&points, i as f32 / SAMPLES as f32))
            .scan((0.0, points[0]), |last, point| {
                *last = (last.0 + point.distance(last.1), point);
                Some(*last)
            })
            .collect();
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
        self.samples[self.samples.len() - 1].0
    }

    /// The point `distance` metres along, held at the ends.
    pub fn at(&self, distance: f32) -> Vec3 {
        let i = self.sample_before(distance);
        let (from, to) = (self.samples[i].0, self.samples[i + 1].0);
        let within = if distance > from {
            ((distance - from) / (to - from)).min(1.0)
        } else {
            0.0
        };
        evaluate(&self.points, (i as f32 + within) / SAMPLES as f32)
    }

    /// The unit direction of travel `distance` metres along.
    pub fn direction(&self, distance: f32) -> Vec3 {
        const HALF_SPAN: f32 = 0.05;
        let distance = distance.clamp(0.0, self.length());
        (self.at(distance + HALF_SPAN) - self.at(distance - HALF_SPAN)).normalize_or(Vec3::NEG_Z)
    }

    /// How far along the path it comes closest to `point`, searching only the stretch `within`. Searching near the
    /// last answer keeps it from jumping where the path doubles back.
    pub fn closest(&self, point: impl Into<Vec3>, within: RangeInclusive<f32>) -> f32 {
        let point = point.into();
        let low = within.start().max(0.0).min(self.length());
        let high = within.end().min(self.length()).max(low);
        (self.sample_before(low)..=self.sample_before(high))
            .map(|i| {
                let ((from, a), (to, b)) = (self.samples[i], self.samples[i + 1]);
                let direction = (b - a).normalize_or_zero();
                let along = (from + (point - a).dot(direction))
                    .max(from)
                    .min(to)
                    .clamp(low, high);
                (
                    point.distance_squared(a + direction * (along - from)),
                    along,
                )
            })
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map_or(low, |(_, along)| along)
    }

    fn sample_before(&self, distance: f32) -> usize {
        self.samples
            .partition_point(|sample| sample.0 <= distance)
            .clamp(1, self.samples.len() - 1)
            - 1
    }
}

/// The position at `u`, which is a whole number at each point.
fn evaluate(points: &[Vec3], u: f32) -> Vec3 {
    let i = (u as usize).min(points.len() - 2);
    let span = points[i + 1] - points[i];
    let before = if i > 0 {
        points[i] - points[i - 1]
    } else {
        span
    };
    let after = points.get(i + 2).map_or(span, |next| *next - points[i + 1]);
    let width = span.length().sqrt();
    let tangent = |a: Vec3, b: Vec3| {
        let (da, db) = (a.length().sqrt(), b.length().sqrt());
        (a / da + b / db - (a + b) / (da + db)) * width
    };
    hermite(
        points[i],
        tangent(before, span),
        points[i + 1],
        tangent(span, after),
        u - i as f32,
    )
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

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        Self::new(stored.0)
    }
}
