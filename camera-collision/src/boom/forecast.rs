use arrayvec::ArrayVec;
use camera_core::glam::Vec3;
use camera_core::{Context, DebugRole, Probe, Sweep};

use super::swing::{Swing, Turn};
use super::{Answer, Arm, Batch, BoomSettings, Limit};

pub(super) const SAMPLES: usize = 5;

/// Each sample's share of the foresight.
const TIMES: [f32; SAMPLES] = [0.15, 0.31, 0.5, 0.72, 1.0];
/// Which of those are taken, for each number of samples that can be afforded.
const CHOSEN: [&[usize]; SAMPLES + 1] = [
    &[],
    &[2],
    &[1, 3],
    &[0, 2, 4],
    &[0, 1, 2, 4],
    &[0, 1, 2, 3, 4],
];
/// The most queries that a slide makes.
const LONGEST_SLIDE: usize = 3;
/// Seconds for which the subject's acceleration is expected to last. Characters reach their speed quickly.
const ACCELERATION_LASTS: f32 = 0.15;

/// The arm as it will be at a few moments to come.
#[derive(Default)]
pub(super) struct Forecast {
    samples: ArrayVec<Sample, SAMPLES>,
}

struct Sample {
    time: f32,
    sweep: Sweep,
    limit: Limit,
}

impl Forecast {
    /// Adds the sweeps of up to `count` samples. Finding where they start costs one query, and beside a wall more.
    pub(super) fn ask(
        &mut self,
        cx: &Context,
        settings: &BoomSettings,
        arm: &Arm,
        swing: &Swing,
        count: usize,
        batch: &mut Batch,
    ) {
        let velocity = cx.horizon.level(cx.motion.velocity) + cx.horizon.up() * arm.climb_rate;
        let acceleration = cx.horizon.level(cx.motion.acceleration);
        let turning = arm.turn_rate.yaw.abs() + arm.turn_rate.pitch.abs() > 0.01;
        if settings.foresight == 0.0 || !(turning || velocity.length() > 0.01) {
            return;
        }
        let times = CHOSEN[count]
            .iter()
            .map(|sample| TIMES[*sample] * settings.foresight);
        let travel = |time: f32| {
            let pushed = time.min(ACCELERATION_LASTS);
            velocity * time + acceleration * (pushed * (time - pushed / 2.0))
        };
        // One sweep that is wide enough to hold the whole curved path usually shows that it is clear.
        let Some(whole) = times.clone().next_back().map(travel) else {
            return;
        };
        let off_line = |point: Vec3| {
            point - whole * (point.dot(whole) / whole.length_squared().max(1e-12)).clamp(0.0, 1.0)
        };
        let width = times
            .clone()
            .map(|time| off_line(travel(time)).length_squared())
            .fold(0.0, f32::max)
            .sqrt();
        let is_clear = cx
            .probe
            .is_clear(arm.origin, arm.origin + whole, swing.radius + width);
        let (mut origin, mut travelled) = (arm.origin, Vec3::ZERO);
        for time in times {
            let goal = origin + travel(time) - std::mem::replace(&mut travelled, travel(time));
            // The subject won't pass through a wall, so neither may the forecast.
            if is_clear {
                origin = goal;
            } else if cx.probe.spare_queries() > count + LONGEST_SLIDE {
                origin = cx.probe.slide(origin, goal, swing.radius);
            }
            let sweep = swing.sweep(origin, Turn::of(arm.turn_rate * time));
            self.samples.push(Sample {
                time,
                sweep,
                limit: Limit::NONE,
            });
            batch.push(sweep);
        }
    }

    pub(super) fn take(&mut self, cx: &mut Context, answers: impl Iterator<Item = Answer>) {
        for (sample, (sweep, limit)) in self.samples.iter_mut().zip(answers) {
            limit.draw(cx, &sweep, DebugRole::Predicted);
            sample.limit = limit;
        }
    }

    /// Looks for an obstacle that will have gone by within `patience` seconds of first hiding the subject, without
    /// touching an eye that stays `length` metres out. If there is one, the samples that it blocks are forgotten.
    pub(super) fn excuse_passing(
        &mut self,
        probe: &Probe,
        now: Limit,
        eye: Vec3,
        length: f32,
        patience: f32,
    ) -> bool {
        let blocks = |limit: &Limit| limit.length < length - Probe::SKIN;
        let first = if blocks(&now) {
            Some(0)
        } else {
            self.samples.iter().position(|sample| blocks(&sample.limit))
        };
        let Some(first) = first else { return false };
        let begins = if blocks(&now) {
            0.0
        } else {
            self.samples[first].time
        };
        let Some(past) = (first..self.samples.len()).find(|i| !blocks(&self.samples[*i].limit))
        else {
            return false;
        };
        let Sample { time, sweep, .. } = self.samples[past];
        let passes = time - begins <= patience
            && probe.is_clear(eye, sweep.at(length), sweep.radius - Probe::SKIN);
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
        self.samples.iter().fold(Limit::NONE, |least, sample| {
            least.min(sample.limit.plus(slack(sample.time)))
        })
    }
}
