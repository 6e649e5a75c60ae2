//! Holding the target at a place on screen: by turning, and by moving.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::*;

use super::{TARGET_OFFSET, assert_at, list, path, stock_with};
use crate::support::*;

/// The cameras that compose by turning. The first two are lists, named for their bodies.
const TURNING: [&str; 3] = ["placed", "rail", "fixed"];
/// Those that compose by moving. The first is a list.
const MOVING: [&str; 4] = ["arm", "follow", "aim", "platformer"];
/// Both kinds.
const EVERY_COMPOSER: [&str; 7] = [
    "placed",
    "rail",
    "fixed",
    "arm",
    "follow",
    "aim",
    "platformer",
];

/// A third of the way across, and a little up.
const THIRDS: Vec2 = Vec2::new(-0.33, 0.2);
/// How near its place the target must be, where the screen is 2 across.
const ON_ITS_PLACE: f32 = 0.005;
const PORTRAIT: f32 = 9.0 / 19.5;

/// A camera that films [`TARGET_OFFSET`] from the +Z side, with no lag of any kind.
fn composing(camera: &str) -> Play {
    let mut play = match camera {
        "placed" | "rail" => list(&["subject", "lag", camera, "composer"]),
        "fixed" => stock_with(camera, &["subject", "lag", "composer"]),
        "arm" => list(&["subject", "lag", "steer", "arm", "boom"]),
        _ => stock_with(camera, &[]),
    };
    play.assists_off();
    play.tune("target_height", 0.86);
    for setting in ["lag", "vertical_lag", "dead_zone", "lead", "screen_lag"] {
        play.tune(setting, 0.0);
    }
    match camera {
        "follow" => play.tune("target_spline", Curve::constant(0.0)),
        // A shoulder's offsets move the target from its place, which is what they are for.
        "aim" => {
            play.tune("far_offset", [0.0, 0.0, 2.0]);
            play.tune("close_offset", [0.0; 3]);
        }
        _ => {}
    }
    look_from(&mut play, camera, 0.0);
    play
}

/// Has the camera see a player at the origin from about this pitch, in degrees.
fn look_from(play: &mut Play, camera: &str, pitch: f32) {
    let rotation = Horizon::default().rotation(Angles::from_degrees(0.0, pitch));
    let eye = TARGET_OFFSET + rotation * Vec3::Z * 6.0;
    match camera {
        "placed" | "fixed" => play.tune("position", Some(eye)),
        "rail" => {
            // So short that the eye as good as stays where it is.
            let end = eye + Vec3::X * 0.01;
            play.tune("rail", path(&[eye.into(), end.into()]));
        }
        _ => play.turn_to(0.0, pitch),
    }
}

fn place_of_target(play: &Play) -> Vec2 {
    play.on_screen(play.player.feet + TARGET_OFFSET)
}

#[track_caller]
fn assert_target_at(play: &Play, place: Vec2) {
    let found = place_of_target(play);
    assert!(
        found.distance(place) <= ON_ITS_PLACE,
        "{found} is not {place}"
    );
}

/// Metres to the side that move the target by `across` on screen.
fn metres_for(play: &Play, across: f32) -> f32 {
    let view = play.view();
    let depth = -view.pose.to_local(play.player.feet + TARGET_OFFSET).z;
    across * view.lens.half_extents(depth).x
}

#[test]
fn the_target_is_at_its_place_at_any_pitch_on_any_screen_from_the_first_frame() {
    let screens = [
        (16.0 / 9.0, 60.0),
        (32.0 / 9.0, 60.0),
        (PORTRAIT, 60.0),
        (16.0 / 9.0, 90.0),
        (PORTRAIT, 40.0),
    ];
    for_each(&EVERY_COMPOSER, |camera| {
        for (aspect, field_of_view) in screens {
            for pitch in [-50.0, -20.0, 0.0, 45.0] {
                let mut play = composing(camera);
                play.aspect = aspect;
                play.set_comfort("field_of_view", field_of_view);
                play.tune("screen_position", THIRDS);
                look_from(&mut play, camera, pitch);
                play.run_inspecting(0.2, |play| assert_target_at(play, THIRDS));
                assert_under(play.worst_roll(), 0.01);
            }
        }
    });
}

#[test]
fn it_stays_there_as_the_subject_runs_and_the_player_steers() {
    for_each(&EVERY_COMPOSER, |camera| {
        let mut play = composing(camera);
        play.tune("screen_position", THIRDS);
        play.velocity = Vec3::new(3.0, 0.0, -2.0);
        play.stick(0.4, -0.1);
        play.run_inspecting(2.0, |play| assert_target_at(play, THIRDS));
    });
}

