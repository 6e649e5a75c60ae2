//! What the view from a direction would lose, now and in a moment. All of the planner's queries are made here.
//!
//! A *loss* is a plain number, on a scale where not seeing the target is 1. A near miss counts for a part of a miss, so
//! the eye gets out of the way before anyone is hidden.

use arrayvec::ArrayVec;
use camera_core::glam::{Vec2, Vec3};
use camera_core::{Probe, Subject, ops, smoothstep, wrap_angle};

use super::crane::Mount;
use crate::sight::sees_past_walls;
use crate::solver::{MIN_ZOOM, Problem, SAFE_AREA, Setup};
use crate::staging::{MAX_COMPANY, Staging};

/// The loss of not seeing the target. It is the unit of the scale.
pub(super) const TARGET_LOSS: f32 = 1.0;
/// The loss of not seeing one of the company. Three of them count for less than the target.
const COMPANY_LOSS: f32 = 0.3;
/// The loss of a body before the subject's face, which matters more than the target's.
const SUBJECT_LOSS: f32 = 1.5;
/// The loss of an eye at the subject's head, from where nothing can be made out.
const CRAMPED_LOSS: f32 = 2.5;
/// The loss for the square of the logarithm of the subject's enlargement: 0.1 at twice the size.
const SIZE_LOSS: f32 = 0.2;
/// The logarithm beyond which enlargement counts no further, since the view is cramped by then.
const MAX_LOG_ENLARGEMENT: f32 = 1.5;
/// The fraction of a miss that a line of sight counts for if it only just clears a wall.
const NEAR_MISS: f32 = 0.4;
/// The fraction of a miss that counts if a wall hides that person from the subject too.
const BEHIND_COVER: f32 = 0.5;

/// The view starts to be cramped within this many of the subject's heights of its head: 1 m for a person.
const ROOMY_HEIGHTS: f32 = 0.55;
/// A shot that is meant to be close starts to be cramped only within this fraction of its distance.
const ROOMY_FRACTION: f32 = 0.7;
/// The fraction of that distance at which the view is wholly cramped.
const CRAMPED_FRACTION: f32 = 0.3;
/// The fraction of someone's radius by which the line of sight should clear walls.
const WALL_MARGIN: f32 = 0.5;
/// A body's nearness is raised to this power, so that a shoulder at the edge of the margin hardly counts.
const BODY_FALLOFF: f32 = 1.5;

/// Seconds ahead that the scene is also judged at. The last is about how long the eye takes to get out of the way, and
/// the first catches a pole that would have passed by then.
const FORESIGHTS: [f32; 2] = [0.13, 0.27];
/// Seconds beyond a moment by which the target must not have run out of frame. The eye needs longer to go round for that
/// than to dodge a wall, and it takes no queries to foresee.
const FRAMING_FORESIGHT: f32 = 0.6;
/// The fraction of a miss that a target counts for if it will have.
const LEAVING_FRAME: f32 = 0.5;
const MAX_MOMENTS: usize = 1 + FORESIGHTS.len();
/// The screen coordinate, in the widest view, at which someone counts as out of frame. A step would take them out.
const FRAME_EDGE: f32 = 0.95;
/// The fractions of its distance that the eye may come in to, to get in front of what hides someone.
const CLOSER: [f32; 2] = [0.65, 0.42];

/// How the scene is moving, and how the eye trails it. The vectors are in world space.
#[derive(Clone, Copy)]
pub(super) struct Movement {
    pub subject_velocity: Vec3,
    pub target_velocity: Vec3,
    /// From the subject's head to the point that the eye is placed from.
    pub eye_lag: Vec3,
    /// The fraction of someone's height by which the line of sight should clear bodies, for the steps that they may take.
    pub body_margin: f32,
}

/// The best that one direction offers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Prospect {
    pub loss: f32,
    /// The fraction of its distance that the eye must keep within for that. Walls may bring it closer.
    pub closeness: f32,
}

/// Someone besides the subject who must be shown.
struct Other {
    body: Subject,
    /// The loss if it isn't.
    weight: f32,
    /// The fraction of that which counts if it is a wall that hides it.
    wall_weight: f32,
    /// Metres that it will move relative to the subject, over [`FRAMING_FORESIGHT`].
    drift: Vec3,
}

