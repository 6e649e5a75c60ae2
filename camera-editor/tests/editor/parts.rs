//! Cameras that are lists of parts or have added ones, driven settings, and each kind of control.

use camera_kit::parts::{Draft, Names, Part, PartType, Stage};
use camera_kit::{Context, Override, Registry, Request, Rig, Tier, Value};
use egui::{Event, Key, Vec2, vec2};

use crate::game::*;

const HERO: &str = r#"
[cameras.hero]
parts = ["subject", "point", "axis_lag", "steer", "arm", "blades"]
distance = 3 # close
"#;
const BALCONY: &str = r#"
[cameras.balcony]
parts = ["subject", "placed", "composer"]
position = [0, 2, -6]
"#;
const UNEASY: &str = r#"
[cameras.uneasy]
extends = "spring_arm"
add_parts = ["roll"]
"#;
const DRIVEN_DISTANCE: &str = r#"
[cameras.hero.driven]
distance = { by = "fear", curve = [[0, 2], [1, 6]] }
"#;

camera_kit::settings! {
    struct BladeSettings {
        /// The blades of the iris.
        blade_count: i32 = 6, Factor, 3.0..=12.0;
        /// Varies their shapes.
        blade_seed: i32 = 0;
    }
}

/// A game's own part, which has whole numbers.
#[derive(Clone, Default)]
struct Blades;

impl Part for Blades {
    type Settings = BladeSettings;
    const STAGE: Stage = Stage::Lens;

    fn update(&mut self, settings: &BladeSettings, _: &mut Context, draft: &mut Draft) {
        draft.shot.lens.aperture = settings.blade_count as f32;
    }
}

fn registry() -> Registry {
    let mut registry = camera_kit::stock_registry();
    let blades = PartType::new::<Blades>("blades", "Shapes the iris.");
    registry.register_part(blades).unwrap();
    registry
}

fn rig_text(cameras: &[&str]) -> String {
    format!("version = 1\n{}", cameras.concat())
}

impl Game {
    /// A game whose rig file has these cameras.
    fn with_file(cameras: &[&str], requested: &'static str) -> Self {
        let text = rig_text(cameras);
        let rig = camera_kit::parse_rig(&text, &registry()).unwrap();
        let game = Self::with_rig(rig, registry(), requested);
        std::fs::write(game.editor.path(), text).unwrap();
        game
    }

    /// Rewrites the rig file, and takes it in as a game's hot reload does.
    fn reload(&mut self, cameras: &[&str]) {
        std::fs::write(self.editor.path(), rig_text(cameras)).unwrap();
        self.reload_file();
    }
}

#[test]
fn the_common_settings_come_first_and_the_rest_are_under_their_parts() {
    let mut game = Game::with_file(&[UNEASY], "uneasy");
    let in_order = [
        "Common",
        "distance",
        "target: subject",
        "heading: steer",
        "body: arm",
        "lens: roll",
    ];
    assert!(in_order.is_sorted_by_key(|words| game.find(words).y));
    assert!(!game.shows("roll"));

    game.click("lens: roll");
    assert!(game.shows("roll") && !game.shows("height"));
    game.pick("Find a setting", "height");
    assert!(game.shows("height") && !game.shows("roll"));
}

#[test]
fn a_pair_is_dragged_undone_and_saved() {
    let mut game = Game::with_file(&[BALCONY], "balcony");
    game.drag_control("screen_position", 60.0);
    let Value::Pair(pair) = game.value("balcony", "screen_position") else {
        panic!("`screen_position` is not a pair");
    };
    assert!((0.15..0.45).contains(&pair.x) && pair.y == 0.0, "{pair}");

    game.press_shortcut(Key::Z);
    assert!(!game.editor.has_unsaved_edits());
    game.press_shortcut(Key::Y);
    game.assert_saves();
}

#[test]
fn integers_stay_whole_with_a_range_or_without() {
    let mut game = Game::with_file(&[HERO], "hero");
    game.click("lens: blades");
    game.drag_control("blade_count", 71.0);
    game.drag_control("blade_seed", 37.0);
    for (setting, default) in [("blade_count", 6.0), ("blade_seed", 0.0)] {
        let number = game.value("hero", setting).number().unwrap();
        assert!(number > default && number.fract() == 0.0, "{number}");
    }
    assert!(game.cameras.view().lens.aperture > 6.0);
    game.assert_saves();
}

#[test]
fn a_choice_is_picked_from_a_menu() {
    let mut game = Game::with_file(&[HERO], "hero");
    game.click("target: axis_lag");
    game.drag_control("lag_axes", 0.0);
    game.click("level");
    assert_eq!(game.value("hero", "lag_axes"), "level".into());
    game.assert_saves();
}

#[test]
fn names_are_typed_as_one_step_to_undo() {
    let mut game = Game::with_file(&[HERO], "hero");
    game.click("target: point");
    game.drag(game.control("point", 150.0), Vec2::ZERO);
    for letter in ", left hand".chars() {
        game.frame(vec![Event::Text(letter.into())]);
    }
    let typed = Names::new(["head", "left hand"]);
    assert_eq!(game.value("hero", "point"), typed.into());
    game.assert_saves();

    game.press_shortcut(Key::Z);
    assert_eq!(game.value("hero", "point"), Names::new(["head"]).into());
    assert!(game.shows("head"));
}

