use arrayvec::ArrayVec;
use camera_core::glam::Vec3;
use camera_core::{Context, DebugRole, Probe, Sweep};

use super::{Arm, BoomSettings, Limit};

/// Each sample's share of the foresight.
const TIMES: [f32; 5] = [0.15, 0.31, 0.5, 0.72, 1.0];
/// Seconds for which the subject's acceleration is expected to last. Characters reach their speed quickly.
const ACCELERATION_LASTS: f32 = 0.15;

/// The arm as it will be at a few moments to come.
pub(super) struct Forecast {
    samples: ArrayVec<Sample, { TIMES.len() }>,
}

struct Sample {
    time: f32,
    sweep: Sweep,
    limit: Limit,
}

impl Forecast {
    pub(super) fn cast(cx: &mut Context, settings: &BoomSettings, arm: &Arm, radius: f32) -> Self {
        let mut samples = ArrayVec::new();
        let velocity = cx.horizon.level(cx.motion.velocity) + cx.horizon.up() * arm.climb_rate;
        let acceleration = cx.horizon.level(cx.motion.acceleration);
        let turning = arm.turn_rate.yaw.abs() + arm.turn_rate.pitch.abs() > 0.01;
        if settings.foresight == 0.0 || !(turning || velocity.length() > 0.01) {
            return Self { samples };
        }
        let (mut origin, mut travelled) = (arm.origin, Vec3::ZERO);
        for time in TIMES.map(|share| share * settings.foresight) {
            let pushed = time.min(ACCELERATION_LASTS);
            let travel = velocity * time + acceleration * (pushed * (time - pushed / 2.0));
            // The subject won't pass through a wall, so neither may the forecast.
            origin = cx.probe.slide(origin, origin + travel - travelled, radius);
            travelled = travel;
            let sweep = arm.sweep(&cx.horizon, origin, arm.turn_rate * time, radius);
            let limit = Limit::of(&sweep, cx.probe.sweep(&sweep));
            limit.draw(cx, &sweep, DebugRole::Predicted);
            samples.push(Sample { time, sweep, limit });
        }
        Self { samples }
    }

    /// Looks for an obstacle that will have gone by within `patience` seconds of first hiding the subject, without
    /// touching an eye that stays `length` metres out. If there is one, the samples that it blocks are forgotten.
    pub(super) fn excuse_passing(&mut self, probe: &Probe, now: Limit, eye: Vec3, length: f32, patience: f32) -> bool {
        let blocks = |limit: &Limit| limit.length < length - Probe::SKIN;
        let first = if blocks(&now) { Some(0) } else { self.samples.iter().position(|sample| blocks(&sample.limit)) };
        let Some(first) = first else { return false };
        let begins = if blocks(&now) { 0.0 } else { self.samples[first].time };
        let Some(past) = (first..self.samples.len()).find(|i| !blocks(&self.samples[*i].limit)) else { return false };
        let Sample { time, sweep, .. } = self.samples[past];
        let passes = time - begins <= patience && probe.is_clear(eye, sweep.at(length), sweep.radius - Probe::SKIN);
        if passes {
            for sample in &mut self.samples[first..past] {
                sample.limit.length = length;
            }
        }
        passes
    }

    pub(super) fn limit(&self, settings: &BoomSettings) -> Limit {
        // The spring trails its goal, which uses up that much of the warning.
        let slack = |time: f32| (time - settings.pull_in_time).max(0.0) * settings.pull_in_speed;
        let unlimited = Limit { length: f32::INFINITY, obstacle: None };
        self.samples.iter().fold(unlimited, |least, sample| least.min(sample.limit.plus(slack(sample.time))))
    }
}
