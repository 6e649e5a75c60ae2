//! The conclusions that the page and the JSON both present.

use super::coverage::{self, Storey};
use crate::audit::contender::Sides;
use crate::audit::playthrough::{Audit, Results};
use crate::audit::spots::Spot;
use crate::score::figures::Scores;

/// How many of the worst spots are shown in full.
pub const FEATURED_SPOTS: usize = 10;

pub struct FeaturedSpot<'a> {
    /// The worst spot's is 1.
    pub rank: usize,
    pub spot: &'a Spot,
    /// The shell command that opens it in the demo.
    pub command: String,
}

pub struct Findings<'a> {
    pub audit: &'a Audit<'a>,
    pub results: &'a Results,
    pub scores: Sides<Scores>,
    pub storeys: Vec<Storey>,
    pub featured: Vec<FeaturedSpot<'a>>,
    /// Each of our figures that is over its limit, in words.
    failures: Vec<String>,
}

impl<'a> Findings<'a> {
    pub fn new(audit: &'a Audit, results: &'a Results, featured: Vec<FeaturedSpot<'a>>) -> Self {
        let scores = Sides {
            ours: Scores::new(&results.outcomes.ours.totals),
            theirs: Scores::new(&results.outcomes.theirs.totals),
        };
        let mut failures = Vec::new();
        for (name, value) in scores.ours.iter() {
            if let Some(limit) = audit.options.limit_of(name)
                && value > limit
            {
                failures.push(format!("{name} is {value}, over its limit of {limit}"));
            }
        }
        let character_height = audit.options.play.character.height;
        Self {
            audit,
            results,
            scores,
            storeys: coverage::storeys(&audit.ground, &results.visited, character_height),
            featured,
            failures,
        }
    }

    pub fn passed(&self) -> bool {
        self.failures.is_empty()
    }

    /// How much of the playable floor the routes covered, over all storeys.
    pub fn coverage_percent(&self) -> f64 {
        let covered: usize = self.storeys.iter().map(Storey::covered_tiles).sum();
        let all: usize = self.storeys.iter().map(|storey| storey.tiles.len()).sum();
        100.0 * covered as f64 / all.max(1) as f64
    }

    /// The whole audit in two sentences.
    pub fn verdict(&self) -> String {
        let outcome = self.outcome();
        let minutes = self.audit.minutes_played();
        let coverage = self.coverage_percent();
        let area = self.audit.ground.area();
        format!(
            "{outcome}. {minutes:.1} minutes of play covered {coverage:.0}% of {area:.0} m² of floor."
        )
    }

    fn outcome(&self) -> String {
        if !self.passed() {
            return format!("Failed: {}", self.failures.join("; "));
        }
        let spots = self.results.spots.ranked().iter();
        let noticeable = spots.filter(|spot| !spot.worst.fault.is_mild()).count();
        match noticeable {
            0 => "Passed, with no trouble that a player would notice".into(),
            1 => "Passed, with one place worth a look".into(),
            _ => format!("Passed, with {noticeable} places worth a look"),
        }
    }
}
