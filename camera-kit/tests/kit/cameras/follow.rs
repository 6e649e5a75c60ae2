//! `follow`.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::*;

use crate::support::*;

#[test]
fn follow_rests_four_metres_behind_the_subject() {
    let mut play = Play::on_floor("follow");
    play.player.facing = Vec3::X;
    play.settle();
    assert_near(play.distance(), 4.0, 0.05);
    assert_under(play.degrees().distance(Vec2::new(-90.0, -15.0)), 1e-3);
}

#[test]
fn follow_takes_its_eye_and_target_from_the_two_splines() {
    let eye_spline = Curve::new(&[[-60.0, 2.0], [30.0, 0.5]]).unwrap();
    let target_spline = Curve::new(&[[-60.0, 0.5], [30.0, 1.5]]).unwrap();
    let mut play = Play::new("follow");
    play.set("follow", "eye_spline", eye_spline);
    play.set("follow", "target_spline", target_spline);

    let mut assert_framing_at = |pitch: f32, distance: f32, target_height: f32| {
        let angles = Angles::from_degrees(40.0, pitch);
        play.cameras.set_angles(angles).unwrap();
        let target = play.run(0.1).pose.to_world(Vec3::NEG_Z * distance);
        assert_under(target.distance(Vec3::Y * target_height), 1e-4);
    };
    assert_framing_at(-60.0, 8.0, 0.9);
    assert_framing_at(-15.0, 5.0, 1.8);
    assert_framing_at(30.0, 2.0, 2.7);
}

#[test]
fn follow_turns_after_the_subject_in_traversal_and_never_in_combat() {
    let yaw_after_running_right = |mode: Mode| {
        let mut play = Play::new("follow");
        play.mode = mode;
        play.velocity = Vec3::X * 5.0;
        play.settle();
        play.degrees().x
    };
    assert_near(yaw_after_running_right(Mode::Traversal), -90.0, 1.0);
    assert_eq!(yaw_after_running_right(Mode::Combat), 0.0);
}

/// The metres by which the eye lags behind a player who runs at 5 m/s. Asserts that the eye doesn't
/// overshoot when the player stops.
fn lag_behind_a_runner(mode: Mode) -> f32 {
    let mut play = Play::new("follow");
    play.set("follow", "lead", 0.0);
    play.set("follow", "dead_zone", 0.0);
    play.mode = mode;
    let resting = play.settle().pose.position.z;

    play.velocity = Vec3::NEG_Z * 5.0;
    play.settle();
    let lag = play.offset().z - resting;

    play.velocity = Vec3::ZERO;
    play.run_with(2.0, |play| assert_over(play.offset().z, resting - 1e-4));
    lag
}

#[test]
fn follow_is_tighter_in_combat_and_never_overshoots() {
    assert_near(lag_behind_a_runner(Mode::Traversal), 5.0 * 0.07, 0.01);
    assert_near(lag_behind_a_runner(Mode::Combat), 5.0 * 0.04, 0.01);
}

#[test]
fn follow_waits_after_the_player_lets_go_before_it_turns() {
    let mut play = Play::new("follow");
    play.velocity = Vec3::X * 5.0;
    play.stick(0.0, 0.01);
    play.run(1.0);
    play.stick(0.0, 0.0);
    play.run(0.45);
    assert_eq!(play.degrees().x, 0.0);
    play.run(1.5);
    assert!(play.degrees().x < -20.0);
}

#[test]
fn follow_turns_toward_free_space_only_while_the_subject_moves() {
    let yaw_after = |speed: f32| {
        let mut play = Play::on_floor("follow");
        play.stage.wall([0.5, 0.0, -50.0], [1.0, 9.0, 50.0]);
        play.velocity = Vec3::NEG_Z * speed;
        play.run(3.0);
        play.degrees().x
    };
    assert_eq!(yaw_after(0.0), 0.0);
    assert!(
        yaw_after(5.0) < -5.0,
        "the eye swings away from a wall on its right"
    );
}

#[test]
fn follow_pitches_down_less_under_a_low_ceiling() {
    let mut play = Play::on_floor("follow");
    play.stage.wall([-9.0, 2.2, -50.0], [9.0, 3.0, 50.0]);
    play.velocity = Vec3::NEG_Z * 5.0;
    play.settle();
    assert_over(play.degrees().y, -11.0);
}

#[test]
fn follow_pitches_with_slopes() {
    for climb in [2.0, -2.0] {
        let mut play = Play::new("follow");
        play.velocity = Vec3::new(0.0, climb, -4.0);
        play.player.grounded = Some(true);
        play.settle();

        let above_resting_pitch = play.degrees().y + 15.0;
        assert_over(above_resting_pitch * climb.signum(), 8.0);
    }
}

