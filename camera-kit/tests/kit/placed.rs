//! The cameras that designers place.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::*;

use crate::support::*;

fn at(x: f32, y: f32, z: f32) -> Value {
    Some(Vec3::new(x, y, z)).into()
}

fn path(points: &[[f32; 3]]) -> Value {
    Some(Spline::new(points.iter().copied()).unwrap()).into()
}

fn chest(play: &Play) -> Vec3 {
    play.player.feet + Vec3::Y * 1.26
}

#[test]
fn with_no_place_of_their_own_they_start_from_the_current_view() {
    for_each(&["fixed", "pan", "pivot", "orbit"], |camera| {
        let mut play = Play::on_floor("follow");
        play.assists_off();
        let before = play.settle().pose;
        play.ask(camera);
        let after = play.run(1.0).pose;
        assert_under(after.position.distance(before.position), 1e-3);
        assert_under(degrees_between(&after, &before), 5.0);
    });
}

#[test]
fn fixed_neither_moves_nor_turns_and_stays_in_the_level_when_the_origin_shifts() {
    let mut play = Play::new("corner");
    let settings = [
        ("position", at(1.0, 2.0, 3.0)),
        ("angles", [90.0, 0.0, 10.0].into()),
    ];
    play.add("corner", "fixed", settings);

    play.velocity = Vec3::X;
    play.stick(1.0, 1.0);
    let pose = play.run(1.0).pose;
    assert!(play.views().all(|view| view.pose == pose));
    assert_eq!(pose.position, Vec3::new(1.0, 2.0, 3.0));
    assert_under(pose.forward().distance(Vec3::NEG_X), 1e-6);
    assert_near(play.worst_roll(), 10.0, 1e-3);

    play.cameras.shift_origin([100.0, 0.0, 0.0]).unwrap();
    assert_eq!(play.run(0.1).pose.position, Vec3::new(101.0, 2.0, 3.0));
}

#[test]
fn pan_stays_put_and_has_a_dead_zone_and_limits() {
    let mut play = Play::new("watcher");
    let settings = [
        ("position", at(0.0, 1.26, 10.0)),
        ("yaw_reach", 30.0.into()),
    ];
    play.add("watcher", "pan", settings);
    play.settle();

    let mut yaw_after_walking_to = |x: f32| {
        play.velocity = (Vec3::X * x - play.player.feet) / 6.0;
        play.settle();
        play.velocity = Vec3::ZERO;
        play.run(3.0);
        assert_eq!(play.eye(), Vec3::new(0.0, 1.26, 10.0));
        play.degrees().x
    };
    assert_near(yaw_after_walking_to(1.0), 0.0, 0.02);
    // The player's bearing, less the dead zone.
    assert_near(yaw_after_walking_to(5.0), -26.57 + 8.76, 0.02);
    assert_near(yaw_after_walking_to(50.0), -30.0, 0.02);
    assert_near(yaw_after_walking_to(-50.0), 30.0, 0.02);
}

#[test]
fn pan_zooms_to_keep_the_subject_the_same_size() {
    for distance in [5.0, 12.0] {
        let mut play = Play::new("watcher");
        let settings = [
            ("position", at(0.0, 1.26, distance)),
            ("subject_size", 0.5.into()),
        ];
        play.add("watcher", "pan", settings);
        play.settle();

        let crown = play.on_screen(Vec3::Y * 1.8);
        let feet = play.on_screen(Vec3::ZERO);
        let fraction_of_screen = (crown.y - feet.y) / 2.0;
        assert_near(fraction_of_screen, 0.5, 0.005);
    }
}

#[test]
fn pan_does_not_whip_round_as_the_subject_passes_underneath() {
    let mut play = Play::new("watcher");
    play.add("watcher", "pan", [("position", at(0.0, 5.0, -10.0))]);

    play.velocity = Vec3::NEG_Z * 4.0;
    play.run_with(6.0, |play| {
        if !play.history.is_empty() {
            assert!(play.sees_player());
        }
    });
    assert_under(play.worst_jolt(), JOLT);
}