/// The scene at one time.
struct Moment<'a> {
    staging: Staging<'a>,
    /// Where the boom starts.
    pivot: Vec3,
    body_margin: f32,
    others: ArrayVec<Other, { MAX_COMPANY + 1 }>,
}

pub(super) struct Outlook<'a> {
    probe: Probe<'a>,
    /// The radius of the boom's sweeps.
    radius: f32,
    eye_lag: Vec3,
    /// The present, and then the near future if anyone is moving.
    moments: ArrayVec<Moment<'a>, MAX_MOMENTS>,
}

impl<'a> Outlook<'a> {
    pub(super) fn new(
        problem: &Problem<'a>,
        probe: Probe<'a>,
        mount: &Mount,
        movement: Movement,
    ) -> Self {
        let mut moments = ArrayVec::new();
        moments.push(Moment::new(
            problem,
            problem.staging,
            &probe,
            mount.pivot,
            movement,
        ));

        for seconds in FORESIGHTS {
            let subject_step = movement.subject_velocity * seconds;
            let target_step = movement.target_velocity * seconds;
            // A step that is within the margins is allowed for already.
            let longest_step = subject_step.length().max(target_step.length());
            if longest_step <= WALL_MARGIN * problem.staging.subject.radius {
                continue;
            }
            // Walls will stop the actors, so they stop the forecast too.
            let mut soon = problem.staging;
            let pivot = probe.reach(mount.pivot, mount.pivot + subject_step, mount.radius);
            displace(&mut soon.subject, pivot - mount.pivot);
            if let Some(target) = &mut soon.target {
                let core = target.core(soon.horizon.up());
                let reached = probe.reach(core, core + target_step, WALL_MARGIN * target.radius);
                displace(target, reached - core);
            }
            moments.push(Moment::new(problem, soon, &probe, pivot, movement));
        }
        Self {
            probe,
            radius: mount.radius,
            eye_lag: movement.eye_lag,
            moments,
        }
    }

    pub(super) fn has_spare_queries(&self) -> bool {
        self.probe.spare_queries() > 0
    }

    /// The least loss along a setup's direction, as a mean over the moments.
    pub(super) fn along(&self, setup: Setup) -> Prospect {
        let free_arm = |moment: &Moment| self.free_arm(moment, setup);
        let arms: ArrayVec<Vec3, MAX_MOMENTS> = self.moments.iter().map(free_arm).collect();
        let mut best = Prospect {
            loss: self.loss(&arms, setup.distance, f32::INFINITY),
            closeness: 1.0,
        };
        for closeness in CLOSER {
            let length = closeness * setup.distance;
            let shorter: ArrayVec<Vec3, MAX_MOMENTS> = arms
                .iter()
                .map(|arm| arm.clamp_length_max(length))
                .collect();
            if shorter == arms {
                continue;
            }
            let loss = self.loss(&shorter, setup.distance, best.loss);
            if loss < best.loss {
                best = Prospect { loss, closeness };
            }
        }
        best
    }

    /// From the pivot to as far toward a setup as the boom has room.
    fn free_arm(&self, moment: &Moment, setup: Setup) -> Vec3 {
        let staging = &moment.staging;
        let eye = staging.subject_head() + self.eye_lag + setup.offset(&staging.horizon);
        self.probe.reach(moment.pivot, eye, self.radius) - moment.pivot
    }

    /// The mean loss of an eye at the end of each moment's arm. It stops counting at `to_beat`, which saves queries.
    fn loss(&self, arms: &[Vec3], wanted_distance: f32, to_beat: f32) -> f32 {
        let count = arms.len() as f32;
        let mut loss = 0.0;
        for (moment, arm) in self.moments.iter().zip(arms) {
            loss += moment.subject_loss(moment.pivot + *arm, wanted_distance) / count;
        }
        for (moment, arm) in self.moments.iter().zip(arms) {
            if loss < to_beat {
                loss += moment.others_loss(&self.probe, moment.pivot + *arm) / count;
            }
        }
        loss
    }
}

