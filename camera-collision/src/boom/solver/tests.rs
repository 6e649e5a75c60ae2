//! The solver on plain numbers, with the default settings and an arm of 4 m.

use fastrand::Rng;

use super::*;
use crate::boom::readings::{KeptReading, OPEN_FANS, Prediction, Predictions};

const ARM: f32 = 4.0;
const DT: f32 = 0.01;
const WALL: Option<u64> = Some(7);
const POLE: Option<u64> = Some(8);

fn open() -> Readings {
    Readings {
        arm_length: ARM,
        boom_length: ARM,
        direct: Limit {
            length: ARM,
            obstacle: None,
        },
        predictions: Predictions::new(),
        remembered: Default::default(),
        speed: 0.0,
        speed_scale: 1.0,
        fans: OPEN_FANS,
        brief_occlusion: None,
        closing: None,
    }
}

fn wall_at(length: f32) -> Readings {
    Readings {
        direct: Limit {
            length,
            obstacle: WALL,
        },
        ..open()
    }
}

fn predicted(time: f32, length: f32, obstacle: Option<u64>) -> Prediction {
    Prediction {
        time,
        free: Limit { length, obstacle },
    }
}

fn pole_in_fan(free_fraction: f32) -> KeptReading {
    KeptReading {
        free_fraction,
        obstacle: POLE,
    }
}

/// One frame of a boom that is at rest at the readings' `boom_length`.
fn solve_once(continuity: Continuity, readings: &Readings, dt: f32) -> Solution {
    let fraction = Spring::new(readings.boom_length / ARM);
    solve(fraction, continuity, readings, &BoomSettings::default(), dt)
}

/// The length after each frame, for a boom that starts at rest at `length`.
fn lengths_from(length: f32, readings: &Readings, frames: usize) -> Vec<f32> {
    let settings = BoomSettings::default();
    let mut fraction = Spring::new(length / ARM);
    let mut lengths = Vec::new();
    for _ in 0..frames {
        fraction = solve(fraction, Continuity::Continuous, readings, &settings, DT).fraction;
        lengths.push(fraction.value * ARM);
    }
    lengths
}

#[track_caller]
fn assert_near(actual: f32, expected: f32) {
    assert!(
        (actual - expected).abs() < 1e-4,
        "{actual} is not {expected}"
    );
}

/// A first frame snaps to the goal, and so shows it.
#[track_caller]
fn assert_goal(readings: &Readings, length: f32, obstacle: Option<u64>) {
    let solution = solve_once(Continuity::FirstFrame, readings, DT);
    assert_near(solution.fraction.value * ARM, length);
    assert_eq!(solution.obstacle, obstacle);
}

#[test]
fn the_goal_is_the_free_length_of_the_arm() {
    assert_goal(&open(), ARM, None);
    assert_goal(&wall_at(1.5), 1.5, WALL);
}

#[test]
fn a_prediction_allows_what_can_be_pulled_in_before_it_comes_true() {
    let mut readings = wall_at(3.0);
    readings.predictions.push(predicted(0.145, 1.0, POLE));
    readings.predictions.push(predicted(0.245, 0.5, WALL));
    assert_goal(&readings, 1.0 + 0.1 * 8.0, POLE);
}

#[test]
fn a_prediction_sooner_than_the_pull_in_time_has_no_slack() {
    let mut readings = open();
    readings.predictions.push(predicted(0.02, 1.0, POLE));
    assert_goal(&readings, 1.0, POLE);
}

#[test]
fn a_fan_allows_slack_for_its_angle() {
    let mut readings = open();
    readings.fans[1][0] = pole_in_fan(0.25);
    assert_goal(&readings, ARM, None);
    readings.fans[0][3] = pole_in_fan(0.25);
    assert_goal(&readings, 1.0 + 0.28 * 18.0 * 0.42, POLE);
}

#[test]
fn only_what_is_in_the_way_now_comes_within_the_comfort_distance() {
    let mut readings = open();
    readings.predictions.push(predicted(0.02, 0.1, POLE));
    assert_goal(&readings, 0.8, POLE);
    assert_goal(&wall_at(0.1), 0.1, WALL);
}

