//! A game with the editor open, and a designer's hands.

use camera_editor::Editor;
use camera_kit::glam::Vec3;
use camera_kit::{EmptyWorld, Frame, Manager, Registry, Rig, Spline, Subject, Value};
use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Shape, Vec2, vec2};

pub const DT: f32 = 1.0 / 60.0;
/// Metres a second. The player creeps along +X, which shows how far the game has run.
pub const PLAYER_SPEED: f32 = 0.01;
/// The radii, in points, by which the two kinds of round handle are told apart.
pub const CURVE_KEY_RADIUS: f32 = 4.0;
pub const PATH_POINT_RADIUS: f32 = 6.0;
/// Points from where a setting's name is found to the left end of its control.
const LABEL_WIDTH: f32 = 116.0;
/// Points from where a handle's name is found, back to the handle.
const KNOB_LABEL_GAP: f32 = 17.0;

pub struct Game {
    pub editor: Editor,
    pub cameras: Manager,
    pub registry: Registry,
    pub window: Rect,
    /// What egui drew in the last frame.
    pub shapes: Vec<Shape>,
    pub feet: Vec3,
    /// The camera that the game asks for in each frame.
    pub requested: &'static str,
    context: egui::Context,
    _folder: tempfile::TempDir,
}

impl Game {
    /// Its rig is the default one, plus a level's `dolly` on a rail.
    pub fn new() -> Self {
        let mut game = Self::with_text("version = 1\n");
        game.load_level();
        game
    }

    pub fn load_level(&mut self) {
        let rail = Spline::new([[-1.0, 2.0, -9.0], [1.0, 2.0, -9.0]]).ok();
        let spline = self.registry.get("spline").unwrap();
        let add = |rig: &mut Rig| rig.add_camera("dolly", spline)?.set("rail", rail);
        self.cameras
            .edit_rig(|rig| rig.load_piece("level", add))
            .unwrap();
    }

    /// A game whose rig file has this text.
    pub fn with_text(text: &str) -> Self {
        let registry = camera_kit::stock_registry();
        let rig = camera_kit::parse_rig(text, &registry).unwrap();
        let game = Self::with_rig(rig, registry, "follow");
        std::fs::write(game.editor.path(), text).unwrap();
        game
    }

