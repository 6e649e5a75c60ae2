//! Plays an audit's routes with both contenders, and gathers what the judge finds.

use anyhow::{Context, Result};
use camera_kit::rapier_0_36::RapierWorld;
use camera_kit::{Manager, TraceRow};
use indicatif::{ProgressBar, ProgressStyle};
use rapier3d::prelude::PhysicsWorld;
use rayon::prelude::*;

use super::contender::{Contender, Sides};
use super::ground::{Ground, NodeIndex};
use super::options::AuditOptions;
use super::route::{self, ROUTE_FRAMES, ROUTE_SECONDS, Route};
use super::spots::{Spot, Spots};
use crate::run::PLAYER;
use crate::score::judge::{Finding, Judge};
use crate::score::mesh::Mesh;
use crate::score::totals::Totals;

/// Routes are played this many at a time, so that memory doesn't grow with the minutes.
const ROUTES_PER_BATCH: usize = 30;
/// The plots have at most about this many points.
const MAX_PLOT_POINTS: usize = 600;

/// An audit that is ready to play.
pub struct Audit<'a> {
    pub options: &'a AuditOptions,
    /// Signs that the level's units may be wrong.
    pub hints: Vec<String>,
    pub mesh: Mesh,
    pub physics: PhysicsWorld,
    pub ground: Ground,
    pub contenders: Sides<Contender>,
}

/// What came of all the routes.
pub struct Results {
    pub outcomes: Sides<Outcome>,
    /// Where our rig had trouble.
    pub spots: Spots,
    /// For each node of the ground, whether a route passed it.
    pub visited: Vec<bool>,
}

/// What came of one route.
struct RouteResults {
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
pub struct Interval {
    /// The least distance from the eye to the head, in metres.
    pub min_distance: f32,
    /// The number of frames with a fault that is not mild.
    pub faulty_frames: u32,
}

impl Audit<'_> {
    pub fn route(&self, index: usize) -> Route {
        Route::new(&self.ground, &self.options.play, index, None)
    }

    pub fn minutes_played(&self) -> f32 {
        let seconds = self.route_count() * ROUTE_SECONDS;
        seconds as f32 / 60.0
    }

    /// Plays the routes in parallel, and merges them in order so that the results are repeatable.
    pub fn play(&self) -> Result<Results> {
        let routes = self.route_count();
        let style = ProgressStyle::with_template("playing {wide_bar} {percent}%, {eta} left")?;
        let progress = ProgressBar::new(routes as u64).with_style(style);

        let mut results = Results {
            outcomes: Sides::default(),
            spots: Spots::default(),
            visited: vec![false; self.ground.nodes.len()],
        };
        for start in (0..routes).step_by(ROUTES_PER_BATCH) {
            let end = routes.min(start + ROUTES_PER_BATCH);
            let batch = (start..end).into_par_iter().map(|index| {
                let played = self.play_route(index)?;
                progress.inc(1);
                Ok(played)
            });
            for played in batch.collect::<Result<Vec<_>>>()? {
                results.merge(played);
            }
        }
        progress.finish_and_clear();
        Ok(results)
    }

    fn route_count(&self) -> usize {
        route::count(&self.options.play)
    }

    fn play_route(&self, index: usize) -> Result<RouteResults> {
        let route = self.route(index);
        let mut spots = Spots::default();
        let ours = self.film(&route, &self.contenders.ours, Some(&mut spots))?;
        let theirs = self.film(&route, &self.contenders.theirs, None)?;
        Ok(RouteResults {
            outcomes: Sides { ours, theirs },
            spots,
            visited: route.nodes,
        })
    }

    /// Plays one route with one contender. Its faults are added to `spots`, if that is given.
    fn film(
        &self,
        route: &Route,
        contender: &Contender,
        mut spots: Option<&mut Spots>,
    ) -> Result<Outcome> {
        let frames_per_interval = (self.route_count() * ROUTE_FRAMES).div_ceil(MAX_PLOT_POINTS);
        let world = RapierWorld::new(self.physics.query_pipeline());
        let mut cameras = Manager::new(contender.rig.clone());
        let mut judge = Judge::new(&self.mesh);
        let mut timeline = Vec::new();

        for planned_rows in route.rows.chunks(frames_per_interval) {
            let mut interval = Interval::EMPTY;
            for planned in planned_rows {
                let mut row = contender.adapt(planned);
                row.play(&mut cameras, &world, PLAYER, |_, _| {})
                    .with_context(|| format!("with {}", contender.name))?;
                let view = TraceRow::new(row.time, cameras.view());
                if view.cut && cameras.sequence().is_some() {
                    // A cut in a cut-scene is intended, so the judge is to treat it as a teleport.
                    row.event = "warp".into();
                }

                let finding = judge.frame(&row, &planned.request, &view);
                interval.add(&finding);
                if let Some(spots) = &mut spots {
                    for &fault in &finding.faults {
                        spots.add(Spot::new(
                            fault,
                            route.index,
                            &row,
                            &view,
                            &cameras,
                            &self.mesh,
                        ));
                    }
                }
            }
            timeline.push(interval);
        }
        Ok(Outcome {
            totals: judge.totals,
            timeline,
        })
    }
}

impl Results {
    fn merge(&mut self, route: RouteResults) {
        self.outcomes.ours.merge(route.outcomes.ours);
        self.outcomes.theirs.merge(route.outcomes.theirs);
        self.spots.merge(route.spots);
        for node in route.visited {
            self.visited[node as usize] = true;
        }
    }
}

impl Outcome {
    fn merge(&mut self, later: Self) {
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
