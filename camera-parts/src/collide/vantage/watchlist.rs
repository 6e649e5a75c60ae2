//! Whom the eye should see, and where they are heading.

use camera_core::glam::Vec3;
use camera_core::{Context, Subject};

use crate::tools::FramingSettings;

/// The most others who are watched, which bounds the cost of a crowd.
pub(super) const MOST_WATCHED: usize = 4;

#[derive(Clone, Copy, Debug)]
struct Watched {
    id: u64,
    /// From the subject's feet to theirs.
    offset: Vec3,
    /// Metres a second, relative to the subject.
    velocity: Vec3,
}

/// The first few others. Only the camera's own subject has a known motion, so theirs is measured
/// from one look to the next.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Watchlist {
    watched: [Option<Watched>; MOST_WATCHED],
    /// Seconds since the last look.
    age: f32,
}

impl Watchlist {
    pub(super) fn wait(&mut self, dt: f32) {
        self.age += dt;
    }

    /// Notes where they are now.
    pub(super) fn look(&mut self, cx: &Context, framing: &FramingSettings) {
        let mut next = Self::default();
        for (slot, other) in next.watched.iter_mut().zip(framing.others(cx)) {
            let offset = other.feet - cx.subject.feet;
            let velocity = match self.find(&other) {
                Some(before) if self.age > 0.0 => (offset - before.offset) / self.age,
                _ => Vec3::ZERO,
            };
            *slot = Some(Watched {
                id: other.id,
                offset,
                velocity,
            });
        }
        *self = next;
    }

    /// `other`, where they will be in so many seconds relative to a subject that stays put.
    pub(super) fn foresee(&self, mut other: Subject, seconds: f32) -> Subject {
        if let Some(watched) = self.find(&other) {
            other.feet += watched.velocity * seconds;
        }
        other
    }

    fn find(&self, other: &Subject) -> Option<&Watched> {
        let mut watched = self.watched.iter().flatten();
        watched.find(|watched| watched.id == other.id)
    }
}