    pub fn with_rig(rig: Rig, registry: Registry, requested: &'static str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut game = Self {
            editor: Editor::new(folder.path().join("rig.toml"), registry.clone()),
            cameras: Manager::new(rig),
            registry,
            window: Rect::from_min_size(Pos2::ZERO, vec2(1600.0, 900.0)),
            context: egui::Context::default(),
            shapes: Vec::new(),
            feet: Vec3::ZERO,
            requested,
            _folder: folder,
        };
        game.editor.fit_picture(true);
        game.context
            .all_styles_mut(|style| style.animation_time = 0.0);
        game.wait(3);
        game
    }

    pub fn frame(&mut self, events: Vec<Event>) {
        let dt = self.editor.time_step(DT).unwrap_or(0.0);
        self.feet.x += PLAYER_SPEED * dt;
        let subjects = [Subject::new(1, self.feet)];
        let frame = Frame::new(dt, &subjects);
        self.cameras.request(self.requested).unwrap();
        self.cameras.update(&frame, &EmptyWorld);
        self.editor.record(&self.cameras, &frame, &EmptyWorld);

        let input = egui::RawInput {
            screen_rect: Some(self.window),
            events,
            ..Default::default()
        };
        let mut output = self.context.run_ui(input, |ui| {
            self.editor
                .show(ui, &mut self.cameras, &|id| id.to_string());
        });
        output.textures_delta.clear();
        let is_seen = |clipped: &egui::epaint::ClippedShape| {
            clipped
                .clip_rect
                .contains(clipped.shape.visual_bounding_rect().center())
        };
        self.shapes = output
            .shapes
            .into_iter()
            .filter(is_seen)
            .map(|clipped| clipped.shape)
            .collect();
    }

    pub fn wait(&mut self, frames: usize) {
        for _ in 0..frames {
            self.frame(Vec::new());
        }
    }

    /// Each text on screen with a point just inside it, from the topmost down.
    pub fn texts(&self) -> impl Iterator<Item = (&str, Pos2)> {
        self.shapes.iter().rev().filter_map(|shape| match shape {
            Shape::Text(text) => {
                let middle = text.pos.y + text.galley.size().y / 2.0;
                let point = Pos2::new(shape.visual_bounding_rect().left() + 4.0, middle);
                Some((text.galley.text().trim(), point))
            }
            _ => None,
        })
    }

    /// The topmost text that is `words`, or else that starts with them. Panics if there is none.
    #[track_caller]
    pub fn find(&self, words: &str) -> Pos2 {
        let exact = self.texts().find(|(text, _)| *text == words);
        let found = exact.or_else(|| self.texts().find(|(text, _)| text.starts_with(words)));
        let shown: Vec<_> = self.texts().map(|(text, _)| text).collect();
        let Some((_, point)) = found else {
            panic!("`{words}` is not among {shown:?}");
        };
        point
    }

    #[track_caller]
    pub fn assert_shows(&self, words: &str) {
        self.find(words);
    }

    pub fn shows(&self, words: &str) -> bool {
        self.texts().any(|(text, _)| text == words)
    }

    /// The centres of the round handles that have this radius.
    pub fn handles(&self, radius: f32) -> Vec<Pos2> {
        let centre = |shape: &Shape| match shape {
            Shape::Circle(circle) if circle.radius == radius => Some(circle.center),
            _ => None,
        };
        self.shapes.iter().filter_map(centre).collect()
    }

    /// The square handle in the picture that has this name.
    #[track_caller]
    pub fn knob(&self, name: &str) -> Pos2 {
        let picture = self.editor.picture().unwrap();
        let label = self
            .texts()
            .find(|(text, point)| *text == name && picture.contains(*point));
        label.expect("it is in the picture").1 - vec2(KNOB_LABEL_GAP, 0.0)
    }

    /// Where a point in the level is on screen.
    pub fn project(&self, point: impl Into<Vec3>) -> Pos2 {
        let picture = self.editor.picture().unwrap_or(self.window);
        let screen = self
            .editor
            .view(&self.cameras)
            .world_to_screen(point)
            .unwrap();
        picture.center() + vec2(screen.x, -screen.y) * picture.size() / 2.0
    }

    pub fn drag_with(&mut self, button: PointerButton, from: Pos2, by: Vec2) {
        let event = |pos, pressed| Event::PointerButton {
            pos,
            button,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.frame(vec![Event::PointerMoved(from)]);
        self.frame(vec![event(from, true)]);
        for quarter in 1..=3 {
            self.frame(vec![Event::PointerMoved(from + by * quarter as f32 / 4.0)]);
        }
        self.frame(vec![
            Event::PointerMoved(from + by),
            event(from + by, false),
        ]);
        self.frame(vec![Event::PointerGone]);
        self.wait(2);
    }

    pub fn drag(&mut self, from: Pos2, by: Vec2) {
        self.drag_with(PointerButton::Primary, from, by);
    }

    pub fn click_at(&mut self, point: Pos2) {
        self.drag(point, Vec2::ZERO);
    }

    #[track_caller]
    pub fn click(&mut self, words: &str) {
        self.click_at(self.find(words));
    }

    pub fn press(&mut self, key: Key, modifiers: Modifiers) {
        for pressed in [true, false] {
            self.frame(vec![Event::Key {
                key,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers,
            }]);
        }
    }

    pub fn press_shortcut(&mut self, key: Key) {
        self.press(key, Modifiers::COMMAND);
    }

    /// Types into whatever has the keyboard, and presses Enter.
    pub fn enter(&mut self, text: &str) {
        self.frame(vec![Event::Text(text.into())]);
        self.press(Key::Enter, Modifiers::NONE);
        self.wait(2);
    }

    /// Opens the list that shows `title`, and picks an entry by typing.
    #[track_caller]
    pub fn pick(&mut self, title: &str, entry: &str) {
        self.click(title);
        self.enter(entry);
    }

    /// A point on the control in a row, `along` points from its left end.
    #[track_caller]
    pub fn control(&self, row: &str, along: f32) -> Pos2 {
        self.find(row) + vec2(LABEL_WIDTH + along, 0.0)
    }

    /// Types a number, or picks from a list, in the row that has this name.
    #[track_caller]
    pub fn fill_in(&mut self, row: &str, text: &str) {
        self.click_at(self.control(row, 12.0));
        self.enter(text);
    }

    /// Drags a row's control to the right, from near its left end.
    #[track_caller]
    pub fn drag_control(&mut self, row: &str, points: f32) {
        self.drag(self.control(row, 12.0), vec2(points, 0.0));
    }

    #[track_caller]
    pub fn value(&self, camera: &str, setting: &str) -> Value {
        let camera = self.cameras.rig().camera(camera).unwrap();
        camera.settings().get(setting).unwrap().clone()
    }

    pub fn saved_text(&self) -> String {
        std::fs::read_to_string(self.editor.path()).unwrap()
    }

    pub fn saved_rig(&self) -> Rig {
        camera_kit::load_rig(self.editor.path(), &self.registry).unwrap()
    }

    /// Takes in the rig file, as a game's hot reload does.
    pub fn reload_file(&mut self) {
        let saved = self.saved_rig();
        self.cameras.edit_rig(|rig| {
            rig.reload(&saved);
            self.editor.reapply(rig);
        });
        self.wait(3);
    }

    /// Saves, and checks that the file gives the rig that is being played.
    #[track_caller]
    pub fn assert_saves(&mut self) {
        self.press_shortcut(Key::S);
        self.assert_shows("saved to rig.toml");
        let mut reloaded = self.cameras.rig().clone();
        reloaded.reload(&self.saved_rig());
        assert_same_rig(&reloaded, self.cameras.rig());
    }
}

