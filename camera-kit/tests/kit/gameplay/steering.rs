//! The stick, the mouse, and angles that the game sets.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::*;

use crate::support::*;

/// Sets a setting of the rig's `[look]`, or else the comfort setting of that name.
fn set_look(play: &mut Play, name: &str, value: Value) {
    let in_rig = play
        .cameras
        .edit_rig(|rig| rig.look_mut().set(name, value.clone()));
    if in_rig.is_err() {
        play.cameras.comfort_mut().set(name, value).unwrap();
    }
}

/// The degrees of yaw and pitch that `aim` turns by in one second of this input. A full stick is 40
/// degrees a second of yaw, and 20 of pitch.
fn turn_in_a_second(hz: f32, settings: &[(&str, Value)], zoom: f32, look: LookInput) -> Vec2 {
    let mut play = Play::new("aim");
    set_look(&mut play, "yaw_rate", 40.0.into());
    set_look(&mut play, "pitch_rate", 20.0.into());
    for (name, value) in settings {
        set_look(&mut play, name, value.clone());
    }
    play.set("aim", "zoom", zoom);
    play.step(0.0);

    play.look = look;
    play.run_at(hz, 1.0);
    play.degrees()
}

#[track_caller]
fn assert_stick_turns(settings: &[(&str, Value)], stick: [f32; 2], degrees: [f32; 2]) {
    for hz in [30.0, 240.0] {
        let turned = turn_in_a_second(hz, settings, 1.0, LookInput::from_stick(stick));
        assert_under(turned.distance(degrees.into()), 0.01);
    }
}

#[test]
fn the_stick_has_a_dead_zone_a_response_curve_and_acceleration() {
    assert_stick_turns(&[], [1.0, 0.0], [-40.0, 0.0]);
    assert_stick_turns(&[], [0.0, 1.0], [0.0, 20.0]);
    assert_stick_turns(&[], [0.1, 0.1], [0.0, 0.0]);
    assert_stick_turns(&[("dead_zone", 0.2.into())], [-0.6, 0.0], [20.0, 0.0]);
    assert_stick_turns(&[("acceleration", 3.0.into())], [1.0, 0.0], [-100.0, 0.0]);

    let squared = [("dead_zone", 0.0.into()), ("response", 2.0.into())];
    assert_stick_turns(&squared, [0.5, 0.0], [-10.0, 0.0]);
    let inverted = [("invert_x", true.into()), ("invert_y", true.into())];
    assert_stick_turns(&inverted, [0.6, 0.8], [24.0, -16.0]);
}

#[test]
fn the_mouse_turns_by_its_counts_at_any_rate_and_less_when_zoomed() {
    let yaw_after_500_counts = |hz: f32, zoom: f32| {
        let dt = 1.0 / hz;
        let look = LookInput::from_mouse([500.0 * dt, 0.0]);
        turn_in_a_second(hz, &[], zoom, look).x
    };
    assert_near(yaw_after_500_counts(30.0, 1.0), -60.0, 0.01);
    assert_near(yaw_after_500_counts(240.0, 1.0), -60.0, 0.01);
    assert_near(yaw_after_500_counts(60.0, 4.0), -15.0, 0.01);
    assert_near(yaw_after_500_counts(60.0, 0.7), -60.0, 0.01);
}

#[test]
fn the_default_rig_turns_180_degrees_a_second_in_proportion() {
    for_each(&FOLLOWING, |camera| {
        let mut play = Play::new(camera);
        play.step(0.0);
        play.stick(0.4, 0.0);
        play.run(1.0);
        assert_near(play.degrees().x, -72.0, 0.01);
    });
}

#[track_caller]
fn assert_degrees(play: &Play, yaw: f32, pitch: f32) {
    assert_under(play.degrees().distance(Vec2::new(yaw, pitch)), 0.01);
}

#[test]
fn the_game_can_set_add_to_limit_and_own_the_angles() {
    for_each(&FOLLOWING, |camera| {
        let mut play = Play::new(camera);
        let angles = Angles::from_degrees(170.0, 20.0);
        play.cameras.set_angles(angles).unwrap();
        play.run(0.1);
        assert_degrees(&play, 170.0, 20.0);

        let turn = Angles::from_degrees(20.0, -5.0);
        play.cameras.add_angles(turn).unwrap();
        play.run(0.1);
        assert_degrees(&play, -170.0, 15.0);

        let limits = AngleLimits::default()
            .with_yaw(180f32.to_radians(), 30f32.to_radians())
            .with_pitch(-0.1..=0.0);
        play.cameras.limit_angles(limits);
        play.stick(1.0, 1.0);
        play.run(2.0);
        assert_degrees(&play, 150.0, 0.0);

        // Angles that are set every frame hold, though the player runs sideways.
        play.cameras.limit_angles(AngleLimits::default());
        play.look = LookInput::default();
        play.velocity = Vec3::X * 5.0;
        let owned = Angles::from_degrees(10.0, -30.0);
        play.run_with(3.0, |play| play.cameras.set_angles(owned).unwrap());
        assert_degrees(&play, 10.0, -30.0);
    });
}

#[track_caller]
fn assert_moves(play: &mut Play, stick: [f32; 2], expected: [f32; 3]) {
    let direction = play.cameras.move_direction(stick);
    assert_under(direction.distance(expected.into()), 1e-5);
}

#[test]
fn the_move_stick_is_relative_to_the_view_and_level() {
    let mut play = Play::new("follow");
    play.cameras
        .set_angles(Angles::from_degrees(90.0, -60.0))
        .unwrap();
    play.step(0.1);

    assert_moves(&mut play, [0.0, 1.0], [-1.0, 0.0, 0.0]);
    assert_moves(&mut play, [0.5, 0.0], [0.0, 0.0, -0.5]);
    assert_moves(&mut play, [3.0, -4.0], [0.8, 0.0, -0.6]);
}

#[test]
fn new_limits_ease_in_and_a_game_that_turns_the_view_lets_go_of_a_held_heading() {
    let forward = [0.0, 1.0];
    let mut play = Play::new("follow");
    play.settle();
    // A move stick that is held through a cut keeps its heading.
    play.cameras.move_direction(forward);
    play.cameras.warp(PLAYER);

    let limits = AngleLimits::default().with_yaw(2.0, 0.5);
    play.cameras.limit_angles(limits);
    play.run(2.0);
    assert_near(play.cameras.angles().yaw, 1.5, 1e-3);
    assert_under(play.worst_pop(), POP);
    assert_eq!(play.cameras.move_direction(forward), Vec3::NEG_Z);

    play.cameras.add_angles(Angles::new(0.1, 0.0)).unwrap();
    play.step(1.0 / HZ);
    let direction = play.cameras.move_direction(forward);
    assert_under(direction.distance(Horizon::default().heading(1.6)), 1e-3);
}
