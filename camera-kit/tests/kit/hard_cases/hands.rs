//! The view turns as far as the player's hand asks, and no further.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::parts::Ability;
use camera_kit::*;

use crate::support::*;

/// The default rig's.
const DEGREES_PER_COUNT: f32 = 0.12;

/// The pitch that the player sees and shoots along, in degrees.
fn aimed_pitch(play: &Play) -> f32 {
    let forward = play.cameras.gameplay_view().pose.forward();
    forward.y.asin().to_degrees()
}

#[test]
fn the_aim_stays_where_the_player_held_it_against_recoil() {
    for_every_type(exemptions::NONE, |trial| {
        let camera = trial.camera;
        let mut play = Play::new(camera);
        play.set(camera, "fov_y", 60.0);
        play.settle();
        let on_target = aimed_pitch(&play);

        // Ten shots, with the hand pulling down by whatever the aim has risen.
        for frame in 0..60 {
            if frame % 6 == 0 {
                play.cameras.recoil(Angles::from_degrees(0.0, 3.0)).unwrap();
            }
            let risen = (aimed_pitch(&play) - on_target).max(0.0);
            play.look.mouse.y = -risen / DEGREES_PER_COUNT;
            play.step(1.0 / HZ);
        }
        play.look.mouse.y = 0.0;
        play.run(3.0);
        trial.at_most("degrees off", aimed_pitch(&play) - on_target, 0.05);
    });
}

#[test]
fn a_pull_beyond_the_recoil_turns_the_view_by_the_rest() {
    let mut play = Play::new("follow");
    play.settle();
    let before = aimed_pitch(&play);
    play.cameras.recoil(Angles::from_degrees(0.0, 3.0)).unwrap();
    play.look.mouse.y = -5.0 / DEGREES_PER_COUNT;
    play.step(1.0 / HZ);
    play.look.mouse.y = 0.0;
    play.run(3.0);
    assert_near(aimed_pitch(&play), before - 2.0, 0.01);
}

/// The degrees of yaw that the view ends up with, if the mouse moves for six frames of `dt`.
fn yaw_after_mouse(camera: &str, dt: f32, real_dt: f32) -> f32 {
    let mut play = Play::on_floor(camera);
    play.settle();
    play.look.mouse = Vec2::new(20.0, 0.0);
    for _ in 0..6 {
        play.frame(dt, real_dt);
    }
    play.look.mouse = Vec2::ZERO;
    play.run(2.0);
    play.degrees().x
}

#[test]
fn the_mouse_loses_nothing_to_a_hit_stop() {
    for_every_type(exemptions::NONE, |trial| {
        let running = yaw_after_mouse(trial.camera, 1e-4, 1.0 / HZ);
        for real_dt in [1.0 / HZ, 0.0] {
            let stopped = yaw_after_mouse(trial.camera, 0.0, real_dt);
            trial.at_most("degrees lost", running - stopped, 0.05);
        }
    });
}

#[test]
fn the_mouse_does_nothing_in_a_pause() {
    assert_eq!(yaw_after_mouse("follow", 0.0, 0.2), 0.0);
}

/// The types for play, and not for a pause, whose angles are the player's, and which have no reticle. Those that have one turn to
/// keep what is under it.
fn steered_with_no_reticle() -> Vec<&'static str> {
    let registry = stock_registry();
    let steered = registry.iter().filter(|stock| stock.can(Ability::Steered));
    let plain = steered.filter(|stock| !stock.can(Ability::Aims));
    let in_play = plain.filter(|stock| stock.settings().get("real_time") == Ok(&false.into()));
    in_play.map(CameraType::name).collect()
}

#[test]
fn taking_low_cover_does_not_turn_the_view() {
    for_each(&steered_with_no_reticle(), |camera| {
        for (wall_height, crouched_for) in [(1.0, 0.0), (1.1, 0.2), (1.25, 1.0)] {
            let mut play = Play::on_floor(camera);
            play.stage.wall([-2.5, 0.0, -1.0], [2.5, wall_height, -0.4]);
            play.settle();
            play.cameras
                .set_angles(Angles::from_degrees(0.0, -15.0))
                .unwrap();
            play.step(1.0 / HZ);
            let before = play.degrees();
            play.player.height = 0.9;
            play.run(crouched_for);
            play.ask("cover");
            play.run(2.0);
            assert_under(play.degrees().distance(before), 0.01);
            assert!(!play.stage.blocked(play.eye(), Vec3::new(0.0, 1.65, -12.0)));
        }
    });
}

#[test]
fn a_flick_of_the_wheel_does_not_pop() {
    for_every_type(exemptions::WHEEL, |trial| {
        let mut play = Play::on_floor(trial.camera);
        play.settle();
        for notches in [-2.0, -12.0, 20.0] {
            play.look.zoom = notches;
            play.step(1.0 / HZ);
            play.look.zoom = 0.0;
            play.run(2.0);
        }
        trial.at_most("pop", play.worst_pop(), POP);
    });
}
