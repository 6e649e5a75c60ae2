//! The editor, worked with a pointer and keys as a designer would. Controls are found by their text.

mod parts;

use camera_editor::Editor;
use camera_kit::glam::Vec3;
use camera_kit::{
    EmptyWorld, Frame, Manager, Override, Registry, Request, Rig, Spline, Subject, Tier, Value,
    Volume, Zone,
};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape, Vec2, pos2, vec2};

const DT: f32 = 1.0 / 60.0;
/// Metres a second. The player creeps along +X, which shows how far the game has run.
const PLAYER_SPEED: f32 = 0.01;
/// The radii, in points, by which the two kinds of handle are told apart.
const CURVE_KEY_RADIUS: f32 = 4.0;
const PATH_POINT_RADIUS: f32 = 6.0;
/// Points from where a setting's name is found to the left end of its control.
const LABEL_WIDTH: f32 = 116.0;

/// A game with the editor open. Its rig is the default one, plus a level's `dolly` on a rail.
struct Game {
    editor: Editor,
    cameras: Manager,
    context: egui::Context,
    /// What egui drew in the last frame.
    shapes: Vec<Shape>,
    feet: Vec3,
    /// The camera that the game asks for in each frame.
    requested: &'static str,
    _folder: tempfile::TempDir,
}

impl Game {
    fn new() -> Self {
        let registry = camera_kit::stock_registry();
        let mut rig = camera_kit::default_rig();
        let rail = Spline::new([[-1.0, 2.0, -9.0], [1.0, 2.0, -9.0]]).ok();
        rig.load_piece("level", |rig| {
            let dolly = rig.add_camera("dolly", registry.get("spline")?)?;
            dolly.set("rail", rail)
        })
        .unwrap();
        Self::with_rig(rig, registry, "follow")
    }

    fn with_rig(rig: Rig, registry: Registry, requested: &'static str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut game = Self {
            editor: Editor::new(folder.path().join("rig.toml"), registry),
            cameras: Manager::new(rig),
            context: egui::Context::default(),
            shapes: Vec::new(),
            feet: Vec3::ZERO,
            requested,
            _folder: folder,
        };
        game.wait(3);
        game
    }

    fn frame(&mut self, events: Vec<Event>) {
        let dt = self.editor.time_step(DT).unwrap_or(0.0);
        self.feet.x += PLAYER_SPEED * dt;
        let subjects = [Subject::new(1, self.feet)];
        let frame = Frame::new(dt, &subjects);
        self.cameras.request(self.requested).unwrap();
        self.cameras.update(&frame, &EmptyWorld);
        self.editor.record(&self.cameras, &frame, &EmptyWorld);

        let input = egui::RawInput {
            screen_rect: Some(Rect::from_min_size(Pos2::ZERO, vec2(1600.0, 900.0))),
            events,
            ..Default::default()
        };
        let mut output = self.context.run_ui(input, |ui| {
            self.editor
                .show(ui, &mut self.cameras, &|id| id.to_string());
        });
        output.textures_delta.clear();
        self.shapes = output
            .shapes
            .into_iter()
            .map(|clipped| clipped.shape)
            .collect();
    }

    fn wait(&mut self, frames: usize) {
        for _ in 0..frames {
            self.frame(Vec::new());
        }
    }

    /// A point just inside the topmost text that starts with `words`. Panics if there is none.
    fn find(&self, words: &str) -> Pos2 {
        for shape in self.shapes.iter().rev() {
            if let Shape::Text(text) = shape
                && text.galley.text().trim().starts_with(words)
            {
                return shape.visual_bounding_rect().left_center() + vec2(4.0, 0.0);
            }
        }
        panic!("`{words}` is not shown");
    }

    fn assert_shows(&self, words: &str) {
        self.find(words);
    }

    /// The centres of the round handles that have this radius.
    fn handles(&self, radius: f32) -> Vec<Pos2> {
        let centre = |shape: &Shape| match shape {
            Shape::Circle(circle) if circle.radius == radius => Some(circle.center),
            _ => None,
        };
        self.shapes.iter().filter_map(centre).collect()
    }

    fn drag(&mut self, from: Pos2, by: Vec2) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![Event::PointerMoved(from)]);
        self.frame(vec![button(from, true)]);
        for quarter in 1..=4 {
            let pointer = from + by * quarter as f32 / 4.0;
            self.frame(vec![Event::PointerMoved(pointer)]);
        }
        self.frame(vec![button(from + by, false)]);
        self.frame(vec![Event::PointerGone]);
        self.wait(2);
    }

    fn click(&mut self, words: &str) {
        self.drag(self.find(words), Vec2::ZERO);
    }

    fn press_shortcut(&mut self, key: Key) {
        self.frame(vec![Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::COMMAND,
        }]);
        self.wait(1);
    }

    fn value(&self, camera: &str, setting: &str) -> Value {
        let camera = self.cameras.rig().camera(camera).unwrap();
        camera.settings().get(setting).unwrap().clone()
    }

    /// A point on the control in a setting's row, `along` points from its left end.
    fn control(&self, setting: &str, along: f32) -> Pos2 {
        self.find(setting) + vec2(LABEL_WIDTH + along, 0.0)
    }

    /// Drags the slider of `distance`. Returns its new value.
    fn lengthen_the_boom(&mut self) -> Value {
        self.click("arm");
        self.drag(self.control("distance", 54.0), vec2(20.0, 0.0));
        self.value("follow", "distance")
    }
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
    game.click("pitch_curves");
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
    let before = game.handles(PATH_POINT_RADIUS)[1];
    let by = vec2(60.0, -30.0);
    game.drag(before, by);
    let after = game.handles(PATH_POINT_RADIUS)[1];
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
    game.click("arm");
    game.assert_shows("now 2.00: zone cellar at 100%");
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

    let on_timeline = pos2(1500.0, 860.0);
    game.drag(on_timeline, vec2(-900.0, 0.0));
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
    game.click("follow (on top)");
    game.click("top_down");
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
    game.click("follow (on top)");
    game.cameras.request_persistent("look", "dolly").unwrap();
    game.click("whichever is on top");
    game.click("+");
    game.cameras
        .edit_rig(|rig| rig.unload_piece("level"))
        .unwrap();

    game.click("Save");
    game.assert_shows("`dolly` can be saved only while its level is loaded");
    game.press_shortcut(Key::Z);
    assert!(!game.editor.has_unsaved_edits());
}