#[test]
fn it_stays_there_under_a_lens_that_a_later_part_changes() {
    for (body, next) in [("placed", "composer"), ("arm", "boom")] {
        let mut play = list(&["subject", body, next, "dolly_zoom", "lens_shift"]);
        play.tune("screen_position", THIRDS);
        play.tune("dolly_height", 2.5);
        play.tune("lens_shift", [0.2, -0.3]);
        play.set_comfort("field_of_view", 80.0);
        look_from(&mut play, body, -20.0);
        play.run(1.0);
        assert_target_at(&play, THIRDS);
    }
}

#[test]
fn the_view_does_not_answer_within_the_dead_zone_and_is_dragged_by_its_edge() {
    const DEAD_ZONE: f32 = 0.25;
    for_each(&EVERY_COMPOSER, |camera| {
        let mut play = composing(camera);
        play.tune("screen_position", [-0.33, 0.0]);
        play.tune("screen_dead_zone", [DEAD_ZONE; 2]);
        let before = play.run(0.5).pose;

        play.velocity = before.right() * metres_for(&play, 0.9 * DEAD_ZONE);
        play.run_inspecting(1.0, |play| {
            assert_under(degrees_between(&play.view().pose, &before), 0.05);
            assert_at(play.eye(), before.position, 0.011);
        });

        play.run(1.0);
        assert_target_at(&play, Vec2::new(-0.33 + DEAD_ZONE, 0.0));
    });
}

#[test]
fn screen_lag_is_the_time_by_which_the_view_trails() {
    const LAG: f32 = 0.3;
    const SPEED: f32 = 0.5;
    for_each(&EVERY_COMPOSER, |camera| {
        let mut play = composing(camera);
        play.tune("screen_lag", LAG);
        play.player.feet.x = -SPEED * 2.0;
        play.velocity = Vec3::X * SPEED;
        play.run(2.0);
        let where_it_was = play.player.feet + TARGET_OFFSET - play.velocity * LAG;
        assert_under(play.on_screen(where_it_was).length(), 0.002);
        assert_over(place_of_target(&play).x, 0.02);

        play.velocity = Vec3::ZERO;
        play.run(2.0);
        assert_target_at(&play, Vec2::ZERO);
    });
}

/// Plays on, and checks that the target is pressed against the limit but never passes it.
fn assert_limit_holds(play: &mut Play, limit: Vec2, seconds: f32) {
    let mut furthest: f32 = 0.0;
    play.run_inspecting(seconds, |play| {
        let place = place_of_target(play).abs();
        assert_under((place - limit).max_element().max(0.0), ON_ITS_PLACE);
        furthest = furthest.max((place / limit).max_element());
    });
    assert_over(furthest, 0.8);
}

#[test]
fn the_limit_holds_whatever_the_lag() {
    let limit = Vec2::new(0.2, 0.3);
    let lags: [&[&str]; 3] = [
        &["screen_lag"],
        &["lag", "vertical_lag"],
        &["screen_lag", "lag", "vertical_lag"],
    ];
    for_each(&EVERY_COMPOSER, |camera| {
        for settings in lags {
            for velocity in [[6.0, 0.0, 0.0], [-4.0, -4.0, -1.0], [4.0, 2.0, 1.0]] {
                let mut play = composing(camera);
                play.tune("screen_limit", limit);
                for setting in settings {
                    play.tune(setting, 2.0);
                }
                play.run(0.1);
                play.velocity = velocity.into();
                assert_limit_holds(&mut play, limit, 2.0);
            }
        }
    });
}

#[test]
fn the_limit_holds_for_a_car_that_passes_at_50_metres_a_second() {
    let limit = Vec2::splat(0.6);
    for_each(&EVERY_COMPOSER, |camera| {
        let mut play = composing(camera);
        play.tune("screen_limit", limit);
        play.tune("screen_lag", 1.0);
        look_from(&mut play, camera, -20.0);
        play.player.feet.x = -100.0;
        play.velocity = Vec3::X * 50.0;
        assert_limit_holds(&mut play, limit, 4.0);
        assert_eq!(play.cuts(), 0);
    });
}

#[test]
fn a_pause_does_not_move_a_view_that_the_limit_holds_while_a_car_passes_underneath() {
    let mut play = composing("placed");
    play.tune("screen_limit", [0.2; 2]);
    play.tune("screen_lag", 1.0);
    look_from(&mut play, "placed", -78.0);
    play.player.feet.x = -10.0;
    play.velocity = Vec3::X * 10.0;
    for _ in 0..120 {
        let moving = play.step(1.0 / HZ);
        let paused = play.frame(0.0, 1.0 / HZ);
        assert_under(degrees_between(&paused.pose, &moving.pose), 0.01);
    }
}

