//! Making, duplicating, renaming and deleting cameras, and changing what they are made of.

use camera_kit::Value;
use egui::{Key, vec2};

use crate::game::*;

const USED_EVERYWHERE: &str = r#"version = 1

# Ours.
[cameras.hero] # the main one
extends = "follow"
distance = 3 # close

[cameras.tired]
extends = "hero" # but slower
lag = 0.2

[cameras.both]
type = "mix"
cameras = ["hero", "aim"] # in that order

# Quick.
[[blends]]
from = "hero" # only
time = 0.1

[sequences.intro]
shots = [
    { camera = "hero", time = 1 }, # first
]

[zones.hall]
sphere = { centre = [0, 0, -20], radius = 2 }
camera = "hero" # here
# Tight.
overrides.hero.distance = 2 # metres
"#;

impl Game {
    fn parts_of(&self, camera: &str) -> String {
        let camera = self.cameras.rig().camera(camera).unwrap();
        let parts = camera.camera_type().parts().iter();
        parts.map(|part| part.name()).collect::<Vec<_>>().join(" ")
    }

    /// Clicks the button at the end of a section's title.
    fn remove_part(&mut self, title: &str) {
        let row = self.find(title).y;
        let button = self
            .texts()
            .find(|(text, point)| *text == "×" && (point.y - row).abs() < 5.0);
        self.click_at(button.unwrap().1);
    }
}

#[test]
fn a_new_camera_has_the_position_and_the_angles_of_the_view() {
    let mut game = Game::new();
    game.cameras
        .set_angles(camera_kit::Angles::from_degrees(40.0, -25.0))
        .unwrap();
    game.click("Pause");
    let view = game.cameras.view().pose;
    game.pick("New", "Here, still");
    game.click("Look through");

    assert_eq!(game.cameras.active(), "camera");
    let through = game.cameras.view().pose;
    assert!(through.position.distance(view.position) < 0.002);
    assert!(through.forward().distance(view.forward()) < 0.001);
    game.assert_saves();

    game.editor.hide();
    game.wait(3);
    assert_eq!(game.cameras.active(), "follow");
}

#[test]
fn aligning_a_camera_to_the_view_is_one_step_to_undo() {
    let mut game = Game::with_text("version = 1");
    game.pick("follow (on top)", "fixed");
    game.click("Align to view");
    let angles = game.value("fixed", "angles");
    assert!(
        matches!(angles, Value::Vector(angles) if angles.y == -15.0),
        "{angles}"
    );
    assert_ne!(game.value("fixed", "position"), Value::Place(None));
    game.press_shortcut(Key::Z);
    assert!(!game.editor.has_unsaved_edits());
}

#[test]
fn the_list_of_cameras_is_sorted_and_is_searched_by_typing() {
    let mut game = Game::new();
    game.click("follow (on top)");
    assert!(["aim", "bumper", "chase", "dolly"].is_sorted_by_key(|name| game.find(name).y));
    game.frame(vec![egui::Event::Text("SHOULD".into())]);
    game.wait(1);
    assert!(game.shows("over_shoulder") && !game.shows("aim"));
}

#[test]
fn a_renamed_camera_keeps_its_place_its_comments_and_all_that_names_it() {
    let mut game = Game::with_text(USED_EVERYWHERE);
    game.pick("follow (on top)", "hero");
    game.pick("Rename", "star");
    game.assert_saves();
    assert_eq!(game.saved_text(), USED_EVERYWHERE.replace("hero", "star"));

    game.press_shortcut(Key::Z);
    game.assert_saves();
    assert_eq!(game.saved_text(), USED_EVERYWHERE);
}

#[test]
fn a_name_that_is_taken_is_refused() {
    let mut game = Game::with_text(USED_EVERYWHERE);
    game.pick("follow (on top)", "hero");
    game.pick("Rename", "Follow");
    game.assert_shows("There is a camera called `Follow` already");
    assert!(!game.editor.has_unsaved_edits());
}

#[test]
fn a_camera_that_is_in_use_or_is_stock_is_not_deleted() {
    let mut game = Game::with_text(USED_EVERYWHERE);
    game.click("Delete");
    game.pick("follow (on top)", "hero");
    game.click("Delete");
    game.assert_shows("`hero` can't be deleted: it is used by the camera `both` and the sequence `intro` and the zone `hall`");
    assert!(!game.editor.has_unsaved_edits());
}

