//! The picture: where it goes, the guides over it, and the handles of cameras and rails.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::{Screen, Value};
use egui::{Key, PointerButton, Pos2, Rect, vec2};

use crate::game::*;

const PLACED: &str = r#"version = 1
[cameras.post]
parts = ["subject", "placed"]
position = [2, 1, -4]
"#;

impl Game {
    fn numbers(&self, camera: &str, setting: &str) -> Vec3 {
        match self.value(camera, setting) {
            Value::Place(Some(vector)) | Value::Vector(vector) => vector,
            Value::Pair(pair) => pair.extend(0.0),
            other => panic!("{other}"),
        }
    }

    fn rail_of(&self, camera: &str) -> Vec<Vec3> {
        match self.value(camera, "rail") {
            Value::Path(Some(path)) => path.points().to_vec(),
            other => panic!("{other}"),
        }
    }
}

#[test]
fn the_picture_has_the_game_s_aspect_and_no_panel_covers_it() {
    let mut game = Game::new();
    game.window = Rect::from_min_size(Pos2::ZERO, vec2(960.0, 540.0));
    game.wait(30);
    let picture = game.editor.picture().unwrap();
    assert!((picture.aspect_ratio() - 16.0 / 9.0).abs() < 0.01);
    assert!(picture.area() > 0.45 * game.window.area(), "{picture}");
    assert!(picture.right() < game.find("Undo").x);
    assert!(game.find("Move").y < picture.top() && picture.bottom() < game.find("Pause").y);
}

#[test]
fn over_a_game_that_fills_the_window_the_handles_are_on_what_it_draws() {
    let mut game = Game::with_text(PLACED);
    game.editor.fit_picture(false);
    game.pick("follow (on top)", "post");
    assert_eq!(game.editor.picture(), None);
    assert!(game.handles(PATH_POINT_RADIUS)[0].distance(game.project([2.0, 1.0, -4.0])) < 0.5);
}

#[test]
fn the_target_is_dragged_to_a_third_and_the_player_goes_there() {
    let mut game = Game::new();
    let picture = game.editor.picture().unwrap();
    game.drag(picture.center(), vec2(picture.width() / 6.0 - 3.0, 2.0));
    assert_eq!(game.value("follow", "screen_position"), [0.333, 0.0].into());
    game.wait(120);
    let player = game
        .cameras
        .view()
        .world_to_screen(game.feet + 1.5 * Vec3::Y)
        .unwrap();
    assert!(player.distance(Vec2::new(0.333, 0.0)) < 0.05, "{player}");
}

#[test]
fn the_dead_zone_and_the_limit_are_dragged_by_their_corners() {
    let mut game = Game::new();
    let picture = game.editor.picture().unwrap();
    let tenth = picture.size() / 20.0;
    game.drag(game.knob("dead zone"), vec2(tenth.x, -2.0 * tenth.y));
    assert_eq!(game.value("follow", "screen_dead_zone"), [0.1, 0.2].into());
    game.drag(
        picture.right_top() + vec2(-6.0, 6.0),
        vec2(-2.0 * tenth.x, tenth.y),
    );
    assert_eq!(game.value("follow", "screen_limit"), [0.8, 0.9].into());
    game.assert_saves();
}

#[test]
fn the_thirds_and_the_safe_frame_are_dragged_and_change_no_camera() {
    let mut game = Game::new();
    for guide in ["thirds", "safe frame"] {
        let before = game.knob(guide);
        game.drag(before, vec2(30.0, 20.0));
        assert!(game.knob(guide).distance(before + vec2(30.0, 20.0)) < 1.5);
    }
    assert!(!game.editor.has_unsaved_edits());
}

#[test]
fn a_camera_is_selected_in_the_picture_and_moved_along_one_axis() {
    let mut game = Game::with_text(PLACED);
    game.cameras.shift_origin([100.0, 0.0, 0.0]).unwrap();
    game.feet.x += 100.0;
    game.click("Pause");
    game.click("post");
    let arrow = game.knob("x");
    game.drag(arrow, vec2(80.0, 25.0));
    let moved = game.numbers("post", "position");
    assert!(
        moved.x > 2.5 && (moved.y, moved.z) == (1.0, -4.0),
        "{moved}"
    );
    let handle = game.handles(PATH_POINT_RADIUS)[0];
    assert!(handle.distance(game.project(moved + game.cameras.origin())) < 0.5);
    assert!(
        (game.knob("x").x - arrow.x - 80.0).abs() < 3.0,
        "it follows the pointer"
    );
}

#[test]
fn each_ring_turns_a_camera_by_its_own_angle() {
    let mut game = Game::with_text(PLACED);
    game.click("post");
    game.click("Turn");
    for (axis, ring) in ["yaw", "pitch", "roll"].into_iter().enumerate() {
        game.drag(game.knob(ring), vec2(40.0, 0.0));
        let mut angles = game.numbers("post", "angles");
        assert!(angles[axis].abs() > 3.0, "{ring}: {angles}");
        angles[axis] = 0.0;
        assert_eq!(angles, Vec3::ZERO);
        game.press_shortcut(Key::Z);
    }
    assert!(!game.editor.has_unsaved_edits());
}

#[test]
fn a_rail_is_drawn_and_then_moved_resized_and_trimmed() {
    let mut game = Game::with_text("version = 1");
    game.click("Pause");
    game.click("Rail");
    let ground = [[-3.0, 0.0, -4.0], [0.0, 0.0, -9.0], [3.0, 0.0, -4.0]].map(Vec3::from);
    for point in ground {
        game.click_at(game.project(point));
    }
    game.click("Done");
    let drawn = game.rail_of("dolly");
    assert_eq!(drawn, ground.map(|point| point + 2.0 * Vec3::Y));

    game.drag(game.knob("y"), vec2(0.0, 30.0));
    let lowered = game.rail_of("dolly");
    assert!(
        lowered
            .iter()
            .all(|point| point.y == lowered[0].y && point.y < 1.8)
    );

    game.click_at(game.project(lowered[2]));
    game.drag(game.knob("x"), vec2(30.0, 0.0));
    let stretched = game.rail_of("dolly");
    assert!(stretched[..2] == lowered[..2] && stretched[2].x > 3.1);

    game.click("Size");
    game.drag(game.knob("size"), vec2(-56.0, 0.0));
    let halved = game.rail_of("dolly");
    let ratio = halved[0].distance(halved[2]) / stretched[0].distance(stretched[2]);
    assert!((ratio - 0.5).abs() < 0.01, "{ratio}");

    game.drag_with(
        PointerButton::Secondary,
        game.project(halved[0]),
        egui::Vec2::ZERO,
    );
    assert_eq!(game.rail_of("dolly"), halved[1..]);
    game.assert_saves();
}