#[test]
fn composing_by_moving_leaves_the_steered_angles_alone() {
    for_each(&MOVING, |camera| {
        let mut plain = composing(camera);
        let mut composed = composing(camera);
        composed.tune("screen_position", THIRDS);
        composed.tune("screen_dead_zone", [0.1; 2]);
        composed.tune("screen_lag", 0.3);
        for play in [&mut plain, &mut composed] {
            play.velocity = Vec3::new(3.0, 0.0, -2.0);
            play.stick(0.4, -0.1);
            play.run(2.0);
        }
        for (plain, composed) in plain.views().zip(composed.views()) {
            assert_under(degrees_between(&plain.pose, &composed.pose), 1e-3);
        }
        assert_over(plain.eye().distance(composed.eye()), 0.3);
    });
}

#[test]
fn the_place_holds_while_a_wall_shortens_the_boom() {
    for_each(&MOVING, |camera| {
        let mut play = composing(camera);
        play.tune("screen_position", THIRDS);
        play.stage.wall([-50.0, -50.0, 7.0], [50.0, 50.0, 8.0]);
        play.velocity = Vec3::Z * 2.0;
        play.run_inspecting(3.0, |play| assert_target_at(play, THIRDS));
        assert_under(play.distance(), 1.0);
        assert_under(play.degrees().length(), 1e-3);
    });
}

#[test]
fn it_is_the_same_at_30_and_240_hz() {
    for_each(&EVERY_COMPOSER, |camera| {
        let places_at = |hz: f32| {
            let mut play = composing(camera);
            play.tune("screen_position", THIRDS);
            play.tune("screen_dead_zone", [0.1; 2]);
            play.tune("screen_lag", 0.5);
            play.tune("screen_limit", [0.5; 2]);
            play.step(0.0);
            let mut places = Vec::new();
            for velocity in [[3.0, 0.0, 0.0], [-6.0, 1.0, 0.0], [0.0; 3]] {
                play.velocity = velocity.into();
                for _ in 0..5 {
                    play.run_at(hz, 0.2);
                    places.push(place_of_target(&play));
                }
            }
            places
        };
        for (slow, fast) in places_at(30.0).into_iter().zip(places_at(240.0)) {
            assert_under(slow.distance(fast), ON_ITS_PLACE);
        }
    });
}

#[test]
fn roll_turns_the_composed_picture() {
    const ROLL: f32 = 25.0;
    for (body, next) in [("placed", "composer"), ("arm", "boom")] {
        let mut play = list(&["roll", "subject", body, next]);
        play.tune("screen_position", THIRDS);
        look_from(&mut play, body, -20.0);
        let level = play.run(0.1).pose;

        play.tune("roll", ROLL);
        let rolled = play.run(0.1).pose;
        assert_eq!(rolled.position, level.position);
        assert_at(rolled.forward(), level.forward(), 1e-5);

        // The camera leans to the left, so its picture turns clockwise.
        let to_square = Vec2::new(play.aspect, 1.0);
        let turned = Vec2::from_angle(-ROLL.to_radians()).rotate(THIRDS * to_square);
        assert_target_at(&play, turned / to_square);
    }
}

#[test]
fn a_target_that_is_at_the_eye_does_not_turn_the_view() {
    let mut play = list(&["point", "steer", "eyes", "composer"]);
    play.tune("screen_position", THIRDS);
    play.turn_to(70.0, -10.0);
    play.velocity = Vec3::new(3.0, 0.0, 1.0);
    play.run_inspecting(1.0, |play| {
        assert_under(play.degrees().distance([70.0, -10.0].into()), 1e-3);
    });
}

#[test]
fn a_turning_composer_never_moves_the_eye() {
    for_each(&TURNING, |camera| {
        let mut play = composing(camera);
        play.tune("screen_position", THIRDS);
        play.velocity = Vec3::X * 4.0;
        play.run_inspecting(2.0, |play| {
            assert_at(play.eye(), TARGET_OFFSET + Vec3::Z * 6.0, 0.011);
        });
    });
}

#[test]
fn aim_keeps_the_head_on_a_portrait_screen_and_its_offsets_on_a_wide_one() {
    for (left_shoulder, side) in [(false, 1.0), (true, -1.0)] {
        let on_screen_of = |aspect: f32| {
            let mut play = Play::on_floor("aim");
            play.set("aim", "left_shoulder", left_shoulder);
            play.aspect = aspect;
            play.run(1.0);
            play
        };
        let portrait = on_screen_of(PORTRAIT);
        let head = portrait.on_screen(portrait.player.head_or_default(Vec3::Y));
        assert_near(head.x, -0.75 * side, 0.05);

        for aspect in [16.0 / 9.0, 32.0 / 9.0] {
            let offset = Vec3::new(0.55 * side, 0.08, 1.6);
            assert_at(on_screen_of(aspect).eye(), TARGET_OFFSET + offset, 1e-5);
        }
    }
}