#[track_caller]
pub fn assert_same_rig(a: &Rig, b: &Rig) {
    let a = contents(a);
    let b = contents(b);
    let differences: Vec<_> = a.symmetric_difference(&b).collect();
    assert!(differences.is_empty(), "{differences:#?}");
}

/// A line for each thing that can be edited, in no order.
fn contents(rig: &Rig) -> std::collections::BTreeSet<String> {
    let mut lines = Vec::new();
    for camera in rig.cameras() {
        let name = camera.name();
        let parts: Vec<_> = camera
            .camera_type()
            .parts()
            .iter()
            .map(|part| part.name())
            .collect();
        lines.push(format!(
            "{name} is {} {parts:?}",
            camera.camera_type().name()
        ));
        let settings = camera.settings().iter();
        lines.extend(
            settings.map(|(setting, value)| format!("{name}.{} = {value}", setting.name())),
        );
        lines.extend(camera.driven().map(|driven| format!("{name} {driven:?}")));
        lines.extend(camera.values().map(|value| format!("{name} {value:?}")));
    }
    for (name, zone) in rig.zones() {
        // Of overrides of different settings, the order means nothing.
        let mut zone = zone.clone();
        lines.extend(
            zone.overrides
                .drain(..)
                .map(|change| format!("{name} {change:?}")),
        );
        lines.push(format!("{name} {zone:?}"));
    }
    for (name, settings) in rig.shakes() {
        lines.extend(
            settings
                .iter()
                .map(|(setting, value)| format!("{name}.{} = {value}", setting.name())),
        );
    }
    lines.extend(rig.sequences().map(|sequence| format!("{sequence:?}")));
    lines.extend(rig.blend_rules().map(|rule| format!("{rule:?}")));
    lines.push(format!("{:?}", rig.default_blend()));
    lines.into_iter().collect()
}
