//! A [`World`] over rapier3d 0.36.

// A query goes down the broad phase to each collider's `shape`.
mod convex;
mod grid;
mod shape;
mod trees;

use camera_core::glam::Vec3;
use camera_core::{Filter, Hit, Overlap, Surface, Sweep, World};
use rapier3d::prelude::{Collider, ColliderHandle, Group, QueryPipeline};

use crate::sphere_cast::bundle::{self, Bundle};
use crate::sphere_cast::contact::Touch;
use crate::sphere_cast::tree;

/// The game's own rapier colliders, as cameras see them. Make one each frame, after the physics
/// step: rapier's queries miss colliders that were added or moved since.
///
/// It ignores sensors, and whatever the pipeline's own filter leaves out. A collider's id is the
/// low 64 bits of its `user_data`, or else of its body's, so put the
/// [`Subject`](camera_core::Subject)'s id there for its camera to ignore it. If both are 0, the id
/// is made from its handle.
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
/// let down = Sweep::between([0.0, 5.0, 0.0], [0.0, 0.0, 0.0], 0.5);
/// let hit = Probe::new(&world, &[]).sweep(&down).unwrap();
/// assert_eq!(hit.id, 7);
/// assert_eq!(hit.distance, 3.5);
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

    /// A collider whose memberships are all among these collision groups is
    /// [`Surface::SeeThrough`].
    #[must_use]
    pub fn with_see_through(self, groups: Group) -> Self {
        Self {
            see_through: groups,
            ..self
        }
    }

    /// A collider whose memberships are all among these collision groups is a
    /// [`Surface::CameraBlocker`].
    #[must_use]
    pub fn with_camera_blockers(self, groups: Group) -> Self {
        Self {
            camera_blockers: groups,
            ..self
        }
    }

    /// The id by which hits and fades name a collider.
    pub fn id_of(&self, handle: ColliderHandle) -> Option<u64> {
        let collider = self.queries.colliders.get(handle)?;
        Some(self.id(handle, collider))
    }

    fn id(&self, handle: ColliderHandle, collider: &Collider) -> u64 {
        let own_id = collider.user_data as u64;
        if own_id != 0 {
            return own_id;
        }
        if let Some(parent) = collider.parent()
            && let Some(body) = self.queries.bodies.get(parent)
            && body.user_data as u64 != 0
        {
            return body.user_data as u64;
        }
        // These count down from just under the top, away from the ids that games use and from
        // `u64::MAX`, which stands for nobody.
        let (index, generation) = handle.into_raw_parts();
        let packed = u64::from(generation) << 32 | u64::from(index);
        u64::MAX - packed.saturating_add(1)
    }

    fn surface(&self, collider: &Collider) -> Surface {
        // All of its memberships must match, because a collider belongs to every group unless told
        // otherwise.
        let memberships = collider.collision_groups().memberships;
        let is_only_in = |groups: Group| !memberships.is_empty() && groups.contains(memberships);
        if is_only_in(self.see_through) {
            Surface::SeeThrough
        } else if is_only_in(self.camera_blockers) {
            Surface::CameraBlocker
        } else {
            Surface::Solid
        }
    }

    /// The collider at a leaf of the broad phase, if the query is about it.
    fn candidate(&self, leaf: u32, filter: &Filter) -> Option<Candidate<'a>> {
        let queries = &self.queries;
        let (collider, handle) = queries.colliders.get_unknown_gen(leaf)?;
        if collider.is_sensor()
            || !collider.is_enabled()
            || !queries.filter.test(queries.bodies, handle, collider)
        {
            return None;
        }
        let surface = self.surface(collider);
        let id = self.id(handle, collider);
        filter.accepts(id, surface).then_some(Candidate {
            collider,
            id,
            surface,
        })
    }
}

/// A collider that a query is about.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    collider: &'a Collider,
    id: u64,
    surface: Surface,
}

impl Candidate<'_> {
    #[inline]
    fn hit(&self, touch: Touch) -> Hit {
        Hit::new(touch.distance, touch.normal, self.id, self.surface)
    }
}

impl World for RapierWorld<'_> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        let (touch, candidate) = tree::first_touch(self.queries.bvh, sweep, |leaf, sweep| {
            let candidate = self.candidate(leaf, filter)?;
            let collider = candidate.collider;
            let touch = shape::sweep_placed(collider.position(), collider.shape(), sweep)?;
            Some((touch, candidate))
        })?;
        Some(candidate.hit(touch))
    }

    fn overlap(&self, centre: Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        let overlap_leaf = |leaf| {
            let Candidate { collider, id, .. } = self.candidate(leaf, filter)?;
            let penetration =
                shape::overlap_placed(collider.position(), collider.shape(), centre, radius)?;
            Some((penetration, id))
        };
        let (penetration, id) =
            tree::deepest_overlap(self.queries.bvh, centre, radius, overlap_leaf)?;
        Some(Overlap::new(penetration.normal * penetration.depth, id))
    }

    fn sweep_batch(&self, sweeps: &[Sweep], filter: &Filter, hits: &mut [Option<Hit>]) {
        for (sweeps, hits) in bundle::chunks(sweeps, hits) {
            Bundle::new(sweeps).for_each_leaf(self.queries.bvh, |bundle, leaf, members| {
                let Some(candidate) = self.candidate(leaf, filter) else {
                    return;
                };
                let collider = candidate.collider;
                let mut record = |index: usize, touch| {
                    bundle::keep_first(&mut hits[index], candidate.hit(touch));
                };
                shape::sweep_bundle(bundle, members, collider, &mut record);
            });
        }
    }
}
