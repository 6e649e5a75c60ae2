//! Changing settings while the game plays: undoing, saving, pausing and previewing.

use camera_kit::glam::Vec3;
use camera_kit::{Override, Request, Tier, Value, Volume, Zone};
use egui::{Key, pos2, vec2};

use crate::game::*;

impl Game {
    /// Drags the slider of `distance`. Returns its new value.
    fn lengthen_the_boom(&mut self) -> Value {
        self.drag_control("distance", 60.0);
        self.value("follow", "distance")
    }
}

#[test]
fn a_slider_is_fine_near_its_value() {
    let mut game = Game::new();
    game.fill_in("distance", "4.5");
    game.drag_control("distance", 30.0);
    assert_eq!(game.value("follow", "distance"), Value::Number(5.07));
}

#[test]
fn an_edit_to_a_camera_of_the_game_s_code_waits_and_the_rest_are_saved() {
    let mut game = Game::new();
    let longer = game.lengthen_the_boom();
    game.cameras
        .edit_rig(|rig| rig.extend_camera("coded", "follow").map(drop))
        .unwrap();
    game.pick("follow", "coded");
    game.drag_control("distance", 60.0);
    game.click("Save");
    game.assert_shows("The camera `coded` is not saved, because the game's code adds it");
    game.assert_shows("1 unsaved");
    assert!(game.saved_text().contains(&format!("distance = {longer}")));
}

#[test]
fn a_drag_is_one_step_to_undo_and_redo() {
    let mut game = Game::new();
    let longer = game.lengthen_the_boom();
    assert!(matches!(longer, Value::Number(5.0..)), "{longer}");
    assert!(game.editor.has_unsaved_edits());

    game.press_shortcut(Key::Z);
    assert_eq!(game.value("follow", "distance"), Value::Number(4.0));
    assert!(!game.editor.has_unsaved_edits());

    game.click("Redo");
    assert_eq!(game.value("follow", "distance"), longer);
}

#[test]
fn merely_showing_a_camera_changes_none_of_its_settings() {
    let mut game = Game::new();
    let rig = game.cameras.rig().clone();
    for camera in rig.cameras() {
        let request = Request::new(camera.name()).with_mask(false);
        game.cameras.request_persistent("test", request).unwrap();
        game.wait(2);
        game.assert_shows(camera.camera_type().doc());
        assert!(!game.editor.has_unsaved_edits(), "{}", camera.name());
    }
}

#[test]
fn a_spline_s_key_and_a_rail_s_point_are_dragged_and_saved() {
    let mut game = Game::new();
    game.click("heading: pitch_curves");
    let key = game.handles(CURVE_KEY_RADIUS)[1];
    game.drag(key, vec2(0.0, -12.0));
    let Value::Curve(curve) = game.value("follow", "eye_spline") else {
        panic!("`eye_spline` is not a curve");
    };
    assert!(curve.at(-15.0) > 1.1);

    let request = Request::new("dolly").with_priority(Tier::Game, -1);
    game.cameras.request_persistent("look", request).unwrap();
    game.wait(2);
    game.click("dolly");
    let before = game.project([1.0, 2.0, -9.0]);
    let by = vec2(60.0, -30.0);
    game.drag(before, by);
    let after = game.handles(PATH_POINT_RADIUS)[2];
    assert!(after.distance(before + by) < 1.0, "it follows the pointer");

    game.press_shortcut(Key::S);
    game.assert_shows("saved to rig.toml");
    let saved = camera_kit::load_rig(game.editor.path(), &camera_kit::stock_registry()).unwrap();
    assert_eq!(
        saved.camera("follow").unwrap().settings(),
        game.cameras.rig().camera("follow").unwrap().settings()
    );
    assert_eq!(saved.tunings()[0].value, game.value("dolly", "rail"));
}

#[test]
fn unsaved_edits_outlast_a_reload_and_a_failed_save() {
    let mut game = Game::new();
    let longer = game.lengthen_the_boom();
    std::fs::write(game.editor.path(), "version = 1\nbroken").unwrap();
    game.click("Save");
    game.assert_shows(&format!("{}, line 2", game.editor.path().display()));

    game.cameras.edit_rig(|rig| {
        *rig = camera_kit::default_rig();
        game.editor.reapply(rig);
    });
    assert_eq!(game.value("follow", "distance"), longer);
    assert!(game.editor.has_unsaved_edits());
}

#[test]
fn a_setting_names_the_zone_that_set_it() {
    let mut game = Game::new();
    let volume = Volume::sphere(Vec3::ZERO, 3.0).unwrap();
    let zone = Zone::new(volume).with_override(Override::new("follow", "distance", 2.0));
    game.cameras
        .edit_rig(|rig| rig.add_zone("cellar", zone))
        .unwrap();
    game.wait(60);
    game.assert_shows("now 2: zone cellar at 100%");
}

#[test]
fn it_pauses_steps_and_scrubs_back() {
    let mut game = Game::new();
    let slow_pull_back = Override::new("follow", "distance", 9.0).with_ease(8.0, 0.0);
    game.cameras.set_override("far", slow_pull_back).unwrap();
    game.wait(500);

    game.click("Pause");
    let paused_feet = game.feet;
    let paused_eye = game.editor.view(&game.cameras).pose.position;
    let stride = PLAYER_SPEED * DT;

    game.click("Step");
    assert!((game.feet.x - paused_feet.x - stride).abs() < 1e-6);

    let on_timeline = pos2(1260.0, 860.0);
    game.drag(on_timeline, vec2(-750.0, 0.0));
    let earlier_eye = game.editor.view(&game.cameras).pose.position;
    assert!((6.5..8.0).contains(&game.editor.seconds_ago()));
    assert!(earlier_eye.z < paused_eye.z - 3.0);

    game.click("Play");
    assert_eq!(game.editor.seconds_ago(), 0.0);
    assert!(game.feet.x > paused_feet.x + 2.0 * stride);
}

#[test]
fn a_preview_shows_another_camera_and_leaves_the_game_s_alone() {
    let mut game = Game::new();
    game.pick("follow (on top)", "top_down");
    game.click("Preview");

    let (previewed, inset) = game.editor.preview().unwrap();
    let view = previewed.view();
    assert!(view.pose.forward().y < -0.9);
    assert!((view.lens.aspect - inset.aspect_ratio()).abs() < 1e-4);
    assert_eq!(game.cameras.active(), "follow");

    game.editor.hide();
    assert!(game.editor.preview().is_none());
}

#[test]
fn an_edit_to_a_camera_whose_level_has_gone_is_explained_and_can_be_undone() {
    let mut game = Game::new();
    game.cameras.request_persistent("look", "dolly").unwrap();
    game.wait(2);
    game.click("+");
    game.cameras
        .edit_rig(|rig| rig.unload_piece("level"))
        .unwrap();

    game.click("Save");
    game.assert_shows("`dolly` can be saved only while its level is loaded");
    game.press_shortcut(Key::Z);
    assert!(!game.editor.has_unsaved_edits());
}
