use std::ops::Deref;

/// The most ids that a subject can name besides its own.
pub(crate) const MAX_OTHERS: usize = 4;

/// The ids in the [`World`](crate::World) that a subject's cameras pass through. It reads as a
/// slice.
#[derive(Clone, Copy, Debug)]
pub struct IgnoredIds {
    ids: [u64; 1 + MAX_OTHERS],
    count: usize,
}

impl Deref for IgnoredIds {
    type Target = [u64];

    #[inline]
    fn deref(&self) -> &[u64] {
        &self.ids[..self.count]
    }
}

/// The ids that a subject names besides its own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct OtherIds {
    ids: [u64; MAX_OTHERS],
    count: u8,
}

impl OtherIds {
    pub(crate) fn new<const N: usize>(given: [u64; N]) -> Self {
        const { assert!(N <= MAX_OTHERS, "a subject can ignore at most 4 other ids") };
        let mut ids = [0; MAX_OTHERS];
        ids[..N].copy_from_slice(&given);
        Self {
            ids,
            count: N as u8,
        }
    }

    #[inline]
    pub(crate) fn with_own(&self, own: u64) -> IgnoredIds {
        let mut ids = [own; 1 + MAX_OTHERS];
        ids[1..].copy_from_slice(&self.ids);
        // A damaged file could give any count.
        let others = usize::from(self.count).min(MAX_OTHERS);
        IgnoredIds {
            ids,
            count: 1 + others,
        }
    }
}