impl<'a> Moment<'a> {
    fn new(
        problem: &Problem,
        staging: Staging<'a>,
        probe: &Probe,
        pivot: Vec3,
        movement: Movement,
    ) -> Self {
        let other = |body: &Subject, weight: f32, drift: Vec3| {
            let is_in_the_open =
                sees_past_walls(&staging, probe, staging.subject_head(), body, 0.0);
            Other {
                body: *body,
                weight,
                wall_weight: if is_in_the_open { 1.0 } else { BEHIND_COVER },
                drift,
            }
        };
        let mut others = ArrayVec::new();
        if let Some(target) = &staging.target
            && problem.wanted.shows_target
        {
            let velocity = movement.target_velocity - movement.subject_velocity;
            others.push(other(target, TARGET_LOSS, velocity * FRAMING_FORESIGHT));
        }
        for bystander in staging.company(problem.wanted.company) {
            others.push(other(bystander, COMPANY_LOSS, Vec3::ZERO));
        }
        Self {
            staging,
            pivot,
            body_margin: movement.body_margin,
            others,
        }
    }

    /// The loss from an eye that is nearer than its `wanted_distance`, or has a body between it and the subject.
    fn subject_loss(&self, eye: Vec3, wanted_distance: f32) -> f32 {
        let subject = &self.staging.subject;
        let distance = eye.distance(self.pivot);
        let log_enlargement = ops::ln(wanted_distance / distance).clamp(0.0, MAX_LOG_ENLARGEMENT);
        let roomy = (ROOMY_HEIGHTS * subject.height).min(ROOMY_FRACTION * wanted_distance);
        let cramped = smoothstep(roomy, CRAMPED_FRACTION * roomy, distance);
        SIZE_LOSS * ops::squared(log_enlargement)
            + CRAMPED_LOSS * cramped
            + SUBJECT_LOSS * self.hidden_by_bodies(eye, subject)
    }

    fn others_loss(&self, probe: &Probe, eye: Vec3) -> f32 {
        let mut loss = 0.0;
        for other in &self.others {
            let body = &other.body;
            let head = self.staging.head_of(body);
            let leaves_frame = LEAVING_FRAME * self.out_of_frame(eye, head + other.drift);
            let badly_framed = self.out_of_frame(eye, head).max(leaves_frame);
            let mut missed = badly_framed.max(self.hidden_by_bodies(eye, body));
            if missed < other.wall_weight {
                missed = missed.max(other.wall_weight * self.hidden_by_walls(probe, eye, body));
            }
            loss += other.weight * missed;
        }
        loss
    }

    /// 0 if the line of sight to someone's head is well clear of walls, and 1 if it is blocked.
    fn hidden_by_walls(&self, probe: &Probe, eye: Vec3, someone: &Subject) -> f32 {
        let clears_by = |margin: f32| sees_past_walls(&self.staging, probe, eye, someone, margin);
        if clears_by(WALL_MARGIN * someone.radius) {
            0.0
        } else if clears_by(0.0) {
            NEAR_MISS
        } else {
            1.0
        }
    }

    /// From 0 if the line of sight to someone's head is well clear of other bodies, to 1 if it passes through one.
    fn hidden_by_bodies(&self, eye: Vec3, someone: &Subject) -> f32 {
        let gap = self.staging.gap_to_bodies(eye, someone);
        let nearness = 1.0 - gap / (self.body_margin * someone.height);
        ops::powf(nearness.clamp(0.0, 1.0), BODY_FALLOFF)
    }

    /// From 0 if a head fits in the frame with the subject, to 1 if the widest lens can't hold them both.
    fn out_of_frame(&self, eye: Vec3, head: Vec3) -> f32 {
        let staging = &self.staging;
        let to_subject = staging.horizon.angles_toward(staging.subject_head() - eye);
        let to_other = staging.horizon.angles_toward(head - eye);
        let apart = Vec2::new(
            wrap_angle(to_other.yaw - to_subject.yaw),
            to_other.pitch - to_subject.pitch,
        );
        // Where the two are on screen if the view is centred between them.
        let on_screen = (apart / 2.0).map(ops::tan).abs() / staging.lens.half_extents(1.0);
        smoothstep(SAFE_AREA, FRAME_EDGE / MIN_ZOOM, on_screen.max_element())
    }
}

fn displace(someone: &mut Subject, step: Vec3) {
    someone.feet += step;
    someone.head = someone.head.map(|head| head + step);
}
