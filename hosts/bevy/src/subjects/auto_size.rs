//! Measures a subject from its colliders or its meshes.

use bevy::camera::primitives::Aabb;
use bevy::ecs::system::StaticSystemParam;
use bevy::math::bounding::{Aabb3d, BoundingVolume};
use bevy::prelude::*;
use camera_kit::Subject;

use super::{Filmed, Subjects};
use crate::space::{Places, to_kit};
use crate::{Physics, WorldScale};

/// Takes a subject's height, radius and feet from its body, so that its transform may be anywhere in that.
///
/// The body is the entity's own collider, or else its descendants' colliders, as they are in each frame. With none, it
/// is the meshes and sprites on it and under it, as they first appear. Insert a new one to measure those again.
#[derive(Component, Reflect, Clone, Copy, Debug, Default)]
#[reflect(Component, Default, Debug, Clone)]
#[require(Filmed)]
pub struct AutoSize {
    /// In the entity's own space.
    #[reflect(ignore, clone)]
    bounds: Option<Aabb3d>,
}

impl AutoSize {
    /// The feet stay straight below the middle, so a ball may roll.
    pub(super) fn fit(
        &self,
        subject: &mut Subject,
        place: &GlobalTransform,
        up: Vec3,
        scale: WorldScale,
    ) {
        let Some(bounds) = self.bounds else {
            return;
        };
        let stretch = place.scale().abs() / scale.units_per_metre();
        let half_size = Vec3::from(bounds.half_size()) * stretch;
        if half_size.y > 0.0 {
            subject.height = 2.0 * half_size.y;
            subject.radius = radius_of(half_size);
            let middle = scale.to_metres(place.transform_point(bounds.center().into()));
            subject.feet = middle - to_kit(up) * half_size.y;
        }
    }
}

/// The narrower way across: a car is long, and a model's arms may be stretched out. A sprite has no depth.
fn radius_of(half_size: Vec3) -> f32 {
    if half_size.z > 0.0 {
        half_size.x.min(half_size.z)
    } else {
        half_size.x
    }
}

pub(super) fn measure<P: Physics>(
    physics: StaticSystemParam<P>,
    mut sized: Query<(Entity, &mut AutoSize)>,
    children: Query<&Children>,
    drawn: Query<&Aabb>,
    places: Places,
    mut subjects: ResMut<Subjects>,
) {
    subjects.just_measured.clear();
    for (entity, mut size) in &mut sized {
        let around = |bounds_of: &dyn Fn(Entity) -> Option<Aabb3d>| {
            let parts = [entity]
                .into_iter()
                .chain(children.iter_descendants(entity));
            parts
                .filter_map(|part| Some(moved(bounds_of(part)?, &places.within(part, entity))))
                .reduce(|all, part| all.merge(&part))
        };
        let of_collider = |part| P::bounds(&physics, part);
        let of_mesh = |part| {
            let bounds = drawn.get(part).ok()?;
            Some(Aabb3d::new(bounds.center, bounds.half_extents))
        };
        let bounds = of_collider(entity)
            .or_else(|| around(&of_collider))
            .or(size.bounds)
            .or_else(|| around(&of_mesh));
        if size.bounds.is_none() && bounds.is_some() {
            subjects.just_measured.push(entity);
        }
        size.bounds = bounds;
    }
}

/// The box around a box that has been transformed.
fn moved(bounds: Aabb3d, transform: &GlobalTransform) -> Aabb3d {
    let affine = transform.affine();
    Aabb3d::new(
        affine.transform_point3a(bounds.center()),
        affine.matrix3.abs() * bounds.half_size(),
    )
}
