//! The side of the line of action from which the audience knows each pair of actors.

use arrayvec::ArrayVec;
use camera_core::RenderCamera;

use crate::sight::{SCREEN_EDGE, in_frame};
use crate::staging::Staging;

/// The most pairs that are remembered, which is enough for all those among six actors.
const MAX_PAIRS: usize = 16;

/// Two actors, whichever of them is the subject. Their line runs from the lower id to the higher.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Pair {
    lower_id: u64,
    higher_id: u64,
}

impl Pair {
    fn of(staging: &Staging) -> Option<Self> {
        let subject_id = staging.subject.id;
        let target_id = staging.target?.id;
        Some(Self {
            lower_id: subject_id.min(target_id),
            higher_id: subject_id.max(target_id),
        })
    }

    /// Converts a side of the pair's line to a side of the staging's line of action, or back.
    fn convert_side(self, staging: &Staging, side: f32) -> f32 {
        let runs_backward = staging.subject.id == self.higher_id;
        if runs_backward { -side } else { side }
    }
}

#[derive(Clone, Copy, Debug)]
struct Shown {
    pair: Pair,
    /// The side of the pair's own line.
    side: f32,
}

/// The side that each pair was last shown from.
#[derive(Clone, Debug, Default)]
pub(super) struct Sides {
    /// The latest is last.
    shown: ArrayVec<Shown, MAX_PAIRS>,
}

impl Sides {
    /// The side of the line of action that the audience knows these two from. A shot of others since doesn't change it.
    /// For two who haven't been shown, it is the side that the picture is on.
    pub(super) fn established(&self, staging: &Staging, picture: &RenderCamera) -> f32 {
        if let Some(pair) = Pair::of(staging)
            && let Some(shown) = self.shown.iter().find(|shown| shown.pair == pair)
        {
            return pair.convert_side(staging, shown.side);
        }
        staging.side_of(picture.pose.position)
    }

    /// Remembers the side that the picture is on, if it has the subject in frame.
    pub(super) fn record(&mut self, staging: &Staging, picture: &RenderCamera) {
        let Some(pair) = Pair::of(staging) else {
            return;
        };
        if !in_frame(picture, staging.subject_head(), SCREEN_EDGE) {
            return;
        }
        self.shown.retain(|shown| shown.pair != pair);
        if self.shown.is_full() {
            self.shown.remove(0);
        }
        let side = pair.convert_side(staging, staging.side_of(picture.pose.position));
        self.shown.push(Shown { pair, side });
    }
}
