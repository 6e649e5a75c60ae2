//! The parts that decide what is filmed, and a boom toward that from a placed eye.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::parts::{NamedPoint, Names};
use camera_kit::*;

use super::{CAMERA, TARGET_OFFSET, assert_at, list};
use crate::support::*;

/// Metres: the length of an `arm` by default.
const ARM: f32 = 4.0;
const FRIEND: u64 = 2;

/// The target of a camera that is on a plain arm.
fn filmed(play: &Play) -> Vec3 {
    play.eye() + play.view().pose.forward() * ARM
}

#[test]
fn point_films_the_first_name_that_the_subject_has_and_eases_to_the_next() {
    let turret = Vec3::new(0.5, 2.5, -1.0);
    let mut play = list(&["point", "arm"]);
    play.tune("point", Names::new(["turret", "muzzle", "middle"]));
    play.points = vec![
        NamedPoint::new(FRIEND, "turret", [9.0; 3]),
        NamedPoint::new(PLAYER, "turret", turret),
    ];
    play.run(0.1);
    assert_at(filmed(&play), turret, 1e-5);

    // The turret's position goes bad, and the subject has no muzzle.
    play.points[1].position.x = f32::NAN;
    play.step(1.0 / HZ);
    assert_at(filmed(&play), turret, 0.1);
    play.run(2.0);
    assert_at(filmed(&play), [0.0, 0.9, 0.0], 1e-4);
    assert_under(play.worst_pop(), POP / 2.0);
}

#[test]
fn point_leaves_the_target_alone_if_the_subject_has_none_of_its_names() {
    let mut play = list(&["subject", "point", "arm"]);
    play.tune("point", Names::new(["turret"]));
    play.run(0.1);
    assert_at(filmed(&play), TARGET_OFFSET, 1e-5);
}

#[test]
fn anchor_films_its_place_or_else_the_requests_or_else_the_subject() {
    let mut play = list(&["subject", "anchor", "lag", "steer", "arm", "boom"]);
    play.run(0.1);
    assert_at(filmed(&play), TARGET_OFFSET, 1e-5);

    let statue = Vec3::new(10.0, 3.0, -20.0);
    play.ask(Request::new(CAMERA).with_anchor(Pose::new(statue, Quat::IDENTITY)));
    play.velocity = Vec3::X * 5.0;
    play.stick(0.3, 0.0);
    play.run(2.0);
    assert_at(filmed(&play), statue, 1e-4);

    let fountain = Vec3::new(11.0, 2.0, -19.0);
    play.tune("anchor_position", Some(fountain));
    play.run(1.0);
    assert_at(filmed(&play), fountain, 1e-4);

    // The place is in the level, so it goes with the origin and not with the subject.
    let offset = Vec3::new(100.0, 0.0, 50.0);
    play.shift_origin(offset);
    play.player.feet.z += 30.0;
    play.cameras.warp(PLAYER);
    play.run(0.1);
    assert_at(filmed(&play), fountain + offset, 1e-3);
}

#[test]
fn pair_films_midway_between_the_two_and_trails_them_by_its_lag() {
    let mut play = list(&["pair", "arm"]);
    let friend = Subject::new(FRIEND, [6.0, 0.0, -2.0]).with_size(1.0, 0.3);
    play.others.push(friend.with_role(Role::Actor));
    play.ask(Request::new(CAMERA).with_target(FRIEND));
    play.tune("pair_height", 0.5);
    play.tune("pair_lag", 0.25);
    play.run(0.1);
    assert_at(filmed(&play), [3.0, 0.7, -1.0], 1e-5);

    // The middle moves at half the player's speed.
    play.velocity = Vec3::X * 4.0;
    play.run(3.0);
    assert_at(filmed(&play), [9.0 - 2.0 * 0.25, 0.7, -1.0], 1e-3);
}

#[test]
fn axis_lag_trails_by_each_axis_own_time_in_the_axes_that_are_chosen() {
    let velocity = Vec3::new(1.0, 0.5, -1.0);
    let along_level = Vec3::new(0.1, 0.2, 0.4);
    let turned = Vec3::new(0.4, 0.2, 0.1);
    let cases = [
        ("view", 90.0, Vec3::NEG_Z, turned),
        ("view", 0.0, Vec3::X, along_level),
        ("subject", 0.0, Vec3::X, turned),
        ("subject", 90.0, Vec3::NEG_Z, along_level),
        ("level", 90.0, Vec3::X, along_level),
    ];
    for (axes, yaw, facing, lags) in cases {
        for hz in [30.0, 240.0] {
            let mut play = list(&["subject", "axis_lag", "steer", "arm"]);
            play.tune("axis_lag", along_level);
            play.tune("lag_axes", axes);
            play.turn_to(yaw, 0.0);
            play.player.facing = facing;
            play.velocity = velocity;
            play.run_at(hz, 3.0);
            let trail = play.player.feet + TARGET_OFFSET - filmed(&play);
            assert_at(trail, velocity * lags, 1e-3);
        }
    }
}

#[test]
fn axis_lock_holds_its_axes_where_they_started_or_at_its_position() {
    let mut play = list(&["subject", "axis_lock", "arm"]);
    play.tune("lock_y", true);
    play.tune("lock_z", true);
    play.player.feet = Vec3::new(1.0, 2.0, 3.0);
    play.step(0.0);
    play.velocity = Vec3::new(2.0, 1.0, -3.0);
    play.run(1.0);
    assert_at(
        filmed(&play),
        TARGET_OFFSET + Vec3::new(3.0, 2.0, 3.0),
        1e-4,
    );

    play.tune("lock_position", Some(Vec3::new(99.0, 4.0, 1.0)));
    play.shift_origin(Vec3::splat(10.0));
    play.run(1.0);
    assert_at(filmed(&play), [15.0, 14.0, 11.0], 1e-3);
}

#[test]
fn axis_lock_holds_against_lag_that_is_listed_before_or_after_it() {
    for parts in [
        ["lag", "axis_lag", "axis_lock"],
        ["axis_lock", "lag", "axis_lag"],
    ] {
        let mut play = list(&[&["subject", "arm"], &parts[..]].concat());
        play.tune("lock_y", true);
        play.step(0.0);
        play.velocity = Vec3::new(1.0, 2.0, 0.0);
        play.player.height = 0.9;
        play.run_inspecting(1.0, |play| {
            assert_near(filmed(play).y, TARGET_OFFSET.y, 1e-4);
        });
    }
}

#[test]
fn a_boom_after_a_placed_body_comes_in_front_of_a_wall_and_goes_back() {
    let place = Vec3::new(0.0, 3.0, 10.0);
    let mut play = list(&["subject", "placed", "boom", "composer"]);
    play.tune("position", Some(place));
    play.stage.floor();
    play.stage.wall([4.0, 0.0, 4.0], [30.0, 9.0, 4.5]);
    play.run(0.5);
    assert_at(play.eye(), place, 1e-4);

    play.velocity = Vec3::X * 3.0;
    play.run(4.0);
    play.velocity = Vec3::ZERO;
    play.run(2.0);
    let target = play.player.feet + TARGET_OFFSET;
    let line = (place - target).normalize();
    assert_at((play.eye() - target).normalize(), line, 1e-3);
    assert_under(play.eye().z, 4.0);
    assert!(play.sees_player());

    play.velocity = Vec3::NEG_X * 3.0;
    play.run(4.0);
    play.velocity = Vec3::ZERO;
    play.run(5.0);
    assert_at(play.eye(), place, 0.01);
    assert_eq!(play.cuts(), 0);
}
