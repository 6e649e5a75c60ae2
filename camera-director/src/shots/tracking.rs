//! How the eye and its aim lag behind a subject that moves.

use camera_core::glam::{Quat, Vec3};
use camera_core::{Context, Spring, soft_limit};

use super::settings::Handling;
use crate::solver::{Problem, Setup};

/// The dead zone is at most this fraction of the distance, so that the subject never walks through the eye.
const MAX_DEAD_ZONE: f32 = 0.45;
/// The aim trails the subject by at most this fraction of the view's half height.
const MAX_AIM_LAG: f32 = 0.3;
/// The ratio of a soft limit to the length at which it starts to act.
const LIMIT_OVER_KNEE: f32 = 1.5;
/// The eye trails by at most this fraction of the distance. The limit starts to act where the largest dead zone ends.
const MAX_EYE_LAG: f32 = LIMIT_OVER_KNEE * MAX_DEAD_ZONE;

/// Both springs are measured from the subject's feet, so that they keep their precision far from the origin.
#[derive(Clone, Debug, Default)]
pub(super) struct Tracking {
    /// From the subject to the centre of the dead zone, which the subject drags along when it reaches the edge.
    dead_zone_offset: Vec3,
    /// The point that the eye is placed from.
    orbit_centre: Spring<Vec3>,
    /// The point that it looks at.
    look_at: Spring<Vec3>,
}

/// Where the eye wants to be and look, before collision. Both vectors are in world space.
pub(super) struct Tracked {
    pub head_to_eye: Vec3,
    /// From the eye to the point that is framed as the subject's head.
    pub eye_to_look_at: Vec3,
}

impl Tracking {
    /// With no lag yet behind a subject whose head is at `head`.
    pub(super) fn new(cx: &Context, head: Vec3, handling: &Handling) -> Self {
        let feet_to_head = head - cx.subject.feet;
        let mut orbit_centre = Spring::new(feet_to_head);
        // A shot that travels with its subject starts at speed. One with a wide dead zone starts at rest.
        if handling.dead_zone < cx.subject.height {
            orbit_centre.velocity = cx.motion.velocity;
        }
        Self {
            dead_zone_offset: Vec3::ZERO,
            orbit_centre,
            look_at: Spring::new(feet_to_head),
        }
    }

    pub(super) fn dead_zone_offset(&self) -> Vec3 {
        self.dead_zone_offset
    }

    pub(super) fn recentre_dead_zone(&mut self) {
        self.dead_zone_offset = Vec3::ZERO;
    }

    /// Leaves the dead zone where it is as the subject takes a `step`, unless that would take the subject out of it.
    pub(super) fn drag_dead_zone(&mut self, step: Vec3, handling: &Handling, eye_distance: f32) {
        let radius = handling.dead_zone.min(MAX_DEAD_ZONE * eye_distance);
        self.dead_zone_offset = (self.dead_zone_offset - step).clamp_length_max(radius);
    }

    /// Advances the damping by a frame, and places the eye at `setup` from the damped centre.
    pub(super) fn follow(
        &mut self,
        cx: &Context,
        problem: &Problem,
        handling: &Handling,
        setup: Setup,
    ) -> Tracked {
        let feet_to_head = problem.head - cx.subject.feet;
        self.orbit_centre.shift(-cx.motion.step);
        self.look_at.shift(-cx.motion.step);

        let wanted_centre = feet_to_head + self.dead_zone_offset;
        let centre = self.orbit_centre.follow(wanted_centre, handling.lag, cx.dt);
        let eye_lag = softly_limited(centre - feet_to_head, MAX_EYE_LAG * setup.distance);
        let head_to_eye = eye_lag + setup.offset(&cx.horizon);

        // The aim is twice as quick as the eye, so the camera pans after the subject before it travels.
        let look_at = self.look_at.follow(feet_to_head, handling.lag / 2.0, cx.dt);
        let half_height = problem.staging.lens.half_extents(head_to_eye.length()).y;
        let aim_lag = softly_limited(look_at - feet_to_head, MAX_AIM_LAG * half_height);
        Tracked {
            head_to_eye,
            eye_to_look_at: aim_lag - head_to_eye,
        }
    }

    pub(super) fn rotate(&mut self, rotation: Quat) {
        self.orbit_centre.transform(|vector| rotation * vector);
        self.look_at.transform(|vector| rotation * vector);
        self.dead_zone_offset = rotation * self.dead_zone_offset;
    }
}

/// `vector`, with a length that approaches `limit` smoothly and never passes it.
fn softly_limited(vector: Vec3, limit: f32) -> Vec3 {
    let length = vector.length();
    if length > 0.0 {
        let limited_length = soft_limit(length, limit / LIMIT_OVER_KNEE, limit);
        vector * (limited_length / length)
    } else {
        vector
    }
}
