//! Tries zones at the worst places.
//!
//! At each place, every one of the [`remedies`] is played on one set of routes, and the best is chosen. The best of
//! several is partly luck, so it counts as a fix only if it also helps on a second set. Each place is tried with the
//! fixes of those before it.

mod file;
mod remedies;

use std::collections::BTreeMap;

use anyhow::{Context, Result};
use rayon::prelude::*;

pub use file::FixFile;

use super::contender::Contender;
use super::film::film;
use super::playthrough::{Audit, progress_bar};
use super::route::{FRAME_RATE, Route, Style};
use super::spots::{SPOT_RADIUS, Spot};
use crate::score::fault::Fault;
use remedies::Remedy;

/// The routes on which a zone is chosen, and those on which it is then checked. The styles take turns.
const CHOOSING_ROUTES: usize = 2 * Style::ALL.len();
pub const CHECKING_ROUTES: usize = 3 * Style::ALL.len();
const ROUTE_FRAMES: usize = 8 * FRAME_RATE;
/// A zone helps if it leaves at most this fraction of the trouble.
const MOST_LEFT: f64 = 0.8;
/// How many of the next best remedies are tried together with the best.
const COMBINATIONS: usize = 2;
/// The trials' routes are seeded from this index on, which no tour has.
const FIRST_ROUTE_INDEX: usize = 1 << 24;

/// What came of trying zones at one place.
pub enum Trial {
    Helps(Fix),
    /// So many zones were tried.
    NoneHelps(usize),
    /// Other routes through the place had no trouble to mend.
    NotRepeated,
    /// The camera has none of the settings that the remedies change, or the place is off the floor.
    NothingToTry,
}

pub struct Fix {
    /// What the zone does, to follow "a zone that".
    pub description: String,
    /// The zone as a table of a rig file.
    pub text: String,
    /// On the routes that it was checked on.
    pub before: Trouble,
    pub after: Trouble,
}

/// The number of frames with each kind of fault.
#[derive(Default)]
pub struct Trouble {
    pub frames: BTreeMap<Fault, u32>,
}

impl Trouble {
    pub fn count(&self, fault: Fault) -> u32 {
        self.frames.get(&fault).copied().unwrap_or(0)
    }

    fn severity(&self) -> f64 {
        self.frames
            .iter()
            .map(|(fault, &count)| fault.severity() * f64::from(count))
            .sum()
    }

    /// Whether there is clearly less than `before`, and no more of the worst kinds.
    fn is_better_than(&self, before: &Self) -> bool {
        let mut worst_kinds = [Fault::Clip, Fault::Tunnel, Fault::Cut].into_iter();
        self.severity() <= MOST_LEFT * before.severity()
            && worst_kinds.all(|fault| self.count(fault) <= before.count(fault))
    }
}

impl Trial {
    pub fn fix(&self) -> Option<&Fix> {
        match self {
            Self::Helps(fix) => Some(fix),
            _ => None,
        }
    }
}

/// Returns a trial for each spot.
pub fn try_all(audit: &Audit, spots: &[Spot]) -> Result<Vec<Trial>> {
    let progress = progress_bar("trying fixes", spots.len())?;
    let mut fixed = audit.contenders.ours.clone();
    let mut trials = Vec::new();
    for (index, spot) in spots.iter().enumerate() {
        let place = Place { audit, spot, index };
        trials.push(place.try_remedies(&mut fixed)?);
        progress.inc(1);
    }
    progress.finish_and_clear();
    Ok(trials)
}

/// A line that tells of the fixes, if there are any.
pub fn offer(trials: &[Trial]) -> String {
    match trials.iter().filter_map(Trial::fix).count() {
        0 => String::new(),
        count => format!(
            "A zone helps at {count} of the {} worst places; --fix writes them to a rig file.\n",
            trials.len()
        ),
    }
}

struct Place<'a> {
    audit: &'a Audit<'a>,
    spot: &'a Spot,
    index: usize,
}

/// A remedy, with the rig that has its zone and how that did on the routes for choosing.
struct Candidate {
    remedy: Remedy,
    contender: Contender,
    severity: f64,
}

