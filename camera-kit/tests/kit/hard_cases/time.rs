use camera_kit::FixedStep;
use camera_kit::glam::Vec3;

use crate::support::*;

const RUN: Vec3 = Vec3::new(0.0, 0.0, -6.0);

#[test]
fn a_straight_run_has_the_same_lag_at_30_and_240_hz() {
    for_each(&EVERY, |camera| {
        // Sideways too, where the follow camera is still turning when it is measured.
        for (velocity, seconds) in [
            (RUN, 4.0),
            (Vec3::new(6.0, 0.0, 0.0), 10.0),
            (Vec3::new(0.0, 2.0, -5.6), 10.0),
        ] {
            let [slow, fast] = [30.0, 240.0].map(|hz| {
                let mut play = Play::new(camera);
                play.step(0.0);
                (play.velocity, play.player.grounded) = (velocity, Some(true));
                play.run_at(hz, seconds).pose
            });
            assert_under(slow.position.distance(fast.position), 0.005);
            assert_under(degrees_between(&slow, &fast), 0.07);
        }
    });
}

#[test]
fn uneven_steps_do_not_move_the_eye_against_the_subject() {
    // `orbit` turns by itself.
    for_each(&all_but(&[&ROOTED, &["orbit"]]), |camera| {
        let (mut play, mut random) = (Play::on_floor(camera), fastrand::Rng::with_seed(1));
        play.velocity = RUN;
        play.settle();
        let steady = play.offset();
        for _ in 0..400 {
            play.step(0.004 + 0.046 * random.f32());
            assert_under(play.offset().distance(steady), 0.0025);
        }
    });
}

#[test]
fn slow_physics_under_a_fast_display_does_not_stutter() {
    let worst_pop = |camera: &str, physics_hz: f32, interpolate: bool| {
        let (mut play, mut clock) = (
            Play::on_floor(camera),
            FixedStep::new(1.0 / physics_hz).unwrap(),
        );
        let (mut before, mut now) = (play.player, play.player);
        for frame in 0..1000 {
            for _ in 0..clock.advance(1.0 / 144.0) {
                before = now;
                now.feet += RUN * clock.step();
            }
            play.player = if interpolate {
                before.lerp(&now, clock.fraction())
            } else {
                now
            };
            play.step(1.0 / 144.0);
            if frame == 500 {
                play.history.clear();
            }
        }
        play.worst_pop()
    };
    for_each(&EVERY, |camera| {
        assert_under(worst_pop(camera, 11.0, true), 0.01);
        assert_under(worst_pop(camera, 60.0, true), 0.01);
    });
    for_each(&FOLLOWING, |camera| {
        assert_over(worst_pop(camera, 11.0, false), 1.0)
    });
}

#[test]
fn a_step_of_zero_moves_nothing_whatever_the_input() {
    for_each(&EVERY, |camera| {
        let mut play = Play::on_floor("follow");
        play.velocity = RUN;
        play.run(1.0);
        play.ask(camera);
        play.cameras.shake("shake", 1.0).unwrap();
        let before = play.run(0.1);
        (play.look.stick, play.look.mouse, play.look.zoom) =
            ([1.0, 1.0].into(), [30.0, 10.0].into(), 2.0);
        play.look.fly = Vec3::ONE;
        for _ in 0..20 {
            let paused = play.step(0.0);
            assert_under(paused.pose.position.distance(before.pose.position), 1e-5);
            assert_under(degrees_between(&paused.pose, &before.pose), 1e-3);
            assert_eq!(play.cameras.fault(), None);
        }
    });
}

#[test]
fn a_camera_on_real_time_turns_in_a_paused_or_slowed_game() {
    // `edge` stops at its limit of yaw.
    for_each(
        &STEERED
            .into_iter()
            .filter(|camera| !["edge", "fly"].contains(camera))
            .collect::<Vec<_>>(),
        |camera| {
            for (real_time, speed, degrees) in [
                (true, 0.0, -90.0),
                (true, 0.1, -90.0),
                (false, 0.1, -9.0),
                (false, 0.0, 0.0),
            ] {
                let mut play = Play::new(camera);
                play.set(camera, "real_time", real_time);
                play.step(0.0);
                play.stick(1.0, 0.0);
                for _ in 0..30 {
                    play.frame(speed / HZ, 1.0 / HZ);
                }
                assert_near(play.degrees().x, degrees, 0.01);
            }
        },
    );
}

#[test]
fn a_hitch_of_two_seconds_does_not_overshoot() {
    for_each(&all_but(&[&ROOTED, &["orbit"]]), |camera| {
        let mut play = Play::on_floor(camera);
        let resting = play.settle().pose.position;
        play.velocity = RUN;
        play.settle();
        let running = play.offset();
        play.step(2.0);
        assert_under(play.offset().distance(running), 0.005);

        play.velocity = Vec3::ZERO;
        play.step(2.0);
        play.history.clear();
        let end = play.run(4.0).pose.position;
        let gaps: Vec<_> = play
            .views()
            .map(|view| view.pose.position.distance(end))
            .collect();
        assert!(
            gaps.array_windows().all(|[a, b]| *b < a + 1e-4),
            "it went past where it comes to rest"
        );
        assert!(!FOLLOWING.contains(&camera) || play.offset().distance(resting) < 0.06);
        assert_eq!(play.cuts(), 0);
    });
}

#[test]
fn a_hitch_that_takes_the_subject_around_a_corner_crosses_nothing() {
    for_each(&all_but(&[&UNGUARDED]), |camera| {
        let mut play = Play::on_floor(camera);
        play.stage.wall([1.0, 0.0, -5.0], [30.0, 9.0, 30.0]);
        play.settle();
        play.player.feet = Vec3::new(8.0, 0.0, -7.0);
        play.step(2.0);
        play.run(0.5);
        assert!(ROOTED.contains(&camera) || play.sees_player());
    });
}

#[test]
fn a_camera_on_real_time_does_not_go_on_trailing_a_paused_subject() {
    let mut play = Play::new("follow");
    play.set("follow", "real_time", true);
    play.velocity = Vec3::X * 5.0;
    play.run(0.5);
    let paused = play.degrees().x;
    for _ in 0..180 {
        play.frame(0.0, 1.0 / HZ);
    }
    assert_near(play.degrees().x, paused, 10.0);
}
