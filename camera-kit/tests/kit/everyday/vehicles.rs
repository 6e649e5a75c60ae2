//! Looking around from a vehicle, hills, reversing, and watching a fall.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::*;

use crate::support::*;

fn driving(camera: &str) -> Play {
    let mut play = Play::new(camera);
    play.velocity = Vec3::NEG_Z * 20.0;
    play.settle();
    play
}

#[test]
fn the_player_can_look_around_and_the_view_comes_back() {
    for_each(&["chase", "bumper"], |camera| {
        let mut play = driving(camera);
        let ahead = play.degrees();
        play.stick(1.0, 0.0);
        play.run(0.5);
        play.stick(0.0, 0.0);
        play.run(0.25);
        assert_near(play.degrees().x, -90.0, 1.0);
        assert!(play.shows_player());
        play.run(4.0);
        assert_under(play.degrees().distance(ahead), 0.1);
        assert_eq!(play.cuts(), 0);
    });
}

#[test]
fn a_quick_look_up_does_not_pull_chase_in_for_a_floor_that_it_will_never_reach() {
    let mut play = Play::on_floor("chase");
    play.set("chase", "look_range", [180.0, 15.0]);
    play.settle();
    let at_rest = play.distance();
    play.stick(0.0, 1.0);
    play.run_inspecting(1.0, |play| assert_over(play.distance(), 0.95 * at_rest));
    assert_over(play.degrees().y, -2.0);
}

#[test]
fn a_touch_of_the_stick_ends_the_return_with_no_jolt() {
    for_each(&["chase", "bumper"], |camera| {
        let mut play = driving(camera);
        play.set(camera, "look_return_delay", 0.5);
        play.set(camera, "look_return_time", 0.4);
        play.stick(0.5, 0.0);
        play.run(2.0);
        play.stick(0.0, 0.0);
        play.run(0.65);
        play.history.clear();
        play.run(0.05);
        assert_over(play.fastest_turn(), 150.0);

        play.stick(0.0, 0.3);
        play.run(1.0);
        assert_under(play.worst_jolt(), 100.0);
        assert_over(play.degrees().x.abs(), 20.0);
    });
}

#[test]
fn chase_rises_when_it_is_swung_at_a_wall() {
    let mut play = Play::on_floor("chase");
    play.set("chase", "look_return_time", 0.0);
    play.stage.wall([-2.0, 0.0, -20.0], [-1.0, 10.0, 20.0]);
    play.settle();
    play.stick(1.0, 0.0);
    play.run(0.5);
    play.stick(0.0, 0.0);
    play.run(3.0);
    assert_over(play.eye().y, 3.0);
    assert!(play.shows_player());
}

#[test]
fn looking_back_is_a_cut_each_way_and_lasts_as_long_as_it_is_held() {
    for_each(&["chase", "bumper"], |camera| {
        let mut play = driving(camera);
        let ahead = play.degrees();
        play.look.look_back = true;
        assert!(play.step(1.0 / HZ).cut);
        play.run_inspecting(3.0, |play| assert_over(play.view().pose.forward().z, 0.9));
        play.look.look_back = false;
        assert!(play.step(1.0 / HZ).cut);
        assert_under(play.degrees().distance(ahead), 0.1);
        assert_eq!(play.cuts(), 2);
    });
}

#[test]
fn chase_pitches_with_the_road_by_rotation_facing_or_velocity() {
    let level = driving("chase").degrees().y;
    let uphill = Quat::from_rotation_x(20f32.to_radians());
    let tellings: [fn(Subject, Quat) -> Subject; 3] = [
        Subject::with_rotation,
        |car, rotation| car.with_facing(rotation * Vec3::NEG_Z),
        |car, _| car,
    ];
    for tell in tellings {
        let mut play = driving("chase");
        play.player = tell(play.player, uphill);
        play.velocity = uphill * play.velocity;
        play.run(4.0);
        assert_near(play.degrees().y, level + 0.8 * 20.0, 0.5);
    }
}

#[test]
fn chase_holds_its_pitch_while_the_car_tumbles_through_the_air() {
    let mut play = driving("chase");
    let level = play.degrees().y;
    play.player = play
        .player
        .with_grounded(false)
        .with_rotation(Quat::from_rotation_x(-0.9));
    play.run(1.0);
    assert_near(play.degrees().y, level, 0.01);
}

#[test]
fn bumper_rolls_with_the_car() {
    let mut play = driving("bumper");
    let banked = Quat::from_rotation_z(0.4);
    play.player = play.player.with_rotation(banked);
    assert_under(play.run(0.1).pose.rotation.angle_between(banked), 1e-3);
}

#[test]
fn chase_swings_round_for_reversing_only_if_asked_and_not_for_a_shunt() {
    for (is_asked, seconds, swings) in [(false, 4.0, false), (true, 0.6, false), (true, 4.0, true)]
    {
        let mut play = Play::new("chase");
        play.set("chase", "swings_for_reverse", is_asked);
        play.settle();
        play.velocity = Vec3::Z * 5.0;
        play.run(seconds);
        play.velocity = Vec3::ZERO;
        play.run(1.0);
        assert_near(
            play.degrees().x.abs(),
            if swings { 180.0 } else { 0.0 },
            1.0,
        );
        play.velocity = Vec3::NEG_Z * 5.0;
        play.run(3.0);
        assert_under(play.degrees().x, 1.0);
        assert_under(play.fastest_turn(), 360.0);
    }
}

#[test]
fn pitfall_turns_to_watch_a_leap_only_if_asked() {
    for watches in [false, true] {
        let mut play = Play::new("follow");
        play.set("pitfall", "watches_fall", watches);
        play.velocity = Vec3::X * 14.0;
        play.settle();
        play.ask(Request::new("pitfall").with_blend(Blend::CUT));
        let eye = play.step(1.0 / HZ).pose.position;
        play.run_with(1.2, |play| play.velocity.y -= 5.0 / HZ);
        assert_eq!(play.eye(), eye);
        assert_eq!(play.sees_player(), watches);
        assert_under(play.worst_roll(), 0.5);
    }
}

#[test]
fn looking_back_looks_back_also_once_chase_has_swung_round() {
    let mut play = Play::on_floor("chase");
    play.set("chase", "swings_for_reverse", true);
    play.settle();
    play.velocity = Vec3::Z * 4.0;
    play.run(5.0);
    play.look.look_back = true;
    assert_over(play.step(1.0 / HZ).pose.forward().z, 0.9);
}
