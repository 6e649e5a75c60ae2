//! The editor, worked with a pointer and keys as a designer would, finding its controls by their words.

use camera_editor::Editor;
use camera_kit::glam::Vec3;
use camera_kit::{EmptyWorld, Frame, Manager, Override, Spline, Subject, Value, Volume, Zone};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape, pos2, vec2};

struct Desk {
    editor: Editor,
    cameras: Manager,
    context: egui::Context,
    shapes: Vec<Shape>,
    feet: Vec3,
    _folder: tempfile::TempDir,
}

impl Desk {
    fn new() -> Self {
        let (folder, registry, mut rig) = (
            tempfile::tempdir().unwrap(),
            camera_kit::stock_registry(),
            camera_kit::default_rig(),
        );
        let rail = Spline::new([[-1.0, 2.0, -9.0], [1.0, 2.0, -9.0]]).ok();
        rig.load_piece("level", |rig| {
            rig.add_camera("dolly", registry.get("spline")?)?
                .set("rail", rail)
        })
        .unwrap();
        let editor = Editor::new(folder.path().join("rig.toml"), registry);
        let mut desk = Self {
            editor,
            cameras: Manager::new(rig),
            context: Default::default(),
            shapes: Vec::new(),
            feet: Vec3::ZERO,
            _folder: folder,
        };
        desk.wait(3);
        desk
    }

    fn frame(&mut self, events: Vec<Event>) {
        let dt = self.editor.time_step(1.0 / 60.0).unwrap_or(0.0);
        self.feet.x += 0.01 * dt;
        let subjects = [Subject::new(1, self.feet)];
        self.cameras.request("follow").unwrap();
        self.cameras.update(&Frame::new(dt, &subjects), &EmptyWorld);
        self.editor
            .record(&self.cameras, &Frame::new(dt, &subjects), &EmptyWorld);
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
        (0..frames).for_each(|_| self.frame(Vec::new()));
    }

    fn find(&self, words: &str) -> Pos2 {
        let says = |shape: &&Shape| matches!(shape, Shape::Text(text) if text.galley.text().trim().starts_with(words));
        self.shapes
            .iter()
            .rfind(says)
            .unwrap_or_else(|| panic!("`{words}` is not shown"))
            .visual_bounding_rect()
            .left_center()
            + vec2(4.0, 0.0)
    }

    /// The centres of the round handles of a radius.
    fn handles(&self, radius: f32) -> Vec<Pos2> {
        let centre = |shape: &Shape| {
            if let Shape::Circle(circle) = shape {
                (circle.radius == radius).then_some(circle.center)
            } else {
                None
            }
        };
        self.shapes.iter().filter_map(centre).collect()
    }

    fn drag(&mut self, from: Pos2, by: egui::Vec2) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        let moves = (1..=4).map(|i| Event::PointerMoved(from + by * i as f32 / 4.0));
        for event in [Event::PointerMoved(from), button(from, true)]
            .into_iter()
            .chain(moves)
            .chain([button(from + by, false), Event::PointerGone])
        {
            self.frame(vec![event]);
        }
        self.wait(2);
    }

    fn click(&mut self, words: &str) {
        self.drag(self.find(words), vec2(0.0, 0.0));
    }

    fn command(&mut self, key: Key) {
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
        self.cameras
            .rig()
            .camera(camera)
            .unwrap()
            .settings()
            .get(setting)
            .unwrap()
            .clone()
    }

    fn lengthen_the_boom(&mut self) -> Value {
        let slider = pos2(
            self.find("rest_pitch").x + 170.0,
            self.find("eye_spline").y - 21.0,
        );
        self.drag(slider, vec2(20.0, 0.0));
        self.value("follow", "distance")
    }
}

#[test]
fn a_drag_is_one_step_to_undo_and_redo() {
    let mut desk = Desk::new();
    let longer = desk.lengthen_the_boom();
    assert!(
        matches!(longer, Value::Number(5.0..)) && desk.editor.has_unsaved_edits(),
        "{longer}"
    );
    desk.command(Key::Z);
    assert!(
        desk.value("follow", "distance") == Value::Number(4.0) && !desk.editor.has_unsaved_edits()
    );
    desk.click("Redo");
    assert_eq!(desk.value("follow", "distance"), longer);
}

#[test]
fn merely_showing_a_camera_changes_none_of_its_settings() {
    let mut desk = Desk::new();
    for camera in desk.cameras.rig().clone().cameras() {
        desk.cameras
            .request_persistent(
                "test",
                camera_kit::Request::new(camera.name()).with_mask(false),
            )
            .unwrap();
        desk.wait(2);
        desk.find(camera.camera_type().doc());
        assert!(!desk.editor.has_unsaved_edits(), "{}", camera.name());
    }
}

