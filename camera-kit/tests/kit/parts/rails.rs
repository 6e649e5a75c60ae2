//! Closed rails, and looking along a rail.

use camera_kit::glam::Vec3;
use camera_kit::*;

use super::{CAMERA, assert_at, curve, list, path};
use crate::support::*;

/// Seconds for a lap.
const LAP: f32 = 8.0;

/// A point on a circle about the origin, this fraction of a lap round.
fn on_circle(laps: f32, radius: f32) -> Vec3 {
    Horizon::default().heading(laps * std::f32::consts::TAU) * radius
}

fn ring(radius: f32, height: f32) -> Vec<[f32; 3]> {
    let point = |index: u8| on_circle(f32::from(index) / 12.0, radius).with_y(height);
    (0..12).map(|index| point(index).into()).collect()
}

fn on_closed_rail(points: &[[f32; 3]]) -> Play {
    let mut play = list(&["rail", "along_rail"]);
    play.tune("rail", path(points));
    play.tune("rail_closed", true);
    play
}

/// Checks that the eye is smooth from the second lap on, and that each lap is like the last.
fn assert_laps_are_seamless(play: &mut Play) {
    let frames_in_lap = (LAP * HZ) as usize;
    play.history.drain(..frames_in_lap);
    assert_eq!(play.cuts(), 0);
    assert_under(play.worst_pop(), 0.5);
    assert_under(play.worst_jolt(), 5.0);
    for (view, next_lap) in play.views().zip(play.views().skip(frames_in_lap)) {
        assert_at(next_lap.pose.position, view.pose.position, 0.01);
        assert_near(view.pose.position.with_y(0.0).length(), 10.0, 0.05);
    }
}

#[test]
fn a_closed_rail_goes_round_by_time_lap_after_lap_and_never_finishes() {
    let open_ended = ring(10.0, 3.0);
    let ending_at_its_start = [&open_ended[..], &open_ended[..1]].concat();
    for points in [open_ended, ending_at_its_start] {
        let mut play = on_closed_rail(&points);
        play.tune("duration", LAP);
        play.tune("rail_lag", 0.0);
        play.step(0.0);
        play.run(LAP / 4.0);
        assert_at(play.eye(), [-10.0, 3.0, 0.0], 0.01);

        play.run_inspecting(4.0 * LAP, |play| {
            let finished = Event::ClipFinished(CAMERA.into());
            assert!(!play.cameras.events().contains(&finished));
        });
        assert_laps_are_seamless(&mut play);
    }
}

#[test]
fn a_closed_rail_follows_a_subject_that_laps_either_way() {
    for direction in [1.0, -1.0] {
        for guide in [path(&ring(6.0, 0.0)), None] {
            let mut play = on_closed_rail(&ring(10.0, 3.0));
            let radius = if guide.is_some() { 6.0 } else { 10.0 };
            play.tune("guide", guide);
            play.tune("rail_lead", 2.0);
            let mut frames = 0.0;
            play.run_with(4.0 * LAP, |play| {
                frames += direction;
                play.player.feet = on_circle(frames / (LAP * HZ), radius);
            });
            assert_laps_are_seamless(&mut play);

            // It is ahead by its lead, less what it covers in its lag.
            let lead_in_laps = 2.0 / (std::f32::consts::TAU * 10.0) - direction * 0.3 / LAP;
            assert_at(play.eye(), on_circle(lead_in_laps, 10.0).with_y(3.0), 0.1);
        }
    }
}

fn on_rail_that_ends_at_its_start() -> Play {
    let mut points = ring(10.0, 3.0);
    points.push(points[0]);
    let mut play = list(&["rail", "along_rail"]);
    play.tune("rail", path(&points));
    play
}

#[test]
fn a_rail_that_ends_at_its_start_is_a_loop_for_a_subject_that_laps() {
    let mut play = on_rail_that_ends_at_its_start();
    let mut frames = 0.0;
    play.run_with(4.0 * LAP, |play| {
        frames += 1.0;
        play.player.feet = on_circle(frames / (LAP * HZ), 10.0);
    });
    assert_laps_are_seamless(&mut play);
}

#[test]
fn a_timed_rail_that_ends_at_its_start_finishes_after_one_lap() {
    let mut play = on_rail_that_ends_at_its_start();
    play.tune("duration", LAP);
    let finished = Event::ClipFinished(CAMERA.into());
    let mut has_finished = false;
    play.run_inspecting(1.1 * LAP, |play| {
        has_finished |= play.cameras.events().contains(&finished);
    });
    assert!(has_finished);
}

/// On a straight rail along -X that takes 10 s, with no lag.
fn on_straight_rail() -> Play {
    let mut play = list(&["rail", "along_rail"]);
    play.tune("rail", path(&[[0.0, 2.0, 0.0], [-20.0, 2.0, 0.0]]));
    play.tune("duration", 10.0);
    play.tune("rail_lag", 0.0);
    play.tune("rail_turn_lag", 0.0);
    play
}

#[test]
fn along_rail_looks_the_way_that_the_rail_runs_and_rolls_by_its_keys() {
    let mut play = on_straight_rail();
    play.tune("rail_roll", curve(&[[0.0, 0.0], [0.5, 30.0], [1.0, -10.0]]));
    for (seconds, roll) in [(0.0, 0.0), (5.0, 30.0), (5.0, -10.0)] {
        play.step(0.0);
        let pose = play.run(seconds).pose;
        assert_at(pose.forward(), Vec3::NEG_X, 1e-4);
        assert_near(pose.right().y.asin().to_degrees(), roll, 0.01);
    }
}

#[test]
fn along_rail_looks_at_each_point_at_its_key() {
    let points = [[-5.0, 0.0, -6.0], [-8.0, 4.0, -7.0], [-30.0, 1.0, -5.0]];
    let mut play = on_straight_rail();
    play.tune("rail_look_at", path(&points));
    play.tune(
        "rail_look_keys",
        curve(&[[0.0, 0.0], [0.2, 0.5], [1.0, 1.0]]),
    );
    let offset = Vec3::new(50.0, 5.0, 50.0);
    play.shift_origin(offset);
    for (seconds, point) in [0.0, 2.0, 8.0].into_iter().zip(points) {
        play.step(0.0);
        play.run(seconds);
        assert_under(play.on_screen(Vec3::from(point) + offset).length(), 0.002);
    }
}

#[test]
fn the_look_weight_eases_from_the_rail_to_the_point_and_back() {
    let far_to_the_right = [[-10.0, 2.0, -1000.0], [-10.0, 2.0, -1001.0]];
    let mut play = on_straight_rail();
    play.tune("rail_look_at", path(&far_to_the_right));
    let weights = [[0.0, 0.0], [0.2, 0.5], [0.5, 1.0], [1.0, 0.0]];
    play.tune("rail_look_weight", curve(&weights));
    play.step(0.0);
    for (seconds, yaw) in [(2.0, 45.2), (3.0, 0.0), (5.0, 90.0)] {
        play.run(seconds);
        assert_near(play.degrees().x, yaw, 0.1);
    }
    assert_under(play.worst_jolt(), 5.0);
}