#[test]
fn a_deleted_camera_takes_its_blends_and_leaves_its_heirs_as_they_were() {
    let (text, _) = USED_EVERYWHERE.split_once("[sequences").unwrap();
    let mut game = Game::with_text(&text.replace(r#"["hero", "aim"]"#, r#"["aim"]"#));
    let before = game.cameras.rig().clone();
    game.pick("follow (on top)", "hero");
    game.click("Delete");
    game.assert_saves();
    assert!(!game.saved_text().contains("hero"));
    assert_eq!(game.value("tired", "distance"), Value::Number(3.0));

    game.press_shortcut(Key::Z);
    game.assert_saves();
    assert_same_rig(game.cameras.rig(), &before);
}

#[test]
fn a_level_s_camera_is_duplicated_into_the_rig_file() {
    let mut game = Game::new();
    game.pick("follow (on top)", "dolly");
    game.click("Duplicate");
    game.assert_saves();
    assert_eq!(game.value("dolly_2", "rail"), game.value("dolly", "rail"));
    assert!(
        game.saved_text()
            .contains("[cameras.dolly_2]\ntype = \"spline\"\nrail = [[")
    );
}

#[test]
fn parts_are_added_and_removed_and_a_body_takes_the_place_of_the_other() {
    let mut game = Game::new();
    game.pick("New", "Behind");
    game.pick("Add part", "roll");
    game.fill_in("roll", "12");
    game.pick("Add part", "leash");
    game.remove_part("target: lag");
    assert_eq!(game.parts_of("camera"), "subject steer leash boom roll");
    game.assert_saves();

    game.remove_part("lens: roll");
    game.assert_saves();
    game.press_shortcut(Key::Z);
    assert_eq!(game.value("camera", "roll"), Value::Number(12.0));
}

#[test]
fn a_part_whose_setting_a_zone_changes_stays() {
    let mut game = Game::with_text(USED_EVERYWHERE);
    game.pick("follow (on top)", "hero");
    game.pick("Add part", "placed");
    game.assert_shows("`hero` would lose `distance`, which the zone `hall` overrides");
}

#[test]
fn a_new_part_and_a_value_typed_into_the_file_meanwhile_are_both_kept() {
    let mut game = Game::with_text(USED_EVERYWHERE);
    game.pick("follow (on top)", "tired");
    game.pick("Add part", "roll");
    std::fs::write(
        game.editor.path(),
        USED_EVERYWHERE.replace("lag = 0.2", "lag = 0.3"),
    )
    .unwrap();
    game.reload_file();
    game.assert_saves();
    assert!(
        game.saved_text()
            .contains("lag = 0.3\nadd_parts = [\"roll\"]")
    );

    game.press_shortcut(Key::Z);
    assert_eq!(game.value("tired", "lag"), Value::Number(0.3));
}

#[test]
fn a_setting_is_driven_by_a_curve_whose_live_value_is_marked() {
    const MARK_RADIUS: f32 = 7.0;

    let mut game = Game::new();
    game.cameras.set_value("fear", 1.0).unwrap();
    game.click_at(game.control("distance", 160.0));
    game.fill_in("driven by", "fear");
    let key = game.handles(CURVE_KEY_RADIUS)[1];
    game.drag(key, vec2(0.0, -24.0));
    game.assert_shows("4.50 m at fear 1.0");
    let key = game.handles(CURVE_KEY_RADIUS)[1];
    assert!(
        game.handles(MARK_RADIUS)
            .iter()
            .any(|mark| mark.distance(key) < 1.0)
    );
    game.assert_saves();

    game.click_at(game.control("distance", 2.0));
    game.assert_saves();
    assert!(!game.saved_text().contains("fear"));
}

#[test]
fn a_mix_always_has_a_list_of_cameras_that_can_be_saved() {
    let mut game = Game::new();
    game.pick("New", "best_view");
    game.pick("Rename", "best");
    game.pick("New", "mix");
    game.pick("Add camera", "dolly");
    assert_eq!(
        game.value("camera", "cameras").to_string(),
        r#"["follow", "aim", "dolly"]"#
    );
    game.pick("Add camera", "camera");
    game.assert_shows("In the camera `camera`, `cameras` has a camera that contains itself");
    game.assert_saves();
}