#[test]
fn a_spline_s_key_and_a_rail_s_point_are_dragged_and_saved() {
    let mut desk = Desk::new();
    desk.drag(desk.handles(4.0)[1], vec2(0.0, -12.0));
    assert!(
        matches!(desk.value("follow", "eye_spline"), Value::Curve(curve) if curve.at(-15.0) > 1.1)
    );

    desk.cameras
        .request_persistent(
            "look",
            camera_kit::Request::new("dolly").with_priority(camera_kit::Tier::Game, -1),
        )
        .unwrap();
    desk.wait(2);
    desk.click("dolly");
    let handle = desk.handles(6.0)[1];
    desk.drag(handle, vec2(60.0, -30.0));
    assert!(
        desk.handles(6.0)[1].distance(handle + vec2(60.0, -30.0)) < 1.0,
        "it follows the pointer"
    );

    desk.command(Key::S);
    desk.find("saved to rig.toml");
    let saved = camera_kit::load_rig(desk.editor.path(), &camera_kit::stock_registry()).unwrap();
    assert_eq!(
        saved.camera("follow").unwrap().settings(),
        desk.cameras.rig().camera("follow").unwrap().settings()
    );
    assert_eq!(saved.tunings()[0].value, desk.value("dolly", "rail"));
}

#[test]
fn unsaved_edits_outlast_a_reload_and_a_failed_save() {
    let mut desk = Desk::new();
    let longer = desk.lengthen_the_boom();
    std::fs::write(desk.editor.path(), "version = 1\nbroken").unwrap();
    desk.click("Save");
    desk.find(&format!("{}, line 2", desk.editor.path().display()));
    desk.cameras.edit_rig(|rig| {
        *rig = camera_kit::default_rig();
        desk.editor.reapply(rig);
    });
    assert!(desk.value("follow", "distance") == longer && desk.editor.has_unsaved_edits());
}

#[test]
fn a_setting_names_the_zone_that_set_it() {
    let mut desk = Desk::new();
    let zone = Zone::new(Volume::sphere(Vec3::ZERO, 3.0).unwrap())
        .with_override(Override::new("follow", "distance", 2.0));
    desk.cameras
        .edit_rig(|rig| rig.add_zone("cellar", zone))
        .unwrap();
    desk.wait(60);
    desk.find("now 2.00: zone cellar at 100%");
}

#[test]
fn it_pauses_steps_and_scrubs_back() {
    let mut desk = Desk::new();
    desk.cameras
        .set_override(
            "far",
            Override::new("follow", "distance", 9.0).with_ease(8.0, 0.0),
        )
        .unwrap();
    desk.wait(500);
    desk.click("Pause");
    let (feet, now) = (desk.feet, desk.editor.view(&desk.cameras));
    desk.click("Step");
    assert!((desk.feet.x - feet.x - 0.01 / 60.0).abs() < 1e-6);
    desk.drag(pos2(1500.0, 860.0), vec2(-900.0, 0.0));
    assert!(
        (6.5..8.0).contains(&desk.editor.seconds_ago())
            && desk.editor.view(&desk.cameras).pose.position.z < now.pose.position.z - 3.0
    );
    desk.click("Play");
    assert!(desk.editor.seconds_ago() == 0.0 && desk.feet.x > feet.x + 0.02 / 60.0);
}

#[test]
fn a_preview_shows_another_camera_and_leaves_the_game_s_alone() {
    let mut desk = Desk::new();
    desk.click("follow (on top)");
    desk.click("top_down");
    desk.click("Preview");
    let (view, place) = desk
        .editor
        .preview()
        .map(|(cameras, place)| (*cameras.view(), place))
        .unwrap();
    assert!(view.pose.forward().y < -0.9 && (view.lens.aspect - place.aspect_ratio()).abs() < 1e-4);
    assert_eq!(desk.cameras.active(), "follow");
    desk.editor.hide();
    assert!(desk.editor.preview().is_none());
}

#[test]
fn an_edit_to_a_camera_whose_level_has_gone_is_explained_and_can_be_undone() {
    let mut desk = Desk::new();
    desk.click("follow (on top)");
    desk.cameras.request_persistent("look", "dolly").unwrap();
    desk.click("whichever is on top");
    desk.click("+");
    desk.cameras
        .edit_rig(|rig| rig.unload_piece("level"))
        .unwrap();
    desk.click("Save");
    desk.find("`dolly` can be saved only while its level is loaded");
    desk.command(Key::Z);
    assert!(!desk.editor.has_unsaved_edits());
}
