//! The level as the cameras see it.

use camera_kit::glam::Vec3;
use camera_kit::{Filter, Hit, Overlap, Sweep, World};

use super::moment::{Moment, Placed};

impl World for Moment<'_> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        let on_still = self
            .still
            .and_then(|solid| solid.world().sweep(sweep, filter));
        let on_movers = self
            .movers
            .iter()
            .filter_map(|mover| mover.sweep(sweep, filter));
        on_still
            .into_iter()
            .chain(on_movers)
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        let in_still = self
            .still
            .and_then(|solid| solid.world().overlap(centre, radius, filter));
        let in_movers = self
            .movers
            .iter()
            .filter_map(|mover| mover.overlap(centre, radius, filter));
        let depth = |overlap: &Overlap| overlap.push_out.length_squared();
        in_still
            .into_iter()
            .chain(in_movers)
            .max_by(|a, b| depth(a).total_cmp(&depth(b)))
    }
}

impl Placed<'_> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        let reach = sweep.distance + sweep.radius;
        if !self.may_be_within(sweep.origin.as_dvec3(), reach.into()) {
            return None;
        }
        let turn = self.displacement.rotation;
        let mut at_rest = *sweep;
        at_rest.origin = self.displacement.to_local(sweep.origin);
        at_rest.direction = turn.conjugate() * sweep.direction;
        let mut hit = self.solid.world().sweep(&at_rest, filter)?;
        hit.normal = turn * hit.normal;
        Some(hit)
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        if !self.may_be_within(centre.as_dvec3(), radius.into()) {
            return None;
        }
        let at_rest = self.displacement.to_local(centre);
        let mut overlap = self.solid.world().overlap(at_rest, radius, filter)?;
        overlap.push_out = self.displacement.rotation * overlap.push_out;
        Some(overlap)
    }
}
