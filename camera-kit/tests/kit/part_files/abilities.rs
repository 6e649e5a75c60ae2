//! Markup and tracks go by what a camera can do, whatever it is called.

use camera_kit::glam::Vec3;
use serde_json::json;

use super::markup::{load_in, load_one};
use super::*;
use crate::support::*;

#[test]
fn a_marked_camera_that_plays_a_clip_gets_its_object_s() {
    for extras in [
        json!({"cam.type": "Projector"}),
        json!({"cam.parts": "clip, roll"}),
    ] {
        assert!(load_one(extras).unwrap().clip("A").is_ok());
    }
    let still = load_one(json!({"cam.parts": "placed"})).unwrap();
    assert!(still.clip("A").is_err());
}

#[test]
fn a_zone_turns_every_camera_that_has_a_preferred_angle() {
    let camera = |name: &str, parts: &str| json!({"name": name, "extras": {"cam": "camera", "cam.parts": parts}});
    let nodes = [
        camera("Helped", "subject, steer, assist, arm"),
        camera("Unhelped", "subject, steer, arm"),
        json!({"name": "Hall", "scale": [9, 9, 9], "extras": {"cam": "zone", "cam.face": "Door"}}),
        json!({"name": "Door", "translation": [20, 0, 0]}),
    ];
    let rig = load_in(&nodes, Units::default()).unwrap();

    let toward_door = |camera: &str| {
        let view = Play::with_rig(rig.clone(), camera).run(6.0);
        view.pose.forward().x
    };
    assert_near(toward_door("follow"), 1.0, 0.02);
    assert_near(toward_door("Helped"), 1.0, 0.02);
    assert_near(toward_door("Unhelped"), 0.0, 0.02);
}

#[test]
fn a_track_gives_its_second_actor_to_a_list_that_films_two() {
    let rig = parse("version = 1\n[cameras.duel]\nparts = ['pair', 'bearing', 'arm']");
    let mut cameras = Manager::new(rig);
    let mut row = TrackRow::new(0.0, 0.0, Vec3::ZERO);
    row.request = "duel".into();
    row.other = Some(Vec3::X * 6.0);

    row.play(&mut cameras, &EmptyWorld, PLAYER, |_, _| {})
        .unwrap();

    assert_near(cameras.view().pose.position.x, 3.0, 0.01);
}
