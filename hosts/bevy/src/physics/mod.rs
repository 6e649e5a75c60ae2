//! What cameras collide with.

#[cfg(feature = "avian-0-7")]
pub(crate) mod avian;
pub(crate) mod meshes;
#[cfg(feature = "bevy-rapier-0-36")]
pub(crate) mod rapier;
mod scaled;
mod surfaces;

use bevy::ecs::system::{StaticSystemParam, SystemParam};
use bevy::math::bounding::Aabb3d;
use bevy::prelude::*;

use crate::subjects::entity_of;
use crate::{Cameras, WorldScale};
use scaled::InMetres;
pub use surfaces::{CameraLayers, CameraSurface, Surfaces};

/// The game's physics, as a system parameter that can answer the cameras' questions.
pub trait Physics: SystemParam + 'static {
    /// Lends a world that is in Bevy's units, and whose ids are [`Entity::to_bits`]. [`Surfaces`] can give those.
    fn world<'a>(item: &'a Self::Item<'_, '_>) -> impl camera_kit::World + 'a;

    /// The box around an entity's own collider, in its own space and before its scale, for [`AutoSize`](crate::AutoSize).
    fn bounds(_item: &Self::Item<'_, '_>, _entity: Entity) -> Option<Aabb3d> {
        None
    }

    /// Adds what it needs to the app, such as an order between its systems and
    /// [`CameraKitSystems`](crate::CameraKitSystems).
    fn set_up(_app: &mut App) {}
}

/// For a game with no walls.
impl Physics for () {
    fn world<'a>(_: &'a Self::Item<'_, '_>) -> impl camera_kit::World + 'a {
        camera_kit::EmptyWorld
    }
}

/// The level as cameras see it, for a game's own systems. `P` is the plugin's.
#[derive(SystemParam)]
pub struct CameraWorld<'w, 's, P: Physics> {
    physics: StaticSystemParam<'w, 's, P>,
    scale: Res<'w, WorldScale>,
}

/// What is under a reticle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct AimPoint {
    /// The first thing beyond the player, or else the far plane. Shoot at this.
    pub point: Vec3,
    /// That thing's collider or mesh, or if it is part of someone [`Filmed`](crate::Filmed), they.
    pub entity: Option<Entity>,
}

impl<P: Physics> CameraWorld<'_, '_, P> {
    /// The world in metres, for the manager's `aim`, for targeting and for the director.
    pub fn get(&self) -> impl camera_kit::World {
        InMetres {
            world: P::world(&self.physics),
            units_per_metre: self.scale.units_per_metre(),
        }
    }

    /// What a screen has under a reticle, which is zero at its centre and 1 at its edges. Shake doesn't move it.
    pub fn aim(&self, cameras: &Cameras, reticle: Vec2) -> AimPoint {
        let aim = cameras.manager.aim(&self.get(), reticle.to_array());
        AimPoint {
            point: self.scale.to_units(aim.point),
            entity: aim.hit.and_then(|hit| entity_of(hit.id)),
        }
    }
}

pub(crate) fn set_up<P: Physics>(app: &mut App) {
    app.register_type::<CameraLayers>()
        .register_type::<CameraSurface>();
    P::set_up(app);
}
