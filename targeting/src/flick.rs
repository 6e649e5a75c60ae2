//! Switching targets with a flick of the stick or the mouse.

use camera_core::glam::{Vec2, Vec3};
use camera_core::{World, ops};

use crate::candidate::LockPoint;
use crate::roster::Roster;
use crate::sight::lock_on;
use crate::{Candidate, Lock, Scoring, Situation};

/// The fraction of full stick that a flick must pass.
const FLICK_DEFLECTION: f32 = 0.7;
/// The fraction of full stick that it must come back to before it can flick again.
const REARM_DEFLECTION: f32 = 0.3;
/// Seconds in which a count of the mouse fades to about a third: the length of a flick of the wrist.
const MOUSE_MEMORY: f32 = 0.1;
/// The most lock points whose line of sight is tried for one flick, to bound the rays.
const MAX_TRIES: usize = 3;
/// The cosine of the widest angle, 60°, between the flick and the way to a point that it can choose.
const LEAST_ALIGNMENT: f32 = 0.5;
/// How much a point's offset to the side of the flick counts against it, where its offset along the flick counts 1.
const SIDEWAYS_WEIGHT: f32 = 2.0;

/// Finds the frames in which the stick or the mouse is flicked.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct FlickDetector {
    stick_is_out: bool,
    mouse_is_out: bool,
    /// The mouse's counts, each fading over [`MOUSE_MEMORY`], so that slow drift never adds up.
    recent_counts: Vec2,
}

impl FlickDetector {
    /// Takes a frame, and returns the unit direction of a flick that it starts. `mouse_flick` is in counts.
    pub(crate) fn update(&mut self, situation: &Situation, mouse_flick: f32) -> Option<Vec2> {
        self.recent_counts *= ops::exp(-situation.dt / MOUSE_MEMORY);
        if situation.mouse.is_finite() {
            self.recent_counts += situation.mouse;
        }
        let mouse_as_stick = self.recent_counts * (FLICK_DEFLECTION / mouse_flick);
        let by_mouse = flick_of(mouse_as_stick, &mut self.mouse_is_out);
        flick_of(situation.stick, &mut self.stick_is_out).or(by_mouse)
    }
}

/// The stick's direction, if it has just gone out.
fn flick_of(stick: Vec2, is_out: &mut bool) -> Option<Vec2> {
    let was_out = *is_out;
    let threshold = if was_out {
        REARM_DEFLECTION
    } else {
        FLICK_DEFLECTION
    };
    *is_out = stick.length() > threshold;
    stick.try_normalize().filter(|_| *is_out && !was_out)
}

/// A lock point that a flick could move to.
struct Destination<'a> {
    candidate: &'a Candidate<'a>,
    point: LockPoint,
    cost: f32,
}

/// The nearest lock point on screen in the flick's `direction` that is in sight, on the locked target or another.
pub(crate) fn next_lock(
    situation: &Situation,
    world: &dyn World,
    roster: &Roster,
    scoring: &Scoring,
    lock: &Lock,
    direction: Vec2,
) -> Option<Lock> {
    let from = on_screen(situation, lock.to)?;

    // Each try takes the cheapest point that costs more than the last, which needs no sorted list.
    let mut last_cost = 0.0;
    for _ in 0..MAX_TRIES {
        let mut cheapest: Option<Destination> = None;
        for member in &roster.members {
            let candidate = member.candidate(situation);
            if scoring.rank(situation, candidate).is_none() {
                continue;
            }
            for point in candidate.lock_points() {
                if let Some(to) = on_screen(situation, point.position)
                    && let Some(cost) = cost_of_step(to - from, direction)
                    && cost > last_cost
                    && cheapest.as_ref().is_none_or(|best| cost < best.cost)
                {
                    cheapest = Some(Destination {
                        candidate,
                        point,
                        cost,
                    });
                }
            }
        }

        let cheapest = cheapest?;
        let next = lock_on(situation, world, cheapest.candidate, cheapest.point);
        if next.in_sight {
            return Some(next);
        }
        last_cost = cheapest.cost;
    }
    None
}

/// Where a point appears, in half heights of the screen on both axes, so that directions aren't stretched.
fn on_screen(situation: &Situation, point: Vec3) -> Option<Vec2> {
    let screen = situation.view.world_to_screen(point)?;
    Some(screen * Vec2::new(situation.view.lens.aspect, 1.0))
}

/// How poorly a step across the screen answers a flick in `direction`; `None` if it doesn't go that way.
fn cost_of_step(step: Vec2, direction: Vec2) -> Option<f32> {
    let along = step.dot(direction);
    let sideways = step.perp_dot(direction).abs();
    let is_aligned = along > LEAST_ALIGNMENT * step.length();
    is_aligned.then_some(along + SIDEWAYS_WEIGHT * sideways)
}
