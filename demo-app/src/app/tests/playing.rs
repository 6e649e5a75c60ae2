//! A player with keys, a mouse and a virtual gamepad, who also tunes a camera.

// SDL's virtual gamepads, which exist only inside the process that makes them, have no safe
// wrapper.
#![allow(unsafe_code)]

use camera_kit::Value;
use clap::Parser;
use sdl2::controller::Axis;
use sdl2::sys;

use super::*;

#[test]
fn a_real_window_takes_keys_mouse_and_gamepad_and_saves_an_edit() {
    run_with_display("playing::in_the_window");
}

#[test]
#[ignore = "the test above runs it, with a display"]
fn in_the_window() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rig.toml");
    let rig = path.to_str().unwrap();
    write_follow_camera(rig, "distance = 4 # Mine.");
    let options = Options::parse_from(["demo", "--rig", rig, "--size", "900", "560"]);
    let mut app = App::new(options).unwrap();
    app.xdotool("WINDOW windowfocus --sync");

    the_menu_sets_options_and_starts_a_scene(&mut app);
    the_keyboard_walks_and_the_mouse_looks_and_aims(&mut app);
    a_recording_replays_to_the_view_that_was_on_screen(&mut app);
    a_gamepad_looks_works_the_menu_and_walks(&mut app);
    the_editor_drags_the_distance_and_saves_it(&mut app);
    the_saved_file_plays_as_the_live_edit_does(rig, &app.follow_distance());
    a_broken_file_shows_its_error_and_a_mended_one_keeps_the_view(&mut app, rig);
    the_view_and_the_interface_fit_a_larger_window(&mut app);
    losing_the_focus_lets_the_mouse_go(&mut app);
}

fn the_menu_sets_options_and_starts_a_scene(app: &mut App) {
    app.click("Options");
    app.click("Gentle");
    let shake_scale = app.cameras().comfort().get("shake_scale");
    assert_eq!(shake_scale, Ok(&Value::Number(0.0)));
    app.click("Reset");
    app.click("Scenes");
    // The scene's button is to the left of its description.
    app.point_at("Cover, aim, melee", -70.0);
    app.xdotool("click 1");
    app.run_until(|app| app.session.scene.name == "combat" && !app.interface.menu.is_open);
}

fn the_keyboard_walks_and_the_mouse_looks_and_aims(app: &mut App) {
    app.xdotool("keydown s");
    app.run_until(|app| app.feet().z > 17.0);
    app.xdotool("keyup s mousemove_relative 1 0 mousemove_relative 200 0 mousedown 3");
    app.run_until(|app| app.yaw() < -15.0 && app.cameras().active() == "aim");
    app.xdotool("mouseup 3");
}

fn a_recording_replays_to_the_view_that_was_on_screen(app: &mut App) {
    app.xdotool("key F9");
    app.xdotool("mousemove_relative 40 0");
    app.xdotool("key F9");
    let mut yaws = Vec::new();
    let warnings = camera_kit::replay("demo-1.camrec", camera_kit::stock_registry(), |played| {
        yaws.push(played.manager.unwrap().angles().yaw.to_degrees());
    });
    assert!(warnings.unwrap().is_empty());
    assert!((yaws.last().unwrap() - app.yaw()).abs() < 0.5, "{yaws:?}");
}

fn a_gamepad_looks_works_the_menu_and_walks(app: &mut App) {
    let pad = VirtualPad::attach();
    app.run_until(|app| app.find_text("Left stick").is_some());

    pad.tilt(Axis::RightX, i16::MIN);
    app.run_until(|app| app.yaw() > 20.0);
    pad.tilt(Axis::RightX, 0);

    pad.press(app, Button::Start);
    pad.press(app, Button::DPadUp);
    pad.press(app, Button::A);
    app.run_until(|app| app.session.scene.name == "adventure");

    pad.tilt(Axis::LeftY, i16::MIN);
    app.run_until(|app| app.feet().z < 13.0);
    pad.tilt(Axis::LeftY, 0);
}

fn the_editor_drags_the_distance_and_saves_it(app: &mut App) {
    app.xdotool("key F1");
    app.click("Find a setting");
    let yaw = app.yaw();
    let feet = app.feet();
    app.xdotool("type --delay 1 wwww");
    app.xdotool("key --repeat 4 BackSpace");
    app.xdotool("key Return");

    app.point_at_control("distance");
    app.xdotool("mousedown 1");
    app.xdotool("mousemove_relative 40 0");
    app.xdotool("mouseup 1");
    let distance = app.follow_distance();
    assert!(matches!(distance, Value::Number(4.5..)), "{distance}");

    app.xdotool("key ctrl+s");
    app.run_until(|app| app.find_text("saved to rig.toml").is_some());
    // Y alone starts a replay.
    app.xdotool("key --delay 0 ctrl+y");
    assert_eq!(app.cameras().active(), "follow");
    let stood_still = (app.yaw() - yaw).abs() < 0.1 && app.feet().distance(feet) < 0.05;
    assert!(stood_still, "the game took input meant for the editor");
}

