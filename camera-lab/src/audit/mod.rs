//! The `audit` command.

mod cause;
mod ground;
mod options;
mod report;
mod route;
mod spots;
mod walk;

use anyhow::{Context, Result};
use camera_kit::rapier_0_36::RapierWorld;
use camera_kit::{Manager, Rig, TraceRow};
use indicatif::{ProgressBar, ProgressStyle};
use rapier3d::prelude::PhysicsWorld;
use rayon::prelude::*;

use crate::inputs;
use crate::run::PLAYER;
use crate::score::judge::{Fault, Judge};
use crate::score::mesh::Mesh;
use crate::score::totals::Totals;
use ground::Ground;
pub use options::{Character, Options};
use route::{HZ, Route, SECONDS};
use spots::Spots;
pub use walk::{WalkOptions, walk};

/// Routes are played this many at a time, so that memory doesn't grow with the minutes.
const BATCH: usize = 30;
/// The plots have at most about this many points.
const PLOTTED: usize = 600;

/// A rig, and the camera that it gets about with.
struct Contender {
    name: String,
    rig: Rig,
    camera: String,
    /// It is a bare camera, which is asked for while aiming too.
    bare: bool,
}

/// What one contender did.
#[derive(Clone, Default)]
struct Outcome {
    totals: Totals,
    spots: Spots,
    /// For each stretch of time: the least distance, and the frames with a fault other than being cramped.
    series: Vec<(f32, u32)>,
}

/// All that the report is made from.
struct Audit<'a> {
    options: &'a Options,
    hints: Vec<String>,
    mesh: Mesh,
    ground: Ground,
    contenders: [Contender; 2],
    outcomes: [Outcome; 2],
    /// For each place, whether a route passed it.
    visited: Vec<bool>,
}

/// Returns what to print, and whether the level kept within the limits.
pub fn audit(options: &Options) -> Result<(String, bool)> {
    let level = options.play.units.load_solid(&options.level)?;
    let contenders = options.contenders(&level)?;
    std::fs::create_dir_all(&options.out)
        .with_context(|| format!("{}: can't be made", options.out.display()))?;
    let (mesh, physics) = (Mesh::new(&level)?, inputs::physics_of(&level)?);
    let ground = Ground::survey(
        &level,
        &mesh,
        &physics,
        &options.play.character,
        options.play.start,
    );
    let ground = ground.with_context(|| options.level.display().to_string())?;
    let (hints, visited) = (inputs::hints(&level), vec![false; ground.places.len()]);
    let mut audit = Audit {
        options,
        hints,
        mesh,
        ground,
        contenders,
        outcomes: Default::default(),
        visited,
    };

    let style = ProgressStyle::with_template("playing {wide_bar} {percent}%, {eta} left")?;
    let (routes, progress) = (
        audit.routes(),
        ProgressBar::new(audit.routes() as u64).with_style(style),
    );
    for first in (0..routes).step_by(BATCH) {
        let play = |index| audit.play(&physics, index).inspect(|_| progress.inc(1));
        for (places, outcomes) in (first..routes.min(first + BATCH))
            .into_par_iter()
            .map(play)
            .collect::<Result<Vec<_>>>()?
        {
            places
                .into_iter()
                .for_each(|place| audit.visited[place as usize] = true);
            for (whole, part) in audit.outcomes.iter_mut().zip(outcomes) {
                whole.totals.merge(&part.totals);
                whole.spots.merge(part.spots);
                whole.series.extend(part.series);
            }
        }
    }
    progress.finish_and_clear();
    report::write(&audit)
}

impl Audit<'_> {
    fn routes(&self) -> usize {
        self.options.play.routes()
    }

    fn route(&self, index: usize) -> Route {
        Route::new(&self.ground, &self.options.play, index, None)
    }

    /// Plays one route with each contender. Returns the places that it passes too.
    fn play(&self, physics: &PhysicsWorld, index: usize) -> Result<(Vec<u32>, [Outcome; 2])> {
        let (route, world) = (
            self.route(index),
            RapierWorld::new(physics.query_pipeline()),
        );
        let stretch = (self.routes() * SECONDS * HZ).div_ceil(PLOTTED);
        let mut outcomes = <[Outcome; 2]>::default();
        for (is_ours, (contender, outcome)) in [true, false]
            .into_iter()
            .zip(self.contenders.iter().zip(&mut outcomes))
        {
            let (mut cameras, mut judge) =
                (Manager::new(contender.rig.clone()), Judge::new(&self.mesh));
            for (frame, planned) in route.rows.iter().enumerate() {
                let mut row = contender.cast(planned);
                row.play(&mut cameras, &world, PLAYER, |_, _| {})
                    .with_context(|| format!("with {}", contender.name))?;
                let view = TraceRow::new(row.time, cameras.view());
                if view.cut && cameras.sequence().is_some() {
                    // A cut in a cut-scene is as due as one for a teleport.
                    row.event = "warp".into();
                }
                let finding = judge.frame(&row, &planned.request, &view);
                for fault in finding.faults.iter().filter(|_| is_ours) {
                    outcome
                        .spots
                        .note(*fault, index, (&row, &view), &cameras, &self.mesh);
                }
                if frame % stretch == 0 {
                    outcome.series.push((f32::MAX, 0));
                }
                if let Some((least, faults)) = outcome.series.last_mut() {
                    *least = least.min(finding.distance as f32);
                    *faults +=
                        u32::from(finding.faults.iter().any(|fault| *fault != Fault::Cramped));
                }
            }
            outcome.totals = judge.totals;
        }
        Ok((route.places, outcomes))
    }
}

impl Contender {
    /// A row of a route, asking for this contender's cameras.
    fn cast(&self, row: &camera_kit::TrackRow) -> camera_kit::TrackRow {
        let mut row = row.clone();
        if self.bare || row.request == "follow" {
            row.request.clone_from(&self.camera);
        }
        row
    }
}
