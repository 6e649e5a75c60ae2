//! A boom for an arm whose future is known, as it is in a blend.

use arrayvec::ArrayVec;
use camera_core::{Probe, Spring, Sweep};

use super::readings::Limit;
use super::settings::BoomSettings;
use super::solver::{self, Limits};

/// Seconds in which it gets up to that speed. It has plenty of warning, so it can be gentle.
const PULL_IN_TIME: f32 = 0.1;
/// The fraction of a camera's own boom's top speed and acceleration that it keeps to, as the blend
/// adds its own.
const CALM: f32 = 0.7;
/// Seconds in which it goes back out. The view has somewhere to be, so it is sooner than a
/// camera's own boom.
const RETURN_TIME: f32 = 0.35;
/// Damping never quite ends, so with nothing in the way it goes out this much faster, in m/s.
const CREEP_SPEED: f32 = 0.3;

/// An arm at a moment to come.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlannedArm {
    /// Seconds from now.
    pub time: f32,
    /// From the arm's start to its end.
    pub sweep: Sweep,
}

impl PlannedArm {
    /// An arm from its fields.
    pub fn new(time: f32, sweep: Sweep) -> Self {
        Self { time, sweep }
    }
}

/// Like a [`Boom`](crate::Boom), but it is told where the arm will be and needn't guess. A new one
/// is all the way out.
#[derive(Clone, Copy, Debug)]
pub struct PlannedBoom {
    fraction: Spring<f32>,
}

impl Default for PlannedBoom {
    fn default() -> Self {
        Self {
            fraction: Spring::new(1.0),
        }
    }
}

impl PlannedBoom {
    /// How fast it plans to pull in, in m/s.
    pub const PULL_IN_SPEED: f32 = 10.0;
    /// The most arms that one frame sweeps.
    pub const MAX_ARMS: usize = 16;

    /// Moves through one frame, and returns the fraction of the arm to use. `length` is the whole
    /// arm's, in metres. The `plan` starts with the arm as it is now; with none, the boom returns.
    /// `speed_scale` is the [subject's](camera_core::Subject::speed_scale).
    pub fn update(
        &mut self,
        probe: &Probe,
        length: f32,
        plan: &[PlannedArm],
        speed_scale: f32,
        dt: f32,
    ) -> f32 {
        let settings = BoomSettings {
            pull_in_speed: Self::PULL_IN_SPEED * speed_scale,
            pull_in_time: PULL_IN_TIME,
            return_time: RETURN_TIME,
            // What it plans for will happen, so it comes as close as that needs.
            comfort_distance: Probe::SKIN,
            ..BoomSettings::default()
        };
        let length = length.max(Probe::SKIN);
        let limits = sweep_plan(probe, &settings, length, plan);
        if dt > 0.0 {
            let pace = CALM * speed_scale;
            self.fraction = solver::advance(self.fraction, &limits, length, &settings, pace, dt);
        }
        if limits.goal.length == length {
            self.fraction.value += CREEP_SPEED * dt / length;
        }
        if self.fraction.value >= 1.0 {
            *self = Self::default();
        }
        self.fraction.value
    }
}

fn sweep_plan(probe: &Probe, settings: &BoomSettings, length: f32, plan: &[PlannedArm]) -> Limits {
    let arms = plan.iter().take(PlannedBoom::MAX_ARMS);
    let sweeps: ArrayVec<_, { PlannedBoom::MAX_ARMS }> = arms.map(|arm| arm.sweep).collect();
    let mut hits = [None; PlannedBoom::MAX_ARMS];
    probe.sweep_batch(&sweeps, &mut hits);

    let mut hard = Limit {
        length,
        obstacle: None,
    };
    let mut precaution = Limit::NONE;
    for (arm, hit) in plan.iter().zip(hits) {
        let Some(hit) = hit else { continue };
        let free = Limit {
            length: (hit.distance - Probe::SKIN).max(0.0),
            obstacle: Some(hit.id),
        };
        if arm.time > 0.0 {
            precaution = precaution.min(solver::with_warning(free, arm.time, settings));
        } else {
            hard = hard.min(free);
        }
    }
    Limits {
        hard,
        goal: hard.min(precaution),
    }
}
