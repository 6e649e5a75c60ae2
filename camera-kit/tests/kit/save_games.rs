//! Saving the cameras, and loading them in a game that has been started again.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::save::SavedCameras;
use camera_kit::*;
use serde_json::json;

use crate::support::*;

/// Metres, degrees and a ratio of lenses by which a loaded view may differ. A player wouldn't see them across a loading screen.
const SAME_PLACE: f32 = 0.02;
const SAME_DIRECTION: f32 = 0.3;
const SAME_LENS: f32 = 0.005;

/// A game in which the player has run, turned the view, zoomed, and stopped.
fn played(camera: &str) -> Play {
    let mut play = Play::on_floor("follow");
    play.run(0.5);
    play.ask(camera);
    play.velocity = Vec3::new(0.5, 0.0, -2.0);
    play.stick(0.4, -0.1);
    play.look.zoom = 0.05;
    play.look.fly = Vec3::X * 0.2;
    play.run(1.5);
    play.velocity = Vec3::ZERO;
    play.look = LookInput::default();
    play.settle();
    play
}

fn reload(play: &mut Play) -> RenderCamera {
    let left_out = play.save_and_load(play.cameras.rig().clone());
    assert_eq!(left_out, [""; 0]);
    play.step(1.0 / HZ)
}

fn assert_same_view(loaded: RenderCamera, saved: RenderCamera) {
    let magnification = saved.lens.half_extents(5.0).y / loaded.lens.half_extents(5.0).y;
    assert_under(
        loaded.pose.position.distance(saved.pose.position),
        SAME_PLACE,
    );
    assert_under(degrees_between(&loaded.pose, &saved.pose), SAME_DIRECTION);
    assert_near(magnification, 1.0, SAME_LENS);
}

#[test]
fn each_type_comes_back_to_its_view_with_a_cut_and_stays_there() {
    // A debug camera's flight and a replay's footage don't last.
    let lasting: Vec<_> = EVERY
        .into_iter()
        .filter(|camera| !["fly", "replay"].contains(camera))
        .collect();
    for_each(&lasting, |camera| {
        let mut play = played(camera);
        let saved = play.view();
        let loaded = reload(&mut play);
        assert!(loaded.cut);
        assert_eq!(play.cameras.layers().count(), 1);
        assert_same_view(loaded, saved);

        let mut never_saved = played(camera);
        never_saved.step(1.0 / HZ);
        assert_same_view(play.run(0.5), never_saved.run(0.5));
    });
}

#[test]
fn a_camera_that_was_not_on_screen_keeps_its_zoom_through_two_saves() {
    let mut play = played("follow");
    let zoomed = play.distance();
    assert_under(zoomed, 3.0);
    play.ask("aim");
    play.settle();
    reload(&mut play);
    reload(&mut play);
    play.ask("follow");
    play.settle();
    assert_near(play.distance(), zoomed, 0.1);
}

#[test]
fn the_subject_keeps_its_place_in_a_dead_zone_on_screen() {
    let mut play = Play::on_floor("follow");
    play.set("follow", "screen_dead_zone", [0.3, 0.3]);
    play.velocity = Vec3::X;
    play.assists_off();
    play.run(2.0);
    play.velocity = Vec3::ZERO;
    let saved = play.settle();
    assert_over(play.on_screen(play.player.feet).x, 0.2);
    assert_same_view(reload(&mut play), saved);
}

#[test]
fn the_shoulder_is_kept() {
    let mut play = played("aim");
    let left = Override::new("aim", "left_shoulder", true);
    play.cameras.set_override("swapped", left).unwrap();
    let saved = play.settle();
    assert_over(play.on_screen(play.player.feet).x, 0.0);
    assert_same_view(reload(&mut play), saved);
}

#[test]
fn requests_overrides_values_and_comfort_are_kept() {
    let mut play = played("follow");
    let cameras = &mut play.cameras;
    cameras.request_persistent("map", "top_down").unwrap();
    cameras.request_persistent("sights", "aim").unwrap();
    cameras.enable_request("sights", false).unwrap();
    cameras
        .set_override("far", Override::new("follow", "distance", 7.0))
        .unwrap();
    cameras.set_value("fear", 0.25).unwrap();
    play.set_comfort("invert_y", true);
    play.settle();
    let requests = play.cameras.persistent().to_vec();

    reload(&mut play);
    assert_eq!(play.cameras.persistent(), requests);
    assert_eq!(play.cameras.active(), "top_down");
    let settings = play.cameras.settings("follow").unwrap();
    assert_eq!(settings.get("distance").unwrap().number(), Some(7.0));
    assert!(play.cameras.game_values().eq([(Name::new("fear"), 0.25)]));
    assert!(play.cameras.comfort_options().invert_y);
}

