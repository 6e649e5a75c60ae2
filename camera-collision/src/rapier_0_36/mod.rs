//! A [`World`] over rapier3d 0.36.

mod bundle;
mod prism;
mod shape;
mod triangle;

use camera_core::glam::Vec3;
use camera_core::{Filter, Hit, Overlap, Surface, Sweep, World};
use rapier3d::prelude::{Collider, ColliderHandle, Group, QueryPipeline};

use bundle::Bundle;

/// Stands for the inverse of 0 in the tests of boxes, where infinity would give NaN.
const LARGEST_INVERSE: f32 = 1e20;

/// Metres that cover the rounding in a quick test of things whose coordinates reach `size`, so that it never rules out
/// a grazing hit.
#[inline]
fn padding(size: f32) -> f32 {
    1e-4 + 1e-6 * size
}

/// The game's own rapier colliders, as cameras see them. Make one each frame, after the physics step: rapier's
/// queries miss colliders that were added or moved since.
///
/// It ignores sensors, and whatever the pipeline's own filter leaves out. A collider's id is the low 64 bits of its
/// `user_data`, or else of its body's, so put the [`Subject`](camera_core::Subject)'s id there for its camera to
/// ignore it. If both are 0, the id is made from its handle.
///
/// ```
/// use camera_collision::rapier_0_36::RapierWorld;
/// use camera_core::{Probe, Sweep};
/// use rapier3d::prelude::*;
///
/// let mut physics = PhysicsWorld::new();
/// physics.colliders.insert(ColliderBuilder::ball(1.0).user_data(7));
/// physics.step();
///
/// let world = RapierWorld::new(physics.query_pipeline()).with_see_through(Group::GROUP_2);
/// let hit = Probe::new(&world, &[]).sweep(&Sweep::between([0.0, 5.0, 0.0], [0.0, 0.0, 0.0], 0.5)).unwrap();
/// assert_eq!((hit.id, hit.distance), (7, 3.5));
/// ```
#[derive(Clone, Copy)]
pub struct RapierWorld<'a> {
    queries: QueryPipeline<'a>,
    see_through: Group,
    camera_blockers: Group,
}

impl<'a> RapierWorld<'a> {
    /// A world in which every collider is solid.
    pub fn new(queries: QueryPipeline<'a>) -> Self {
        Self {
            queries,
            see_through: Group::NONE,
            camera_blockers: Group::NONE,
        }
    }

    /// A collider whose memberships are all among these collision groups is [`Surface::SeeThrough`].
    #[must_use]
    pub fn with_see_through(self, groups: Group) -> Self {
        Self {
            see_through: groups,
            ..self
        }
    }

    /// A collider whose memberships are all among these collision groups is a [`Surface::CameraBlocker`].
    #[must_use]
    pub fn with_camera_blockers(self, groups: Group) -> Self {
        Self {
            camera_blockers: groups,
            ..self
        }
    }

    /// The id by which hits and fades name a collider.
    pub fn id_of(&self, handle: ColliderHandle) -> Option<u64> {
        self.queries
            .colliders
            .get(handle)
            .map(|collider| self.id(handle, collider))
    }

    fn id(&self, handle: ColliderHandle, collider: &Collider) -> u64 {
        let of_body = || {
            self.queries
                .bodies
                .get(collider.parent()?)
                .map(|body| body.user_data as u64)
        };
        let (index, generation) = handle.into_raw_parts();
        // Counts down from just under the top, away from the ids that games use and from `u64::MAX`, which stands for nobody.
        let of_handle = !(u64::from(generation) << 32 | u64::from(index)).saturating_add(1);
        Some(collider.user_data as u64)
            .filter(|id| *id != 0)
            .or_else(of_body)
            .filter(|id| *id != 0)
            .unwrap_or(of_handle)
    }

    /// The collider at a leaf of the broad phase, with its id and surface, if the query is about it.
    fn candidate(&self, leaf: u32, filter: &Filter) -> Option<(&'a Collider, u64, Surface)> {
        let (collider, handle) = self.queries.colliders.get_unknown_gen(leaf)?;
        if collider.is_sensor()
            || !collider.is_enabled()
            || !self
                .queries
                .filter
                .test(self.queries.bodies, handle, collider)
        {
            return None;
        }
        // "And no others", because a collider belongs to every group unless told otherwise.
        let memberships = collider.collision_groups().memberships;
        let within = |groups: Group| !memberships.is_empty() && groups.contains(memberships);
        let surface = if within(self.see_through) {
            Surface::SeeThrough
        } else if within(self.camera_blockers) {
            Surface::CameraBlocker
        } else {
            Surface::Solid
        };
        let id = self.id(handle, collider);
        filter
            .accepts(id, surface)
            .then_some((collider, id, surface))
    }
}

impl World for RapierWorld<'_> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        let first = |leaf, sweep: &Sweep| {
            let (collider, id, surface) = self.candidate(leaf, filter)?;
            let (distance, normal) =
                shape::sweep_placed(collider.position(), collider.shape(), sweep)?;
            Some((distance, Hit::new(distance, normal, id, surface)))
        };
        shape::sweep_tree(self.queries.bvh, sweep, first).map(|(_, hit)| hit)
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        let within = |leaf| {
            let (collider, id, _) = self.candidate(leaf, filter)?;
            let (depth, normal) =
                shape::overlap_placed(collider.position(), collider.shape(), centre, radius)?;
            Some((depth, Overlap::new(normal * depth, id)))
        };
        shape::overlap_tree(self.queries.bvh, centre, radius, within).map(|(_, overlap)| overlap)
    }

    fn sweep_batch(&self, sweeps: &[Sweep], filter: &Filter, hits: &mut [Option<Hit>]) {
        let count = sweeps.len().min(hits.len());
        for (sweeps, hits) in sweeps[..count]
            .chunks(bundle::MOST)
            .zip(hits[..count].chunks_mut(bundle::MOST))
        {
            hits.fill(None);
            Bundle::new(sweeps).for_each_leaf(self.queries.bvh, |bundle, leaf, members| {
                let Some((collider, id, surface)) = self.candidate(leaf, filter) else {
                    return;
                };
                bundle.meet(
                    members,
                    collider.position(),
                    collider.shape(),
                    &mut |index, (distance, normal)| {
                        hits[index] = Some(Hit::new(distance, normal, id, surface));
                    },
                );
            });
        }
    }
}
