//! The view stays out of walls and keeps the player, through doors and flicks.

use bevy::prelude::*;
use bevy_camera_kit::camera_kit::LookInput;
use bevy_camera_kit::{CameraRequest, CameraSurface, Meshes};

use crate::engines::{Engine, Wall};
use crate::game::{Game, HZ};
use crate::judge::Judge;

on_each_engine!(
    walking_through_a_house_with_flicks,
    flicking_with_the_back_to_a_wall,
    a_door_closes_between_the_eye_and_the_player,
);

/// Metres a second.
const RUN_SPEED: f32 = 4.0;
/// Mouse counts for half a turn.
const HALF_TURN: f32 = 1500.0;
/// In at the front, through the inner door, out at the side and round the corner.
const ROUTE: [[f32; 2]; 7] = [
    [0.0, -6.0],
    [2.0, -6.5],
    [2.0, -10.0],
    [-5.0, -10.0],
    [-4.2, -3.0],
    [0.0, -2.5],
    [0.0, -5.0],
];

/// Two roofed rooms with three doorways, each 1.4 m wide.
fn build_house<E: Engine>(game: &mut Game) {
    let walls = [
        ([-3.2, 0.0, -4.2], [-0.7, 3.0, -4.0]),
        ([0.7, 0.0, -4.2], [3.2, 3.0, -4.0]),
        ([-0.7, 2.3, -4.2], [0.7, 3.0, -4.0]),
        ([-3.0, 0.0, -8.1], [1.3, 3.0, -7.9]),
        ([2.7, 0.0, -8.1], [3.0, 3.0, -7.9]),
        ([3.0, 0.0, -12.0], [3.2, 3.0, -4.0]),
        ([-3.2, 0.0, -9.3], [-3.0, 3.0, -4.0]),
        ([-3.2, 0.0, -12.0], [-3.0, 3.0, -10.7]),
        ([-3.2, 0.0, -12.2], [3.2, 3.0, -12.0]),
        ([-3.2, 3.0, -12.2], [3.2, 3.2, -4.0]),
    ];
    for (low, high) in walls {
        game.wall::<E>(low, high);
    }
}

/// Walks the route. About once a second the mouse flicks up to half a turn in a tenth of a second.
fn tour<E: Engine>(game: &mut Game, seed: u64) -> Judge {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut judge = Judge::default();
    let mut flick = Vec2::ZERO;
    game.run(0.2);
    for [x, z] in ROUTE {
        let goal = game.transform(game.player).translation.with_x(x).with_z(z);
        while game.transform(game.player).translation != goal {
            let mut player = game.transform(game.player);
            player.look_at(goal, Vec3::Y);
            player.translation = player.translation.move_towards(goal, RUN_SPEED / HZ);
            match judge.frames % 60 {
                30 => {
                    let [right, up] = [random.f32() * 2.0 - 1.0, random.f32() * 0.3 - 0.15];
                    flick = Vec2::new(right, up) * HALF_TURN / 6.0;
                }
                36 => flick = Vec2::ZERO,
                _ => {}
            }
            game.cameras().look = LookInput::from_mouse(flick.to_array());
            game.step();
            judge.watch::<E>(game);
        }
    }
    judge
}

fn walking_through_a_house_with_flicks<E: Engine>() {
    for seed in 1..=3 {
        let mut game = Game::on::<E>();
        build_house::<E>(&mut game);
        tour::<E>(&mut game, seed).assert_promises();
    }
}

#[test]
fn the_judge_fails_a_camera_that_ignores_the_house() {
    fn judged<E: Engine>() -> Judge {
        let mut game = Game::on::<E>();
        build_house::<E>(&mut game);
        let mut walls = game.world().query_filtered::<Entity, With<Wall>>();
        for wall in walls.iter(game.world()).collect::<Vec<_>>() {
            game.entity(wall).insert(CameraSurface::Ignored);
        }
        tour::<E>(&mut game, 1)
    }
    let judges = [
        judged::<bevy_camera_kit::Avian>(),
        judged::<bevy_camera_kit::Rapier>(),
        judged::<Meshes>(),
    ];
    for judge in judges {
        assert!(judge.clipped > 0 && judge.crossed > 0, "{judge:?}");
        assert!(judge.longest_hidden > 0.25, "{judge:?}");
    }
}

fn flicking_with_the_back_to_a_wall<E: Engine>() {
    for camera in ["follow", "aim"] {
        let mut game = Game::on::<E>();
        game.wall::<E>([-20.0, 0.0, -1.7], [20.0, 6.0, -1.5]);
        game.entity(game.player).insert(CameraRequest::new(camera));
        game.run(0.5);
        let mut judge = Judge::default();
        for frame in 0..180 {
            let counts = if frame % 45 < 4 { HALF_TURN / 4.0 } else { 0.0 };
            game.cameras().look = LookInput::from_mouse([counts, 0.0]);
            game.step();
            judge.watch::<E>(&mut game);
        }
        judge.assert_promises();
    }
}

fn a_door_closes_between_the_eye_and_the_player<E: Engine>() {
    for metres_a_second in [1.0, 6.0] {
        let mut game = Game::on::<E>();
        game.wall::<E>([-10.0, 0.0, 1.8], [-1.0, 6.0, 2.0]);
        game.wall::<E>([1.0, 0.0, 1.8], [10.0, 6.0, 2.0]);
        let door = game.wall::<E>([1.0, 0.0, 1.7], [3.0, 6.0, 1.8]);
        game.run(1.0);
        assert!(game.eye().z > 2.0, "the eye starts beyond the door");

        let mut judge = Judge::default();
        judge.door = Some(door);
        for _ in 0..180 {
            let mut place = game.transform(door);
            place.translation.x = (place.translation.x - metres_a_second / HZ).max(0.0);
            game.step();
            judge.watch::<E>(&mut game);
        }
        judge.assert_promises();
        assert!(game.eye().z < 1.7);
    }
}
