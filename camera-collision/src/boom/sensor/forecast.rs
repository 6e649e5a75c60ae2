//! Predicts where the arm will be at a few moments to come.

use arrayvec::ArrayVec;
use camera_core::glam::Vec3;
use camera_core::{Context, Probe, Sweep};

use super::swing::{Swing, Turn};
use crate::boom::interface::Arm;
use crate::boom::readings::MAX_PREDICTIONS;
use crate::boom::settings::BoomSettings;

/// The moments, as fractions of the foresight, for each number of them that can be afforded.
const MOMENTS: [&[f32]; MAX_PREDICTIONS + 1] = [
    &[],
    &[0.5],
    &[0.31, 0.72],
    &[0.15, 0.5, 1.0],
    &[0.15, 0.31, 0.5, 1.0],
    &[0.15, 0.31, 0.5, 0.72, 1.0],
];
/// The most queries that [`Probe::slide`] makes.
const MAX_SLIDE_QUERIES: usize = 3;
/// Seconds for which the subject's acceleration is expected to last. Characters reach their speed
/// quickly.
const ACCELERATION_TIME: f32 = 0.15;
/// Metres a second. An arm that is slower than this, and doesn't turn, has nothing to predict.
const STILL_SPEED: f32 = 0.01;
/// Radians a second, yaw and pitch together. An arm that turns slower than this doesn't turn.
const STILL_TURN_RATE: f32 = 0.01;
/// Square metres. It keeps a path that ends where it began from dividing by zero.
const MIN_CHORD_SQUARED: f32 = 1e-12;

/// The arm at a moment to come.
pub(super) struct Moment {
    /// Seconds from now.
    pub time: f32,
    pub sweep: Sweep,
}

/// Soonest first.
pub(super) type Forecast = ArrayVec<Moment, MAX_PREDICTIONS>;

/// The arm at `count` moments, or at none if it is still. Finding where their sweeps start costs
/// one query, and beside a wall more.
#[inline]
pub(super) fn plan(
    cx: &Context,
    settings: &BoomSettings,
    arm: &Arm,
    swing: &Swing,
    count: usize,
) -> Forecast {
    let mut forecast = Forecast::new();
    let motion = arm.motion.unwrap_or(cx.motion);
    let path = Path {
        velocity: cx.horizon.level(motion.velocity) + cx.horizon.up() * arm.climb_rate,
        acceleration: cx.horizon.level(motion.acceleration),
    };
    let turns = arm.turn_rate.yaw.abs() + arm.turn_rate.pitch.abs() > STILL_TURN_RATE;
    let moves = turns || path.velocity.length() > STILL_SPEED;
    if settings.foresight == 0.0 || !moves {
        return forecast;
    }

    let times: ArrayVec<f32, MAX_PREDICTIONS> = MOMENTS[count]
        .iter()
        .map(|fraction| fraction * settings.foresight)
        .collect();
    let is_clear = path.is_clear(&cx.probe, arm.origin, &times, swing.radius);

    let mut origin = arm.origin;
    let mut last_offset = Vec3::ZERO;
    for time in times {
        let offset = path.offset_at(time);
        let goal = origin + offset - last_offset;
        last_offset = offset;
        // The subject won't pass through a wall, so neither may the forecast. If a slide can't be
        // afforded, the origin stays where it is.
        if is_clear {
            origin = goal;
        } else if cx.probe.spare_queries() > count + MAX_SLIDE_QUERIES {
            origin = cx.probe.slide(origin, goal, swing.radius);
        }
        let sweep = swing.sweep(origin, Turn::of(arm.turn_rate * time));
        forecast.push(Moment { time, sweep });
    }
    forecast
}

/// The way that the arm's origin would go with nothing to stop it.
struct Path {
    velocity: Vec3,
    acceleration: Vec3,
}

impl Path {
    /// How far the origin has moved after `time` seconds.
    ///
    /// An acceleration a that lasts for p seconds adds ap²/2 in that time, and then ap(t - p) for
    /// the speed that it leaves: ap(t - p/2) in all.
    fn offset_at(&self, time: f32) -> Vec3 {
        let accelerating_for = time.min(ACCELERATION_TIME);
        let gain = accelerating_for * (time - accelerating_for / 2.0);
        self.velocity * time + self.acceleration * gain
    }

    /// Whether a sphere from `origin` is surely free to take the path through `times`. One sweep
    /// along the chord, wide enough to hold the whole curve, usually shows that it is.
    fn is_clear(&self, probe: &Probe, origin: Vec3, times: &[f32], radius: f32) -> bool {
        let Some(&last_time) = times.last() else {
            return true;
        };
        let chord = self.offset_at(last_time);
        let chord_squared = chord.length_squared().max(MIN_CHORD_SQUARED);
        let mut bulge_squared = 0f32;
        for &time in times {
            let offset = self.offset_at(time);
            let along = (offset.dot(chord) / chord_squared).clamp(0.0, 1.0);
            bulge_squared = bulge_squared.max((offset - chord * along).length_squared());
        }
        probe.is_clear(origin, origin + chord, radius + bulge_squared.sqrt())
    }
}
