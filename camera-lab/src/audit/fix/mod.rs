//! Tries zones over the whole level, and then at each of the worst places.
//!
//! At each [`site`], the [`remedies`] are played on one set of routes, and the best is chosen. The best of
//! several is partly luck, so it counts as a fix only if it also helps on a second set. Each site is tried with the
//! fixes of those before it.

mod file;
mod remedies;
mod site;
mod trouble;

use anyhow::{Context, Result};

pub use file::FixFile;

use super::contender::Contender;
use super::playthrough::{Audit, progress_bar};
use super::route::{Planner, Route};
use super::spots::Spot;
use remedies::Remedy;
use site::Site;
use trouble::Trouble;

/// How many of the next best remedies are tried on top of the best.
const ADDITIONS: usize = 3;
/// One of those is kept if it removes this fraction of the trouble that was left, so that a zone changes little.
const MIN_ADDED_GAIN: f64 = 0.1;

/// Empty if no zones were tried.
#[derive(Default)]
pub struct Trials {
    pub whole_level: Option<Trial>,
    /// One for each of the worst spots.
    pub places: Vec<Trial>,
}

/// What came of trying zones at one site.
pub enum Trial {
    Helps(Fix),
    /// So many zones were tried.
    NoneHelps(usize),
    /// Other routes there had no trouble to mend.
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

impl Trial {
    pub fn fix(&self) -> Option<&Fix> {
        match self {
            Self::Helps(fix) => Some(fix),
            _ => None,
        }
    }
}

impl Trials {
    pub fn run(audit: &Audit, spots: &[Spot]) -> Result<Self> {
        let mut trials = Self::default();
        if audit.options.no_trials || spots.is_empty() {
            return Ok(trials);
        }
        let planner = audit.planner;
        let progress = progress_bar("trying fixes", spots.len() + 1)?;
        let mut fixed = audit.contenders.ours.clone();
        trials.whole_level = Some(try_at(&Site::whole_level(planner)?, planner, &mut fixed)?);
        for (index, spot) in spots.iter().enumerate() {
            progress.inc(1);
            trials
                .places
                .push(match Site::around(planner, spot, index + 1)? {
                    Some(site) => try_at(&site, planner, &mut fixed)?,
                    None => Trial::NothingToTry,
                });
        }
        progress.finish_and_clear();
        Ok(trials)
    }

    pub fn fixes(&self) -> impl Iterator<Item = &Fix> {
        self.whole_level
            .iter()
            .chain(&self.places)
            .filter_map(Trial::fix)
    }

    /// A line that tells of the fixes, if there are any.
    pub fn offer(&self) -> String {
        match self.fixes().count() {
            0 => String::new(),
            count => format!("Zones that help: {count}. --fix writes them to a rig file.\n"),
        }
    }
}

/// Adds the zone that helps, if any does, to `fixed`.
fn try_at(site: &Site, planner: Planner, fixed: &mut Contender) -> Result<Trial> {
    let before = Trouble::on(site.checking_routes(), planner.stage, fixed)?;
    if before.frames.is_empty() {
        return Ok(Trial::NotRepeated);
    }
    let name = unused_name(fixed);
    let mut contest = Contest {
        site,
        planner,
        base: fixed,
        name: &name,
        tried: 0,
    };
    let best = contest.choose()?;
    let tried = contest.tried;
    let Some(best) = best else {
        return Ok(if tried == 0 {
            Trial::NothingToTry
        } else {
            Trial::NoneHelps(tried)
        });
    };
    let after = Trouble::on(site.checking_routes(), planner.stage, &best.contender)?;
    if !after.is_clearly_less_than(&before) {
        return Ok(Trial::NoneHelps(tried));
    }

    *fixed = best.contender;
    let zone = best.remedy.zone(site, fixed);
    let table = camera_kit::write_zone(&name, &zone, &fixed.rig)
        .context("a fix can't be written as a zone")?;
    Ok(Trial::Helps(Fix {
        description: best.remedy.description(),
        text: table.trim_start().into(),
        before,
        after,
    }))
}

/// The choice among remedies at one site.
struct Contest<'a> {
    site: &'a Site,
    planner: Planner<'a>,
    base: &'a Contender,
    /// The name that the zone is to have.
    name: &'a str,
    tried: usize,
}

/// A remedy, with the rig that has its zone and how that did on the routes for choosing.
struct Candidate {
    remedy: Remedy,
    contender: Contender,
    severity: f64,
}

impl Contest<'_> {
    /// The best remedy, with each of the next best that adds to it. `None` if none beats having no zone.
    fn choose(&mut self) -> Result<Option<Candidate>> {
        let unfixed =
            Trouble::on(self.site.choosing_routes(), self.planner.stage, self.base)?.severity();
        let unfixed_passes = self.pass_through(self.base)?;
        let mut helpful = Vec::new();
        for remedy in self.site.remedies.clone() {
            helpful.extend(self.enter(remedy, unfixed, &unfixed_passes)?);
        }
        helpful.sort_by(|a, b| a.severity.total_cmp(&b.severity));

        let mut helpful = helpful.into_iter();
        let Some(mut best) = helpful.next() else {
            return Ok(None);
        };
        for next in helpful.take(ADDITIONS) {
            if let Some(both) = best.remedy.and(&next.remedy)
                && let Some(better) = self.enter(
                    both,
                    (1.0 - MIN_ADDED_GAIN) * best.severity,
                    &unfixed_passes,
                )?
            {
                best = better;
            }
        }
        Ok(Some(best))
    }

    /// `None` if the camera hasn't the settings, or the remedy doesn't beat a severity, or it spoils a pass
    /// through its own zone.
    fn enter(
        &mut self,
        remedy: Remedy,
        to_beat: f64,
        unfixed_passes: &Trouble,
    ) -> Result<Option<Candidate>> {
        let mut contender = self.base.clone();
        let zone = remedy.zone(self.site, &contender);
        if contender.rig.add_zone(self.name, zone).is_err() {
            return Ok(None);
        }
        self.tried += 1;
        let severity =
            Trouble::on(self.site.choosing_routes(), self.planner.stage, &contender)?.severity();
        if severity >= to_beat
            || self
                .pass_through(&contender)?
                .adds_a_worst_kind_to(unfixed_passes)
        {
            return Ok(None);
        }
        Ok(Some(Candidate {
            remedy,
            contender,
            severity,
        }))
    }

    fn pass_through(&self, contender: &Contender) -> Result<Trouble> {
        let mut routes = Vec::new();
        for (index, pass) in self.site.passes.iter().enumerate() {
            let rows = pass.play(self.planner, contender, &mut self.planner.random(index))?;
            routes.push(Route {
                rows,
                ..Route::default()
            });
        }
        Trouble::on(&routes, self.planner.stage, contender)
    }
}

fn unused_name(contender: &Contender) -> String {
    let is_unused = |name: &String| contender.rig.zones().all(|(taken, _)| taken != name);
    (1..u32::MAX)
        .map(|number| format!("fix_{number}"))
        .find(is_unused)
        .unwrap_or_default()
}
