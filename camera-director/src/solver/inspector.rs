//! What the solver asks the world about one setup: whether the eye has room there, and whom it sees.

use camera_collision::clearance;
use camera_core::glam::Vec3;
use camera_core::{Probe, RenderCamera};

use super::framing::MIN_ZOOM;
use super::problem::Problem;
use super::setup::Setup;
use super::solution::Flaws;
use crate::sight::shows;

/// Metres kept around the eye beyond what the lens needs: a little more than a boom keeps, so that it has nothing to do.
const EYE_MARGIN: f32 = 0.04;
/// Metres kept between the eye and anyone's body, or the body's radius if that is less.
const PERSONAL_SPACE: f32 = 0.35;
/// The fraction of the subject's height kept between a body and the line of sight, so that a step doesn't hide the face.
pub(crate) const BODY_MARGIN: f32 = 0.07;
/// The room in a blocked direction is at most this fraction of the distance, so that it never counts as enough.
const MAX_BLOCKED_ROOM: f32 = 0.99;
/// The fractions of the subject's coming movement at which the line of sight is checked.
const LOOK_AHEAD_FRACTIONS: [f32; 2] = [0.5, 1.0];

/// A caller's own test of which views may be chosen.
pub(crate) type ViewFilter<'a> = &'a dyn Fn(&RenderCamera) -> bool;

/// The [`ViewFilter`] that allows everything.
pub(crate) fn any_view(_: &RenderCamera) -> bool {
    true
}

pub(super) struct Inspector<'a> {
    problem: &'a Problem<'a>,
    probe: &'a Probe<'a>,
    /// The radius of the sphere that must be clear around the eye.
    radius: f32,
    /// The nearest places to the subject's core and to its head where that sphere fits.
    clear_core: Vec3,
    clear_head: Vec3,
    /// As much of the subject's coming movement as walls allow.
    pub movement: Vec3,
}

impl<'a> Inspector<'a> {
    pub(super) fn new(problem: &'a Problem, probe: &'a Probe) -> Self {
        let staging = &problem.staging;
        // Reframing may widen the lens, which then needs more room.
        let least_zoom = if problem.shows_others() {
            MIN_ZOOM
        } else {
            1.0
        };
        let radius = clearance(&staging.lens.zoomed(least_zoom)) + EYE_MARGIN;

        let core = staging.subject.core(staging.horizon.up());
        let clear_core = probe.push_out(core, radius).unwrap_or(core);
        let clear_head = probe.slide(clear_core, problem.head, radius);
        let movement = if staging.ahead.length() > radius {
            probe.reach(clear_head, clear_head + staging.ahead, radius) - clear_head
        } else {
            Vec3::ZERO
        };
        Self {
            problem,
            probe,
            radius,
            clear_core,
            clear_head,
            movement,
        }
    }

    /// Metres that the eye can go out toward a setup, by one sphere cast from the head.
    pub(super) fn room(&self, setup: &Setup) -> f32 {
        let eye = self.problem.eye_of(setup);
        let reached = self.probe.reach(self.clear_head, eye, self.radius);
        if reached == eye {
            setup.distance
        } else {
            let free_length = reached.distance(self.clear_head);
            free_length.min(MAX_BLOCKED_ROOM * setup.distance)
        }
    }

    pub(super) fn has_room(&self, setup: &Setup) -> bool {
        self.room(setup) >= setup.distance
    }

    /// The flaws of a setup that has room, for a subject that is about to make `movement`.
    ///
    /// It is `None` if the setup doesn't see the subject, isn't allowed, or is no better than `to_beat`. Flaws are found
    /// worst first, so that a setup which can't win costs few queries.
    pub(super) fn inspect(
        &self,
        setup: &Setup,
        movement: Vec3,
        to_beat: Option<Flaws>,
        allowed: ViewFilter,
    ) -> Option<Flaws> {
        let problem = self.problem;
        let staging = &problem.staging;
        let eye = problem.eye_of(setup);
        if !self.is_clear_of_bodies(eye) {
            return None;
        }

        let (view, _) = problem.view(setup);
        let is_beaten = |flaws: Flaws| to_beat.is_some_and(|to_beat| flaws >= to_beat);
        let mut flaws = Flaws::NONE;
        if let Some(target) = problem.shown_target() {
            flaws.misses_target = !shows(staging, self.probe, &view, target);
        }
        if is_beaten(flaws) {
            return None;
        }
        flaws.loses_subject_soon = self.is_occluded_during(movement, eye);
        if is_beaten(flaws) {
            return None;
        }
        for other in staging.company(problem.wanted.company) {
            if !shows(staging, self.probe, &view, other) {
                flaws.missed_company += 1;
            }
            if is_beaten(flaws) {
                return None;
            }
        }
        (allowed(&view) && self.guard_can_reach(eye)).then_some(flaws)
    }

    /// Whether no body is too near the eye, or too near its line of sight to the subject.
    fn is_clear_of_bodies(&self, eye: Vec3) -> bool {
        let staging = &self.problem.staging;
        let keeps_its_distance = staging.bodies().all(|body| {
            let gap = staging.gap_to_segment(body, eye, eye);
            gap > PERSONAL_SPACE.min(body.radius)
        });
        let margin = BODY_MARGIN * staging.subject.height;
        keeps_its_distance && staging.sees_past_bodies(eye, &staging.subject, margin)
    }

    /// Whether something comes between the head and the eye as both make `movement`.
    fn is_occluded_during(&self, movement: Vec3, eye: Vec3) -> bool {
        if movement == Vec3::ZERO {
            return false;
        }
        let radius = self.radius / 2.0;
        LOOK_AHEAD_FRACTIONS.into_iter().any(|fraction| {
            let moved = movement * fraction;
            let head = self.clear_head + moved;
            !self.probe.is_clear(head, eye + moved, radius)
        })
    }

    /// After a cut the guard comes out from the core, and would stop short of an eye that only the head can see.
    fn guard_can_reach(&self, eye: Vec3) -> bool {
        let radius = self.radius - EYE_MARGIN;
        self.probe.is_clear(self.clear_core, eye, radius)
    }
}
