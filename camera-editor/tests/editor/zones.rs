//! Drawing zones, their handles, and what they do.

use camera_kit::glam::Vec3;
use camera_kit::{Pose, Trigger, Value, VolumeShape};
use egui::{Key, vec2};

use crate::game::*;

const HALL: &str = r#"version = 1

# By the door.
[zones.hall]
box = { centre = [3, 1, -4], size = [2, 2, 2] } # small
confine = true
fire = "continuous" # for now
"#;

impl Game {
    fn shape_of(&self, zone: &str) -> VolumeShape {
        match &self.cameras.rig().zone(zone).unwrap().trigger {
            Trigger::Volume(volume) => volume.shape().unwrap().clone(),
            other => panic!("{other:?}"),
        }
    }

    fn box_of(&self, zone: &str) -> (Pose, Vec3) {
        match self.shape_of(zone) {
            VolumeShape::Box { pose, size } => (pose, size),
            other => panic!("{other:?}"),
        }
    }

    fn draw(&mut self, figure: &str, from: [f32; 3], to: [f32; 3]) {
        self.click(figure);
        self.drag(self.project(from), self.project(to) - self.project(from));
    }
}

#[test]
fn a_box_and_a_sphere_are_the_size_that_they_are_drawn() {
    let mut game = Game::new();
    game.click("Pause");
    game.draw("Box", [-3.0, 0.0, -2.0], [1.0, 0.0, -8.0]);
    let (pose, size) = game.box_of("zone");
    assert_eq!(
        (pose.position, size),
        (Vec3::new(-1.0, 2.0, -5.0), Vec3::new(4.0, 4.0, 6.0))
    );

    game.draw("Sphere", [2.0, 0.0, -3.0], [3.5, 0.0, -3.0]);
    let centre = Vec3::new(2.0, 0.0, -3.0);
    assert_eq!(
        game.shape_of("zone_2"),
        VolumeShape::Sphere {
            centre,
            radius: 1.5
        }
    );
    game.assert_saves();
}

#[test]
fn a_zone_is_selected_by_its_edge_and_resized_from_one_face() {
    let mut game = Game::with_text(HALL);
    game.click_at(game.project([3.0, 0.0, -3.0]));
    game.click("Size");
    game.drag(game.knob("+x"), vec2(60.0, 0.0));
    let (pose, size) = game.box_of("hall");
    assert!(size.x > 2.4 && (size.y, size.z) == (2.0, 2.0), "{size}");
    assert!(
        (pose.position.x - size.x / 2.0 - 2.0).abs() < 0.002,
        "the other face stays"
    );

    game.click("Turn");
    game.drag(game.knob("yaw"), vec2(20.0, 0.0));
    game.click("Move");
    game.drag(game.knob("y"), vec2(0.0, -20.0));
    let (moved, _) = game.box_of("hall");
    assert!(moved.position.y > 1.1 && moved.forward().x.abs() > 0.1);

    game.assert_saves();
    let saved = game.saved_text();
    assert!(
        saved.starts_with("version = 1\n\n# By the door.\n[zones.hall]\nbox = {"),
        "{saved}"
    );
    assert!(
        saved.ends_with("} # small\nconfine = true\nfire = \"continuous\" # for now\n"),
        "{saved}"
    );

    for _ in 0..3 {
        game.press_shortcut(Key::Z);
    }
    assert_eq!(game.box_of("hall").1, Vec3::splat(2.0));
}

#[test]
fn a_new_zone_asks_for_a_level_s_camera() {
    let mut game = Game::new();
    game.click("Zones");
    game.click("New");
    game.fill_in("camera", "dolly");
    assert_eq!(game.cameras.active(), "dolly");
    game.assert_saves();
    assert!(game.saved_text().contains("[level_cameras.dolly]"));
}

#[test]
fn a_new_zone_changes_a_setting() {
    let mut game = Game::new();
    game.click("Zones");
    game.click("New");
    game.pick("Add setting", "distance");
    game.fill_in("distance", "2");
    game.wait(60);
    let settings = game.cameras.settings("follow").unwrap();
    assert_eq!(settings.get("distance"), Ok(&Value::Number(2.0)));
    game.assert_saves();
    assert!(
        game.saved_text()
            .ends_with("ease = 0.3\noverrides.follow.distance = 2.0\n")
    );
}

#[test]
fn the_view_holds_still_while_a_zone_is_dragged_over_the_player() {
    let text = HALL.replace("confine = true", "camera = \"top_down\"\nblend = 0");
    let mut game = Game::with_text(&text);
    game.click("hall");
    let middle = game.project([3.0, 1.0, -4.0]);
    game.drag(game.knob("z"), game.project([3.0, 1.0, 0.0]) - middle);
    let (start, _) = game.box_of("hall");
    let middle = game.project(start.position);
    let goal = start.position.with_x(-0.5);
    game.drag(middle, game.project(goal) - middle);

    assert_eq!(game.cameras.active(), "top_down");
    assert!(game.box_of("hall").0.position.distance(goal) < 0.02);
}
