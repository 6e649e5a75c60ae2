//! The input of every step of the solver.

use std::f32::consts::PI;

use camera_core::glam::{Vec2, Vec3};
use camera_core::{Lens, Subject};

use super::constraints::Constraints;
use super::setup::Setup;
use crate::staging::Staging;

/// Screen coordinates are clamped to this, far off screen, so that the length of a ray can't overflow.
const MAX_SCREEN_COORDINATE: f32 = 100.0;
/// Radians that an eye which has left its angle keeps from the line of action, so that its side is never in doubt.
pub(super) const LINE_MARGIN: f32 = 5.0 * PI / 180.0;

/// Constraints and their staging, with the values that every step derives from them.
pub(crate) struct Problem<'a> {
    pub staging: Staging<'a>,
    pub wanted: Constraints,
    /// The subject's head, from which everything is measured.
    pub head: Vec3,
    /// Metres that the target is about to move, relative to the subject. The framing leaves room for that.
    pub target_lead: Vec3,
    /// From there to the target's head, in world space.
    pub(super) to_target: Option<Vec3>,
    /// The yaw of the line of action.
    pub line_yaw: f32,
    /// The yaw of the way that the subject faces.
    pub(super) facing_yaw: f32,
    /// The ray in view space on which the subject's head should lie. It ends at a depth of 1.
    pub(super) subject_ray: Vec3,
}

impl<'a> Problem<'a> {
    pub(crate) fn new(staging: Staging<'a>, mut wanted: Constraints) -> Self {
        if staging.target.is_none() {
            wanted.target_x = None;
            wanted.target_y = None;
        }
        Self {
            staging,
            wanted,
            head: staging.subject_head(),
            target_lead: Vec3::ZERO,
            to_target: staging.subject_to_target(),
            line_yaw: staging.horizon.angles_toward(staging.line()).yaw,
            facing_yaw: staging.horizon.angles_toward(staging.subject.facing).yaw,
            subject_ray: ray_through(&staging.lens, wanted.position.unwrap_or_default()),
        }
    }

    /// The eye of a setup, in world space.
    pub(crate) fn eye_of(&self, setup: &Setup) -> Vec3 {
        self.head + setup.offset(&self.staging.horizon)
    }

    /// From the head to an eye at `distance` that has it in its place on screen, in view space.
    pub(crate) fn head_to_eye_in_view(&self, distance: f32) -> Vec3 {
        self.subject_ray.normalize() * -distance
    }

    /// The setup of an eye that is given in world space.
    pub(crate) fn setup_of(&self, eye: Vec3) -> Setup {
        Setup::from_offset(&self.staging.horizon, eye - self.head)
    }

    /// The target, if it must be in frame.
    pub(super) fn shown_target(&self) -> Option<&Subject> {
        if self.wanted.shows_target {
            self.staging.target.as_ref()
        } else {
            None
        }
    }

    /// Everyone but the subject who must be in frame.
    pub(super) fn others_shown(&self) -> impl Iterator<Item = &Subject> {
        let company = self.staging.company(self.wanted.company);
        self.shown_target().into_iter().chain(company)
    }

    pub(super) fn shows_others(&self) -> bool {
        self.others_shown().next().is_some()
    }
}

/// The ray in view space through a position on screen. It ends at a depth of 1.
pub(super) fn ray_through(lens: &Lens, screen: Vec2) -> Vec3 {
    let limit = Vec2::splat(MAX_SCREEN_COORDINATE);
    let on_image_plane = screen.clamp(-limit, limit) * lens.half_extents(1.0);
    on_image_plane.extend(-1.0)
}
