//! avian3d's colliders. Its trees choose what to try, and our sphere cast does the rest.

#[path = "parry_shapes.rs"]
mod shapes;

use avian3d::collider_tree::{ColliderTree, ColliderTrees, ProxyId};
use avian3d::parry;
use avian3d::prelude::{
    Collider, ColliderAabb, LayerMask, PhysicsSystems, Position, Rotation, Sensor,
};
use bevy::ecs::system::SystemParam;
use bevy::math::bounding::Aabb3d;
use bevy::prelude::*;
use camera_kit::{Filter, Hit, Overlap, Pose, Surface, Sweep, glam};

use super::{CameraLayers, Physics, Surfaces};
use crate::CameraKitSystems;
use crate::space::{rotation_to_kit, to_bevy, to_kit};
use shapes::MARGIN;

/// The [`Physics`] of a game on avian3d. Disabled colliders and unmarked sensors are ignored.
pub type Avian = AvianColliders<'static, 'static>;

/// The system parameter behind [`Avian`].
#[derive(SystemParam)]
pub struct AvianColliders<'w, 's> {
    trees: Res<'w, ColliderTrees>,
    placed: Query<'w, 's, (&'static Position, &'static Rotation)>,
    colliders: Query<'w, 's, (&'static Collider, Has<Sensor>)>,
    layers: Res<'w, CameraLayers>,
    surfaces: Surfaces<'w, 's>,
}

impl Physics for Avian {
    fn world<'a>(item: &'a Self::Item<'_, '_>) -> impl camera_kit::World + 'a {
        item
    }

    fn bounds(item: &Self::Item<'_, '_>, entity: Entity) -> Option<Aabb3d> {
        let Ok((collider, false)) = item.colliders.get(entity) else {
            return None;
        };
        shapes::unscaled_bounds(collider.shape().as_ref(), Vec3::ONE)
    }

    fn set_up(app: &mut App) {
        // For a game that steps its physics in `PostUpdate`.
        app.configure_sets(PostUpdate, CameraKitSystems.after(PhysicsSystems::Last));
    }
}

/// A collider that a query is about.
struct Candidate<'a> {
    shape: &'a dyn parry::shape::Shape,
    pose: Pose,
    id: u64,
    surface: Surface,
}

impl AvianColliders<'_, '_> {
    fn candidate(
        &self,
        tree: &ColliderTree,
        leaf: ProxyId,
        filter: &Filter,
    ) -> Option<Candidate<'_>> {
        let proxy = tree.get_proxy(leaf)?;
        let (collider, is_sensor) = self.colliders.get(proxy.collider).ok()?;
        let memberships = proxy.layers.memberships;
        let is_in = |mask: u32| memberships != LayerMask::ALL && memberships.0 & mask != 0;
        let by_layer = self.layers.surface_of(is_in);
        let (id, surface) = if is_sensor {
            self.surfaces
                .label_sensor(proxy.collider, by_layer, filter)?
        } else {
            self.surfaces.label(proxy.collider, by_layer, filter)?
        };

        let (position, rotation) = self.placed.get(proxy.collider).ok()?;
        let pose = Pose::new(to_kit(position.0), rotation_to_kit(rotation.0));
        // A new collider has a placeholder until avian has placed it.
        pose.is_valid().then(|| Candidate {
            shape: collider.shape_scaled().as_ref(),
            pose,
            id,
            surface,
        })
    }
}

fn box_around(centre: glam::Vec3, radius: f32) -> ColliderAabb {
    let bounds = shapes::box_around(centre, radius);
    ColliderAabb::from_min_max(bounds.mins, bounds.maxs)
}

impl camera_kit::World for AvianColliders<'_, '_> {
    fn sweep(&self, sweep: &Sweep, filter: &Filter) -> Option<Hit> {
        let start = box_around(sweep.origin, sweep.radius);
        // A sweep of no length may have no direction.
        let direction = Dir3::new(to_bevy(sweep.direction)).unwrap_or(Dir3::X);
        let mut first = None;
        let mut shortened = *sweep;
        for tree in self.trees.iter_trees() {
            let reach = shortened.distance + MARGIN;
            tree.sweep_traverse_closest(start.into(), direction, reach, 0.0, |leaf| {
                if let Some(it) = self.candidate(tree, leaf, filter)
                    && let Some(touch) = shapes::sweep(&it.pose, it.shape, &shortened)
                {
                    shortened.distance = touch.distance;
                    first = Some(Hit::new(touch.distance, touch.normal, it.id, it.surface));
                    return touch.distance;
                }
                f32::MAX
            });
        }
        first
    }

    fn overlap(&self, centre: glam::Vec3, radius: f32, filter: &Filter) -> Option<Overlap> {
        let mut deepest: Option<Overlap> = None;
        for tree in self.trees.iter_trees() {
            tree.aabb_traverse(box_around(centre, radius).into(), |leaf| {
                if let Some(it) = self.candidate(tree, leaf, filter)
                    && let Some(push_out) = shapes::overlap(&it.pose, it.shape, centre, radius)
                    && deepest.is_none_or(|old| push_out.length() > old.push_out.length())
                {
                    deepest = Some(Overlap::new(push_out, it.id));
                }
                true
            });
        }
        deepest
    }
}
