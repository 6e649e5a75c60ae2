use std::cell::Cell;

use glam::Vec3;

use crate::{Filter, Hit, Overlap, Sweep, World};

/// Queries that cameras may not spend, because the guard and the fades make this many after them in a usual frame.
const RESERVED_QUERIES: usize = 3;

/// A [`World`] that holds cameras to a number of queries, for a physics engine in which they are expensive. Make one each frame.
///
/// Booms then look ahead less often, and their fans' probes take turns, which costs some smoothness. What keeps the
/// view out of walls is never skipped, so a frame in a blend or a tight spot can go over, as can any budget under 7.
///
/// ```
/// use camera_core::{Budget, EmptyWorld, Probe, glam::Vec3};
///
/// let world = Budget::new(&EmptyWorld, 16);
/// Probe::new(&world, &[]).is_clear(Vec3::ZERO, Vec3::X, 0.2);
/// assert_eq!(world.spent(), 1);
/// ```
pub struct Budget<'a> {
    world: &'a dyn World,
    queries: usize,
    spent: Cell<usize>,
}

impl<'a> Budget<'a> {
    /// `world`, with `queries` sweeps and overlaps to spend.
    pub fn new(world: &'a dyn World, queries: usize) -> Self {
        Self {
            world,
            queries,
            spent: Cell::new(0),
        }
    }

    /// The sweeps and overlaps so far.
    pub fn spent(&self) -> usize {
        self.spent.get()
    }

    fn spend(&self, queries: usize) {
        self.spent.update(|spent| spent.saturating_add(queries));
    }
}

impl std::fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Budget")
            .field("queries", &self.queries)
            .field("spent", &self.spent())
            .finish_non_exhaustive()
    }
}

impl World for Budget<'_> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        self.spend(1);
        self.world.sweep(sweep, filter)
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        self.spend(1);
        self.world.overlap(centre, radius, filter)
    }

    fn sweep_batch(&self, sweeps: &[Sweep], filter: &Filter, hits: &mut [Option<Hit>]) {
        self.spend(sweeps.len());
        self.world.sweep_batch(sweeps, filter, hits);
    }

    fn spare_queries(&self) -> usize {
        self.queries
            .saturating_sub(RESERVED_QUERIES)
            .saturating_sub(self.spent())
            .min(self.world.spare_queries())
    }
}
