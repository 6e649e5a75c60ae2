//! The path that an actor has just walked.

use arrayvec::ArrayVec;
use camera_core::glam::Vec3;

/// The points that are kept, which cover about five of the actor's heights.
const MAX_POINTS: usize = 16;
/// The points along a stretch as long as the actor is tall. The spacing scales with the actor, as shots do.
const POINTS_PER_HEIGHT: f32 = 3.0;

/// Where someone's head has just been. The head had room there, so an eye is likely to have room too.
#[derive(Clone, Debug, Default)]
pub(crate) struct Trail {
    points: ArrayVec<Vec3, MAX_POINTS>,
}

impl Trail {
    /// Adds a point if the head of an actor who is `height` metres tall has moved far enough from the last one.
    pub(crate) fn extend(&mut self, head: Vec3, height: f32) {
        let spacing = height / POINTS_PER_HEIGHT;
        let last = self.points.last();
        if last.is_none_or(|last| last.distance(head) > spacing) {
            if self.points.is_full() {
                self.points.remove(0);
            }
            self.points.push(head);
        }
    }

    /// Oldest first.
    pub(crate) fn points(&self) -> &[Vec3] {
        &self.points
    }

    pub(crate) fn shift(&mut self, offset: Vec3) {
        for point in &mut self.points {
            *point += offset;
        }
    }
}
