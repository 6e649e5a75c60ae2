//! A world that is in Bevy's units, as one in metres.

use camera_kit::glam::Vec3;
use camera_kit::{Filter, Hit, Overlap, Sweep, World};

pub(super) struct InMetres<W> {
    pub world: W,
    pub units_per_metre: f32,
}

impl<W: World> World for InMetres<W> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        let scale = self.units_per_metre;
        let in_units = Sweep::new(
            sweep.origin * scale,
            sweep.direction,
            sweep.distance * scale,
            sweep.radius * scale,
        );
        let mut hit = self.world.sweep(&in_units, filter)?;
        hit.distance /= scale;
        Some(hit)
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        let scale = self.units_per_metre;
        let mut overlap = self.world.overlap(centre * scale, radius * scale, filter)?;
        overlap.push_out /= scale;
        Some(overlap)
    }

    fn sweep_batch(&self, sweeps: &[Sweep], filter: &Filter, hits: &mut [Option<Hit>]) {
        if self.units_per_metre == 1.0 {
            return self.world.sweep_batch(sweeps, filter, hits);
        }
        for (sweep, hit) in sweeps.iter().zip(hits) {
            *hit = self.sweep(sweep, filter);
        }
    }

    fn spare_queries(&self) -> usize {
        self.world.spare_queries()
    }
}
