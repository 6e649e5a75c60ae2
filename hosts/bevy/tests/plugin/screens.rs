//! Several cameras and several players.

use bevy::camera::RenderTargetInfo;
use bevy::prelude::*;
use bevy_camera_kit::camera_kit::{self, Role};
use bevy_camera_kit::*;

use crate::game::Game;

/// Adds a player at `x`, and a camera.
fn join(game: &mut Game, x: f32) -> (Entity, Entity) {
    let player = game.spawn((FilmedPlayer, Transform::from_xyz(x, 0.0, 0.0)));
    (player, game.spawn(PlayerCamera))
}

/// The x of each camera's eye, which is its player's.
fn eyes<const N: usize>(game: &mut Game, cameras: [Entity; N]) -> [f32; N] {
    game.run(1.0);
    cameras.map(|camera| game.drawn(camera).translation().x.round())
}

#[test]
fn each_screen_keeps_its_own_player_as_players_come_and_go() {
    let mut game = Game::new();
    let (second, second_camera) = join(&mut game, 20.0);
    let cameras = [game.camera, second_camera];
    assert_eq!(eyes(&mut game, cameras), [0.0, 20.0]);

    // A new component changes the order of Bevy's queries.
    game.entity(game.player).insert(Name::new("first"));
    game.entity(game.camera).insert(Name::new("first"));
    assert_eq!(eyes(&mut game, cameras), [0.0, 20.0]);

    game.entity(game.player).despawn();
    game.transform(second).translation.x = 40.0;
    assert_eq!(eyes(&mut game, cameras), [0.0, 40.0]);
    game.spawn((FilmedPlayer, Transform::from_xyz(-30.0, 0.0, 0.0)));
    assert_eq!(eyes(&mut game, cameras), [-30.0, 40.0]);
}

#[test]
fn a_spare_screen_shares_the_first_player_until_another_joins() {
    let mut game = Game::new();
    game.transform(game.player).translation.x = 5.0;
    let cameras = [game.camera, game.spawn(PlayerCamera)];
    assert_eq!(eyes(&mut game, cameras), [5.0, 5.0]);
    game.spawn((FilmedPlayer, Transform::from_xyz(30.0, 0.0, 0.0)));
    assert_eq!(eyes(&mut game, cameras), [5.0, 30.0]);
}

#[test]
fn a_screen_can_be_told_whom_to_film() {
    let mut game = Game::new();
    let (_, second_camera) = join(&mut game, 20.0);
    let cameras = [game.camera, second_camera];
    let first = game.player;
    game.entity(second_camera).insert(Films(first));
    assert_eq!(eyes(&mut game, cameras), [20.0, 0.0]);

    let boss = game.spawn((
        Filmed::new(Role::Target),
        Transform::from_xyz(50.0, 0.0, 0.0),
    ));
    game.entity(second_camera).insert(Films(boss));
    game.run(3.0);
    let head = game.on_screen(second_camera, Vec3::new(50.0, 1.5, 0.0));
    assert!(head.is_some_and(|head| head.length() < 0.2), "{head:?}");
}

#[test]
fn a_screen_whose_chosen_player_is_despawned_takes_the_next() {
    let mut game = Game::new();
    let chosen = Films(game.player);
    game.entity(game.camera).insert(chosen);
    game.run(0.1);
    game.entity(game.player).despawn();
    let respawned = game.spawn((FilmedPlayer, Transform::from_xyz(30.0, 0.0, 0.0)));
    game.run(0.1);
    assert_eq!(game.cameras().player(), Some(respawned));
}

#[test]
fn a_players_request_and_zone_are_for_their_screen_only() {
    let mut game = Game::new();
    let (second, second_camera) = join(&mut game, 20.0);
    game.entity(second).insert(CameraRequest::new("aim"));
    game.spawn(CameraZone::sphere(3.0).with_camera("top_down"));
    game.run(0.1);
    assert_eq!(game.active(game.camera), "top_down");
    assert_eq!(game.active(second_camera), "aim");
}

#[test]
fn split_screens_tile_the_window_and_give_it_back() {
    let mut game = Game::new();
    let cameras = [game.camera, join(&mut game, 9.0).1, join(&mut game, 18.0).1];
    for entity in cameras {
        let mut camera = Camera::default();
        camera.computed.target_info = Some(RenderTargetInfo {
            physical_size: UVec2::new(1001, 601),
            scale_factor: 1.0,
        });
        game.entity(entity).insert((camera, SplitScreen));
    }
    let layout = |game: &Game, entity| {
        let camera = game.get::<Camera>(entity).unwrap();
        let rect = camera.physical_viewport_rect().unwrap();
        (camera.order, rect.min.to_array(), rect.max.to_array())
    };
    game.run(0.1);
    let expected = [
        (0, [0, 0], [1001, 301]),
        (1, [0, 301], [501, 601]),
        (2, [501, 301], [1001, 601]),
    ];
    assert_eq!(cameras.map(|camera| layout(&game, camera)), expected);
    let [wide, quarter, _] =
        cameras.map(|camera| game.get::<Cameras>(camera).unwrap().manager.view().lens);
    assert!((wide.aspect - 1001.0 / 301.0).abs() < 1e-4);
    assert!(wide.fov_y() < quarter.fov_y());

    game.entity(cameras[0]).despawn();
    game.entity(cameras[1]).remove::<SplitScreen>();
    game.run(0.1);
    for camera in &cameras[1..] {
        let (_, least, greatest) = layout(&game, *camera);
        assert_eq!([least, greatest], [[0, 0], [1001, 601]]);
    }
}

#[test]
fn bare_cameras_neither_follow_by_themselves_nor_read_the_controls() {
    let mut game = Game::new();
    let bare = game.spawn(Cameras::new(camera_kit::default_rig()));
    game.run(0.1);
    assert_eq!(game.active(bare), "safeguard");
    assert!(game.get::<CameraControls>(bare).is_none());
    assert_eq!(game.active(game.camera), "follow");
}

#[test]
fn a_player_who_is_spawned_late_or_again_is_seen_from_behind_at_once() {
    let mut game = Game::new();
    for (x, facing) in [(40.0, Vec3::X), (-7.0, Vec3::Z)] {
        game.entity(game.player).despawn();
        game.run(0.5);
        let place = Transform::from_xyz(x, 0.0, 0.0).looking_to(facing, Vec3::Y);
        game.player = game.spawn((FilmedPlayer, place));
        game.step();
        let to_player = (place.translation - game.eye()).with_y(0.0);
        assert!(to_player.normalize().distance(facing) < 0.01, "{to_player}");
        assert!(to_player.length() < 5.0, "{to_player}");
    }
}
