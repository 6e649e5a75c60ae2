use glam::{Quat, Vec4};

use crate::Error;
use crate::math::{MAX_MAGNITUDE, hermite};

/// How a value gets from one key to the next. These are glTF's three ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum KeyKind {
    /// It holds, and then jumps.
    Step,
    /// In a straight line, or for a rotation the shortest arc.
    Linear,
    /// Along a cubic. Each key has three values: its rate per second coming in, its value, and its rate going out.
    Cubic,
}

/// A value of up to four numbers that changes over time. It holds before its first key and after its last.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Stored", into = "Stored")
)]
pub struct Keys {
    kind: KeyKind,
    times: Vec<f32>,
    /// One for each time, or for cubic keys three: see [`CubicKey`].
    values: Vec<Vec4>,
}

/// The three values of a cubic key, in the order that they are stored. Rates are per second.
struct CubicKey {
    rate_in: Vec4,
    value: Vec4,
    rate_out: Vec4,
}

impl CubicKey {
    const VALUES: usize = 3;
}

/// A stretch of time, in seconds.
#[derive(Clone, Copy, Default)]
pub(super) struct TimeSpan {
    pub start: f32,
    pub end: f32,
}

impl TimeSpan {
    /// The shortest span that covers both.
    pub(super) fn union(self, other: Self) -> Self {
        Self {
            start: self.start.min(other.start),
            end: self.end.max(other.end),
        }
    }
}

impl Keys {
    /// Keys at `times` in seconds, which must rise. A rotation's values are quaternions, with w last.
    pub fn new<const N: usize>(
        kind: KeyKind,
        times: &[f32],
        values: &[[f32; N]],
    ) -> Result<Self, Error> {
        let values_per_key = match kind {
            KeyKind::Cubic => CubicKey::VALUES,
            KeyKind::Step | KeyKind::Linear => 1,
        };
        if times.is_empty() || values.len() != times.len() * values_per_key {
            return Err(Error::invalid(
                "keys",
                format!("have {} times and {} values", times.len(), values.len()),
            ));
        }
        let mut numbers = times.iter().chain(values.as_flattened());
        let are_finite = numbers.all(|number| number.abs() < MAX_MAGNITUDE);
        let times_rise = times.is_sorted_by(|time, next| time < next);
        if !are_finite || !times_rise {
            return Err(Error::invalid(
                "keys",
                "must be finite, with times that rise",
            ));
        }
        Ok(Self {
            kind,
            times: times.into(),
            values: values.iter().map(widen).collect(),
        })
    }

    /// A value that never changes.
    pub fn constant<const N: usize>(value: [f32; N]) -> Result<Self, Error> {
        Self::new(KeyKind::Step, &[0.0], &[value])
    }

    /// The times of the first and last keys, if it changes at all.
    pub(super) fn span(&self) -> Option<TimeSpan> {
        if self.times.len() == 1 || self.is_constant() {
            return None;
        }
        Some(TimeSpan {
            start: self.times[0],
            end: self.times[self.times.len() - 1],
        })
    }

    pub(super) fn at(&self, time: f32) -> Vec4 {
        self.sample(time, |from, to, t| from + (to - from) * t)
    }

    pub(super) fn rotation_at(&self, time: f32) -> Quat {
        let slerp = |from, to, t| to_rotation(from).slerp(to_rotation(to), t).into();
        to_rotation(self.sample(time, slerp))
    }

    /// Whether it jumps after `from` and by `to`.
    pub(super) fn jumps(&self, from: f32, to: f32) -> bool {
        self.kind == KeyKind::Step && self.at(from) != self.at(to)
    }

    fn is_constant(&self) -> bool {
        let first = self.value(0);
        (0..self.times.len()).all(|index| self.value(index) == first && self.is_at_rest(index))
    }

    /// Whether a key's rates are zero. Only cubic keys have any.
    fn is_at_rest(&self, index: usize) -> bool {
        if self.kind != KeyKind::Cubic {
            return true;
        }
        let key = self.cubic_key(index);
        key.rate_in == Vec4::ZERO && key.rate_out == Vec4::ZERO
    }

    fn value(&self, index: usize) -> Vec4 {
        match self.kind {
            KeyKind::Cubic => self.cubic_key(index).value,
            KeyKind::Step | KeyKind::Linear => self.values[index],
        }
    }

    fn cubic_key(&self, index: usize) -> CubicKey {
        let first = CubicKey::VALUES * index;
        CubicKey {
            rate_in: self.values[first],
            value: self.values[first + 1],
            rate_out: self.values[first + 2],
        }
    }

    /// The value at `time`. `lerp` interpolates between two linear keys.
    fn sample(&self, time: f32, lerp: impl Fn(Vec4, Vec4, f32) -> Vec4) -> Vec4 {
        let next = self.times.partition_point(|key_time| *key_time <= time);
        let previous = next.saturating_sub(1);
        if next == 0 || next == self.times.len() {
            return self.value(previous);
        }
        let interval = self.times[next] - self.times[previous];
        let fraction = (time - self.times[previous]) / interval;
        match self.kind {
            KeyKind::Step => self.value(previous),
            KeyKind::Linear => lerp(self.value(previous), self.value(next), fraction),
            KeyKind::Cubic => {
                let from = self.cubic_key(previous);
                let to = self.cubic_key(next);
                // `hermite` takes rates per interval, not per second.
                let start_rate = from.rate_out * interval;
                let end_rate = to.rate_in * interval;
                hermite(from.value, start_rate, to.value, end_rate, fraction)
            }
        }
    }
}

fn to_rotation(value: Vec4) -> Quat {
    Quat::from_vec4(value.normalize_or(Vec4::W))
}

/// Pads a value with zeros to four numbers.
fn widen<const N: usize>(value: &[f32; N]) -> Vec4 {
    const { assert!(N <= 4, "a key has at most four numbers") };
    let mut padded = [0.0; 4];
    padded[..N].copy_from_slice(value);
    Vec4::from_array(padded)
}

/// As it is serialised. It is checked again when it is read.
#[cfg(feature = "serde")]
#[derive(serde::Serialize, serde::Deserialize)]
struct Stored(KeyKind, Vec<f32>, Vec<[f32; 4]>);

#[cfg(feature = "serde")]
impl From<Keys> for Stored {
    fn from(value: Keys) -> Self {
        Self(
            value.kind,
            value.times,
            value.values.iter().map(Vec4::to_array).collect(),
        )
    }
}

#[cfg(feature = "serde")]
impl TryFrom<Stored> for Keys {
    type Error = crate::Error;

    fn try_from(Stored(kind, times, values): Stored) -> Result<Self, Self::Error> {
        Self::new(kind, &times, &values)
    }
}
