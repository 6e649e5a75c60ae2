//! Frame rates, uneven steps, pauses and hitches.

use camera_kit::FixedStep;
use camera_kit::glam::{Vec2, Vec3};
use fastrand::Rng;

use crate::support::*;

/// The player's velocity in a straight run, in m/s.
const RUN: Vec3 = Vec3::new(0.0, 0.0, -6.0);

#[test]
fn a_straight_run_has_the_same_lag_at_30_and_240_hz() {
    // Sideways too, where the follow camera is still turning when it is measured.
    let sideways = Vec3::new(6.0, 0.0, 0.0);
    let uphill = Vec3::new(0.0, 2.0, -5.6);
    for_every_type(exemptions::NONE, |trial| {
        for (velocity, seconds) in [(RUN, 4.0), (sideways, 10.0), (uphill, 10.0)] {
            let pose_at = |hz: f32| {
                let mut play = Play::new(trial.camera);
                play.step(0.0);
                play.velocity = velocity;
                play.player.grounded = Some(true);
                play.run_at(hz, seconds).pose
            };
            let slow = pose_at(30.0);
            let fast = pose_at(240.0);
            trial.at_most("metres apart", slow.position.distance(fast.position), 0.005);
            trial.at_most("degrees apart", degrees_between(&slow, &fast), 0.07);
        }
    });
}

#[test]
fn uneven_steps_do_not_move_the_eye_against_the_subject() {
    for_every_type(exemptions::UNEVEN_STEPS, |trial| {
        let mut random = Rng::with_seed(1);
        let mut play = Play::on_floor(trial.camera);
        play.velocity = RUN;
        play.settle();
        let steady = play.offset();
        for _ in 0..400 {
            play.step(0.004 + 0.046 * random.f32());
            trial.at_most("drift", play.offset().distance(steady), 0.0025);
        }
    });
}

/// How the game places the player between two steps of its physics.
#[derive(Clone, Copy)]
enum Drawn {
    Interpolated,
    AtLatestStep,
}

/// The worst pop in a steady run that is drawn at 144 Hz.
fn stutter(camera: &str, physics_hz: f32, drawn: Drawn) -> f32 {
    const DISPLAY_DT: f32 = 1.0 / 144.0;
    const WARM_UP_FRAMES: u32 = 500;
    let mut play = Play::on_floor(camera);
    let mut clock = FixedStep::new(1.0 / physics_hz).unwrap();
    let mut previous = play.player;
    let mut latest = play.player;
    for frame in 0..2 * WARM_UP_FRAMES {
        for _ in 0..clock.advance(DISPLAY_DT) {
            previous = latest;
            latest.feet += RUN * clock.step();
        }
        play.player = match drawn {
            Drawn::Interpolated => previous.lerp(&latest, clock.fraction()),
            Drawn::AtLatestStep => latest,
        };
        play.step(DISPLAY_DT);
        if frame == WARM_UP_FRAMES {
            play.history.clear();
        }
    }
    play.worst_pop()
}

#[test]
fn slow_physics_under_a_fast_display_does_not_stutter() {
    for_every_type(exemptions::NONE, |trial| {
        for physics_hz in [11.0, 60.0] {
            let pop = stutter(trial.camera, physics_hz, Drawn::Interpolated);
            trial.at_most("pop", pop, 0.01);
        }
    });
}

/// The control for the case above: its measure does show stutter.
#[test]
fn slow_physics_does_stutter_without_interpolation() {
    for_each(&FOLLOWING, |camera| {
        assert_over(stutter(camera, 11.0, Drawn::AtLatestStep), 1.0);
    });
}

