//! Keeps the subject in sight while a blend swings the eye around it.
//!
//! Neither camera's boom knows of the walls between the two shots. So the blended eye gets a boom
//! of its own, along its line to the subject, which leaves the subject's place on screen alone.

use arrayvec::ArrayVec;
use camera_collision::{PlannedArm, PlannedBoom, clearance};
use camera_core::glam::Vec3;
use camera_core::{Lens, Probe, Shot, Sweep};

use super::stack::{Feeds, Stack};
use crate::input::{SubjectKey, Tick, Tracked};

/// Seconds between the moments at which the arm is swept.
const INTERVAL: f32 = 1.0 / 15.0;
/// Seconds for which the subject is expected to keep its velocity.
const STEADY_TIME: f32 = 0.4;
/// Metres that the sweeps are wider than the guard's sphere, as a camera's boom's are.
const WALL_MARGIN: f32 = 0.03;
/// How far into a swing the sweeps have their full radius. Nearer its ends they thin to rays: a
/// camera that was placed to look through a narrow gap must not find its own line blocked.
const FULL_RADIUS_FROM: f32 = 0.3;
/// Seconds for which the subject may be hidden all the same.
const PATIENCE: f32 = 0.25;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct SightBoom {
    /// Whom it keeps in sight, while it is in use.
    subject: Option<SubjectKey>,
    boom: PlannedBoom,
    /// From that subject to the blended eye.
    arm: Vec3,
    /// Seconds to the first moment. The moments are fixed in time, so that a thin obstacle doesn't
    /// come and go between them.
    first_moment: f32,
    /// Seconds for which it has failed to keep the subject in sight.
    blind_for: f32,
}

type Plan = ArrayVec<PlannedArm, { PlannedBoom::MAX_ARMS }>;

impl SightBoom {
    /// A blend around this subject has begun.
    pub(super) fn watch(&mut self, subject: SubjectKey) {
        // It can't change arms while it is pulled in.
        self.subject.get_or_insert(subject);
    }

    pub(super) fn is_in_use(&self) -> bool {
        self.subject.is_some()
    }

    /// Whether the subject has gone where the plan didn't foresee, and stayed hidden.
    pub(super) fn has_failed(&self) -> bool {
        self.blind_for > PATIENCE
    }

    /// Pulls the blended shot's eye in as far as it must.
    pub(super) fn update(
        &mut self,
        tick: &Tick,
        stack: &Stack,
        feeds: &impl Feeds,
        shot: &mut Shot,
        dt: f32,
    ) {
        let Some(key) = self.subject else { return };
        self.first_moment = (self.first_moment - dt).rem_euclid(INTERVAL);
        let tracked = tick.subjects.get(key);
        let ignored = tracked.map(|tracked| tracked.subject.ignored_ids());
        let probe = Probe::new(tick.world(), ignored.as_deref().unwrap_or_default());

        let mut plan = Plan::new();
        let speed_scale = tracked.map_or(1.0, |tracked| tracked.subject.speed_scale());
        if let Some(tracked) = tracked {
            self.arm = shot.pose.position - tracked.subject.core(tick.horizon.up());
            let lens = tick.comfort.fit(shot.lens, &tick.frame);
            plan = self.plan(tick, stack, feeds, tracked, &probe, &lens);
        }
        let fraction = self
            .boom
            .update(&probe, self.arm.length(), &plan, speed_scale, dt);
        let is_blind = plan.first().is_some_and(|now| {
            let start = now.sweep.origin;
            !probe.is_clear(start, start + self.arm * fraction, 0.0)
        });
        self.blind_for = if is_blind { self.blind_for + dt } else { 0.0 };

        if fraction < 1.0 {
            shot.pose.position -= self.arm * (1.0 - fraction);
        } else if plan.is_empty() {
            *self = Self::default();
        }
    }

    /// The arm as it is and as it will be, until the swing is over.
    fn plan(
        &self,
        tick: &Tick,
        stack: &Stack,
        feeds: &impl Feeds,
        tracked: &Tracked,
        probe: &Probe,
        lens: &Lens,
    ) -> Plan {
        let mut plan = Plan::new();
        if !stack.needs_sight() {
            return plan;
        }
        let core = tracked.subject.core(tick.horizon.up());
        let way_ahead = tick.horizon.level(tracked.motion.velocity) * STEADY_TIME;
        let way_ahead = probe.reach(core, core + way_ahead, radius(lens, 1.0)) - core;

        let later = (0u8..).map(|number| self.first_moment + f32::from(number) * INTERVAL);
        let affordable = probe.spare_queries().clamp(1, PlannedBoom::MAX_ARMS);
        for time in [0.0].into_iter().chain(later).take(affordable) {
            let moved = way_ahead * (time / STEADY_TIME).min(1.0);
            let preview = stack.preview(feeds, &tick.horizon, time, moved);
            let Some(depth) = preview.depth_in_swing else {
                break;
            };
            let sweep = Sweep::between(core + moved, preview.eye, radius(lens, depth));
            plan.push(PlannedArm::new(time, sweep));
        }
        plan
    }
}

/// The radius of the sweeps at this depth into a swing.
pub(super) fn radius(lens: &Lens, depth_in_swing: f32) -> f32 {
    (clearance(lens) + WALL_MARGIN) * (depth_in_swing / FULL_RADIUS_FROM).min(1.0)
}