#[test]
fn a_changed_rig_keeps_the_angles_and_the_zoom_and_names_what_is_left_out() {
    let mut play = played("follow");
    play.cameras.request_persistent("map", "top_down").unwrap();
    play.cameras.enable_request("map", false).unwrap();
    play.cameras
        .set_override("scope", Override::new("aim", "zoom", 3.0))
        .unwrap();
    let angles = play.degrees();
    let distance = play.distance();

    let mut rig = default_rig();
    rig.settings_mut("follow")
        .unwrap()
        .set("distance", 8.0)
        .unwrap();
    rig.remove_camera("top_down").unwrap();
    rig.remove_camera("aim").unwrap();
    let left_out = play.save_and_load(rig);
    play.step(1.0 / HZ);

    assert_eq!(left_out.len(), 2, "{left_out:?}");
    assert!(left_out[0].contains("`map`") && left_out[0].contains("top_down"));
    assert!(left_out[1].contains("`scope`"));
    assert_under(play.degrees().distance(angles), SAME_DIRECTION);
    assert_near(play.distance() / distance, 2.0, 0.2);
}

#[test]
fn another_camera_takes_over_the_saved_heading() {
    let mut play = played("aim");
    let yaw = play.degrees().x;
    play.ask("follow");
    assert!(reload(&mut play).cut);
    assert_near(play.degrees().x, yaw, 15.0);
}

#[test]
fn the_view_waits_through_a_loading_screen_and_comes_to_a_checkpoint() {
    let mut play = played("follow");
    let mut saved = play.view();
    play.absent = true;
    play.request = None;
    reload(&mut play);
    play.ask("follow");
    play.run(0.2);
    // A save that is made before there is a picture again has the same view.
    reload(&mut play);

    let to_checkpoint = Vec3::new(6.0, 0.0, 3.0);
    play.absent = false;
    play.player.feet += to_checkpoint;
    saved.pose.position += to_checkpoint;
    assert_same_view(play.step(1.0 / HZ), saved);
}

#[test]
fn a_save_is_in_the_levels_coordinates_whatever_the_origin_was() {
    let offset = Vec3::new(-300.0, 0.0, 40.0);
    for camera in ["strategy", "viewer", "pan"] {
        let mut play = played(camera);
        let anchor = Pose::new([1.0, 2.0, 3.0], Quat::IDENTITY);
        play.cameras
            .request_persistent("post", Request::new("fixed").with_anchor(anchor))
            .unwrap();
        play.cameras.enable_request("post", false).unwrap();
        let saved = play.view();
        play.cameras.shift_origin(offset).unwrap();
        assert_same_view(reload(&mut play), saved);
        assert_eq!(play.cameras.persistent()[0].request.anchor, Some(anchor));
    }
}

#[test]
fn a_newer_or_damaged_save_is_refused_and_changes_nothing() {
    let mut play = played("follow");
    let before = play.cameras.save();
    let cases = [
        ("/version", json!(2), "use a newer build"),
        ("/limits/pitch_low", json!(9.0), "is damaged"),
        ("/view/pose/rotation/0", json!(5.0), "is damaged"),
    ];
    for (pointer, value, cause) in cases {
        let mut json = serde_json::to_value(&before).unwrap();
        *json.pointer_mut(pointer).unwrap() = value;
        let error = play
            .cameras
            .restore(&serde_json::from_value(json).unwrap())
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert_eq!(play.cameras.save(), before);
    }
}

fn numbers_in(json: &mut serde_json::Value) -> Vec<&mut serde_json::Value> {
    match json {
        serde_json::Value::Array(items) => items.iter_mut().flat_map(numbers_in).collect(),
        serde_json::Value::Object(fields) => fields.values_mut().flat_map(numbers_in).collect(),
        number if number.is_f64() => vec![number],
        _ => Vec::new(),
    }
}

/// `Play` checks that each view is valid, and out of the floor.
#[test]
fn no_number_in_a_save_spoils_the_view() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut accepted = 0;
    for camera in EVERY {
        let mut play = played(camera);
        let sound = serde_json::to_value(play.cameras.save()).unwrap();
        for _ in 0..20 {
            let mut json = sound.clone();
            let number = random.choice(numbers_in(&mut json)).unwrap();
            *number = json!(random.choice([0.0, -1.0, 1e-30, 900.0, -1e8, 3e38]));
            let saved: SavedCameras = serde_json::from_value(json).unwrap();
            accepted += usize::from(play.cameras.restore(&saved).is_ok());
            play.run(0.05);
        }
    }
    assert!(accepted > 500, "{accepted}");
}

#[test]
fn a_version_1_save_opens_whole() {
    let saved: SavedCameras =
        serde_json::from_str(include_str!("../data/save-version-1.json")).unwrap();
    let mut rig = default_rig();
    rig.add_zone("gate", Zone::new(Trigger::Script).with_firing(Firing::Once))
        .unwrap();
    let mut play = Play::with_rig(rig, "follow");
    assert_eq!(play.cameras.restore(&saved).unwrap(), [""; 0]);
    play.step(1.0 / HZ);

    assert_near(play.degrees().x, 40.0, SAME_DIRECTION);
    assert_under(play.distance(), 3.5);
    assert_eq!(play.cameras.persistent()[0].request.camera, "top_down");
    assert_eq!(play.cameras.overrides_of("aim", "zoom").count(), 1);
    assert!(play.cameras.zones_in_effect().eq([Name::new("gate")]));
    assert!(play.cameras.game_values().eq([(Name::new("fear"), 0.25)]));
    assert!(play.cameras.comfort_options().invert_y);
}
