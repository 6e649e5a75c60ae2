//! bevy_rapier3d's colliders. Its broad phase chooses what to try, and our sphere cast does the rest.

#[allow(
    clippy::duplicate_mod,
    reason = "avian compiles it for another version of parry"
)]
#[path = "parry_shapes.rs"]
mod shapes;

use bevy::ecs::system::SystemParam;
use bevy::math::bounding::Aabb3d;
use bevy::prelude::*;
use bevy_rapier3d::parry;
use bevy_rapier3d::prelude::{Collider, PhysicsSet, ReadRapierContext, Sensor};
use bevy_rapier3d::rapier::prelude::{Collider as RawCollider, QueryFilter, QueryPipeline};
use camera_kit::{Filter, Hit, Overlap, Surface, Sweep, glam};

use super::{CameraLayers, Physics, Surfaces};
use crate::CameraKitSystems;
use crate::subjects::entity_of;

/// The [`Physics`] of a game on bevy_rapier3d: its default context. Disabled colliders and unmarked sensors are ignored.
pub type Rapier = RapierColliders<'static, 'static>;

/// The system parameter behind [`Rapier`].
#[derive(SystemParam)]
pub struct RapierColliders<'w, 's> {
    context: ReadRapierContext<'w, 's>,
    colliders: Query<'w, 's, &'static Collider, Without<Sensor>>,
    layers: Res<'w, CameraLayers>,
    surfaces: Surfaces<'w, 's>,
}

impl Physics for Rapier {
    fn world<'a>(item: &'a Self::Item<'_, '_>) -> impl camera_kit::World + 'a {
        item
    }

    fn bounds(item: &Self::Item<'_, '_>, entity: Entity) -> Option<Aabb3d> {
        let collider = item.colliders.get(entity).ok()?;
        shapes::unscaled_bounds(collider.raw.as_ref(), collider.scale())
    }

    fn set_up(app: &mut App) {
        app.configure_sets(PostUpdate, CameraKitSystems.after(PhysicsSet::Writeback));
    }
}

/// A collider that a query is about.
#[derive(Clone, Copy)]
struct Candidate<'a> {
    collider: &'a RawCollider,
    id: u64,
    surface: Surface,
}

impl RapierColliders<'_, '_> {
    /// `None` in a game with no default context.
    fn pipeline(&self) -> Option<QueryPipeline<'_>> {
        let (simulation, colliders, _, bodies) = self.context.rapier_context.single().ok()?;
        Some(simulation.broad_phase.as_query_pipeline(
            simulation.narrow_phase.query_dispatcher(),
            &bodies.bodies,
            &colliders.colliders,
            QueryFilter::default(),
        ))
    }

    fn candidate<'a>(
        &self,
        pipeline: &QueryPipeline<'a>,
        leaf: u32,
        filter: &Filter,
    ) -> Option<Candidate<'a>> {
        let (collider, _) = pipeline.colliders.get_unknown_gen(leaf)?;
        if !collider.is_enabled() {
            return None;
        }
        let memberships = collider.collision_groups().memberships.bits();
        let is_in = |mask: u32| memberships != 0 && memberships & !mask == 0;
        let by_layer = self.layers.surface_of(is_in);
        let entity = entity_of(collider.user_data as u64)?;
        let (id, surface) = if collider.is_sensor() {
            self.surfaces.label_sensor(entity, by_layer, filter)?
        } else {
            self.surfaces.label(entity, by_layer, filter)?
        };
        Some(Candidate {
            collider,
            id,
            surface,
        })
    }
}

impl camera_kit::World for RapierColliders<'_, '_> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        let pipeline = self.pipeline()?;
        let (touch, it) = shapes::first_in_tree(pipeline.bvh, sweep, |leaf, sweep| {
            let it = self.candidate(&pipeline, leaf, filter)?;
            let pose = shapes::pose_of(it.collider.position());
            Some((shapes::sweep(&pose, it.collider.shape(), sweep)?, it))
        })?;
        Some(Hit::new(touch.distance, touch.normal, it.id, it.surface))
    }

    fn overlap(&self, centre: glam::Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        let pipeline = self.pipeline()?;
        let around = shapes::box_around(centre, radius);
        let overlaps = pipeline.bvh.intersect_aabb(&around).filter_map(|leaf| {
            let it = self.candidate(&pipeline, leaf, filter)?;
            let pose = shapes::pose_of(it.collider.position());
            let push_out = shapes::overlap(&pose, it.collider.shape(), centre, radius)?;
            Some(Overlap::new(push_out, it.id))
        });
        overlaps.max_by(|a, b| a.push_out.length().total_cmp(&b.push_out.length()))
    }
}
