//! Sweeps and overlaps among a world's meshes.

use camera_core::glam::Vec3;
use camera_core::{Filter, Hit, Overlap, Surface, Sweep, World};

use super::{Placed, TriangleWorld};
use crate::sphere_cast::bundle::{self, Bundle};
use crate::sphere_cast::contact::Touch;
use crate::sphere_cast::{mesh, tree};

/// A world, and a function that gives the id and the surface of each mesh that a query is about.
pub(super) struct Labelled<'a, L> {
    world: &'a TriangleWorld,
    label: L,
}

/// A mesh that a query is about.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    placed: &'a Placed,
    id: u64,
    surface: Surface,
}

impl Candidate<'_> {
    fn hit(&self, touch: Touch) -> Hit {
        Hit::new(touch.distance, touch.normal, self.id, self.surface)
    }
}

impl<'a, L: Fn(&Placed, &Filter) -> Option<(u64, Surface)>> Labelled<'a, L> {
    pub(super) fn new(world: &'a TriangleWorld, label: L) -> Self {
        Self { world, label }
    }

    /// The mesh at a leaf of the tree, if the query is about it.
    fn candidate(&self, leaf: u32, filter: &Filter) -> Option<Candidate<'a>> {
        let placed = self.world.slots[leaf as usize].as_ref()?;
        let (id, surface) = (self.label)(placed, filter)?;
        Some(Candidate {
            placed,
            id,
            surface,
        })
    }
}

impl<L: Fn(&Placed, &Filter) -> Option<(u64, Surface)>> World for Labelled<'_, L> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        let (touch, candidate) = tree::first_touch(&self.world.tree, sweep, |leaf, sweep| {
            let candidate = self.candidate(leaf, filter)?;
            let local = mesh::to_local(&candidate.placed.pose, sweep);
            Some((mesh::sweep(&candidate.placed.mesh, &local)?, candidate))
        })?;
        Some(candidate.hit(mesh::to_world(&candidate.placed.pose, touch)))
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        let overlap_leaf = |leaf| {
            let candidate = self.candidate(leaf, filter)?;
            let local = candidate.placed.pose.to_local(centre);
            let penetration = mesh::overlap(&candidate.placed.mesh, local, radius)?;
            Some((penetration, candidate))
        };
        let (penetration, candidate) =
            tree::deepest_overlap(&self.world.tree, centre, radius, overlap_leaf)?;
        let push_out = candidate.placed.pose.rotation * penetration.normal * penetration.depth;
        Some(Overlap::new(push_out, candidate.id))
    }

    fn sweep_batch(&self, sweeps: &[Sweep], filter: &Filter, hits: &mut [Option<Hit>]) {
        for (sweeps, hits) in bundle::chunks(sweeps, hits) {
            Bundle::new(sweeps).for_each_leaf(&self.world.tree, |bundle, leaf, members| {
                let Some(candidate) = self.candidate(leaf, filter) else {
                    return;
                };
                let mut record = |index: usize, touch| {
                    bundle::keep_first(&mut hits[index], candidate.hit(touch));
                };
                let Placed { pose, mesh, .. } = candidate.placed;
                bundle.sweep_mesh(members, pose, mesh, &mut record);
            });
        }
    }
}