#[test]
fn a_step_of_zero_moves_nothing_whatever_the_input() {
    for_every_type(exemptions::NONE, |trial| {
        let mut play = Play::on_floor("follow");
        play.velocity = RUN;
        play.run(1.0);
        play.ask(trial.camera);
        play.cameras.shake("shake", 1.0).unwrap();
        let before = play.run(0.1).pose;

        play.look.stick = Vec2::ONE;
        play.look.mouse = Vec2::new(30.0, 10.0);
        play.look.zoom = 2.0;
        play.look.fly = Vec3::ONE;
        for _ in 0..20 {
            let paused = play.step(0.0).pose;
            trial.at_most(
                "metres moved",
                paused.position.distance(before.position),
                1e-5,
            );
            trial.at_most("degrees turned", degrees_between(&paused, &before), 1e-3);
            trial.expect("no fault", play.cameras.fault().is_none());
        }
    });
}

#[test]
fn a_camera_on_real_time_turns_in_a_paused_or_slowed_game() {
    /// Half a second of full stick, at the default rig's 180° a second.
    const FULL_TURN: f32 = -90.0;
    for_every_type(exemptions::TURNING_ON_REAL_TIME, |trial| {
        for real_time in [true, false] {
            for game_speed in [0.0, 0.1] {
                let mut play = Play::new(trial.camera);
                play.set(trial.camera, "real_time", real_time);
                play.step(0.0);
                let yaw_before = play.degrees().x;
                play.stick(1.0, 0.0);
                for _ in 0..30 {
                    play.frame(game_speed / HZ, 1.0 / HZ);
                }
                let camera_speed = if real_time { 1.0 } else { game_speed };
                let expected = yaw_before + FULL_TURN * camera_speed;
                trial.at_most("error in yaw", play.degrees().x - expected, 0.01);
            }
        }
    });
}

#[test]
fn a_camera_on_real_time_does_not_go_on_trailing_a_paused_subject() {
    for_every_type(exemptions::TRAILING_IN_A_PAUSE, |trial| {
        let mut play = Play::new(trial.camera);
        play.set(trial.camera, "real_time", true);
        play.velocity = Vec3::X * 5.0;
        play.run(0.5);
        let yaw_at_pause = play.degrees().x;
        let mut yaw_after_pausing = |frames: u32| {
            for _ in 0..frames {
                play.frame(0.0, 1.0 / HZ);
            }
            play.degrees().x
        };
        let later_yaw = yaw_after_pausing(180);
        let last_yaw = yaw_after_pausing(60);
        trial.at_most("degrees turned", later_yaw - yaw_at_pause, 10.0);
        trial.at_most("degrees turned at the end", last_yaw - later_yaw, 1.0);
    });
}

#[test]
fn a_hitch_of_two_seconds_does_not_overshoot() {
    for_every_type(exemptions::HITCH, |trial| {
        let mut play = Play::on_floor(trial.camera);
        play.settle();
        let resting = play.offset();
        play.velocity = RUN;
        play.settle();
        let running = play.offset();
        play.step(2.0);
        trial.at_most(
            "drift while running",
            play.offset().distance(running),
            0.005,
        );

        play.velocity = Vec3::ZERO;
        play.step(2.0);
        play.history.clear();
        let end = play.run(4.0).pose.position;
        let gaps: Vec<_> = play
            .views()
            .map(|view| view.pose.position.distance(end))
            .collect();
        for [earlier, later] in gaps.array_windows() {
            trial.at_most("overshoot", (later - earlier).max(0.0), 1e-4);
        }
        trial.at_most("drift at rest", play.offset().distance(resting), 0.06);
        trial.no_cuts(play.cuts());
    });
}

#[test]
fn a_hitch_that_takes_the_subject_around_a_corner_crosses_nothing() {
    for_every_type(exemptions::HITCH_AROUND_A_CORNER, |trial| {
        let mut play = Play::on_floor(trial.camera);
        play.stage.wall([1.0, 0.0, -5.0], [30.0, 9.0, 30.0]);
        play.settle();
        play.player.feet = Vec3::new(8.0, 0.0, -7.0);
        play.step(2.0);
        play.run(0.5);
        trial.expect("sees the player", play.sees_player());
    });
}
