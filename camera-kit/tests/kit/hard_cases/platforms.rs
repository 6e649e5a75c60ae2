//! Vehicles under a fixed step, platforms that turn, and what rides with the subject.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::*;

use crate::support::*;

/// A closed cabin around the origin, 3 m wide and 5 m long.
fn build_cabin(stage: &mut Stage) {
    stage.wall([-1.6, -0.1, -2.6], [1.6, 0.0, 2.6]);
    stage.wall([-1.6, 2.5, -2.6], [1.6, 2.6, 2.6]);
    for side in [-1.0, 1.0] {
        stage.wall([1.5 * side, 0.0, -2.6], [1.6 * side, 2.5, 2.6]);
        stage.wall([-1.5, 0.0, 2.5 * side], [1.5, 2.5, 2.6 * side]);
    }
}

fn is_in_cabin(point: Vec3) -> bool {
    point.x.abs() < 1.5 && point.z.abs() < 2.5 && (0.0..2.5).contains(&point.y)
}

/// The loop that `FixedStep` documents, with a player who paces up and down the cabin.
#[test]
fn a_cabin_under_a_fixed_step_is_as_calm_as_a_room() {
    const DRAWN_HZ: f32 = 144.0;
    for_every_type(exemptions::FIXED_STEP_CABIN, |trial| {
        for (speed, physics_hz) in [(30.0, 60.0), (-60.0, 50.0)] {
            let velocity = Vec3::Z * speed;
            let mut play = Play::new(trial.camera);
            build_cabin(&mut play.stage);
            build_cabin(play.physics.insert(Stage::default()));
            play.player.platform_velocity = velocity;
            play.stick(0.5, 0.0);

            let mut clock = FixedStep::new(1.0 / physics_hz).unwrap();
            let mut steps = 0.0f32;
            let at_step = |play: &Play, step: f32| {
                let time = step / physics_hz;
                let mut player = play.player;
                player.feet = velocity * time + Vec3::Z * (1.0 - (2.0 * time).cos()) / 2.0;
                player
            };
            let mut drawn_cabin = Vec3::ZERO;
            for _ in 0..(3.0 * DRAWN_HZ) as u32 {
                for _ in 0..clock.advance(1.0 / DRAWN_HZ) {
                    steps += 1.0;
                    let physics = play.physics.as_mut().unwrap();
                    physics.move_as_one(velocity / physics_hz);
                }
                let before = at_step(&play, steps - 1.0);
                play.player = before.lerp(&at_step(&play, steps), clock.fraction());
                let cabin = velocity * (steps - 1.0 + clock.fraction()) / physics_hz;
                play.stage.move_as_one(cabin - drawn_cabin);
                drawn_cabin = cabin;

                play.frame(1.0 / DRAWN_HZ, 1.0 / DRAWN_HZ);
                trial.expect("in the cabin", is_in_cabin(play.eye() - cabin));
            }
            trial.no_cuts(play.cuts());
            trial.at_most("pop", play.worst_pop(), POP);
        }
    });
}

#[test]
fn a_cabin_that_turns_takes_the_eye_and_the_view_with_it() {
    /// Radians a second.
    const TURN_RATE: f32 = 0.8;
    for_every_type(exemptions::TURNING_CABIN, |trial| {
        let mut play = Play::new(trial.camera);
        build_cabin(&mut play.stage);
        play.settle();
        play.player.platform_turn_rate = TURN_RATE;

        let mut cabin = Quat::IDENTITY;
        let mut turn = |play: &mut Play, seconds: f32| {
            for _ in 0..(seconds * HZ) as u32 {
                let step = Quat::from_rotation_y(TURN_RATE / HZ);
                cabin = step * cabin;
                play.stage.turn_as_one(step);
                play.player.facing = cabin * Vec3::NEG_Z;
                play.step(1.0 / HZ);
                trial.expect("in the cabin", is_in_cabin(cabin.conjugate() * play.eye()));
            }
            cabin.conjugate() * play.view().pose.forward()
        };
        let first = turn(&mut play, 3.0);
        let later = turn(&mut play, 2.0);
        let drift = first.distance(later).to_degrees();
        trial.at_most("degrees turned in the cabin", drift, 1.0);
        trial.no_cuts(play.cuts());
    });
}

#[test]
fn what_a_subject_ignores_neither_stops_its_camera_nor_its_aim() {
    const RIDER: u64 = 7;
    const TRAILER: u64 = 8;
    for_every_type(exemptions::NONE, |trial| {
        let mut alone = Play::on_floor(trial.camera);
        let mut laden = Play::on_floor(trial.camera);
        laden.player = laden.player.ignoring([RIDER, TRAILER]);
        laden.stage.body(RIDER, [-0.9, 1.0, -0.9], [0.9, 2.6, 0.9]);
        laden.stage.body(TRAILER, [-1.0, 0.2, 1.0], [1.0, 3.0, 3.0]);
        trial.expect("same view", alone.run(1.0) == laden.run(1.0));

        let aim_of = |play: &Play| play.cameras.aim(&play.stage.world(), [0.0, 0.0]);
        trial.expect("same aim", aim_of(&alone) == aim_of(&laden));
    });
}
