use arrayvec::ArrayVec;
use glam::{FloatExt, Vec2};

use super::hermite;
use crate::Error;

/// A smooth function of one number, through up to eight keys. It never overshoots them, and is level beyond the ends.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Stored", into = "Stored")
)]
pub struct Curve {
    keys: ArrayVec<Vec2, { Self::MAX_KEYS }>,
}

impl Curve {
    /// The most keys that a curve holds. They are stored inline, so easing between curves allocates nothing.
    pub const MAX_KEYS: usize = 8;

    /// A curve through `[x, y]` keys, which must be finite and rise in `x`.
    pub fn new(keys: &[[f32; 2]]) -> Result<Self, Error> {
        if keys.is_empty() || keys.len() > Self::MAX_KEYS {
            return Err(Error::invalid(
                "curve",
                format!("needs 1 to {} keys, not {}", Self::MAX_KEYS, keys.len()),
            ));
        }
        let are_finite = keys.iter().flatten().all(|number| number.is_finite());
        let rise_in_x = keys.is_sorted_by(|[x, _], [next_x, _]| x < next_x);
        if !are_finite || !rise_in_x {
            return Err(Error::invalid(
                "curve",
                "needs finite keys whose first numbers rise",
            ));
        }
        Ok(Self {
            keys: keys.iter().copied().map(Vec2::from).collect(),
        })
    }

    /// A curve that is `y` everywhere.
    pub fn constant(y: f32) -> Self {
        Self {
            keys: [Vec2::new(0.0, y)].into_iter().collect(),
        }
    }

    /// The keys, in order.
    pub fn keys(&self) -> &[Vec2] {
        &self.keys
    }

    /// The curve's value at `x`.
    pub fn at(&self, x: f32) -> f32 {
        let next = self.keys.partition_point(|key| key.x <= x);
        if next == 0 || next == self.keys.len() {
            return self.keys[next.saturating_sub(1)].y;
        }
        let left = self.keys[next - 1];
        let right = self.keys[next];
        let width = right.x - left.x;
        // `hermite` takes rates per segment, not per unit of x.
        let left_rate = self.slope(next - 1) * width;
        let right_rate = self.slope(next) * width;
        let fraction = (x - left.x) / width;
        hermite(left.y, left_rate, right.y, right_rate, fraction)
    }

    /// The slope at a key, chosen so that the segments on both sides are monotonic and so can't overshoot.
    ///
    /// Scale a segment to run from (0, 0) to (1, 1), so that its chord has a slope of 1. With slopes `a` and `b` at
    /// its ends, the cubic's slope at `t` is
    ///
    /// ```text
    /// 6t(1 - t) + a (1 - t)(1 - 3t) + b t(3t - 2)
    /// ```
    ///
    /// Where `a` and `b` are each 0 or 3, that is `6t(1 - t)`, `3(1 - t)²`, `3t²` or `3(1 - 2t)²`, none of which is
    /// ever negative. It is linear in `a` and `b`, so the same holds for any slopes from 0 to 3 times the chord's.
    /// The harmonic mean of the two chords' slopes is under twice the gentler one, so it suits both segments. At a
    /// peak, a trough or the edge of a plateau only 0 does. The end keys have 0 too, to meet the level beyond them.
    fn slope(&self, index: usize) -> f32 {
        if index == 0 || index + 1 == self.keys.len() {
            return 0.0;
        }
        let before = chord_slope(self.keys[index - 1], self.keys[index]);
        let after = chord_slope(self.keys[index], self.keys[index + 1]);
        if before * after > 0.0 {
            2.0 * before * after / (before + after)
        } else {
            0.0
        }
    }

    /// The curve `t` of the way to `other`: each key slides toward its partner there.
    pub(crate) fn lerp(&self, other: &Self, t: f32) -> Self {
        let count = self.keys.len().max(other.keys.len());
        let mut keys = ArrayVec::new();
        for index in 0..count {
            let from = self.key_paired_with(other, index);
            let to = other.key_paired_with(self, index);
            keys.push(Vec2::new(from.x.lerp(to.x, t), from.y.lerp(to.y, t)));
        }
        Self { keys }
    }

    /// The partner of `other`'s key at `index`. If this curve has fewer keys, it is sampled at the x of `other`'s.
    fn key_paired_with(&self, other: &Self, index: usize) -> Vec2 {
        if self.keys.len() >= other.keys.len() {
            return self.keys[index];
        }
        let x = other.keys[index].x;
        Vec2::new(x, self.at(x))
    }
}

fn chord_slope(from: Vec2, to: Vec2) -> f32 {
    let chord = to - from;
    chord.y / chord.x
}

/// As it is serialised. It is checked again when it is read.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct Stored(Vec<[f32; 2]>);

#[cfg(feature = "serde")]
impl From<Curve> for Stored {
    fn from(value: Curve) -> Self {
        Self(value.keys.iter().map(Vec2::to_array).collect())
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Stored> for Curve {
    type Error = crate::Error;

    fn try_from(Stored(keys): Stored) -> Result<Self, Self::Error> {
        Self::new(&keys)
    }
}
