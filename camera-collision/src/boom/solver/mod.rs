//! Decides the boom's length from [`Readings`]. It never asks the world.

#[cfg(test)]
mod tests;

use camera_core::{Angles, Spring, smoothstep};

use super::readings::{FAN_RINGS, FanReadings, Limit, Readings};
use super::settings::BoomSettings;

/// The hardest that the length changes speed, in m/s², so that even a surprise is a quick move and
/// not a pop.
const MAX_ACCELERATION: f32 = 400.0;
/// The fastest that the boom pulls in, in m/s: a whole arm in about the time of a dash's turn.
const MAX_INWARD_SPEED: f32 = 25.0;
/// Seconds of the subject's travel that are added to `comfort_distance`. The arm's start trails a
/// subject that runs at the camera by about that.
const COMFORT_TIME: f32 = 0.05;
/// Metres a second. A faster subject adds no more, and from a vehicle's speed none: it can't turn
/// on the camera, and an eye that is kept out meets what it passes.
const SPRINT: f32 = 10.0;
const VEHICLE_SPEEDS: [f32; 2] = [20.0, 30.0];
/// The ratio to `comfort_distance` of the length from which the boom returns at its slowest.
const ROOMY_RATIO: f32 = 3.0;
/// Two sides' free fractions count as at least this together, so that rounding isn't magnified.
const TIGHT_SUM: f32 = 0.25;
/// A fraction of the arm. If the limits on speed change a step by less than this, that is rounding,
/// and the spring keeps its own exact velocity.
const ROUNDING: f32 = 1e-6;

/// How a frame follows from the one before.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Continuity {
    FirstFrame,
    Teleported,
    /// The arm is being swung faster than the boom could pull in.
    Flicked,
    Continuous,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Solution {
    /// The fraction of the arm in use after this frame.
    pub fraction: Spring<f32>,
    /// The id of what shortens the boom most.
    pub obstacle: Option<u64>,
    /// The way to turn to find more room, from -1 to 1 on each axis.
    pub toward_room: Angles,
}

/// The lengths that the readings allow.
pub(super) struct Limits {
    /// What is in the way now. The boom hurries to get within this.
    pub hard: Limit,
    /// The least of that and of the precautions. The boom is damped toward this.
    pub goal: Limit,
}

/// Advances the fraction of the arm in use by `dt` seconds.
pub(super) fn solve(
    fraction: Spring<f32>,
    continuity: Continuity,
    readings: &Readings,
    settings: &BoomSettings,
    dt: f32,
) -> Solution {
    let limits = limits(readings, settings);
    let is_too_long = limits.hard.length < readings.boom_length - ROUNDING * readings.arm_length;
    let snaps = match continuity {
        Continuity::FirstFrame => true,
        Continuity::Teleported | Continuity::Flicked => is_too_long,
        Continuity::Continuous => {
            is_too_long && readings.closing.is_some_and(|closing| closing.is_imminent)
        }
    };
    let fraction = if snaps {
        Spring::new(limits.goal.length / readings.arm_length)
    } else if dt > 0.0 {
        advance(
            fraction,
            &limits,
            readings.arm_length,
            settings,
            readings.speed_scale,
            dt,
        )
    } else {
        fraction
    };
    Solution {
        fraction,
        obstacle: limits.goal.obstacle,
        toward_room: toward_room(&readings.fans),
    }
}

fn limits(readings: &Readings, settings: &BoomSettings) -> Limits {
    let mut hard = readings.direct;
    let mut fans = fan_limit(readings, settings);
    if readings.brief_occlusion.is_some() {
        hard = hard.at_least(readings.boom_length);
        fans = fans.at_least(readings.boom_length);
    }
    if let Some(closing) = readings.closing {
        hard = hard.min(closing.limit);
    }
    let mut comfort = settings.comfort_distance;
    if comfort > 0.0 {
        let on_foot = smoothstep(VEHICLE_SPEEDS[1], VEHICLE_SPEEDS[0], readings.speed);
        comfort += readings.speed.min(SPRINT) * COMFORT_TIME * on_foot;
    }
    let precaution = predicted_limit(readings, settings)
        .min(fans)
        .at_least(comfort);
    Limits {
        hard,
        goal: hard.min(precaution),
    }
}