impl Place<'_> {
    /// Adds the zone that helps, if any does, to `fixed`.
    fn try_remedies(&self, fixed: &mut Contender) -> Result<Trial> {
        let Some(routes) = self.routes() else {
            return Ok(Trial::NothingToTry);
        };
        let (choosing, checking) = routes.split_at(CHOOSING_ROUTES);
        let before = self.play(checking, fixed)?;
        if before.frames.is_empty() {
            return Ok(Trial::NotRepeated);
        }
        let name = unused_name(fixed);
        let mut candidates = self.rank_candidates(choosing, fixed, &name)?;
        let tried = candidates.len();
        if candidates.is_empty() {
            return Ok(Trial::NothingToTry);
        }
        let best = candidates.swap_remove(0);
        let after = self.play(checking, &best.contender)?;
        if !after.is_better_than(&before) {
            return Ok(Trial::NoneHelps(tried));
        }

        *fixed = best.contender;
        let zone = best.remedy.zone(self.spot, &fixed.camera)?;
        let table = camera_kit::write_zone(&name, &zone, &fixed.rig)
            .context("a fix can't be written as a zone")?;
        Ok(Trial::Helps(Fix {
            description: best.remedy.description,
            text: table.trim_start().into(),
            before,
            after,
        }))
    }

    /// The routes for choosing, and then those for checking. `None` if the place is not on the floor.
    fn routes(&self) -> Option<Vec<Route>> {
        let planner = self.audit.planner;
        let node = planner
            .ground
            .nearest_node(self.spot.feet(), SPOT_RADIUS * planner.character.height)?;
        let count = CHOOSING_ROUTES + CHECKING_ROUTES;
        let route = |number: usize| {
            let mut random = planner.random(FIRST_ROUTE_INDEX + self.index * count + number);
            planner.haunt(node, Style::of_route(number), ROUTE_FRAMES, &mut random)
        };
        Some((0..count).into_par_iter().map(route).collect())
    }

    /// Each remedy that the camera has the settings for, and a few pairs of them, the best first.
    fn rank_candidates(
        &self,
        routes: &[Route],
        base: &Contender,
        name: &str,
    ) -> Result<Vec<Candidate>> {
        let try_each = |remedies: Vec<Remedy>, candidates: &mut Vec<Candidate>| -> Result<()> {
            for remedy in remedies {
                let mut contender = base.clone();
                if contender
                    .rig
                    .add_zone(name, remedy.zone(self.spot, &base.camera)?)
                    .is_ok()
                {
                    let severity = self.play(routes, &contender)?.severity();
                    candidates.push(Candidate {
                        remedy,
                        contender,
                        severity,
                    });
                }
            }
            candidates.sort_by(|a, b| a.severity.total_cmp(&b.severity));
            Ok(())
        };
        let mut candidates = Vec::new();
        let level = self.audit.planner.stage.without_movers();
        try_each(Remedy::candidates(self.spot, &level), &mut candidates)?;
        if let Some((best, rest)) = candidates.split_first() {
            let pairs = rest
                .iter()
                .filter_map(|other| best.remedy.and(&other.remedy));
            try_each(pairs.take(COMBINATIONS).collect(), &mut candidates)?;
        }
        Ok(candidates)
    }

    /// All the trouble on the routes, wherever it is, since a zone may push it out to its edges.
    fn play(&self, routes: &[Route], contender: &Contender) -> Result<Trouble> {
        let faults_on = |route: &Route| {
            let mut faults = Vec::new();
            film(self.audit.planner.stage, &route.rows, contender, |filmed| {
                faults.extend(&filmed.finding.faults)
            })?;
            Ok(faults)
        };
        let faults: Vec<Vec<Fault>> = routes.par_iter().map(faults_on).collect::<Result<_>>()?;
        let mut trouble = Trouble::default();
        for fault in faults.concat() {
            *trouble.frames.entry(fault).or_default() += 1;
        }
        Ok(trouble)
    }
}

fn unused_name(contender: &Contender) -> String {
    let is_unused = |name: &String| contender.rig.zones().all(|(taken, _)| taken != name);
    (1..u32::MAX)
        .map(|number| format!("fix_{number}"))
        .find(is_unused)
        .unwrap_or_default()
}
