//! The conclusions that the page and the JSON both present.

use camera_kit::glam::Vec3;

use super::coverage::Coverage;
use super::storeys::{Storey, storeys};
use crate::audit::contender::Sides;
use crate::audit::fix::Trial;
use crate::audit::limits::{self, COVERAGE};
use crate::audit::playthrough::{Audit, Results};
use crate::audit::route::ErrandKind;
use crate::audit::spots::Spot;
use crate::score::figures::Scores;

pub struct FeaturedSpot<'a> {
    /// The worst spot's is 1.
    pub rank: usize,
    pub spot: &'a Spot,
    /// What the player was doing, to end a sentence.
    pub activity: String,
    /// `None` if no zones were tried.
    pub trial: Option<&'a Trial>,
    /// The shell command that opens it in the demo.
    pub command: String,
}

pub struct Findings<'a> {
    pub audit: &'a Audit<'a>,
    pub results: &'a Results,
    pub scores: Sides<Scores>,
    pub coverage: Coverage<'a>,
    pub storeys: Vec<Storey<'a>>,
    pub featured: Vec<FeaturedSpot<'a>>,
    /// What came of trying a zone over the whole level.
    pub level_trial: Option<&'a Trial>,
    /// Each reason why the level fails, in words.
    pub failures: Vec<Failure>,
}

pub struct Failure {
    pub text: String,
    /// The name of the camera's figure, if it is about one.
    pub figure: Option<&'static str>,
}

/// How many of each kind of errand were played.
#[derive(Default)]
pub struct ErrandCounts {
    pub zone_passes: usize,
    pub door_routes: usize,
    pub rides: usize,
}

impl<'a> Findings<'a> {
    pub fn new(
        audit: &'a Audit,
        results: &'a Results,
        featured: Vec<FeaturedSpot<'a>>,
        level_trial: Option<&'a Trial>,
    ) -> Self {
        let ground = audit.planner.ground;
        let mut findings = Self {
            audit,
            results,
            scores: Sides {
                ours: Scores::new(&results.outcomes.ours.totals),
                theirs: Scores::new(&results.outcomes.theirs.totals),
            },
            coverage: Coverage {
                ground,
                visited: &results.visited,
            },
            storeys: storeys(ground, audit.planner.character.height),
            featured,
            level_trial,
            failures: Vec::new(),
        };
        findings.check_figures();
        findings.check_coverage();
        findings
    }

    fn check_figures(&mut self) {
        for (name, value) in self.scores.ours.iter() {
            let broken = limits::of(name, self.audit.options)
                .into_iter()
                .filter(|limit| !limit.allows(value));
            self.failures.extend(broken.map(|limit| Failure {
                text: limit.breach(value),
                figure: Some(name),
            }));
        }
    }

    fn check_coverage(&mut self) {
        if self.coverage.ground.is_bare {
            let text = "the only floor that was found is a plane with nothing on it; \
                        check --scale and --up, or give --start X,Y,Z";
            self.failures.push(Failure {
                text: text.into(),
                figure: None,
            });
            return;
        }
        let percent = self.coverage.percent();
        for limit in limits::of(COVERAGE, self.audit.options) {
            if !limit.allows(percent) {
                let advice = self
                    .coverage
                    .advice(self.audit.minutes_played(), limit.value);
                self.failures.push(Failure {
                    text: format!("{}: {advice}", limit.breach(percent)),
                    figure: None,
                });
            }
        }
    }

    pub fn passed(&self) -> bool {
        self.failures.is_empty()
    }

    /// The whole audit in two sentences.
    pub fn verdict(&self) -> String {
        format!("{}. {}", self.outcome(), self.extent())
    }

    pub fn outcome(&self) -> String {
        if !self.passed() {
            let failures: Vec<_> = self
                .failures
                .iter()
                .map(|failure| failure.text.as_str())
                .collect();
            return format!("Failed: {}", failures.join("; "));
        }
        match self.results.spots.ranked().len() {
            0 => "Passed, with no trouble found".into(),
            1 => "Passed, with one place worth a look".into(),
            places => format!("Passed, with {places} places worth a look"),
        }
    }

    /// A sentence on how much was played.
    pub fn extent(&self) -> String {
        let minutes = self.audit.minutes_played();
        let coverage = self.coverage.percent();
        let area = self.coverage.ground.area();
        format!(
            "{minutes:.1} minutes of play covered {coverage:.0}% of the level, which has {area:.0} m² of floor."
        )
    }

    pub fn errand_counts(&self) -> ErrandCounts {
        let mut counts = ErrandCounts::default();
        for errand in &self.audit.errands {
            match errand.kind {
                ErrandKind::Pass(_) => counts.zone_passes += 1,
                ErrandKind::Door(..) => counts.door_routes += 1,
                ErrandKind::Ride(_) => counts.rides += 1,
            }
        }
        counts
    }

    /// A point as Blender shows it: Z up, and in the file's own units.
    pub fn in_blender(&self, point: Vec3) -> Vec3 {
        Vec3::new(point.x, -point.z, point.y) / self.audit.options.play.units.scale
    }
}
