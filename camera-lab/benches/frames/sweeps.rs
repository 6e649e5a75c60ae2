//! The sweeps that cameras really make, noted so that they can be made again.

use std::cell::{Cell, RefCell};
use std::hint::black_box;

use camera_kit::glam::Vec3;
use camera_kit::{Filter, Hit, Overlap, Surface, Sweep, World};
use rapier3d::parry::query::ShapeCastOptions;
use rapier3d::prelude::{Ball, Pose, QueryPipeline};

/// One sweep, or a batch.
pub type Call = Vec<Sweep>;

pub struct Listener<'a> {
    pub world: &'a dyn World,
    /// Those that are about the level.
    pub calls: RefCell<Vec<Call>>,
    /// Sweeps and overlaps of every kind.
    pub queries: Cell<usize>,
}

impl Listener<'_> {
    fn note(&self, sweeps: &[Sweep], filter: &Filter) {
        self.queries.update(|count| count + sweeps.len());
        self.calls
            .borrow_mut()
            .extend(filter.accepts(0, Surface::Solid).then(|| sweeps.to_vec()));
    }
}

impl World for Listener<'_> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        self.note(&[*sweep], filter);
        self.world.sweep(sweep, filter)
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        self.queries.update(|count| count + 1);
        self.world.overlap(centre, radius, filter)
    }

    fn sweep_batch(&self, sweeps: &[Sweep], filter: &Filter, hits: &mut [Option<Hit>]) {
        self.note(sweeps, filter);
        self.world.sweep_batch(sweeps, filter, hits);
    }
}

pub fn through_world(world: &dyn World, call: &Call, hits: &mut [Option<Hit>]) {
    let filter = Filter::new(&[Surface::Solid, Surface::CameraBlocker], &[1]);
    match &call[..] {
        [sweep] => hits[0] = world.sweep(sweep, &filter),
        _ => world.sweep_batch(call, &filter, &mut hits[..call.len()]),
    }
    black_box(hits);
}

/// Returns how far the sphere gets.
pub fn through_rapier(queries: &QueryPipeline, sweep: &Sweep) -> f32 {
    let (start, options) = (
        Pose::from_translation(sweep.origin),
        ShapeCastOptions::with_max_time_of_impact(sweep.distance),
    );
    let hit = queries.cast_shape(&start, sweep.direction, &Ball::new(sweep.radius), options);
    black_box(hit.map_or(sweep.distance, |(_, hit)| hit.time_of_impact))
}
