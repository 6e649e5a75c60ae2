//! The parts that decide the angles: `behind`, `interest`, `pitch_curves` and `look_around`.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::parts::PointOfInterest;
use camera_kit::*;

use super::{TARGET_OFFSET, assert_at, curve, list, stock_with};
use crate::support::*;

#[test]
fn behind_trails_the_facing_by_its_lag_through_whole_turns() {
    const DEGREES_A_SECOND: f32 = 100.0;
    let mut play = list(&["subject", "behind", "arm"]);
    play.tune("behind_lag", 0.2);
    let mut facing: f32 = 0.0;
    play.run_with(6.0, |play| {
        facing += DEGREES_A_SECOND / HZ;
        play.player.facing = Horizon::default().heading(facing.to_radians());
    });
    let trail = wrap_angle(facing.to_radians() - play.cameras.angles().yaw);
    assert_near(trail.to_degrees(), 0.2 * DEGREES_A_SECOND, 0.05);
    assert_under(play.worst_jolt(), JOLT / 4.0);
}

#[test]
fn behind_angle_sees_the_subject_from_its_right_or_from_in_front() {
    for (angle, eye) in [(0.0, Vec3::Z), (90.0, Vec3::X), (180.0, Vec3::NEG_Z)] {
        let mut play = list(&["subject", "behind", "arm"]);
        play.tune("behind_angle", angle);
        play.step(0.0);
        assert_at(play.eye(), TARGET_OFFSET + eye * 4.0, 1e-4);
    }
}

/// A level point at this yaw in degrees and this distance from the target.
fn interest_at(yaw: f32, metres: f32, range: f32) -> PointOfInterest {
    let position = TARGET_OFFSET + Horizon::default().heading(yaw.to_radians()) * metres;
    PointOfInterest::new(position, range)
}

fn drawn_by(points: &[PointOfInterest]) -> Play {
    let mut play = list(&["subject", "steer", "interest", "arm"]);
    play.tune("interest_delay", 0.5);
    play.interests = points.to_vec();
    play
}

fn yaw_after(seconds: f32, points: &[PointOfInterest]) -> f32 {
    let mut play = drawn_by(points);
    play.run(seconds);
    play.degrees().x
}

#[test]
fn a_point_of_interest_in_the_frame_or_the_rig_draws_the_view_smoothly() {
    let statue = interest_at(60.0, 10.0, 30.0);
    let in_frame = drawn_by(&[statue]);
    let mut in_rig = drawn_by(&[]);
    let added = in_rig
        .cameras
        .edit_rig(|rig| rig.add_interest("statue", statue));
    added.unwrap();
    for mut play in [in_frame, in_rig] {
        play.shift_origin(Vec3::new(100.0, 0.0, 100.0));
        play.run(10.0);
        assert_under(play.degrees().distance([60.0, 0.0].into()), 0.1);
        assert_under(play.worst_jolt(), JOLT / 10.0);
    }
}

#[test]
fn points_of_interest_draw_by_weight_and_distance() {
    let near = interest_at(60.0, 10.0, 30.0);
    let in_full = yaw_after(1.0, &[near]);
    for weaker in [near.with_weight(0.3), interest_at(60.0, 25.0, 30.0)] {
        assert_near(yaw_after(1.0, &[weaker]) / in_full, 0.35, 0.15);
    }

    let out_of_range = interest_at(60.0, 31.0, 30.0);
    let behind = interest_at(150.0, 10.0, 30.0);
    let unsound = near.with_weight(f32::NAN);
    assert_eq!(yaw_after(3.0, &[out_of_range, behind, unsound]), 0.0);

    // It comes to rest at the weighted mean.
    let other = interest_at(-20.0, 10.0, 30.0).with_weight(1.0 / 3.0);
    assert_near(yaw_after(12.0, &[near, other]), 40.0, 0.1);
}

#[test]
fn interest_yields_to_the_player_and_waits_before_it_draws_again() {
    let mut play = drawn_by(&[interest_at(60.0, 10.0, 30.0)]);
    play.run(1.0);
    play.stick(0.1, 0.0);
    play.run(0.2);
    let taken_over = play.degrees().x;
    play.run(1.0);
    assert_near(play.degrees().x - taken_over, -18.0, 0.05);

    play.stick(0.0, 0.0);
    let let_go = play.degrees().x;
    play.run(0.45);
    assert_near(play.degrees().x, let_go, 0.01);
    play.run(10.0);
    assert_near(play.degrees().x, 60.0, 0.1);
}