fn the_saved_file_plays_as_the_live_edit_does(rig: &str, distance: &Value) {
    let saved = std::fs::read_to_string(rig).unwrap();
    assert!(saved.ends_with(&format!("distance = {distance} # Mine.\n")));

    let edited_live = tour_views(&[], |cameras| {
        let edit = cameras.edit_rig(|rig| {
            rig.settings_mut("follow")?
                .set("distance", distance.clone())
        });
        edit.unwrap();
    });
    assert!(tour_views(&["--rig", rig], |_| {}) == edited_live);
    assert!(tour_views(&[], |_| {}) != edited_live);
}

fn a_broken_file_shows_its_error_and_a_mended_one_keeps_the_view(app: &mut App, rig: &str) {
    let yaw = app.yaw();
    let last_good_distance = app.follow_distance();
    write_follow_camera(rig, "distanse = 3");
    app.run_until(|app| app.find_text("did you mean `distance`").is_some());
    assert_eq!(app.follow_distance(), last_good_distance);

    write_follow_camera(rig, "distance = 3.5");
    app.run_until(|app| {
        app.follow_distance() == Value::Number(3.5) && app.find_text("did you mean").is_none()
    });
    assert!((app.yaw() - yaw).abs() < 0.5);
}

fn the_view_and_the_interface_fit_a_larger_window(app: &mut App) {
    let heading = app.find_text("Undo").unwrap();
    app.xdotool("WINDOW windowmove %1 0 0 windowsize --sync %1 1500 1440");
    app.run_until(|app| (app.cameras().view().lens.aspect - 1500.0 / 1440.0).abs() < 1e-4);
    let pixels_high = app.interface.viewport_of(heading).size.y * 1440.0;
    assert!((pixels_high - 2.0 * heading.height()).abs() < 0.1);
    app.xdotool("WINDOW windowsize --sync %1 640 400 key F1");
}

fn losing_the_focus_lets_the_mouse_go(app: &mut App) {
    let video = app.window.window.subsystem();
    let _other = video.window("Other", 80, 80).build().unwrap();
    app.xdotool("search --sync --onlyvisible --name ^Other$ windowfocus --sync");
    app.run_until(|app| {
        let is_captured = app.window.sdl.mouse().relative_mouse_mode();
        app.input_focus().pointer == Pointer::Elsewhere && !is_captured
    });
}

fn write_follow_camera(rig: &str, line: &str) {
    std::fs::write(rig, format!("version = 1\n[cameras.follow]\n{line}\n")).unwrap();
}

impl App {
    /// In degrees.
    fn yaw(&self) -> f32 {
        self.cameras().angles().yaw.to_degrees()
    }

    fn follow_distance(&self) -> Value {
        let camera = self.cameras().rig().camera("follow").unwrap();
        camera.settings().get("distance").unwrap().clone()
    }
}

struct VirtualPad(*mut sys::SDL_Joystick);

impl VirtualPad {
    /// It starts with its triggers released.
    fn attach() -> Self {
        const AXES: i32 = 6;
        const BUTTONS: i32 = 15;
        const HATS: i32 = 0;

        let kind = sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER;
        // SAFETY: SDL's joystick subsystem is running.
        let joystick = unsafe {
            let device = sys::SDL_JoystickAttachVirtual(kind, AXES, BUTTONS, HATS);
            sys::SDL_JoystickOpen(device)
        };
        let pad = Self(joystick);
        pad.tilt(Axis::TriggerLeft, i16::MIN);
        pad.tilt(Axis::TriggerRight, i16::MIN);
        pad
    }

    fn tilt(&self, axis: Axis, value: i16) {
        // SAFETY: SDL's joystick subsystem is running, and checks the joystick that it is given.
        unsafe { sys::SDL_JoystickSetVirtualAxis(self.0, axis as i32, value) };
    }

    fn press(&self, app: &mut App, button: Button) {
        for is_down in [true, false] {
            // SAFETY: as in `tilt`.
            unsafe { sys::SDL_JoystickSetVirtualButton(self.0, button as i32, is_down.into()) };
            app.settle();
        }
    }
}
