//! The sphere casts that cameras really make, recorded so that they can be timed on their own.

use std::cell::{Cell, RefCell};
use std::hint::black_box;

use camera_kit::glam::Vec3;
use camera_kit::{Filter, Hit, Overlap, Surface, Sweep, World};
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{Ball, Collider, Pose, QueryFilter, QueryPipeline};

use crate::course::PLAYER;

/// One sweep, or a batch.
pub type Call = Vec<Sweep>;

/// Passes queries on to another world, and records them.
pub struct RecordingWorld<'a> {
    world: &'a dyn World,
    /// The calls that could hit the level.
    calls: RefCell<Vec<Call>>,
    queries: Cell<usize>,
}

impl<'a> RecordingWorld<'a> {
    pub fn new(world: &'a dyn World) -> Self {
        Self {
            world,
            calls: RefCell::default(),
            queries: Cell::new(0),
        }
    }

    /// The calls that could hit the level, since they were last taken.
    pub fn take_calls(&self) -> Vec<Call> {
        self.calls.take()
    }

    /// The number of sweeps and overlaps so far, of every kind.
    pub fn queries(&self) -> usize {
        self.queries.get()
    }

    fn record(&self, sweeps: &[Sweep], filter: &Filter) {
        self.queries.update(|count| count + sweeps.len());
        if filter.accepts(0, Surface::Solid) {
            self.calls.borrow_mut().push(sweeps.to_vec());
        }
    }
}

impl World for RecordingWorld<'_> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        self.record(&[*sweep], filter);
        self.world.sweep(sweep, filter)
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        self.queries.update(|count| count + 1);
        self.world.overlap(centre, radius, filter)
    }

    fn sweep_batch(&self, sweeps: &[Sweep], filter: &Filter, hits: &mut [Option<Hit>]) {
        self.record(sweeps, filter);
        self.world.sweep_batch(sweeps, filter, hits);
    }
}

pub fn through_world(world: &dyn World, call: &Call, hits: &mut [Option<Hit>]) {
    let filter = Filter::new(&[Surface::Solid, Surface::CameraBlocker], &[PLAYER]);
    match &call[..] {
        [sweep] => hits[0] = world.sweep(sweep, &filter),
        _ => world.sweep_batch(call, &filter, &mut hits[..call.len()]),
    }
    black_box(hits);
}

/// Returns how far the sphere gets.
pub fn through_rapier(queries: &QueryPipeline, sweep: &Sweep) -> f32 {
    let start = Pose::from_translation(sweep.origin);
    let options = ShapeCastOptions::with_max_time_of_impact(sweep.distance);
    let hit = queries.cast_shape(&start, sweep.direction, &Ball::new(sweep.radius), options);
    black_box(hit.map_or(sweep.distance, |(_, hit)| hit.time_of_impact))
}

/// A world that asks only rapier's own queries, as an adapter for any other engine would.
pub struct EngineWorld<'a>(pub QueryPipeline<'a>);

impl EngineWorld<'_> {
    /// The level is one solid collider with this id.
    const LEVEL: u64 = 0;

    fn with_filter<R>(&self, filter: &Filter, ask: impl FnOnce(QueryPipeline) -> R) -> R {
        let accepts = |_, _: &Collider| filter.accepts(Self::LEVEL, Surface::Solid);
        ask(self.0.with_filter(QueryFilter::new().predicate(&accepts)))
    }
}

impl World for EngineWorld<'_> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        let start = Pose::from_translation(sweep.origin);
        let options = ShapeCastOptions::with_max_time_of_impact(sweep.distance);
        let ball = Ball::new(sweep.radius);
        let (_, hit) = self.with_filter(filter, |queries| {
            queries.cast_shape(&start, sweep.direction, &ball, options)
        })?;
        Some(Hit::new(
            hit.time_of_impact,
            hit.normal1,
            Self::LEVEL,
            Surface::Solid,
        ))
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        let (_, nearest) = self.with_filter(filter, |queries| {
            queries.project_point(centre, radius, false)
        })?;
        let (outward, gap) = (centre - nearest.point).normalize_and_length();
        (gap < radius).then(|| Overlap::new(outward * (radius - gap), Self::LEVEL))
    }
}
