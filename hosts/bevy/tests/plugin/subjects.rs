//! Subjects' sizes, parents and platforms.

use bevy::prelude::*;
use bevy_camera_kit::camera_kit::{Manager, Role, Subject};
use bevy_camera_kit::*;

use crate::engines::Engine;
use crate::game::{Game, HZ, PLAYER_SIZE, assert_near, headless_app, logged};
use crate::judge::Judge;

on_each_engine!(a_body_is_measured_wherever_its_origin_is);

/// Where the eye settles for a subject, with no Bevy.
fn expected_eye(subject: Subject) -> Vec3 {
    let mut manager = Manager::new(camera_kit::default_rig());
    manager.request("follow").unwrap();
    let subjects = [subject];
    let view = manager.update(
        &camera_kit::Frame::new(0.0, &subjects),
        &camera_kit::EmptyWorld,
    );
    WorldScale::default().to_units(view.pose.position)
}

fn a_body_is_measured_wherever_its_origin_is<E: Engine>() {
    let mut app = headless_app(None);
    E::add_plugins(&mut app, CameraKitPlugin::default());
    let mut game = Game::start(app);
    *game.transform(game.player) = Transform::from_xyz(5.0, 7.0, 0.0).with_scale(Vec3::splat(2.0));
    let body = game.spawn((Transform::from_xyz(0.0, -1.0, 0.0), ChildOf(game.player)));
    E::add_part(&mut game.entity(body), Vec3::new(1.0, 1.5, 0.5));
    game.run(0.1);
    let giant = Subject::new(1, [5.0, 3.5, 0.0]).with_size(3.0, 0.5);
    assert_near(game.eye(), expected_eye(giant), 0.01);
}

#[test]
fn a_subject_and_a_camera_may_have_parents_that_move() {
    let mut plain = Game::new();
    let mut nested = Game::new();
    let cart = nested.spawn(Transform::default());
    let crane = nested.spawn(Transform::from_scale(Vec3::splat(3.0)));
    let seat = Transform::from_xyz(1.0, 0.5, 0.0);
    nested.entity(nested.player).insert((seat, ChildOf(cart)));
    nested.entity(nested.camera).insert(ChildOf(crane));
    for frame in 0..90_u8 {
        let time = f32::from(frame) / HZ;
        let place =
            Transform::from_xyz(3.0 * time, 0.0, 0.0).with_rotation(Quat::from_rotation_y(time));
        *nested.transform(cart) = place;
        nested.transform(crane).rotate_x(0.1);
        nested.transform(crane).translation.y += 0.2;
        *plain.transform(plain.player) = place * seat;
        plain.step();
        nested.step();
        let [found, expected] = [&nested, &plain].map(|game| game.drawn(game.camera).affine());
        assert!(found.abs_diff_eq(expected, 1e-3), "{found}\n{expected}");
    }
}

#[test]
fn a_camera_may_be_its_players_child() {
    let mut game = Game::new();
    let player = game.player;
    game.entity(game.camera).insert(ChildOf(player));
    *game.transform(game.player) = Transform::from_xyz(4.0, 0.0, 2.0).looking_to(Vec3::X, Vec3::Y);
    game.run(0.2);
    let player = Subject::new(1, [4.0, 0.0, 2.0]).with_facing([1.0, 0.0, 0.0]);
    assert_near(game.eye(), expected_eye(player), 0.01);
}

#[test]
fn a_camera_rides_a_fast_train_with_no_lag_and_stays_inside() {
    const METRES_A_SECOND: f32 = 40.0;
    let mut game = Game::on::<Meshes>();
    let back_wall = game.wall_behind::<Meshes>();
    let train = game.spawn(Transform::default());
    let player = game.player;
    game.entity(train).add_children(&[back_wall, player]);
    game.entity(player).insert(Riding::new(train));
    game.run(1.0);
    let at_rest = game.eye();

    let mut judge = Judge::default();
    for _ in 0..60 {
        game.transform(train).translation.z -= METRES_A_SECOND / HZ;
        game.step();
        judge.door = Some(back_wall);
        judge.watch::<Meshes>(&mut game);
        assert_near(game.eye() - game.drawn(train).translation(), at_rest, 0.02);
    }
    judge.assert_promises();
}

#[test]
fn a_camera_turns_with_what_its_player_rides() {
    let mut game = Game::new();
    let roundabout = game.spawn(Transform::default());
    let rider = (
        Riding::new(roundabout),
        ChildOf(roundabout),
        Transform::from_xyz(3.0, 0.0, 0.0),
    );
    game.entity(game.player).insert(rider);
    game.run(0.1);
    game.run_with(1.0, |game| game.transform(roundabout).rotate_y(1.0 / HZ));
    let yaw = game.cameras().manager.angles().yaw;
    assert!((yaw - 1.0).abs() < 0.02, "{yaw}");
}

#[test]
fn a_vehicle_gives_its_roll_only_if_asked() {
    for (filmed, expected) in [
        (Filmed::default(), 0.0),
        (Filmed::default().with_whole_rotation(), 0.5),
    ] {
        let mut game = Game::new();
        let rolled = Transform::from_rotation(Quat::from_rotation_z(0.5));
        game.entity(game.player)
            .insert((filmed, rolled, CameraRequest::new("bumper")));
        game.run(1.0);
        let roll = game.drawn(game.camera).right().y.asin();
        assert!((roll - expected).abs() < 0.01, "{roll}");
    }
}

#[test]
fn a_game_in_centimetres_gets_the_same_view() {
    let eyes = [1.0, 100.0].map(|units| {
        let mut app = headless_app(None);
        app.add_plugins(CameraKitPlugin::meshes().with_units_per_metre(units));
        let mut game = Game::start(app);
        Meshes::add_box(&mut game.entity(game.player), PLAYER_SIZE * units);
        game.wall::<Meshes>([-9.0 * units, -units, 2.0 * units], [9.0 * units; 3]);
        game.run_with(1.0, |game| {
            game.transform(game.player).translation.x += units / HZ
        });
        let ahead = Vec3::new(0.0, 1.0, -5.0) * units;
        (
            game.eye() / units,
            game.on_screen(game.camera, ahead).unwrap(),
        )
    });
    assert!(eyes[0].0.z < 2.0);
    assert_near(eyes[1].0, eyes[0].0, 0.005);
    assert!(eyes[1].1.abs_diff_eq(eyes[0].1, 0.005));
}

#[test]
fn a_camera_with_nobody_to_follow_says_so_once() {
    let mut game = Game::new();
    game.entity(game.player).insert(Filmed::new(Role::Actor));
    // Other tests' cameras have other ids.
    for _ in 0..5000 {
        game.spawn(());
    }
    let lonely = game.spawn((PlayerCamera, Name::new("Lonely")));
    let complaint = format!("camera {lonely}: it has nobody to follow");
    game.run(1.0);
    assert_eq!(logged(&complaint).len(), 0);
    game.run(4.0);
    assert_eq!(logged(&complaint).len(), 1);
    assert!(logged(&complaint)[0].contains("`Lonely`"));
}