#[test]
fn follow_turns_to_a_preferred_angle() {
    let mut play = Play::new("follow");
    play.settle();

    for (setting, value) in [
        ("preferred_yaw", 150.0),
        ("preferred_pitch", 10.0),
        ("preferred_weight", 1.0),
    ] {
        let change = Override::new("follow", setting, value);
        play.cameras.set_override("vista", change).unwrap();
    }
    play.run(6.0);

    assert_under(play.degrees().distance(Vec2::new(150.0, 10.0)), 0.1);
    assert_under(play.worst_jolt(), 30.0);
}

#[test]
fn follow_does_not_bob_with_a_jump() {
    for game_reports_grounded in [true, false] {
        let tolerance = if game_reports_grounded { 1e-4 } else { 0.2 };
        let mut play = Play::on_floor("follow");
        let resting = play.settle().pose.position.y;

        // The jump is 1 m high, and lands in frame 42.
        for frame in 1..=60 {
            let phase = (frame as f32 / 42.0).min(1.0);
            play.player.feet.y = 4.0 * phase * (1.0 - phase);
            play.player.grounded = game_reports_grounded.then_some(phase == 1.0);
            play.step(1.0 / HZ);
            assert_near(play.eye().y, resting, tolerance);
        }
    }
}

#[test]
fn follow_goes_with_a_fall() {
    let mut play = Play::new("follow");
    play.player.grounded = Some(false);
    play.settle();

    play.run_with(3.0, |play| {
        play.velocity.y -= 20.0 / HZ;
        assert!(play.sees_player());
    });
}

fn worst_pop_on_stairs(camera: &str) -> f32 {
    const STEP_HEIGHT: f32 = 0.2;
    const STEP_DEPTH: f32 = 0.3;

    let mut play = Play::new(camera);
    play.player.grounded = Some(true);
    play.velocity = Vec3::NEG_Z * 3.0;
    play.settle();

    let start = play.player.feet.z;
    play.run_with(3.0, |play| {
        let steps = ((start - play.player.feet.z) / STEP_DEPTH).floor();
        play.player.feet.y = STEP_HEIGHT * steps;
    });
    play.worst_pop()
}

#[test]
fn follow_irons_out_stairs() {
    assert_under(worst_pop_on_stairs("follow"), 0.5);
    assert_over(worst_pop_on_stairs("stick"), 10.0);
}

#[test]
fn follow_has_a_dead_zone_and_leads_the_subject() {
    let mut play = Play::new("follow");
    play.set("follow", "dead_zone", 0.5);
    play.set("follow", "lead", 0.0);
    play.mode = Mode::Combat;
    let resting = play.settle().pose.position;

    play.player.feet.x = 0.4;
    assert_under(play.settle().pose.position.distance(resting), 1e-3);

    play.set("follow", "lead", 0.5);
    play.velocity = Vec3::X * 3.0;
    play.settle();
    // The eye is ahead by speed × (lead - lag), less the dead zone.
    assert_near(play.offset().x, 3.0 * (0.5 - 0.04) - 0.5, 0.05);
}

/// Zooms, goes through another camera and other takes, and returns the distance of `follow`.
fn distance_after_zoom_and_detour(play: &mut Play, notches: f32) -> f32 {
    play.look.zoom = notches;
    play.step(1.0 / HZ);
    play.look.zoom = 0.0;
    for request in [
        Request::new("aim"),
        Request::new("follow").with_take(1),
        Request::new("follow").with_take(2),
    ] {
        play.ask(request);
        play.run(1.0);
    }
    play.ask("follow");
    play.settle();
    play.distance()
}

#[test]
fn follow_zooms_within_limits_and_remembers_it() {
    let mut play = Play::new("follow");
    assert_near(distance_after_zoom_and_detour(&mut play, -50.0), 8.0, 0.06);
    assert_near(distance_after_zoom_and_detour(&mut play, 50.0), 1.6, 0.06);
}

#[test]
fn follow_recentres_on_request_even_in_combat_and_by_itself_if_set_to() {
    let mut play = Play::new("follow");
    play.mode = Mode::Combat;
    play.settle();

    play.player.facing = Vec3::NEG_X;
    play.look.recentre = true;
    play.step(1.0 / HZ);
    play.look.recentre = false;
    play.run(1.5);
    assert_near(play.degrees().x, 90.0, 0.05);

    play.player.facing = Vec3::NEG_Z;
    play.mode = Mode::Traversal;
    play.settle();
    assert_near(play.degrees().x, 90.0, 0.05);

    play.set("follow", "idle_recentre", 2.0);
    play.settle();
    assert_near(play.degrees().x, 0.0, 0.1);
}

#[test]
fn follow_pulls_back_to_keep_a_threat_in_frame_without_turning() {
    let threat = Subject::new(2, [5.5, 0.0, 0.0]).with_role(Role::Target);
    let mut play = Play::new("follow");
    play.others = vec![threat];
    play.mode = Mode::Combat;
    assert!(!play.settle().frustum().contains(threat.core(Vec3::Y)));

    play.set("follow", "threat_pull_back", 4.0);
    assert!(play.settle().frustum().contains(threat.core(Vec3::Y)));
    assert_eq!(play.degrees().x, 0.0);
}
