//! A designer who starts with no rig file, and makes a camera, a zone and a cut-scene.

use super::*;

const RIG: &str = "demo-rig.toml";

#[test]
fn a_camera_a_zone_and_a_sequence_are_built_from_nothing_and_play_the_same_once_saved() {
    run_with_display("authoring::in_the_window");
}

#[test]
#[ignore = "the test above runs it, with a display"]
fn in_the_window() {
    let options = Options::parse_from(["demo", "--editor", "--size", "960", "540"]);
    let mut app = App::new(options).unwrap();
    app.xdotool("WINDOW windowfocus --sync");

    make_a_camera_in_the_air(&mut app);
    make_a_sequence_of_two_shots(&mut app);
    draw_a_zone_that_plays_it(&mut app);

    let built = app.cameras().rig().clone();
    app.xdotool("key ctrl+s");
    app.run_until(|app| app.find_text("saved to demo-rig.toml").is_some());

    let as_built = tour_views(&[], |cameras| {
        cameras.edit_rig(|rig| rig.clone_from(&built));
    });
    let reloaded = tour_views(&["--rig", RIG], |_| {});
    assert!(reloaded == as_built);

    let settings = built.camera("crane").unwrap().settings();
    let is_from_crane =
        |view: &RenderCamera| settings.get("position") == Ok(&Some(view.pose.position).into());
    let first_shot = reloaded.iter().filter(|view| is_from_crane(view)).count();
    assert_eq!(first_shot, 90, "frames in its 1.5 s");
    assert!(!tour_views(&[], |_| {}).iter().any(is_from_crane));
}

fn make_a_camera_in_the_air(app: &mut App) {
    app.xdotool("key f keydown space");
    app.run_until(|app| app.cameras().view().pose.position.y > 5.0);
    app.xdotool("keyup space");
    app.pick("New", "watching");
    app.xdotool("key f");

    // Its name goes by way of the clipboard.
    app.click("Find a setting");
    app.xdotool("type --delay 1 crane");
    app.xdotool("key ctrl+a ctrl+x");
    let clipboard = app.window.window.subsystem().clipboard();
    assert_eq!(clipboard.clipboard_text().unwrap(), "crane");
    app.click("Rename");
    app.xdotool("key ctrl+v");
    app.xdotool("key Return");
    assert!(app.cameras().rig().has_camera("crane"));
}

fn make_a_sequence_of_two_shots(app: &mut App) {
    app.click("Sequences");
    app.click("New");
    app.point_at_control("lasts");
    app.xdotool("click 1");
    app.enter("1.5");
    app.pick("Add shot", "top_down");

    app.click("2 s");
    let shown = app.session.editor.view(app.cameras());
    assert!(
        shown.pose.forward().y < -0.9,
        "scrubbing shows the second shot"
    );
    app.click("Back to the game");
}

fn draw_a_zone_that_plays_it(app: &mut App) {
    let feet = app.feet();
    app.click("Box");
    app.point_at_place(feet + Vec3::new(-4.0, 0.0, -3.0));
    app.xdotool("mousedown 1");
    app.point_at_place(feet + Vec3::new(4.0, 0.0, -6.0));
    app.xdotool("mouseup 1");
    app.point_at_control("sequence");
    app.xdotool("click 1");
    app.enter("sequence");
    assert!(app.cameras().rig().zone("zone").unwrap().sequence.is_some());
}

impl App {
    fn enter(&mut self, text: &str) {
        self.xdotool(&format!("type --delay 1 {text}"));
        self.xdotool("key Return");
    }

    /// Opens the list that shows `title`, and picks an entry by typing.
    fn pick(&mut self, title: &str, entry: &str) {
        self.click(title);
        self.enter(entry);
    }

    fn point_at_place(&mut self, place: Vec3) {
        let on_screen = self.cameras().view().world_to_screen(place).unwrap();
        assert!(on_screen.abs().max_element() < 1.0, "{on_screen}");
        let picture = self.first_viewport();
        let fraction = (on_screen * Vec2::new(1.0, -1.0) + 1.0) / 2.0;
        self.move_mouse((picture.corner + fraction * picture.size) * self.window.size());
    }
}