#[test]
fn pivot_keeps_the_point_and_the_subject_in_line_within_its_limits() {
    let point = Vec3::new(0.0, 2.0, 6.0);
    for behind_subject in [false, true] {
        let yaw = if behind_subject { 180.0 } else { 0.0 };
        let settings = [
            ("position", Some(point).into()),
            ("angles", [yaw, 0.0, 0.0].into()),
            ("yaw_reach", 45.0.into()),
            ("behind_subject", behind_subject.into()),
        ];
        let mut play = Play::new("hinge");
        play.add("hinge", "pivot", settings);

        play.player.feet.x = 4.0;
        play.settle();
        let off_centre = play.on_screen(point).length() + play.on_screen(chest(&play)).length();
        assert_under(off_centre, 1e-4);
        let nearer = if behind_subject { chest(&play) } else { point };
        assert_near(play.eye().distance(nearer), 2.0, 1e-3);

        play.velocity = Vec3::X * 2.0;
        play.settle();
        let forward = play.view().pose.forward().abs();
        let degrees_from_z_axis = forward.x.atan2(forward.z).to_degrees();
        assert_near(degrees_from_z_axis, 45.0, 0.01);
    }
}

#[test]
fn spline_rides_by_the_subjects_progress_or_by_time() {
    let rail = path(&[[5.0, 2.0, 0.0], [5.0, 2.0, -40.0]]);
    let guide = path(&[[0.0; 3], [0.0, 0.0, -10.0]]);
    let by_guide = [("rail", rail.clone()), ("guide", guide)];
    let by_time = [
        ("rail", rail),
        ("duration", 4.0.into()),
        ("rail_lag", 0.0.into()),
    ];
    let mut play = Play::new("by guide");
    play.add("by guide", "spline", by_guide);
    play.add("by time", "spline", by_time);

    // A quarter of the way along the guide is a quarter of the way along the rail.
    play.player.feet.z = -2.5;
    play.settle();
    assert_under(play.eye().distance(Vec3::new(5.0, 2.0, -10.0)), 1e-3);
    assert_under(play.on_screen(chest(&play)).length(), 1e-4);

    play.ask(Request::new("by time").with_blend(Blend::CUT));
    play.step(0.1);
    assert_near(play.run(3.0).pose.position.z, -30.0, 1e-2);
    play.step(1.1);
    assert_eq!(
        play.cameras.events(),
        [Event::ClipFinished("by time".into())]
    );
}

#[test]
fn spline_does_not_jump_where_the_guide_doubles_back() {
    let rail = path(&[[9.0, 3.0, 0.0], [9.0, 3.0, -40.0]]);
    let hairpin = path(&[
        [0.0; 3],
        [0.0, 0.0, -19.0],
        [0.5, 0.0, -20.0],
        [1.0, 0.0, -19.0],
        [1.0, 0.0, 0.0],
    ]);
    let mut play = Play::new("dolly");
    play.add("dolly", "spline", [("rail", rail), ("guide", hairpin)]);
    play.settle();

    // The player drifts over to the returning leg, which is soon the nearer one.
    play.velocity = Vec3::new(0.25, 0.0, -2.0);
    play.run(5.0);
    assert_near(play.eye().z, -10.0, 1.5);

    play.velocity = Vec3::X * 2.0;
    play.run(6.0);
    assert!(play.worst_pop() < 2.0);
    assert_eq!(play.cuts(), 0);
}

#[test]
fn orbit_turns_by_itself_or_by_hand_in_a_paused_game() {
    let centre = Vec3::new(3.0, 1.0, -4.0);
    let mut play = Play::new("menu");
    let settings = [("centre", Some(centre).into()), ("distance", 6.0.into())];
    play.add("menu", "orbit", settings);
    let turn_while_paused = |play: &mut Play, seconds: u32| {
        let before = play.degrees();
        for _ in 0..60 * seconds {
            play.frame(0.0, 1.0 / HZ);
        }
        assert_under(play.on_screen(centre).length(), 1e-4);
        assert_near(play.eye().distance(centre), 6.0, 1e-3);
        play.degrees() - before
    };

    // Each turn is measured once it is up to speed.
    turn_while_paused(&mut play, 2);
    let by_itself = turn_while_paused(&mut play, 2);
    assert_under(by_itself.distance(Vec2::new(24.0, 0.0)), 0.01);

    play.stick(0.25, -0.1);
    turn_while_paused(&mut play, 1);
    let by_hand = turn_while_paused(&mut play, 1);
    assert_under(by_hand.distance(Vec2::new(-45.0, -9.0)), 0.01);
}
