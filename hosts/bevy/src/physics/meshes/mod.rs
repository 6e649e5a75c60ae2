//! The meshes that are drawn, for a game with no physics engine.

mod sync;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use camera_kit::{Filter, Surface};

use super::{Physics, Surfaces};
use crate::plugin::Step;
use crate::subjects::entity_of;
use sync::Triangles;

/// The [`Physics`] of a game with no physics engine: the triangles of every `Mesh3d`.
///
/// Skinned meshes are ignored, and so are hidden ones that aren't a [`Blocker`](crate::CameraSurface::Blocker). Moving
/// a mesh is cheap, but changing it or its scale sorts its triangles again.
pub type Meshes = MeshColliders<'static, 'static>;

/// The system parameter behind [`Meshes`].
#[derive(SystemParam)]
pub struct MeshColliders<'w, 's> {
    triangles: Res<'w, Triangles>,
    visibilities: Query<'w, 's, (&'static Visibility, Option<&'static ChildOf>)>,
    surfaces: Surfaces<'w, 's>,
}

impl Physics for Meshes {
    fn world<'a>(item: &'a Self::Item<'_, '_>) -> impl camera_kit::World + 'a {
        let label = |id, filter: &Filter| item.label(entity_of(id)?, filter);
        item.triangles.world.labelled_by(label)
    }

    fn set_up(app: &mut App) {
        let sync = (sync::find_changes, sync::apply_changes)
            .chain()
            .run_if(resource_exists::<Assets<Mesh>>);
        app.init_resource::<Triangles>()
            .add_systems(PostUpdate, sync.in_set(Step::Survey))
            .add_observer(sync::remove);
    }
}

impl MeshColliders<'_, '_> {
    fn label(&self, mesh: Entity, filter: &Filter) -> Option<(u64, Surface)> {
        let (id, surface) = self.surfaces.label(mesh, None, filter)?;
        (surface == Surface::CameraBlocker || !self.is_hidden(mesh)).then_some((id, surface))
    }

    /// In this frame. `InheritedVisibility` is still the last frame's.
    fn is_hidden(&self, mut entity: Entity) -> bool {
        loop {
            match self.visibilities.get(entity) {
                Ok((Visibility::Inherited, Some(child_of))) => entity = child_of.parent(),
                Ok((Visibility::Hidden, _)) => return true,
                _ => return false,
            }
        }
    }
}
