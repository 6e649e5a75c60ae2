//! Which of two things came first. Bevy reuses ids, and a query's order changes as components come and go.

use std::sync::atomic::{AtomicU64, Ordering};

use bevy::prelude::*;

/// Each new one is greater than all before it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct SpawnOrder(u64);

impl Default for SpawnOrder {
    fn default() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}
