//! Between Bevy's space and the cameras'. The axes are the same, but the glam and the unit may not be.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use camera_kit::{Pose, glam};

/// How many of Bevy's units make a metre. Rigs, [`Filmed`](crate::Filmed) and the manager are always in metres.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
pub struct WorldScale {
    units_per_metre: f32,
}

impl Default for WorldScale {
    fn default() -> Self {
        Self::new(1.0)
    }
}

impl WorldScale {
    pub(crate) fn new(units_per_metre: f32) -> Self {
        assert!(
            units_per_metre > 0.0 && units_per_metre.is_finite(),
            "a metre must be a positive number of units, not {units_per_metre}"
        );
        Self { units_per_metre }
    }

    /// As given to [`with_units_per_metre`](crate::CameraKitPlugin::with_units_per_metre).
    pub fn units_per_metre(self) -> f32 {
        self.units_per_metre
    }

    /// One of Bevy's positions or offsets, for the manager.
    pub fn to_metres(self, vector: Vec3) -> glam::Vec3 {
        to_kit(vector / self.units_per_metre)
    }

    /// One of the manager's positions or offsets, for Bevy.
    pub fn to_units(self, vector: glam::Vec3) -> Vec3 {
        to_bevy(vector) * self.units_per_metre
    }

    /// An entity's place, without its scale, for the manager.
    pub fn pose_of(self, transform: &GlobalTransform) -> Pose {
        let (_, rotation, translation) = transform.to_scale_rotation_translation();
        Pose::new(self.to_metres(translation), rotation_to_kit(rotation))
    }
}

pub(crate) fn to_kit(vector: Vec3) -> glam::Vec3 {
    vector.to_array().into()
}

pub(crate) fn to_bevy(vector: glam::Vec3) -> Vec3 {
    vector.to_array().into()
}

/// It is normalised, as one that comes out of a sheared matrix isn't.
pub(crate) fn rotation_to_kit(rotation: Quat) -> glam::Quat {
    glam::Vec4::from(rotation.to_array())
        .try_normalize()
        .map_or(glam::Quat::NAN, glam::Quat::from_vec4)
}

/// Where entities are in this frame. Their `GlobalTransform`s are still the last frame's.
#[derive(SystemParam)]
pub(crate) struct Places<'w, 's> {
    nodes: Query<'w, 's, (&'static Transform, Option<&'static ChildOf>)>,
}

impl Places<'_, '_> {
    pub(crate) fn has(&self, entity: Entity) -> bool {
        self.nodes.contains(entity)
    }

    /// In the world. An entity with no transform is at the origin.
    pub(crate) fn of(&self, entity: Entity) -> GlobalTransform {
        self.compose(entity, None, |_, transform| transform)
    }

    /// In the space of one of its ancestors.
    pub(crate) fn within(&self, entity: Entity, ancestor: Entity) -> GlobalTransform {
        self.compose(entity, Some(ancestor), |_, transform| transform)
    }

    /// Multiplies the transforms from `entity` up to just below `top`, each as `local` has it.
    pub(crate) fn compose(
        &self,
        entity: Entity,
        top: Option<Entity>,
        local: impl Fn(Entity, Transform) -> Transform,
    ) -> GlobalTransform {
        let mut place = GlobalTransform::IDENTITY;
        let mut next = Some(entity);
        while let Some(node) = next.filter(|node| Some(*node) != top)
            && let Ok((transform, child_of)) = self.nodes.get(node)
        {
            place = local(node, *transform) * place;
            next = child_of.map(ChildOf::parent);
        }
        place
    }
}
