//! How the eye and its aim lag behind a subject that moves.

use camera_core::glam::{Quat, Vec3};
use camera_core::parts::Memory;
use camera_core::{Context, Spring, soft_limit};

use super::settings::Handling;
use crate::solver::Problem;

/// The dead zone is at most this fraction of the distance, so that the subject never walks through the eye.
const MAX_DEAD_ZONE: f32 = 0.45;
/// The aim trails the subject by at most this fraction of the view's half height.
const MAX_AIM_LAG: f32 = 0.3;
/// The ratio of a soft limit to the length at which it starts to act.
const LIMIT_OVER_KNEE: f32 = 1.5;
/// The eye trails by at most this fraction of the distance. The limit starts to act where the largest dead zone ends.
const MAX_EYE_LAG: f32 = LIMIT_OVER_KNEE * MAX_DEAD_ZONE;
/// Metres a second. A settled shot has a subject this fast at the edge of its dead zone, and a slower one nearer the middle.
const DEAD_ZONE_EDGE_SPEED: f32 = 1.0;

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

/// How far the shot trails the subject's head, in world space.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lags {
    /// To the point that the eye is placed from.
    pub eye: Vec3,
    /// To the point that is framed as the head.
    pub aim: Vec3,
}

impl Tracking {
    /// With no lag yet behind a subject whose head is at `head`, for a shot that must start exactly where it was put.
    pub(super) fn abreast(cx: &Context, head: Vec3, handling: &Handling) -> Self {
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

    /// As if it had long been following the subject at its present velocity, from `eye_distance` metres away.
    pub(super) fn settled(
        cx: &Context,
        head: Vec3,
        handling: &Handling,
        eye_distance: f32,
    ) -> Self {
        let feet_to_head = head - cx.subject.feet;
        let velocity = cx.motion.velocity;
        let toward_edge = (velocity / DEAD_ZONE_EDGE_SPEED).clamp_length_max(1.0);
        let dead_zone_offset = -toward_edge * dead_zone_radius(handling, eye_distance);
        Self {
            dead_zone_offset,
            orbit_centre: Spring::trailing(feet_to_head + dead_zone_offset, velocity, handling.lag),
            look_at: Spring::trailing(feet_to_head, velocity, aim_lag_time(handling)),
        }
    }

    /// Advances the damping by a frame, for an eye that is `eye_distance` metres away.
    pub(super) fn follow(
        &mut self,
        cx: &Context,
        problem: &Problem,
        handling: &Handling,
        eye_distance: f32,
    ) -> Lags {
        // The dead zone stays where it is, unless the subject's step would take the subject out of it.
        let step = cx.motion.step;
        let radius = dead_zone_radius(handling, eye_distance);
        self.dead_zone_offset = (self.dead_zone_offset - step).clamp_length_max(radius);
        self.orbit_centre.shift(-step);
        self.look_at.shift(-step);

        let feet_to_head = problem.head - cx.subject.feet;
        let wanted_centre = feet_to_head + self.dead_zone_offset;
        let centre = self.orbit_centre.follow(wanted_centre, handling.lag, cx.dt);
        let look_at = self
            .look_at
            .follow(feet_to_head, aim_lag_time(handling), cx.dt);
        let half_height = problem.staging.lens.half_extents(eye_distance).y;
        Lags {
            eye: softly_limited(centre - feet_to_head, MAX_EYE_LAG * eye_distance),
            aim: softly_limited(look_at - feet_to_head, MAX_AIM_LAG * half_height),
        }
    }

    pub(super) fn save(&self, memory: &mut Memory) {
        memory.set_vector("tracking.dead_zone", self.dead_zone_offset);
    }

    pub(super) fn restore(&mut self, memory: &Memory) {
        if let Some(offset) = memory.vector("tracking.dead_zone") {
            self.orbit_centre.shift(offset - self.dead_zone_offset);
            self.dead_zone_offset = offset;
        }
    }

    pub(super) fn rotate(&mut self, rotation: Quat) {
        self.orbit_centre.transform(|vector| rotation * vector);
        self.look_at.transform(|vector| rotation * vector);
        self.dead_zone_offset = rotation * self.dead_zone_offset;
    }
}

fn dead_zone_radius(handling: &Handling, eye_distance: f32) -> f32 {
    handling.dead_zone.min(MAX_DEAD_ZONE * eye_distance)
}

/// The aim is twice as quick as the eye, so the camera pans after the subject before it travels.
fn aim_lag_time(handling: &Handling) -> f32 {
    handling.lag / 2.0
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