#[test]
fn interest_rests_in_combat_and_with_assists_off() {
    let statue = [interest_at(60.0, 10.0, 30.0)];
    let mut in_combat = drawn_by(&statue);
    in_combat.mode = Mode::Combat;
    let mut unassisted = drawn_by(&statue);
    unassisted.assists_off();
    for mut play in [in_combat, unassisted] {
        play.run(3.0);
        assert_eq!(play.degrees().x, 0.0);
    }
}

#[test]
fn each_of_the_pitch_curves_moves_the_eye_its_own_way_by_the_pitch() {
    // The view faces -X, so its right is -Z.
    let cases = [
        ("eye_side_spline", Vec3::NEG_Z),
        ("eye_forward_spline", Vec3::NEG_X),
        ("target_side_spline", Vec3::NEG_Z),
        ("target_forward_spline", Vec3::NEG_X),
    ];
    for (setting, direction) in cases {
        for (pitch, metres) in [(-40.0, 0.8), (20.0, -0.3)] {
            let mut play = stock_with("follow", &[]);
            play.turn_to(90.0, pitch);
            let plain = play.run(0.5).pose;
            play.tune(setting, curve(&[[-40.0, 0.8], [20.0, -0.3]]));
            let moved = play.run(0.5).pose;
            assert_at(moved.position - plain.position, direction * metres, 1e-3);
            assert_eq!(moved.rotation, plain.rotation);
        }
    }
}

#[test]
fn a_wall_slides_the_eye_toward_a_moved_target_and_takes_in_a_moved_eye() {
    let side_at_wall = |setting: &str| {
        let mut play = stock_with("follow", &[]);
        play.tune(setting, Curve::constant(1.0));
        play.stage.wall([-50.0, -50.0, 1.2], [50.0, 50.0, 2.0]);
        play.settle().pose.position.x
    };
    assert_near(side_at_wall("target_side_spline"), 1.0, 1e-3);
    assert_near(side_at_wall("eye_side_spline"), 0.25, 0.05);
}

#[test]
fn a_target_that_turns_with_the_view_neither_drags_a_leash_nor_trails_on_screen() {
    let mut play = stock_with("platformer", &["pitch_curves"]);
    play.tune("target_forward_spline", Curve::constant(2.0));
    play.tune("screen_lag", 0.5);
    play.step(0.0);
    play.stick(0.25, 0.0);
    play.run(2.0);
    assert_near(play.degrees().x, -90.0, 0.01);
    assert_under(play.on_screen([2.0, 0.8 * 1.8, 0.0]).length(), 1e-3);
}

fn looking_around() -> Play {
    let mut play = stock_with("fixed", &["look_around"]);
    play.tune("position", Some(Vec3::new(1.0, 2.0, 3.0)));
    play.tune("angles", [30.0, -10.0, 0.0]);
    play.tune("look_range", [50.0, 20.0]);
    play.step(0.0);
    play
}

#[track_caller]
fn assert_looks(play: &Play, yaw: f32, pitch: f32) {
    let found = play.degrees();
    assert!(
        found.distance(Vec2::new(yaw, pitch)) < 0.1,
        "it looks {found}"
    );
}

#[test]
fn look_around_turns_within_its_range_and_comes_back_after_its_delay() {
    let mut play = looking_around();
    play.stick(0.1, 0.0);
    play.run(1.0);
    assert_looks(&play, 12.0, -10.0);
    play.stick(1.0, 1.0);
    play.run(1.0);
    assert_looks(&play, -20.0, 10.0);

    play.stick(0.0, 0.0);
    play.run(0.95);
    assert_looks(&play, -20.0, 10.0);
    play.run(3.0);
    assert_looks(&play, 30.0, -10.0);
    assert_under(play.worst_roll(), 0.01);
    assert!(
        play.views()
            .all(|view| view.pose.position == Vec3::new(1.0, 2.0, 3.0))
    );
}

#[test]
fn look_around_with_no_return_time_stays_until_the_player_recentres() {
    let mut play = looking_around();
    play.tune("look_return_time", 0.0);
    play.stick(-1.0, 0.0);
    play.run(1.0);
    play.stick(0.0, 0.0);
    play.run(5.0);
    assert_looks(&play, 80.0, -10.0);

    play.look.recentre = true;
    play.step(1.0 / HZ);
    play.look.recentre = false;
    play.run(1.0);
    assert_looks(&play, 30.0, -10.0);
}
