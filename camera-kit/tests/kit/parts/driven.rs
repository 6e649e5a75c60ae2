//! Settings that are curves over values.

use camera_kit::glam::Vec3;
use camera_kit::parts::Driven;
use camera_kit::*;

use super::{CAMERA, curve, list};
use crate::support::*;

/// `focus_distance` is this much more than the value that drives it.
const FOCUS_OVER_VALUE: f32 = 100.0;

impl Play {
    fn drive(&mut self, setting: &str, driven: Driven) {
        let outcome = self
            .cameras
            .edit_rig(|rig| rig.drive(CAMERA, setting, driven));
        outcome.unwrap();
    }

    fn set_value(&mut self, name: &str, value: f32) {
        self.cameras.set_value(name, value).unwrap();
    }
}

/// Shows a value from -90 to 1,000 in the focus, which changes nothing else.
fn showing(value: &str, lag: f32) -> Play {
    let mut play = list(&["subject", "steer", "arm", "boom"]);
    // A curve is straight only between its inner keys.
    let keys = [-99.0, -90.0, 1000.0, 1010.0].map(|x| [x, x + FOCUS_OVER_VALUE]);
    let driven = Driven::new(value, curve(&keys)).with_lag(lag);
    play.drive("focus_distance", driven);
    play.turn_to(0.0, 0.0);
    play
}

fn shown(play: &Play) -> f32 {
    play.view().lens.focus_distance - FOCUS_OVER_VALUE
}

/// Checks the value in the first frame, and in those after it.
#[track_caller]
fn assert_shows(play: &mut Play, expected: f32) {
    for _ in 0..10 {
        play.step(1.0 / HZ);
        assert_near(shown(play), expected, 0.01);
    }
}

#[test]
fn speed_is_the_subjects_over_its_platform() {
    let mut play = showing("speed", 0.0);
    play.velocity = Vec3::new(13.0, 0.0, 4.0);
    play.player.velocity = Some(play.velocity);
    play.player.platform_velocity = Vec3::X * 10.0;
    assert_shows(&mut play, 5.0);
}

#[test]
fn pitch_is_the_views_in_degrees() {
    let mut play = showing("pitch", 0.5);
    play.turn_to(40.0, -35.0);
    assert_shows(&mut play, -35.0);
}

#[test]
fn height_is_from_the_feet_to_the_ground() {
    let mut play = showing("height", 0.0);
    play.stage.floor();
    play.stage.character(PLAYER, [0.0, 6.0, 0.0]);
    for (feet, height) in [(6.0, 6.0), (-0.02, 0.0), (-9.0, 1000.0)] {
        play.player.feet.y = feet;
        play.cameras.warp(PLAYER);
        assert_shows(&mut play, height);
    }
}

#[test]
fn distance_is_from_the_eye_whatever_the_subjects_speed_and_through_teleports() {
    for value in ["distance", "target_distance"] {
        let mut play = showing(value, 0.0);
        let core_height = play.player.core(Vec3::Y).y / play.player.height;
        play.tune("target_height", core_height);
        play.velocity = Vec3::NEG_Z * 30.0;
        assert_shows(&mut play, 4.0);

        play.player.feet.x += 500.0;
        play.player.facing = Vec3::X;
        play.cameras.warp(PLAYER);
        assert_shows(&mut play, 4.0);
        play.shift_origin(Vec3::NEG_X * 500.0);
        assert_shows(&mut play, 4.0);
    }
}

#[test]
fn target_distance_is_from_the_subject_to_the_requests_target() {
    let mut play = showing("target_distance", 0.0);
    play.others
        .push(Subject::new(2, [5.0, 0.0, -12.0]).with_role(Role::Target));
    play.ask(Request::new(CAMERA).with_target(2));
    assert_shows(&mut play, 13.0);
}

#[test]
fn boom_length_is_what_walls_leave() {
    assert_shows(&mut showing("boom_length", 0.0), 4.0);

    let mut play = showing("boom_length", 0.0);
    play.stage.wall([-50.0, -50.0, 2.0], [50.0, 50.0, 3.0]);
    play.run(2.0);
    assert_under(play.eye().z, 2.0);
    assert_near(shown(&play), play.eye().z, 0.01);
}

#[test]
fn a_games_value_is_0_until_it_is_set_and_is_not_clamped() {
    let mut play = showing("tension", 0.0);
    assert_shows(&mut play, 0.0);
    for value in [250.0, -40.0] {
        play.set_value("tension", value);
        assert_shows(&mut play, value);
    }
    assert!(play.cameras.set_value("tension", f32::NAN).is_err());
    assert_shows(&mut play, -40.0);
}

#[test]
fn a_games_value_wins_over_a_built_in_one_of_its_name() {
    for (name, _) in Driven::BUILT_IN {
        let mut play = showing(name, 0.0);
        play.set_value(name, 77.0);
        assert_shows(&mut play, 77.0);
    }
}

