//! Zones as components.

use bevy::prelude::*;
use bevy_camera_kit::camera_kit::Event;
use bevy_camera_kit::*;

use crate::game::{Game, HZ, logged};

/// The zones that have begun, as `true`, and ended, since the last call.
fn changes(game: &mut Game) -> Vec<(Entity, bool)> {
    let messages = game.messages.drain(..);
    let change = |it: CameraMessage| Some((it.zone?, matches!(it.event, Event::ZoneBegan(_))));
    messages.filter_map(change).collect()
}

#[test]
fn a_zone_is_turned_and_scaled_with_its_entity_and_ends_with_it() {
    let mut game = Game::new();
    let usual = game.follow_setting("distance");
    // 20 m long, along Z.
    let place = Transform::from_xyz(5.0, 1.0, 0.0)
        .with_rotation(Quat::from_rotation_y(90_f32.to_radians()))
        .with_scale(Vec3::new(10.0, 1.0, 1.0));
    let zone = CameraZone::cuboid(Vec3::splat(2.0)).with_override("follow", "distance", 9.0);
    let zone = game.spawn((zone, place));
    game.run(0.5);
    assert_eq!(changes(&mut game), []);

    game.transform(game.player).translation = Vec3::new(5.0, 0.0, 8.0);
    game.run(1.0);
    assert_eq!(changes(&mut game), [(zone, true)]);
    assert_eq!(game.follow_setting("distance"), 9.0);

    game.entity(zone).despawn();
    game.run(1.0);
    assert_eq!(changes(&mut game), [(zone, false)]);
    assert_eq!(game.follow_setting("distance"), usual);
}

#[test]
fn a_zone_on_a_ship_stays_in_effect_and_confines_as_the_ship_sails() {
    let mut game = Game::new();
    let ship = game.spawn(Transform::default());
    let mut cabin = CameraZone::cuboid(Vec3::new(4.0, 8.0, 4.0));
    cabin.confines = true;
    let cabin = game.spawn((cabin, ChildOf(ship)));
    game.entity(game.player)
        .insert((ChildOf(ship), Riding::new(ship)));
    game.run(1.0);
    game.run_with(3.0, |game| {
        let in_ship = game
            .drawn(ship)
            .affine()
            .inverse()
            .transform_point3(game.eye());
        assert!(in_ship.xz().abs().max_element() <= 2.05, "{in_ship}");
        game.transform(ship).translation.x += 10.0 / HZ;
        game.transform(ship).rotate_y(0.3 / HZ);
    });
    assert_eq!(changes(&mut game), [(cabin, true)]);
}

#[test]
fn adding_one_zone_does_not_set_another_off_again() {
    let mut game = Game::new();
    let mut once = CameraZone::sphere(2.0);
    once.firing = ZoneFiring::Once;
    once.duration = Some(0.2);
    let once = game.spawn(once);
    game.run(0.5);
    game.spawn((CameraZone::sphere(1.0), Transform::from_xyz(30.0, 0.0, 0.0)));
    game.run(0.5);
    assert_eq!(changes(&mut game), [(once, true), (once, false)]);
}

#[test]
fn zones_move_with_a_shifted_origin() {
    let mut game = Game::new();
    let zone = game.spawn(CameraZone::sphere(2.0));
    game.run(0.2);
    for entity in [zone, game.player] {
        game.transform(entity).translation.x += 1000.0;
    }
    game.cameras()
        .manager
        .shift_origin([1000.0, 0.0, 0.0])
        .unwrap();
    game.run(0.2);
    assert_eq!(changes(&mut game), [(zone, true)]);
}

#[test]
fn a_bad_zone_is_logged_and_the_rest_work() {
    let mut game = Game::new();
    game.spawn(CameraZone::sphere(2.0).with_override("follow", "distnace", 1.0));
    let good = game.spawn(CameraZone::sphere(3.0).with_camera("top_down"));
    game.run(2.5);
    assert_eq!(changes(&mut game), [(good, true)]);
    assert_eq!(logged("distnace").len(), 1);
}
