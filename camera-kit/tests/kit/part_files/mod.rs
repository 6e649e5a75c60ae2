//! Parts, driven settings, carried values and points of interest, in every kind of file.

mod abilities;
mod game;
mod markup;
mod playing;
mod reading;
mod saving;
#[cfg(feature = "schema")]
mod schema;
mod writing;

use camera_kit::parts::PartType;
use camera_kit::*;

use game::registry;

/// A rig that has every key for parts, and every kind of setting.
const EVERY_KEY: &str = r#"
version = 1

[cameras.hero]
parts = ["Perch", "Glance", "Lean"]
perch_offset = [1.5, 2]
perch_side = "on_the_far_side_of_the_subject"
glance_at = ["hand", "café \"noir\"\u0301"]
lean_steps = 3

[cameras.hero.driven]
lean = { by = "fear", curve = [[0, 0], [1, 20]], lag = 0.3 }

[cameras.hero.values]
exposure = 1.5
"film grain" = 0.1

[cameras.sober]
extends = "hero"
remove_parts = ["Lean"]
values = { exposure = [] }

[cameras.watcher]
type = "Watcher"
remove_parts = ["Perch"]
add_parts = ["Hover", "Glance"]
lean = 4
glance_at = "hand"

[cameras.follow]
add_parts = ["Lean"]
driven.distance = { by = "speed", curve = [[0, 3], [10, 7]] }

[level_cameras.Balcony]
parts = ["Hover", "Lean"]
lean_steps = 2

[interests.statue]
position = [3, 1, -9]
range = 25
weight = 0.5
"#;

/// Cameras made of the stock parts.
const STOCK_PARTS: &str = r#"
version = 1

[cameras.hero]
parts = ["subject", "lag", "steer", "arm", "boom"]
distance = 3

[cameras.balcony]
parts = ["subject", "placed", "composer"]
position = [4, 3, -6]
screen_position = [0.33, 0]
screen_dead_zone = [0.1, 0.1]
screen_limit = [0.8, 0.8]

[cameras.uneasy]
extends = "follow"
add_parts = ["roll"]
roll = 12
screen_position = [-0.33, 0]

[cameras.follow.driven]
distance = { by = "speed", curve = [[0, 3], [10, 7]], lag = 0.3 }
"#;

/// The rigs in the manual's page on rig files.
fn rigs_in_the_manual() -> Vec<&'static str> {
    let page = include_str!("../../../../docs/rig-files.md");
    let blocks = page
        .split("```")
        .filter_map(|block| block.strip_prefix("toml"));
    let rigs: Vec<_> = blocks.collect();
    assert!(!rigs.is_empty());
    rigs
}

#[track_caller]
fn parse(text: &str) -> Rig {
    parse_rig(text, &registry()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn parts_of(rig: &Rig, camera: &str) -> Vec<&'static str> {
    let parts = rig.camera(camera).unwrap().camera_type().parts();
    parts.iter().map(PartType::name).collect()
}

fn setting(rig: &Rig, camera: &str, name: &str) -> Value {
    let settings = rig.camera(camera).unwrap().settings();
    settings.get(name).unwrap().clone()
}

fn driven_settings(rig: &Rig, camera: &str) -> Vec<&'static str> {
    let driven = rig.camera(camera).unwrap().driven();
    driven.map(|(setting, _)| setting).collect()
}

fn carried<'a>(rig: &'a Rig, camera: &str) -> Vec<(&'a str, f32)> {
    rig.camera(camera).unwrap().values().collect()
}

fn ramp(by: &str, top: f32) -> parts::Driven {
    parts::Driven::new(by, Curve::new(&[[0.0, 1.0], [1.0, top]]).unwrap())
}

fn change_parts(rig: &mut Rig, camera: &str, add: &[&str], remove: &[&str]) {
    let base = rig.camera(camera).unwrap().camera_type();
    let changed = registry().changed(base, add, remove).unwrap();
    rig.set_camera_type(camera, &changed).unwrap();
}

#[track_caller]
fn assert_same_cameras(actual: &Rig, expected: &Rig) {
    assert_eq!(actual.cameras().count(), expected.cameras().count());
    for camera in expected.cameras() {
        let name = camera.name();
        let other = actual.camera(name).unwrap();
        assert_eq!(other.camera_type().name(), camera.camera_type().name());
        assert_eq!(parts_of(actual, name), parts_of(expected, name), "{name}");
        for (declared, value) in camera.settings().iter() {
            let key = declared.name();
            assert_eq!(other.settings().get(key), Ok(value), "{name}.{key}");
        }
        assert!(other.driven().eq(camera.driven()), "drivers of {name}");
        assert_eq!(carried(actual, name), carried(expected, name), "{name}");
    }
}