#[test]
fn a_brief_occlusion_is_ignored_but_not_what_comes_after_it() {
    let mut readings = wall_at(1.0);
    readings.boom_length = 3.5;
    readings.fans[0][0] = pole_in_fan(0.0);
    readings.predictions.push(predicted(0.05, 1.0, WALL));
    readings.predictions.push(predicted(0.1, ARM, None));
    readings.brief_occlusion = Some(0..1);
    assert_goal(&readings, 3.5, WALL);

    readings.predictions.push(predicted(0.245, 1.0, POLE));
    assert_goal(&readings, 1.0 + 0.2 * 8.0, POLE);
}

#[test]
fn the_fans_point_away_from_the_blocked_sides() {
    let mut readings = open();
    readings.fans[2][0] = pole_in_fan(0.25);
    for ring in &mut readings.fans {
        ring[3] = pole_in_fan(0.5);
    }
    let toward = solve_once(Continuity::Continuous, &readings, DT).toward_room;
    assert_near(toward.yaw, -0.25);
    assert_near(toward.pitch, 0.5);
}

#[test]
fn a_teleport_snaps_in_but_never_out() {
    let snapped = solve_once(Continuity::Teleported, &wall_at(1.0), DT);
    assert_eq!(snapped.fraction, Spring::new(0.25));

    let mut roomier = open();
    roomier.boom_length = 3.0;
    let damped = solve_once(Continuity::Teleported, &roomier, DT);
    assert!((0.75..0.751).contains(&damped.fraction.value), "{damped:?}");
}

#[test]
fn a_paused_frame_changes_nothing() {
    let solution = solve_once(Continuity::Continuous, &wall_at(1.0), 0.0);
    assert_eq!(solution.fraction, Spring::new(1.0));
}

#[test]
fn a_surprise_accelerates_to_the_top_speed_and_stops_at_the_wall() {
    let lengths = lengths_from(ARM, &wall_at(1.0), 100);
    let mut expected = ARM;
    for (length, speed) in lengths
        .iter()
        .zip([4.0, 8.0, 12.0, 16.0, 20.0, 24.0, 25.0, 25.0])
    {
        expected -= speed * DT;
        assert_near(*length, expected);
    }
    assert!(lengths.iter().all(|length| *length > 0.85), "{lengths:?}");
    assert!((lengths[99] - 1.0).abs() < 0.01, "{lengths:?}");
}

#[test]
fn a_roomy_boom_returns_as_a_spring_of_the_return_time() {
    // A critically damped spring has 3 / e² of the way left after its damping time.
    let lengths = lengths_from(3.0, &open(), 70);
    assert_near(lengths[69], ARM - 3.0 * (-2f32).exp());
}

#[test]
fn a_boom_at_the_subjects_back_returns_faster_than_a_roomy_one() {
    let from_close = lengths_from(0.2, &wall_at(1.2), 10)[9] - 0.2;
    let from_far = lengths_from(3.0, &open(), 10)[9] - 3.0;
    assert!(from_close > 5.0 * from_far, "{from_close} and {from_far}");
}

#[test]
fn any_readings_keep_the_boom_on_the_arm_and_within_its_inward_speed_and_acceleration() {
    let settings = BoomSettings::default();
    let mut random = Rng::with_seed(1);
    let mut readings = open();
    let mut before = Spring::new(1.0);
    for _ in 0..20_000 {
        if random.u8(..20) == 0 {
            readings = wall_at(ARM.min(6.0 * random.f32()));
            let prediction = predicted(0.3 * random.f32(), ARM * random.f32(), POLE);
            readings.predictions.push(prediction);
            readings.fans[0][random.usize(..4)] = pole_in_fan(random.f32());
        }
        let dt = 0.004 + 0.03 * random.f32();
        let after = solve(before, Continuity::Continuous, &readings, &settings, dt).fraction;
        assert!((-ROUNDING..=1.0 + ROUNDING).contains(&after.value));

        let velocity = (after.value - before.value) * ARM / dt;
        let last_velocity = before.velocity * ARM;
        assert!(velocity > last_velocity.min(-25.0) - 0.01, "{velocity}");
        let is_at_an_end = after.value <= 0.0 || after.value >= 1.0;
        assert!(is_at_an_end || (velocity - last_velocity).abs() < 400.0 * dt + 0.01);
        before = after;
    }
}
