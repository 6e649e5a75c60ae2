//! Drawing a zone or a rail with the pointer, on the level's own surfaces.
//!
//! The editor is lent the [`World`] only while it records a frame. So a press is noted as a ray, the next
//! frame finds what that hits, and the frame after makes the edit.

use camera_kit::glam::Vec3;
use camera_kit::{Filter, Ray, Surface, Sweep, World};

use crate::desk::Surroundings;

/// Metres within which a surface can be pointed at.
const REACH: f32 = 500.0;
/// Metres along the ray at which a point is put, when the ray meets neither the level nor the player's floor.
const IN_THE_AIR: f32 = 10.0;
/// Metres above the surface that a rail is drawn, at first. It is a little over a person's head.
const USUAL_LIFT: f32 = 2.0;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Figure {
    Box,
    Sphere,
    /// The rail of a new camera.
    Rail,
    /// More points for a path that a camera has as a setting.
    Path {
        camera: String,
        setting: &'static str,
    },
}

#[derive(Debug)]
pub(crate) struct Drawing {
    pub figure: Figure,
    /// Metres above the surface that a path's points go.
    pub lift: f32,
    /// A path's first point, in the level's coordinates, until there is a second to make it a path.
    pub first_point: Option<Vec3>,
    pub stroke: Option<Stroke>,
}

/// From a press of the button to its release. It is in the game's world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Stroke {
    pub start_ray: Ray,
    /// Where that meets the level, once it is known.
    pub start: Option<Vec3>,
    /// Under the pointer now.
    pub end_ray: Ray,
    pub is_released: bool,
}

impl Drawing {
    pub(crate) fn new(figure: Figure) -> Self {
        Self {
            figure,
            lift: USUAL_LIFT,
            first_point: None,
            stroke: None,
        }
    }

    pub(crate) fn is_of_zone(&self) -> bool {
        matches!(self.figure, Figure::Box | Figure::Sphere)
    }

    /// Finds where a new stroke starts.
    pub(crate) fn ask(&mut self, world: &dyn World, surroundings: Surroundings) {
        let Some(stroke) = self.stroke.as_mut().filter(|stroke| stroke.start.is_none()) else {
            return;
        };
        let ray = stroke.start_ray;
        let sweep = Sweep::new(ray.origin, ray.direction, REACH, 0.0);
        let hit = world.sweep(&sweep, &Filter::new(&[Surface::Solid], &[]));
        let on_surface = hit
            .filter(|hit| !hit.started_inside)
            .map(|hit| ray.at(hit.distance));
        let on_floor = || meet_plane(ray, surroundings.feet, surroundings.horizon.up());
        stroke.start = Some(on_surface.or_else(on_floor).unwrap_or(ray.at(IN_THE_AIR)));
    }
}

/// Where a ray meets the plane through `point`, if it does within reach.
pub(crate) fn meet_plane(ray: Ray, point: Vec3, normal: Vec3) -> Option<Vec3> {
    let distance = (point - ray.origin).dot(normal) / ray.direction.dot(normal);
    (0.0..REACH).contains(&distance).then(|| ray.at(distance))
}
