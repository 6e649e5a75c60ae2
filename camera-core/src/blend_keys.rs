use crate::{Curve, Error};

const FIRST: [f32; 2] = [0.0, 0.0];
const LAST: [f32; 2] = [1.0, 1.0];

/// The keys of a [`BlendCurve`](crate::BlendCurve). Each is a fraction of the time, and the weight then.
///
/// ```
/// use camera_core::{BlendCurve, BlendKeys};
///
/// // Most of the way at once, and then a long settle.
/// let curve = BlendCurve::Keys(BlendKeys::new(&[[0.25, 0.8]])?);
/// assert_eq!(curve.weight(0.25), 0.8);
/// # Ok::<(), camera_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "Vec<[f32; 2]>", into = "Vec<[f32; 2]>")
)]
pub struct BlendKeys {
    keys: [[f32; 2]; Curve::MAX_KEYS],
    count: u8,
}

/// No key is NaN.
impl Eq for BlendKeys {}

impl BlendKeys {
    /// One to six keys whose times rise, with weights from 0 to 1. The ends, `[0, 0]` and `[1, 1]`, may be given
    /// too or left out.
    pub fn new(keys: &[[f32; 2]]) -> Result<Self, Error> {
        const MOST_INNER: usize = Curve::MAX_KEYS - 2;
        let inner = keys.strip_prefix(&[FIRST]).unwrap_or(keys);
        let inner = inner.strip_suffix(&[LAST]).unwrap_or(inner);
        if keys.is_empty() || inner.len() > MOST_INNER {
            let cause = format!(
                "needs 1 to {MOST_INNER} keys between its ends, not {}",
                inner.len()
            );
            return Err(Error::invalid("curve", cause));
        }
        for [time, weight] in inner {
            let is_between_ends = *time > 0.0 && *time < 1.0;
            if !is_between_ends || !(0.0..=1.0).contains(weight) {
                let cause = format!(
                    "runs from [0, 0] to [1, 1], and can't have the key [{time}, {weight}]"
                );
                return Err(Error::invalid("curve", cause));
            }
        }

        let mut all = [LAST; Curve::MAX_KEYS];
        all[0] = FIRST;
        all[1..=inner.len()].copy_from_slice(inner);
        let count = inner.len() + 2;
        Curve::new(&all[..count])?;
        Ok(Self {
            keys: all,
            count: count as u8,
        })
    }

    /// The keys, with both ends.
    pub fn keys(&self) -> &[[f32; 2]] {
        &self.keys[..usize::from(self.count)]
    }

    pub(crate) fn weight(&self, time: f32) -> f32 {
        Curve::new(self.keys()).map_or(time, |curve| curve.at(time).max(0.0))
    }
}

impl From<BlendKeys> for Vec<[f32; 2]> {
    fn from(keys: BlendKeys) -> Self {
        keys.keys().to_vec()
    }
}

impl TryFrom<Vec<[f32; 2]>> for BlendKeys {
    type Error = Error;

    fn try_from(keys: Vec<[f32; 2]>) -> Result<Self, Error> {
        Self::new(&keys)
    }
}
