use std::sync::Arc;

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
}

/// A game's own way of scoring.
#[derive(Clone)]
pub struct CustomScoring(pub(crate) Arc<Score>);

type Score = dyn Fn(&Candidate, &Situation) -> f32 + Send + Sync;

impl std::fmt::Debug for CustomScoring {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("CustomScoring")
    }
}
