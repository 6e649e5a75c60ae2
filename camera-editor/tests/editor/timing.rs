//! Blends, shakes and sequences: editing them, and seeing them in the picture.

use camera_kit::glam::Vec3;
use camera_kit::{Blend, BlendCurve, Sequence};
use egui::{Key, Pos2, vec2};

use crate::game::*;

const INTRO: &str = r#"version = 1
[cameras.left]
parts = ["subject", "placed"]
position = [-5, 2, 0]
[cameras.right]
parts = ["subject", "placed"]
position = [5, 2, 0]

[sequences.intro]
shots = [
    { camera = "left", time = 2 }, # wide
    { camera = "right", time = 2 }, # close
]
"#;

impl Game {
    fn eye(&self) -> Vec3 {
        self.editor.view(&self.cameras).pose.position
    }

    fn intro(&self) -> &Sequence {
        self.cameras.rig().sequence("intro").unwrap()
    }

    /// The point on the timeline at a time: on the ruler for row 0, and on the lanes for 1 and 2.
    fn on_timeline(&self, seconds: f32, row: u8) -> Pos2 {
        /// Points from a number of the ruler back to its mark.
        const TO_MARK: f32 = 7.0;
        const LANE_HEIGHT: f32 = 36.0;

        let on_ruler = |words| {
            self.texts()
                .find(|(text, point)| *text == words && point.y > 700.0)
                .unwrap()
                .1
        };
        let zero = on_ruler("0 s");
        let per_second = (on_ruler("4 s").x - zero.x) / 4.0;
        zero + vec2(seconds * per_second - TO_MARK, f32::from(row) * LANE_HEIGHT)
    }

    fn drag_on_timeline(&mut self, row: u8, from: f32, to: f32) {
        let start = self.on_timeline(from, row);
        self.drag(start, self.on_timeline(to, row) - start);
    }

    /// The views of an audition, to its end.
    fn watch(&mut self) -> Vec<camera_kit::RenderCamera> {
        let mut views = Vec::new();
        while self.editor.audition().is_some() {
            views.push(self.editor.view(&self.cameras));
            assert!(views.len() < 1000, "it ends");
            self.wait(1);
        }
        views
    }
}

#[test]
fn a_blend_is_added_edited_and_auditioned_without_disturbing_the_game() {
    /// Points from the button to the field in the row under it.
    const TO_TIME: egui::Vec2 = vec2(150.0, 22.0);

    let mut game = Game::with_text(INTRO);
    game.click("Blends");
    game.fill_in("from", "left");
    game.fill_in("to", "right");
    game.click_at(game.find("Audition") + TO_TIME);
    game.enter("2");
    game.click("smooth");
    game.click("keys");
    game.drag(game.handles(CURVE_KEY_RADIUS)[0], vec2(0.0, -10.0));
    let blend = game.cameras.rig().blend("left", "right");
    assert!(blend.time == 2.0 && matches!(blend.curve, BlendCurve::Keys(_)));
    game.assert_saves();

    game.click("Audition");
    let views = game.watch();
    let is_between = |view: &&camera_kit::RenderCamera| view.pose.position.x.abs() < 4.999;
    let seconds = views.iter().filter(is_between).count() as f32 * DT;
    assert!((1.8..=2.0).contains(&seconds), "{seconds}");
    assert_eq!(views[0].pose.position.x, -5.0);
    assert_eq!(game.cameras.active(), "follow");

    game.click("Delete");
    game.assert_saves();
    assert!(!game.saved_text().contains("blends"));
}

#[test]
fn a_rule_for_any_camera_is_auditioned_with_two_that_go_by_it() {
    let mut game =
        Game::with_text("version = 1\n[[blends]]\nfrom = 'follow'\nto = 'aim'\ntime = 3");
    game.click("Blends");
    game.click("any to aim");
    game.click("Audition");
    assert_ne!(game.editor.audition().unwrap().active(), "follow");
    assert!(game.watch().len() < 180);
}

#[test]
fn a_shake_is_made_and_auditioned_in_a_paused_game() {
    let mut game = Game::new();
    game.click("Pause");
    game.click("Shakes");
    game.click("New");
    game.fill_in("duration", "2");
    game.assert_saves();
    assert!(
        game.saved_text()
            .ends_with("[shakes.shake_2]\nduration = 2.0\n")
    );

    let still = game.cameras.view().pose;
    game.click("Audition");
    let views = game.watch();
    assert!((110..=120).contains(&views.len()), "{}", views.len());
    assert!(
        views
            .iter()
            .any(|view| view.pose.forward().angle_between(still.forward()) > 0.005)
    );
    assert_eq!(game.cameras.view().pose, still);
}

#[test]
fn scrubbing_shows_the_frame_that_playing_does() {
    let text = INTRO.replace("\"right\", time", "\"right\", blend = 1, time");
    let mut game = Game::with_text(&text);
    game.click("Sequences");
    game.drag_on_timeline(0, 3.5, 0.5);
    assert_eq!(game.eye().x, -5.0);
    game.drag_on_timeline(0, 0.5, 2.4);
    let scrubbed = game.eye();
    let feet = game.feet;
    game.wait(30);
    assert!(game.eye().distance(scrubbed) < 1e-4 && game.feet == feet);

    game.click("Back to the game");
    game.cameras.play_sequence("intro").unwrap();
    game.wait(1 + (2.4 / DT).round() as usize);
    assert!(
        scrubbed.x.abs() < 4.0 && game.eye().distance(scrubbed) < 0.3,
        "{scrubbed} {}",
        game.eye()
    );
}

#[test]
fn blocks_are_dragged_for_times_overlaps_and_order() {
    let mut game = Game::with_text(INTRO);
    game.click("Sequences");
    game.drag_on_timeline(2, 2.0, 3.0);
    game.drag_on_timeline(1, 3.0, 3.5);
    assert_eq!(game.intro().shots[0].1, 3.0);
    assert_eq!(game.intro().shots[1].0.blend, Some(Blend::new(0.5)));
    game.assert_saves();
    let saved = game.saved_text();
    assert!(
        saved.contains("time = 3.0 }, # wide\n") && saved.contains("blend = 0.5 }, # close\n"),
        "{saved}"
    );

    game.drag_on_timeline(2, 4.2, 1.0);
    assert_eq!(game.intro().shots[0].0.camera, "right");
    game.press_shortcut(Key::Z);
    assert_eq!(game.intro().shots[0].0.camera, "left");
}

#[test]
fn a_shot_comes_and_goes_and_the_others_keep_their_comments() {
    let mut game = Game::with_text(INTRO);
    game.click("Sequences");
    game.pick("Add shot", "orbit");
    game.assert_saves();
    let added = "# wide\n    { camera = \"orbit\", time = 2.0 },\n";
    assert_eq!(game.saved_text(), INTRO.replace("# wide\n", added));

    game.click("Remove shot");
    game.assert_saves();
    assert_eq!(game.saved_text(), INTRO);
}

#[test]
fn a_sequence_plays_to_its_end_and_gives_the_game_back() {
    let mut game = Game::with_text(INTRO);
    game.click("Sequences");
    game.click("Play");
    let seconds = game.watch().len() as f32 * DT;
    assert!((4.0..6.0).contains(&seconds), "{seconds}");
    let feet = game.feet;
    game.wait(1);
    assert_ne!(game.feet, feet);
}
