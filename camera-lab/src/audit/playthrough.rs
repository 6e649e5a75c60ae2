//! Plays an audit's routes with both contenders, and gathers what the judge finds.

use anyhow::Result;
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use super::contender::{Contender, Sides};
use super::film::film;
use super::ground::{Ground, NodeIndex};
use super::options::AuditOptions;
use super::route::{self, Errand, Planner, ROUTE_FRAMES, ROUTE_SECONDS, Route};
use super::spots::{Spot, Spots};
use crate::score::judge::Finding;
use crate::score::totals::Totals;

/// Routes are played this many at a time, so that memory doesn't grow with the minutes.
const ROUTES_PER_BATCH: usize = 30;
/// The plots have at most about this many points.
const MAX_PLOT_POINTS: usize = 600;

/// An audit that is ready to play.
pub struct Audit<'a> {
    pub options: &'a AuditOptions,
    /// What may be wrong with how the level was read.
    pub hints: Vec<String>,
    /// What may be wrong with our rig, and with the level's markup.
    pub rig_warnings: Vec<String>,
    pub planner: Planner<'a>,
    /// Their routes are numbered after the tours.
    pub errands: Vec<Errand>,
    pub contenders: Sides<Contender>,
}

/// What came of all the routes.
pub struct Results {
    pub outcomes: Sides<Outcome>,
    /// Where our rig had trouble.
    pub spots: Spots,
    /// Those of them that are shown in full.
    pub featured: Vec<Spot>,
    /// For each block of the ground, whether a tour passed through it.
    pub visited: Vec<bool>,
}

/// What came of one route.
struct RouteResults {
    is_errand: bool,
    outcomes: Sides<Outcome>,
    spots: Spots,
    visited: Vec<NodeIndex>,
}

/// How one contender did.
#[derive(Default)]
pub struct Outcome {
    pub totals: Totals,
    pub timeline: Vec<Interval>,
}

/// A run of frames, which is one point of the plots.
#[derive(Clone, Copy)]
pub struct Interval {
    /// The least distance from the eye to the head, in metres.
    pub min_distance: f32,
    /// The number of frames with a fault that is not mild.
    pub faulty_frames: u32,
}

impl Audit<'_> {
    /// A route as this contender plays it.
    pub fn route(&self, index: usize, contender: &Contender) -> Result<Route> {
        match index.checked_sub(self.tour_count()) {
            Some(errand) => self.errands[errand].route(self.planner, errand, contender),
            None => Ok(self.planner.tour(index, None)),
        }
    }

    /// The length of the tours.
    pub fn minutes_played(&self) -> f32 {
        let seconds = self.tour_count() * ROUTE_SECONDS;
        seconds as f32 / 60.0
    }

    /// Plays the routes in parallel, and merges them in order so that the results are repeatable.
    pub fn play(&self) -> Result<Results> {
        let ground = self.planner.ground;
        let routes = self.tour_count() + self.errands.len();
        let progress = progress_bar("playing", routes)?;

        let mut results = Results {
            outcomes: Sides::default(),
            spots: Spots::default(),
            featured: Vec::new(),
            visited: vec![false; ground.blocks.len()],
        };
        for start in (0..routes).step_by(ROUTES_PER_BATCH) {
            let end = routes.min(start + ROUTES_PER_BATCH);
            let batch = (start..end).into_par_iter().map(|index| {
                let played = self.play_route(index)?;
                progress.inc(1);
                Ok(played)
            });
            for played in batch.collect::<Result<Vec<_>>>()? {
                results.merge(played, ground);
            }
        }
        progress.finish_and_clear();
        results.featured = results.spots.featured();
        Ok(results)
    }

    fn tour_count(&self) -> usize {
        route::count(&self.options.play)
    }

    fn play_route(&self, index: usize) -> Result<RouteResults> {
        let Sides { ours, theirs } = &self.contenders;
        let is_errand = index >= self.tour_count();
        let route = self.route(index, ours)?;
        let their_route = if is_errand {
            &self.route(index, theirs)?
        } else {
            &route
        };
        let mut spots = Spots::default();
        let outcomes = Sides {
            ours: self.film(index, &route, ours, Some(&mut spots))?,
            theirs: self.film(index, their_route, theirs, None)?,
        };
        Ok(RouteResults {
            is_errand,
            outcomes,
            spots,
            visited: route.nodes,
        })
    }

    /// Plays one route with one contender. Its faults are added to `spots`, if that is given.
    fn film(
        &self,
        index: usize,
        route: &Route,
        contender: &Contender,
        mut spots: Option<&mut Spots>,
    ) -> Result<Outcome> {
        let frames_per_interval = (self.tour_count() * ROUTE_FRAMES).div_ceil(MAX_PLOT_POINTS);
        let mut timeline = vec![Interval::EMPTY; route.rows.len().div_ceil(frames_per_interval)];
        let mut frame = 0;
        let totals = film(self.planner.stage, &route.rows, contender, |filmed| {
            timeline[frame / frames_per_interval].add(filmed.finding);
            frame += 1;
            if let Some(spots) = &mut spots {
                for &fault in &filmed.finding.faults {
                    spots.add(Spot::new(fault, index, &filmed));
                }
            }
        })?;
        Ok(Outcome { totals, timeline })
    }
}

pub fn progress_bar(activity: &'static str, steps: usize) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left")?;
    Ok(ProgressBar::new(steps as u64)
        .with_style(style)
        .with_message(activity))
}

impl Results {
    fn merge(&mut self, route: RouteResults, ground: &Ground) {
        self.outcomes
            .ours
            .merge(route.outcomes.ours, route.is_errand);
        self.outcomes
            .theirs
            .merge(route.outcomes.theirs, route.is_errand);
        self.spots.merge(route.spots);
        for block in route
            .visited
            .into_iter()
            .filter_map(|node| ground.node(node).block)
        {
            self.visited[block as usize] = true;
        }
    }
}

impl Outcome {
    fn merge(&mut self, later: Self, is_errand: bool) {
        if is_errand {
            self.totals.merge_worst_cases(&later.totals);
            return;
        }
        self.totals.merge(&later.totals);
        self.timeline.extend(later.timeline);
    }
}

impl Interval {
    const EMPTY: Self = Self {
        min_distance: f32::MAX,
        faulty_frames: 0,
    };

    fn add(&mut self, finding: &Finding) {
        self.min_distance = self.min_distance.min(finding.distance as f32);
        if finding.faults.iter().any(|fault| !fault.is_mild()) {
            self.faulty_frames += 1;
        }
    }
}
