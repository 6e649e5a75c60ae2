//! Teleports by a full transform.

use std::f32::consts::FRAC_PI_2;

use camera_kit::glam::{Quat, Vec3};
use camera_kit::*;

use crate::support::*;

const EXIT: Vec3 = Vec3::new(40.0, 30.0, 5.0);

/// The view's pose, as seen from the subject's core in the axes `rotation`.
fn framing(play: &Play, rotation: Quat) -> Pose {
    let pose = play.view().pose;
    let to_eye = pose.position - play.player.core(play.up);
    Pose::new(
        rotation.conjugate() * to_eye,
        rotation.conjugate() * pose.rotation,
    )
}

/// Takes the player through, and checks that the picture of it is the same.
fn go_through(play: &mut Play, rotation: Quat) {
    let before = framing(play, Quat::IDENTITY);
    let entry = Pose::new(play.player.feet, Quat::IDENTITY);
    play.cameras
        .warp_through(PLAYER, entry, Pose::new(EXIT, rotation))
        .unwrap();
    play.player.feet = EXIT;
    assert!(play.step(1.0 / HZ).cut);
    let after = framing(play, rotation);
    assert_under(after.position.distance(before.position), 0.02);
    assert_under(degrees_between(&after, &before), 0.1);
}

const TRAVELLING: [&str; 8] = [
    "follow",
    "aim",
    "first_person",
    "platformer",
    "swing",
    "spring_arm",
    "cover",
    "mix",
];

#[test]
fn from_a_wall_to_a_floor_or_a_ceiling_the_framing_holds_and_the_view_rights_itself() {
    let yaw = Quat::from_rotation_y(1.0);
    let rotations = [
        yaw * Quat::from_rotation_x(FRAC_PI_2),
        Quat::from_rotation_x(-FRAC_PI_2),
        yaw * Quat::from_rotation_z(3.1),
    ];
    for_each(&TRAVELLING, |camera| {
        for rotation in rotations {
            let mut play = Play::new(camera);
            play.settle();
            let pitch = play.degrees().y;
            go_through(&mut play, rotation);
            play.run_inspecting(1.5, |play| assert!(play.shows_player()));
            assert_under(play.view().pose.right().y, 1e-4);
            assert_near(play.view().pose.forward().y.asin().to_degrees(), pitch, 0.1);
            assert_eq!(play.cuts(), 1);
            assert_under(play.fastest_turn(), 250.0);
        }
    });
}

#[test]
fn where_gravity_turns_with_the_portal_nothing_is_left_to_right() {
    for_each(&TRAVELLING, |camera| {
        let rotation = Quat::from_rotation_y(0.7) * Quat::from_rotation_x(FRAC_PI_2);
        let mut play = Play::new(camera);
        play.settle();
        let before = framing(&play, Quat::IDENTITY);
        play.cameras
            .warp_through(PLAYER, Pose::default(), Pose::new(EXIT, rotation))
            .unwrap();
        play.player = play.player.with_facing(rotation * Vec3::NEG_Z);
        play.player.feet = EXIT;
        play.up = rotation * Vec3::Y;
        play.run_inspecting(1.0, |play| {
            let after = framing(play, rotation);
            assert_under(after.position.distance(before.position), 0.02);
            assert_under(degrees_between(&after, &before), 0.1);
        });
    });
}

#[test]
fn a_second_portal_before_the_view_is_upright_keeps_the_framing_too() {
    let mut play = Play::new("follow");
    play.settle();
    go_through(&mut play, Quat::from_rotation_x(FRAC_PI_2));
    play.run(0.2);
    go_through(&mut play, Quat::from_rotation_z(1.0));
}

#[test]
fn a_craft_that_turns_with_the_portal_is_not_turned_twice() {
    let mut play = Play::new("flight");
    play.settle();
    let rotation = Quat::from_rotation_x(1.2);
    play.cameras
        .warp_through(PLAYER, Pose::default(), Pose::new(EXIT, rotation))
        .unwrap();
    let expected = Pose::new(Vec3::ZERO, rotation * play.view().pose.rotation);
    play.player = play.player.with_rotation(rotation);
    play.player.feet = EXIT;
    play.run_inspecting(1.0, |play| {
        assert_under(degrees_between(&play.view().pose, &expected), 0.1);
    });
}

#[test]
fn a_portal_that_is_not_finite_is_refused() {
    let bad = Pose::new(Vec3::NAN, Quat::IDENTITY);
    assert!(
        Manager::default()
            .warp_through(PLAYER, Pose::default(), bad)
            .is_err()
    );
}
