use glam::{Quat, Vec4};

use crate::Error;
use crate::parts::hermite;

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
    values: Vec<Vec4>,
}

impl Keys {
    /// Keys at `times` in seconds, which must rise. A rotation's values are quaternions, with w last.
    pub fn new<const N: usize>(
        kind: KeyKind,
        times: &[f32],
        values: &[[f32; N]],
    ) -> Result<Self, Error> {
        let needed = times.len() * if kind == KeyKind::Cubic { 3 } else { 1 };
        if times.is_empty() || values.len() != needed {
            return Err(Error::invalid(
                "keys",
                format!("have {} times and {} values", times.len(), values.len()),
            ));
        }
        if !times
            .iter()
            .chain(values.as_flattened())
            .all(|x| x.abs() < 1e9)
            || !times.is_sorted_by(|a, b| a < b)
        {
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
    pub(super) fn span(&self) -> Option<(f32, f32)> {
        let changes = match self.kind {
            KeyKind::Cubic => self
                .values
                .as_chunks()
                .0
                .iter()
                .any(|key| *key != [Vec4::ZERO, self.values[1], Vec4::ZERO]),
            _ => self.values.iter().any(|value| *value != self.values[0]),
        };
        (changes && self.times.len() > 1).then(|| (self.times[0], self.times[self.times.len() - 1]))
    }

    pub(super) fn at(&self, time: f32) -> Vec4 {
        self.sample(time, |a, b, t| a + (b - a) * t)
    }

    pub(super) fn rotation_at(&self, time: f32) -> Quat {
        let unit = |value: Vec4| Quat::from_vec4(value.normalize_or(Vec4::W));
        unit(self.sample(time, |a, b, t| unit(a).slerp(unit(b), t).into()))
    }

    /// Whether it jumps after `from` and by `to`.
    pub(super) fn jumps(&self, from: f32, to: f32) -> bool {
        self.kind == KeyKind::Step && self.at(from) != self.at(to)
    }

    fn sample(&self, time: f32, linear: impl Fn(Vec4, Vec4, f32) -> Vec4) -> Vec4 {
        let value = |key: usize| {
            self.values[if self.kind == KeyKind::Cubic {
                3 * key + 1
            } else {
                key
            }]
        };
        let next = self.times.partition_point(|key| *key <= time);
        let last = next.saturating_sub(1);
        if next == 0 || next == self.times.len() {
            return value(last);
        }
        let span = self.times[next] - self.times[last];
        let t = (time - self.times[last]) / span;
        match self.kind {
            KeyKind::Step => value(last),
            KeyKind::Linear => linear(value(last), value(next), t),
            KeyKind::Cubic => hermite(
                value(last),
                self.values[3 * last + 2] * span,
                value(next),
                self.values[3 * next] * span,
                t,
            ),
        }
    }
}

fn widen<const N: usize>(value: &[f32; N]) -> Vec4 {
    const { assert!(N <= 4, "a key has at most four numbers") };
    Vec4::from_array(std::array::from_fn(|i| {
        value.get(i).copied().unwrap_or_default()
    }))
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

    fn try_from(stored: Stored) -> Result<Self, Self::Error> {
        Self::new(stored.0, &stored.1, &stored.2)
    }
}