#[test]
fn a_driven_setting_shows_its_driver_and_its_live_value() {
    let mut game = Game::with_file(&[HERO, DRIVEN_DISTANCE], "hero");
    game.assert_shows("2.00 m at fear 0.0");
    game.cameras.set_value("fear", 1.0).unwrap();
    game.wait(2);
    game.assert_shows("6.00 m at fear 1.0");

    let close = Override::new("hero", "distance", 1.0);
    game.cameras.set_override("close", close).unwrap();
    game.wait(120);
    game.assert_shows("now 1: override close");
}

#[test]
fn a_previewed_list_is_driven_by_the_game_s_latest_values() {
    let mut game = Game::with_file(&[HERO, DRIVEN_DISTANCE, BALCONY], "hero");
    game.drag_control("fov_y", 50.0);
    game.requested = "balcony";
    game.wait(200);
    game.assert_shows("not running");

    game.click("Preview");
    game.assert_shows("2.00 m at fear 0.0");
    game.cameras.set_value("fear", 1.0).unwrap();
    game.wait(2);
    game.assert_shows("6.00 m at fear 1.0");
    assert_eq!(game.cameras.active(), "balcony");
}

#[test]
fn the_place_of_a_list_is_dragged_in_the_picture() {
    let mut game = Game::with_file(&[BALCONY], "follow");
    game.cameras
        .request_persistent(
            "look",
            Request::new("balcony").with_priority(Tier::Game, -1),
        )
        .unwrap();
    game.wait(2);
    game.click("balcony");
    let before = game.handles(PATH_POINT_RADIUS)[0];
    game.drag(before, vec2(60.0, 0.0));
    let place = game.value("balcony", "position");
    assert!(
        matches!(place, Value::Place(Some(place)) if place.x > 0.5),
        "{place}"
    );
    game.assert_saves();
}

#[test]
fn an_edit_outlasts_a_reload_that_changes_the_other_parts() {
    let mut game = Game::with_file(&[UNEASY], "uneasy");
    game.click("lens: roll");
    game.drag_control("roll", 60.0);
    let rolled = game.value("uneasy", "roll");
    assert_ne!(rolled, Value::Number(0.0));

    game.reload(&[&UNEASY.replace(r#"["roll"]"#, r#"["lens_shift", "roll"]"#)]);
    assert!(game.shows("lens: lens_shift"));
    assert_eq!(game.value("uneasy", "roll"), rolled);
    game.assert_saves();
}

#[test]
fn an_edit_whose_part_has_gone_waits_for_it_or_is_undone() {
    let without_roll = UNEASY.replace(r#"["roll"]"#, "[]");
    let mut game = Game::with_file(&[UNEASY], "uneasy");
    game.click("lens: roll");
    game.drag_control("roll", 60.0);
    let rolled = game.value("uneasy", "roll");

    game.reload(&[&without_roll]);
    game.press_shortcut(Key::S);
    game.assert_shows("An edit to `uneasy` is not saved: it no longer has `roll`");
    game.reload(&[UNEASY]);
    assert_eq!(game.value("uneasy", "roll"), rolled);

    game.reload(&[&without_roll]);
    game.press_shortcut(Key::Z);
    assert!(!game.editor.has_unsaved_edits());
}

#[test]
fn an_edit_to_a_setting_that_is_now_driven_is_not_saved() {
    let mut game = Game::with_file(&[HERO], "hero");
    game.drag_control("distance", 70.0);
    game.reload(&[HERO, DRIVEN_DISTANCE]);
    game.press_shortcut(Key::S);
    game.assert_shows("An edit to `hero` is not saved: `distance` is now driven");
    let text = std::fs::read_to_string(game.editor.path()).unwrap();
    assert_eq!(text, rig_text(&[HERO, DRIVEN_DISTANCE]));
}

#[test]
fn an_edit_follows_its_setting_to_a_type_that_renames_it() {
    let mut game = Game::with_file(&[HERO], "hero");
    game.click("target: subject");
    game.drag_control("target_height", 20.0);
    let height = game.value("hero", "target_height");
    game.reload(&["[cameras.hero]\ntype = \"spring_arm\""]);
    assert_eq!(game.value("hero", "height"), height);

    game.drag_control("height", 40.0);
    game.assert_shows("1 unsaved");
    game.assert_saves();
}

#[test]
fn two_lists_from_a_level_are_saved_each_with_its_own_parts() {
    let level = |rig: &mut Rig| {
        let tilted = registry().list_of(&["subject", "placed", "roll"])?;
        let framed = registry().list_of(&["subject", "placed", "composer"])?;
        rig.add_camera("tilted", &tilted)?;
        rig.add_camera("framed", &framed)?;
        Ok::<_, camera_kit::Error>(())
    };
    let mut rig = camera_kit::default_rig();
    rig.load_piece("level", level).unwrap();
    let mut game = Game::with_rig(rig, registry(), "tilted");
    game.click("lens: roll");
    game.drag_control("roll", 60.0);
    game.requested = "framed";
    game.pick("tilted", "framed");
    game.drag_control("screen_position", 60.0);
    game.assert_shows("2 unsaved");
    game.press_shortcut(Key::S);

    let mut saved = game.saved_rig();
    saved.load_piece("level", level).unwrap();
    for camera in ["tilted", "framed"] {
        let edited = game.cameras.rig().camera(camera).unwrap();
        assert_eq!(saved.camera(camera).unwrap().settings(), edited.settings());
    }
}
