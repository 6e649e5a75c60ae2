//! Where a camera's picture is, for pointers.

use bevy::camera::RenderTarget;
use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy::window::{PrimaryWindow, WindowRef};

/// A camera's part of its window, in physical pixels from the top left.
#[derive(Clone, Copy)]
pub(super) struct Area<'a> {
    pub window_entity: Entity,
    pub window: &'a Window,
    pub rect: Rect,
}

impl Area<'_> {
    /// A point as fractions of the area, from its top left.
    pub(super) fn fractions(&self, point: Vec2) -> Vec2 {
        (point - self.rect.min) / self.rect.size().max(Vec2::ONE)
    }

    /// A point as the cameras have it: zero at the centre, and 1 at the right and at the top.
    pub(super) fn on_screen(&self, point: Vec2) -> camera_kit::glam::Vec2 {
        super::with_y_up(self.fractions(point) * 2.0 - 1.0)
    }
}

#[derive(SystemParam)]
pub(super) struct Areas<'w, 's> {
    cameras: Query<'w, 's, (&'static Camera, &'static RenderTarget)>,
    windows: Query<'w, 's, &'static Window>,
    primary: Query<'w, 's, Entity, With<PrimaryWindow>>,
}

impl Areas<'_, '_> {
    /// A camera that draws to an image is taken to fill the primary window. `None` if it has no window.
    pub(super) fn of(&self, camera: Entity) -> Option<Area<'_>> {
        let (chosen, viewport) = match self.cameras.get(camera) {
            Ok((camera, RenderTarget::Window(window))) => (*window, camera.viewport.as_ref()),
            _ => (WindowRef::Primary, None),
        };
        let window_entity = match chosen {
            WindowRef::Primary => self.primary.single().ok()?,
            WindowRef::Entity(entity) => entity,
        };
        let window = self.windows.get(window_entity).ok()?;
        let corner = viewport.map_or(UVec2::ZERO, |viewport| viewport.physical_position);
        let size = viewport.map_or(window.physical_size(), |viewport| viewport.physical_size);
        Some(Area {
            window_entity,
            window,
            rect: URect::from_corners(corner, corner + size).as_rect(),
        })
    }
}
