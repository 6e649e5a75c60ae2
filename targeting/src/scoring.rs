use std::cmp::Reverse;
use std::sync::Arc;

use camera_core::glam::Vec3;

use crate::{Candidate, Situation};

/// Which candidate is best.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum Scoring {
    /// The nearest to the character.
    #[default]
    Nearest,
    /// The nearest to the screen's centre.
    Centred,
    /// The least distance, with each radian from the screen's centre counting as this many metres.
    Weighted(f32),
    /// The game's own, made by [`Scoring::custom`].
    Custom(CustomScoring),
}

impl Scoring {
    /// The least of the game's own score. One that isn't finite rules the candidate out.
    pub fn custom(score: impl Fn(&Candidate, &Situation) -> f32 + Send + Sync + 'static) -> Self {
        Self::Custom(CustomScoring(Arc::new(score)))
    }

    /// A candidate's rank; `None` if its score rules it out.
    pub(crate) fn rank(&self, situation: &Situation, candidate: &Candidate) -> Option<Rank> {
        let distance = |point: Vec3| point.distance(situation.character);
        let angle = |point: Vec3| situation.off_centre(point);
        let score = match self {
            Self::Nearest => least_score(candidate, distance),
            Self::Centred => least_score(candidate, angle),
            Self::Weighted(metres_per_radian) => least_score(candidate, |point| {
                distance(point) + metres_per_radian * angle(point)
            }),
            Self::Custom(CustomScoring(score)) => score(candidate, situation),
        };
        let priority = Reverse(candidate.priority);
        score.is_finite().then_some(Rank { priority, score })
    }
}

/// The score of the candidate's best lock point.
fn least_score(candidate: &Candidate, score: impl Fn(Vec3) -> f32) -> f32 {
    candidate
        .lock_points()
        .map(|point| score(point.position))
        .fold(f32::INFINITY, f32::min)
}

/// Orders candidates by priority and then by score. Lower is better.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Rank {
    priority: Reverse<i32>,
    score: f32,
}

impl Rank {
    /// This rank, with its score better by a fraction of itself.
    pub(crate) fn improved_by(self, fraction: f32) -> Self {
        Self {
            score: self.score - fraction * self.score.abs(),
            ..self
        }
    }
}

/// A game's own way of scoring.
#[derive(Clone)]
pub struct CustomScoring(Arc<Score>);

type Score = dyn Fn(&Candidate, &Situation) -> f32 + Send + Sync;

impl std::fmt::Debug for CustomScoring {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("CustomScoring")
    }
}
