//! What each collider or mesh is to cameras.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use camera_kit::{Filter, Surface};

use crate::{Cameras, Filmed};

/// What an entity and its descendants are to cameras. The nearest one counts, and it overrules [`CameraLayers`].
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Component, Default, Debug, Clone)]
#[non_exhaustive]
pub enum CameraSurface {
    /// It stops cameras, and can be aimed at.
    #[default]
    Solid,
    /// Cameras pass through and mark it [`Faded`](crate::Faded). It can be aimed at. Anyone [`Filmed`] is this by default.
    SeeThrough,
    /// An invisible wall that stops cameras, and that the aim passes through.
    Blocker,
    /// Cameras know nothing of it, as suits bullets, water and walls that only stop the player.
    Ignored,
}

/// Which of the physics engine's collision layers are not plain walls. Each is a mask of bits.
///
/// With avian, a collider counts if it is a member of any of a mask's layers, unless it is a member of every layer.
/// With rapier, where it starts in every group, all of its memberships must be in the mask.
#[derive(Resource, Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Resource, Default, Debug, Clone)]
pub struct CameraLayers {
    /// Those that are [`CameraSurface::SeeThrough`].
    pub see_through: u32,
    /// Those that are a [`CameraSurface::Blocker`].
    pub blockers: u32,
    /// Those that are [`CameraSurface::Ignored`].
    pub ignored: u32,
}

impl CameraLayers {
    /// The surface of a collider, if its layers give one. `is_in` says whether it counts as in a mask.
    pub fn surface_of(&self, is_in: impl Fn(u32) -> bool) -> Option<CameraSurface> {
        let masks = [
            (self.ignored, CameraSurface::Ignored),
            (self.see_through, CameraSurface::SeeThrough),
            (self.blockers, CameraSurface::Blocker),
        ];
        let (_, surface) = masks.into_iter().find(|(mask, _)| is_in(*mask))?;
        Some(surface)
    }
}

type Marks = (
    Option<&'static CameraSurface>,
    Has<Filmed>,
    Has<Cameras>,
    Option<&'static ChildOf>,
);

/// Finds a collider's id and surface from its place in the hierarchy, for an implementation of [`Physics`](crate::Physics).
#[derive(SystemParam)]
pub struct Surfaces<'w, 's> {
    marks: Query<'w, 's, Marks>,
}

impl Surfaces<'_, '_> {
    /// The id and the surface to report a collider by, or `None` if the query isn't about it.
    ///
    /// A part of someone [`Filmed`] has their id. A filter that ignores an entity ignores its descendants too, and what
    /// a camera carries is always ignored.
    pub fn label(
        &self,
        collider: Entity,
        by_layer: Option<CameraSurface>,
        filter: &Filter,
    ) -> Option<(u64, Surface)> {
        let (marked, owner) = self.find_marks(collider, filter)?;
        let of_character = owner.map(|_| CameraSurface::SeeThrough);
        let surface = marked.or(by_layer).or(of_character).unwrap_or_default();
        accepted(owner.unwrap_or(collider), surface, filter)
    }

    /// The same for a sensor. It counts only if it is marked as see-through or as a blocker, like a bush to walk through.
    pub fn label_sensor(
        &self,
        collider: Entity,
        by_layer: Option<CameraSurface>,
        filter: &Filter,
    ) -> Option<(u64, Surface)> {
        let (marked, owner) = self.find_marks(collider, filter)?;
        let surface = marked
            .or(by_layer)
            .filter(|surface| *surface != CameraSurface::Solid)?;
        accepted(owner.unwrap_or(collider), surface, filter)
    }

    /// A collider's nearest mark, and whom it is a part of; `None` if it is ignored.
    fn find_marks(
        &self,
        collider: Entity,
        filter: &Filter,
    ) -> Option<(Option<CameraSurface>, Option<Entity>)> {
        let mut marked = None;
        let mut owner = None;
        let mut next = Some(collider);
        while let Some(entity) = next {
            let (mark, is_filmed, is_camera, child_of) = self.marks.get(entity).ok()?;
            if is_camera || filter.ignored().contains(&entity.to_bits()) {
                return None;
            }
            // A level's mark doesn't reach into the characters that are its children.
            if owner.is_none() {
                marked = marked.or(mark.copied());
                owner = is_filmed.then_some(entity);
            }
            next = child_of.map(ChildOf::parent);
        }
        Some((marked, owner))
    }
}

fn accepted(entity: Entity, surface: CameraSurface, filter: &Filter) -> Option<(u64, Surface)> {
    let surface = match surface {
        CameraSurface::Solid => Surface::Solid,
        CameraSurface::SeeThrough => Surface::SeeThrough,
        CameraSurface::Blocker => Surface::CameraBlocker,
        CameraSurface::Ignored => return None,
    };
    let id = entity.to_bits();
    filter.accepts(id, surface).then_some((id, surface))
}