/// The longest that the boom can be now, and still pull in to each predicted length in time.
fn predicted_limit(readings: &Readings, settings: &BoomSettings) -> Limit {
    let ignored = readings.brief_occlusion.clone().unwrap_or_default();
    let mut least = Limit::NONE;
    for (index, prediction) in readings.predictions.iter().enumerate() {
        let mut free = prediction.free;
        if ignored.contains(&index) {
            free.length = readings.boom_length;
        }
        least = least.min(with_warning(free, prediction.time, settings));
    }
    for prediction in &readings.remembered {
        least = least.min(with_warning(prediction.free, prediction.time, settings));
    }
    least
}

/// The length from which the boom can pull in to `free` in `time` seconds.
pub(super) fn with_warning(free: Limit, time: f32, settings: &BoomSettings) -> Limit {
    // The spring trails its goal, which uses up that much of the warning.
    let warning = (time - settings.pull_in_time).max(0.0);
    Limit {
        length: free.length + warning * settings.pull_in_speed,
        ..free
    }
}

/// The least of the fans' free lengths, each with slack for its angle from the arm.
fn fan_limit(readings: &Readings, settings: &BoomSettings) -> Limit {
    let mut least = Limit::NONE;
    for (ring, angle_fraction) in readings.fans.iter().zip(FAN_RINGS) {
        let slack = angle_fraction * settings.fan_angle * settings.fan_slack;
        for reading in ring {
            least = least.min(Limit {
                length: reading.free_fraction * readings.arm_length + slack,
                obstacle: reading.obstacle,
            });
        }
    }
    least
}

/// On each axis, the mean free fraction on one side less that on the other. Where both are small,
/// a small difference matters more, so it is taken relative to their sum.
fn toward_room(fans: &FanReadings) -> Angles {
    let free = |side: usize| {
        let total: f32 = fans.iter().map(|ring| ring[side].free_fraction).sum();
        total / FAN_RINGS.len() as f32
    };
    let advantage = |one: f32, other: f32| (one - other) / (one + other).clamp(TIGHT_SUM, 1.0);
    let [left, right, up, down] = [0, 1, 2, 3].map(free);
    Angles::new(advantage(left, right), advantage(up, down))
}

/// Damps toward the goal and hurries to get within the hard limit, as far as the limits on speed
/// allow. Lengths and speeds in here are in fractions of the arm.
pub(super) fn advance(
    before: Spring<f32>,
    limits: &Limits,
    arm_length: f32,
    settings: &BoomSettings,
    speed_scale: f32,
    dt: f32,
) -> Spring<f32> {
    let goal = limits.goal.length / arm_length;
    let hard = limits.hard.length / arm_length;
    let mut after = damp(before, goal, arm_length, settings, dt);

    let wanted_velocity = (after.value.min(hard) - before.value) / dt;
    let velocity = limit_velocity(wanted_velocity, before, goal, arm_length / speed_scale, dt);
    let value = (before.value + velocity * dt).clamp(0.0, 1.0);
    if (value - after.value).abs() > ROUNDING {
        after.value = value;
        after.velocity = (value - before.value) / dt;
    }
    after
}

/// One step of the spring, which is quick inward and slow outward.
fn damp(
    mut fraction: Spring<f32>,
    goal: f32,
    arm_length: f32,
    settings: &BoomSettings,
    dt: f32,
) -> Spring<f32> {
    if goal < fraction.value {
        fraction.seek(goal, settings.pull_in_time, dt);
        return fraction;
    }
    // The eye leaves the subject's back quickly, and takes its time once there is room to see.
    let roomy_length = ROOMY_RATIO * settings.comfort_distance;
    let slow_weight = smoothstep(0.0, roomy_length, fraction.value * arm_length);
    let time = settings.pull_in_time + (settings.return_time - settings.pull_in_time) * slow_weight;
    // The slow spring alone would let the last pull-in coast on.
    fraction.velocity = fraction.velocity.max(0.0);
    fraction.seek(goal, time, dt);
    fraction
}

/// The nearest velocity to `wanted` that keeps to the top speed, can still stop at the goal, and
/// is within one frame's acceleration of the last. The last of these wins.
fn limit_velocity(wanted: f32, before: Spring<f32>, goal: f32, arm_length: f32, dt: f32) -> f32 {
    let acceleration = MAX_ACCELERATION / arm_length;
    let max_change = acceleration * dt;
    // Braking at a from a speed v takes a distance d = v² / 2a, so v may be up to √(2ad). A speed
    // that one frame can take away is always allowed.
    let distance = (before.value - goal).abs();
    let stoppable_speed = (2.0 * acceleration * distance).sqrt().max(max_change);
    let inward_speed = (MAX_INWARD_SPEED / arm_length).min(stoppable_speed);
    wanted
        .max(-inward_speed)
        .clamp(before.velocity - max_change, before.velocity + max_change)
}
