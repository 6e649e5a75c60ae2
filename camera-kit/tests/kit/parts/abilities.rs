//! What a type declares that it can do, and what the manager and the director make of that.

use std::collections::HashMap;

use camera_kit::director::{Director, Screenplay, State};
use camera_kit::glam::{Vec2, Vec3};
use camera_kit::parts::Ability;
use camera_kit::*;

use super::{CAMERA, TARGET_OFFSET, playing};
use crate::support::*;

const STEERED: [&str; 4] = ["swing", "edge", "orbit", "platformer"];

/// Plays in a zone that confines the eye to 2.5 m from the player's middle, and checks that it does.
fn assert_is_confined(mut play: Play) {
    let room = Volume::sphere(Vec3::Y, 2.5).unwrap();
    play.run(1.0);
    assert!(!room.contains(play.eye()));

    let mut zone = Zone::new(room.clone());
    zone.confinement = Some(room);
    let added = play.cameras.edit_rig(|rig| rig.add_zone("room", zone));
    added.unwrap();
    play.run(2.0);
    play.stick(0.3, 0.0);
    play.run_inspecting(2.0, |play| {
        assert_under(play.eye().distance(Vec3::Y), 2.5 + 1e-4);
    });
}

/// Blends from `from` to `to`, and checks that the point at the screen's centre stays there.
fn assert_holds_the_centre(mut play: Play, from: &str, to: &str) {
    play.assists_off();
    play.stage.floor();
    play.stage.wall([-90.0, 0.0, -13.0], [90.0, 90.0, -12.0]);
    play.ask(from);
    play.turn_to(20.0, -5.0);
    play.run(1.0);
    let mark = play.cameras.aim(&play.stage.world(), Vec2::ZERO).point;

    play.ask(Request::new(to).with_blend(Blend::new(0.5)));
    play.run_inspecting(1.5, |play| {
        assert_under(play.on_screen(mark).length(), 0.003);
    });
    assert_eq!(play.cameras.active(), to);
}

#[test]
fn zones_confine_every_camera_that_is_steered() {
    for_each(&STEERED, |camera| {
        assert_is_confined(Play::on_floor(camera));
    });
}

#[test]
fn steered_cameras_hold_the_centre_of_the_view_that_they_take_over() {
    for_each(&STEERED, |camera| {
        for from in ["aim", "follow"] {
            assert_holds_the_centre(Play::new(from), from, camera);
        }
    });
}

#[test]
fn recentring_swings_platformer_behind_the_subject() {
    let mut play = Play::on_floor("platformer");
    play.turn_to(0.0, -50.0);
    play.run(0.5);
    play.player.facing = Vec3::X;
    play.look.recentre = true;
    play.step(1.0 / HZ);
    play.look.recentre = false;
    play.run(1.5);
    assert_under(play.degrees().distance([-90.0, -18.0].into()), 0.1);
}

/// A game's own steered camera, which declares nothing.
#[derive(Clone, Default)]
struct OwnOrbit {
    angles: Angles,
}

impl OwnOrbit {
    fn shot(cx: &Context, angles: Angles) -> Shot {
        let pivot = cx.subject.feet + TARGET_OFFSET;
        let rotation = cx.horizon.rotation(angles);
        let eye = pivot + rotation * Vec3::new(-1.0, 0.0, 5.0);
        Shot::new(Pose::new(eye, rotation), cx.lens).with_pivot(pivot)
    }
}

impl GameCamera for OwnOrbit {
    fn activate(&mut self, _: &Context, from: Option<&Handover>) {
        self.angles = from.map(|from| from.angles).unwrap_or_default();
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        self.angles = cx.steering.apply(self.angles, -1.0..=1.0);
        Self::shot(cx, self.angles)
    }

    fn eye_at(&self, cx: &Context, _: &Shot, angles: Angles) -> Option<Vec3> {
        Some(Self::shot(cx, angles).pose.position)
    }
}

#[test]
fn a_games_camera_that_only_answers_eye_at_is_steered_with_or_without_parts() {
    let alone = CameraType::new("OwnOrbit", "Orbits.", OwnOrbit::default());
    let with_a_part = alone.changed([parts::stock::roll()], &[]).unwrap();
    for camera_type in [alone, with_a_part] {
        assert!(!camera_type.can(Ability::Steered));
        assert_is_confined(playing(&camera_type));
        assert_holds_the_centre(playing(&camera_type), "aim", CAMERA);
    }
}

#[test]
fn abilities_come_and_go_with_parts() {
    let registry = stock_registry();
    let follow = registry.get("follow").unwrap();
    assert!(follow.can(Ability::Steered) && follow.can(Ability::TurnsToPreferredAngle));
    assert!(!follow.can(Ability::FilmsTwo));

    let changed = registry.changed(follow, &["pair"], &["steer"]).unwrap();
    assert!(!changed.can(Ability::Steered));
    assert!(changed.can(Ability::FilmsTwo));
}

/// What a director asks for if its only shot is a camera of this type.
fn directed(camera_type: &CameraType) -> Request {
    let mut play = playing(camera_type);
    play.stage.floor();
    play.ask("follow");
    play.run(0.1);
    let screenplay = Screenplay::new([State::new("film").with_shots([CAMERA])]).unwrap();
    let mut director = Director::new(screenplay, &play.cameras).unwrap();
    let subjects = [play.player];
    let frame = Frame::new(1.0 / HZ, &subjects);
    director
        .direct(&frame, &play.stage.world(), &play.cameras)
        .unwrap()
}

#[test]
fn a_games_type_that_is_named_like_a_shot_is_not_taken_for_one() {
    let named = |name| CameraType::new(name, "Orbits.", OwnOrbit::default());
    let as_any_camera = directed(&named("OwnOrbit"));
    for shot in SHOTS {
        assert_eq!(directed(&named(shot)), as_any_camera, "{shot}");
        assert!(!named(shot).can(Ability::FilmsTwo));
    }
    let as_a_shot = directed(stock_registry().get("close_shot").unwrap());
    assert_ne!(as_a_shot, as_any_camera);
}

#[test]
fn most_stock_types_are_made_of_parts() {
    let registry = stock_registry();
    let made_of_parts = registry
        .iter()
        .filter(|stock| stock.is_made_of_parts())
        .count();
    assert!(made_of_parts >= 26, "only {made_of_parts}");
}

#[test]
fn a_setting_of_a_public_part_has_one_meaning() {
    let registry = stock_registry();
    let common = Settings::new(CommonSettings::default());
    let of_parts = registry.parts().map(|part| (part.name(), part.settings()));
    let mut meanings = HashMap::new();
    for (part, settings) in of_parts.chain([("every type", &common)]) {
        for (setting, _) in settings.iter() {
            let (first, doc) = *meanings
                .entry(setting.name())
                .or_insert((part, setting.doc()));
            assert_eq!(setting.doc(), doc, "`{first}` and `{part}`");
        }
    }

    // Two groups with a name in common are refused, however alike they are.
    let (bodies, others): (Vec<_>, Vec<_>) = registry
        .parts()
        .cloned()
        .partition(|part| part.stage() == parts::Stage::Body);
    for body in bodies {
        CameraType::list_of(others.iter().cloned().chain([body])).unwrap();
    }
}