#[test]
fn a_zone_clamps_the_value_that_a_driven_setting_takes_whole() {
    let mut play = showing("tension", 0.0);
    let everywhere = Volume::sphere(Vec3::ZERO, 50.0).unwrap();
    let mut zone = Zone::new(everywhere).with_override(Override::new(CAMERA, "distance", 9.0));
    zone.strength = Strength::Value("tension".into());
    let added = play.cameras.edit_rig(|rig| rig.add_zone("room", zone));
    added.unwrap();
    for (value, distance) in [(30.0, 9.0), (-30.0, 4.0), (0.5, 6.0)] {
        play.set_value("tension", value);
        play.run(2.0);
        assert_near(play.eye().z, distance, 1e-3);
        assert_near(shown(&play), value, 0.01);
    }
}

#[test]
fn a_lagging_setting_starts_settled_and_trails_by_its_lag_at_any_frame_rate() {
    const LAG: f32 = 0.4;
    const RISE_A_SECOND: f32 = 10.0;
    for hz in [30.0, 60.0, 240.0] {
        let mut play = showing("tension", LAG);
        play.set_value("tension", 20.0);
        assert_shows(&mut play, 20.0);

        for frame in 1..=(4.0 * hz) as u32 {
            play.set_value("tension", 20.0 + RISE_A_SECOND * frame as f32 / hz);
            play.step(1.0 / hz);
        }
        assert_near(shown(&play), 60.0 - RISE_A_SECOND * LAG, 0.01);
    }
}

#[test]
fn a_lagging_setting_answers_a_jump_alike_at_any_frame_rate() {
    let after_a_jump = |hz: f32| {
        let mut play = showing("tension", 0.4);
        play.step(0.0);
        play.set_value("tension", 100.0);
        play.run_at(hz, 0.4);
        shown(&play)
    };
    // A spring covers 59% of a jump in its time. The jump may have come at any moment of its frame.
    assert_near(after_a_jump(240.0), 59.4, 0.5);
    assert_near(after_a_jump(30.0), 59.4, 2.5);
}

#[test]
fn a_camera_that_comes_back_is_settled_on_the_value_as_it_is_then() {
    let mut play = showing("tension", 2.0);
    play.run(0.1);
    play.ask(Request::new("follow").with_blend(Blend::CUT));
    play.run(0.1);
    play.set_value("tension", 50.0);
    play.ask(Request::new(CAMERA).with_blend(Blend::CUT));
    assert_shows(&mut play, 50.0);
}

#[test]
fn overrides_apply_on_top_and_the_settings_own_value_is_kept() {
    let mut play = list(&["subject", "arm"]);
    play.drive(
        "distance",
        Driven::new("tension", curve(&[[0.0, 2.0], [1.0, 8.0]])),
    );
    let halfway = Override::new(CAMERA, "distance", 32.0).with_weight(0.5);
    play.cameras.set_override("boss", halfway).unwrap();
    // The distance eases by ratios.
    for (tension, distance) in [(0.0, 8.0), (1.0, 16.0)] {
        play.set_value("tension", tension);
        assert_near(play.run(1.0).pose.position.z, distance, 1e-3);
        let settings = play.cameras.settings(CAMERA).unwrap();
        assert_near(
            settings.get("distance").unwrap().number().unwrap(),
            distance,
            1e-3,
        );
    }

    play.cameras.release_override("boss");
    assert_near(play.run(1.0).pose.position.z, 8.0, 1e-3);
    let stopped = play
        .cameras
        .edit_rig(|rig| rig.stop_driving(CAMERA, "distance"));
    stopped.unwrap();
    assert_near(play.run(1.0).pose.position.z, 4.0, 1e-3);
}

#[test]
fn a_setting_is_driven_by_its_alias_too() {
    let mut rig = default_rig();
    for (name, seconds) in [("screen_lag", 1.0), ("lag", 2.0)] {
        let driven = Driven::new("speed", Curve::constant(seconds));
        rig.drive("pan", name, driven.clone()).unwrap();
        assert!(rig.camera("pan").unwrap().driven().eq([("lag", &driven)]));
    }
}

#[test]
fn what_cannot_be_driven_is_refused_with_its_cause() {
    let sound = Driven::new("speed", Curve::constant(3.0));
    let too_far = Driven::new("speed", curve(&[[0.0, 3.0], [9.0, 900.0]]));
    let cases = [
        ("distanse", sound.clone(), "did you mean `distance`?"),
        ("auto_focus", sound.clone(), "only a number can be"),
        ("screen_position", sound.clone(), "only a number can be"),
        ("distance", too_far, "must be from 0.1 to 200 m, not 900"),
        (
            "distance",
            sound.clone().with_lag(-1.0),
            "`lag` must be from 0",
        ),
        ("distance", sound.with_lag(f32::NAN), "`lag` must be from 0"),
        (
            "distance",
            Driven::new("", Curve::constant(3.0)),
            "`by` must be the name of a value",
        ),
    ];
    let mut rig = default_rig();
    for (setting, driven, cause) in cases {
        let message = rig
            .drive("follow", setting, driven)
            .unwrap_err()
            .to_string();
        assert!(message.contains(cause), "{message}");
    }
    assert_eq!(rig.camera("follow").unwrap().driven().count(), 0);
}
