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
        if !keys.iter().flatten().all(|x| x.is_finite()) || !keys.is_sorted_by(|a, b| a[0] < b[0]) {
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
        let (a, b) = (self.keys[next - 1], self.keys[next]);
        let width = b.x - a.x;
        hermite(
            a.y,
            self.slope(next - 1) * width,
            b.y,
            self.slope(next) * width,
            (x - a.x) / width,
        )
    }

    /// The harmonic mean of the slopes on either side, which is what prevents overshoot.
    fn slope(&self, key: usize) -> f32 {
        if key == 0 || key + 1 == self.keys.len() {
            return 0.0;
        }
        let (before, after) = (
            self.keys[key] - self.keys[key - 1],
            self.keys[key + 1] - self.keys[key],
        );
        let (before, after) = (before.y / before.x, after.y / after.x);
        if before * after > 0.0 {
            2.0 * before * after / (before + after)
        } else {
            0.0
        }
    }

    /// Slides each key toward its partner. The shorter curve gains keys on itself, level with the longer one's.
    pub(crate) fn lerp(&self, other: &Self, t: f32) -> Self {
        let pair = |i: usize| match self.keys.len().cmp(&other.keys.len()) {
            std::cmp::Ordering::Equal => (self.keys[i], other.keys[i]),
            std::cmp::Ordering::Less => (
                other.keys[i].with_y(self.at(other.keys[i].x)),
                other.keys[i],
            ),
            std::cmp::Ordering::Greater => {
                (self.keys[i], self.keys[i].with_y(other.at(self.keys[i].x)))
            }
        };
        let keys = (0..self.keys.len().max(other.keys.len())).map(pair);
        Self {
            keys: keys
                .map(|(a, b)| Vec2::new(a.x.lerp(b.x, t), a.y.lerp(b.y, t)))
                .collect(),
        }
    }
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

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        Self::new(&stored.0)
    }
}
