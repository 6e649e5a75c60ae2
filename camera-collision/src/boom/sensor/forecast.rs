//! Predicts where the arm will be at a few moments to come.

use arrayvec::ArrayVec;
use camera_core::glam::Vec3;
use camera_core::{Context, Motion, Probe, Sweep, smoothstep};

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
/// Metres a second over which a subject stops being a character that dashes, and is a vehicle.
const VEHICLE_SPEEDS: [f32; 2] = [18.0, 30.0];
/// A vehicle's acceleration is its bend, which lasts this many seconds longer.
const BEND_TIME: f32 = 0.3;
/// Metres a second downward over which a subject stops going down a slope, and is falling.
const FALL_SPEEDS: [f32; 2] = [2.0, 6.0];
/// The most that gravity is taken to be, in m/s². More is the jolt of a stair.
const STRONGEST_GRAVITY: f32 = 40.0;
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
    let path = Path::new(cx, &arm.motion.unwrap_or(cx.motion), arm.climb_rate);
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
    /// The level part.
    acceleration: Vec3,
    /// Seconds for which that lasts.
    accelerates_for: f32,
    gravity: Vec3,
}

impl Path {
    /// The origin climbs at its own damped rate, except in a fall: there it must soon go as fast
    /// as the subject, which is gaining speed.
    fn new(cx: &Context, motion: &Motion, climb_rate: f32) -> Self {
        let up = cx.horizon.up();
        let fall_speed = -motion.velocity.dot(up);
        let falling = smoothstep(FALL_SPEEDS[0], FALL_SPEEDS[1], fall_speed);
        let climb_rate = climb_rate - (fall_speed + climb_rate) * falling;
        let gravity = (-motion.acceleration.dot(up)).clamp(0.0, STRONGEST_GRAVITY);
        let speed = motion.velocity.length();
        let driving = smoothstep(VEHICLE_SPEEDS[0], VEHICLE_SPEEDS[1], speed);
        Self {
            velocity: cx.horizon.level(motion.velocity) + up * climb_rate,
            acceleration: cx.horizon.level(motion.acceleration),
            accelerates_for: ACCELERATION_TIME + BEND_TIME * driving,
            gravity: -up * (gravity * falling),
        }
    }

    /// How far the origin has moved after `time` seconds.
    ///
    /// An acceleration a that lasts for p seconds adds ap²/2 in that time, and then ap(t - p) for
    /// the speed that it leaves: ap(t - p/2) in all.
    fn offset_at(&self, time: f32) -> Vec3 {
        let accelerating_for = time.min(self.accelerates_for);
        let gain = accelerating_for * (time - accelerating_for / 2.0);
        self.velocity * time + self.acceleration * gain + self.gravity * (time * time / 2.0)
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
