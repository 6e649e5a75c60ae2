//! Predicts where the arm's origin is going.

use camera_core::glam::Vec3;
use camera_core::{Context, Motion, smoothstep};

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

/// The way that the arm's origin would go with nothing to stop it.
pub(super) struct Path {
    pub velocity: Vec3,
    /// The level part.
    acceleration: Vec3,
    /// Seconds for which that lasts.
    accelerates_for: f32,
    gravity: Vec3,
}

impl Path {
    /// The origin climbs at its own damped rate, except in a fall: there it must soon go as fast
    /// as the subject, which is gaining speed.
    pub(super) fn new(cx: &Context, motion: &Motion, climb_rate: f32) -> Self {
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
    pub(super) fn offset_at(&self, time: f32) -> Vec3 {
        let accelerating_for = time.min(self.accelerates_for);
        let gain = accelerating_for * (time - accelerating_for / 2.0);
        self.velocity * time + self.acceleration * gain + self.gravity * (time * time / 2.0)
    }
}
