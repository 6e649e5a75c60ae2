//! The whole program in a real window, worked by real key and mouse events and a virtual gamepad.

// SDL's virtual gamepads, which exist only inside the process that makes them, have no safe wrapper.
#![allow(unsafe_code)]

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use camera_kit::glam::Vec3;
use camera_kit::{Manager, RenderCamera, Value};
use clap::Parser;
use sdl2::controller::Axis;
use sdl2::sys;

use super::*;

/// Ends a program that this test started, however the test ends.
struct Started(Child);

impl Drop for Started {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// SDL takes its display from the environment, so this starts one and runs the test below in a process of its own.
#[test]
fn a_real_window_takes_keys_mouse_and_gamepad_and_saves_an_edit() {
    let mut xvfb = Command::new("Xvfb");
    xvfb.args([
        "-displayfd",
        "1",
        "-nolisten",
        "tcp",
        "-screen",
        "0",
        "2400x1500x24",
    ])
    .stdout(Stdio::piped());
    let (mut server, mut display) = (
        Started(xvfb.spawn().expect("install Xvfb and xdotool")),
        String::from(":"),
    );
    BufReader::new(server.0.stdout.as_mut().unwrap())
        .read_line(&mut display)
        .unwrap();
    let mut test = Command::new(std::env::current_exe().unwrap());
    test.args(["--ignored", "--exact", "app::tests::in_the_window"])
        .env("DISPLAY", display.trim())
        .env("SDL_VIDEODRIVER", "x11");
    let folder = tempfile::tempdir().unwrap();
    let output = String::from_utf8(test.current_dir(&folder).output().unwrap().stdout).unwrap();
    assert!(output.contains("1 passed"), "{output}");
}

impl App {
    /// Runs frames until something holds.
    #[track_caller]
    fn until(&mut self, holds: impl Fn(&Self) -> bool) {
        let held = (0..150).any(|_| self.run_frame().unwrap() && holds(self));
        assert!(
            held,
            "{}{:?}",
            self.session.game.summary(),
            self.interface
                .words
                .iter()
                .map(|(words, _)| words)
                .collect::<Vec<_>>()
        );
    }

    fn xdotool(&mut self, script: &str) {
        let script = script.replace("WINDOW", "search --sync --onlyvisible --name ^Camera");
        let output = Command::new("timeout")
            .args(["60", "xdotool"])
            .args(script.split_whitespace())
            .output()
            .unwrap();
        assert!(output.status.success(), "{script}: {output:?}");
        (0..2).for_each(|_| assert!(self.run_frame().unwrap()));
    }

    fn shows(&self, words: &str) -> Option<egui::Rect> {
        self.interface
            .words
            .iter()
            .rfind(|(text, _)| text.contains(words))
            .map(|(_, place)| *place)
    }

    /// Moves the pointer `right` points from the start of some words.
    fn point_at(&mut self, words: &str, right: f32) {
        self.until(|app| app.shows(words).is_some());
        let place = self
            .interface
            .viewport_of(self.shows(words).unwrap().translate(egui::vec2(right, 0.0)));
        let at = (place.corner + place.size * Vec2::new(0.0, 0.5)) * Vec2::from(self.window.size());
        self.xdotool(&format!(
            "WINDOW mousemove --window %1 {:.0} {:.0}",
            at.x, at.y
        ));
    }

    fn click(&mut self, words: &str) {
        self.point_at(words, 4.0);
        self.xdotool("click 1");
    }

    fn cameras(&self) -> &Manager {
        &self.session.game.players[0].filming.cameras
    }

    fn yaw(&self) -> f32 {
        self.cameras().angles().yaw.to_degrees()
    }

    fn feet(&self) -> Vec3 {
        self.session
            .game
            .subjects_for(&self.session.game.players[0])[0]
            .feet
    }

    fn distance(&self) -> Value {
        self.cameras()
            .rig()
            .camera("follow")
            .unwrap()
            .settings()
            .get("distance")
            .unwrap()
            .clone()
    }
}

/// Ten seconds of the first scene's tour, with whatever `change` does to its cameras first.
fn trace(arguments: &[&str], change: impl Fn(&mut Manager)) -> Vec<RenderCamera> {
    let mut session = Session::new(&Options::parse_from(
        [&["demo", "--autoplay"], arguments].concat(),
    ))
    .unwrap();
    change(&mut session.game.players[0].filming.cameras);
    let mut frame = || {
        session
            .advance(vec![Default::default()], Some(AUTOPLAY_STEP), 1.5, false)
            .unwrap();
        *session.game.players[0].filming.cameras.view()
    };
    (0..600).map(|_| frame()).collect()
}

#[test]
#[ignore = "the test above runs it, with a display"]
fn in_the_window() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rig.toml");
    let rig = path.to_str().unwrap();
    std::fs::write(rig, "version = 1\n[cameras.follow]\ndistance = 4 # Mine.\n").unwrap();
    let mut app = App::new(Options::parse_from([
        "demo", "--rig", rig, "--size", "900", "560",
    ]))
    .unwrap();
    app.xdotool("WINDOW windowfocus --sync");

    // The menu, and then the keyboard and the mouse.
    app.click("Options");
    app.click("Gentle");
    assert_eq!(
        app.cameras().comfort().get("shake_scale"),
        Ok(&Value::Number(0.0))
    );
    ["Reset", "Scenes"]
        .into_iter()
        .for_each(|words| app.click(words));
    app.point_at("Cover, aim, melee", -70.0);
    app.xdotool("click 1");
    app.until(|app| app.session.game.scene.name == "combat" && !app.interface.menu.is_open);
    app.xdotool("keydown s");
    app.until(|app| app.feet().z > 17.0);
    app.xdotool("keyup s mousemove_relative 1 0 mousemove_relative 200 0 mousedown 3");
    app.until(|app| app.yaw() < -15.0 && app.cameras().active() == "aim");
    app.xdotool("mouseup 3");

    record(&mut app);
    gamepad(&mut app);
    let edited = editor(&mut app);
    assert!(
        std::fs::read_to_string(rig)
            .unwrap()
            .ends_with(&format!("distance = {edited} # Mine.\n"))
    );
    let live = trace(&[], |cameras| {
        cameras
            .edit_rig(|rig| rig.settings_mut("follow")?.set("distance", edited.clone()))
            .unwrap();
    });
    assert!(trace(&["--rig", rig], |_| {}) == live && trace(&[], |_| {}) != live);

    // A broken file shows its error while the last good one runs on, and a mended one keeps the view.
    let yaw = app.yaw();
    std::fs::write(rig, "version = 1\n[cameras.follow]\ndistanse = 3\n").unwrap();
    app.until(|app| app.shows("did you mean `distance`").is_some());
    assert_eq!(app.distance(), edited);
    std::fs::write(rig, "version = 1\n[cameras.follow]\ndistance = 3.5\n").unwrap();
    app.until(|app| app.distance() == Value::Number(3.5) && app.shows("did you mean").is_none());
    assert!((app.yaw() - yaw).abs() < 0.5);

    // A larger window has a view that fits it, and an interface that has grown with its pixels.
    let small = app.shows("Blend stack").unwrap();
    app.xdotool("WINDOW windowmove %1 0 0 windowsize --sync %1 1500 1440");
    app.until(|app| (app.cameras().view().lens.aspect - 1500.0 / 1440.0).abs() < 1e-4);
    assert!((app.interface.viewport_of(small).size.y * 1440.0 - 2.0 * small.height()).abs() < 0.1);
    app.xdotool("WINDOW windowsize --sync %1 640 400 key F1");

    // Without the focus, the game waits and lets the mouse go.
    let _other = app
        .window
        .window
        .subsystem()
        .window("Other", 80, 80)
        .build()
        .unwrap();
    app.xdotool("search --sync --onlyvisible --name ^Other$ windowfocus --sync");
    app.until(|app| {
        app.claim().pointer == Pointer::Elsewhere && !app.window.sdl.mouse().relative_mouse_mode()
    });
}

/// One key starts a recording and stops it, and it replays to the view that was on screen.
fn record(app: &mut App) {
    ["key F9", "mousemove_relative 40 0", "key F9"]
        .into_iter()
        .for_each(|script| app.xdotool(script));
    let mut yaws = Vec::new();
    let warnings = camera_kit::replay("demo-1.camrec", camera_kit::stock_registry(), |played| {
        yaws.push(played.manager.unwrap().angles().yaw);
    });
    assert!(
        warnings.unwrap().is_empty() && (yaws.last().unwrap().to_degrees() - app.yaw()).abs() < 0.5,
        "{yaws:?}"
    );
}

fn gamepad(app: &mut App) {
    // SAFETY: SDL's joystick subsystem is running.
    let pad = unsafe {
        sys::SDL_JoystickOpen(sys::SDL_JoystickAttachVirtual(
            sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER,
            6,
            15,
            0,
        ))
    };
    // SAFETY: as above, and SDL checks the joystick that it is given.
    let tilt =
        |axis: Axis, value| unsafe { sys::SDL_JoystickSetVirtualAxis(pad, axis as i32, value) };
    let press = |app: &mut App, button: Button| {
        for down in [1, 0] {
            // SAFETY: likewise.
            unsafe { sys::SDL_JoystickSetVirtualButton(pad, button as i32, down) };
            (0..2).for_each(|_| drop(app.run_frame()));
        }
    };
    [Axis::TriggerLeft, Axis::TriggerRight]
        .into_iter()
        .for_each(|trigger| _ = tilt(trigger, i16::MIN));
    app.until(|app| app.shows("Left stick").is_some());
    tilt(Axis::RightX, i16::MIN);
    app.until(|app| app.yaw() > 20.0);
    tilt(Axis::RightX, 0);
    [Button::Start, Button::DPadUp, Button::A]
        .into_iter()
        .for_each(|button| press(app, button));
    app.until(|app| app.session.game.scene.name == "adventure");
    tilt(Axis::LeftY, i16::MIN);
    app.until(|app| app.feet().z < 13.0);
    tilt(Axis::LeftY, 0);
}

/// Drags the follow camera's distance and saves it. Returns the new value.
fn editor(app: &mut App) -> Value {
    app.xdotool("key F1");
    app.click("Find a setting");
    let (yaw, feet) = (app.yaw(), app.feet());
    app.xdotool("type --delay 1 wwww");
    app.xdotool("key --repeat 4 BackSpace type --delay 1 when");
    app.xdotool("key Return");
    let label = app
        .interface
        .words
        .iter()
        .find(|(words, _)| words == "distance")
        .unwrap()
        .1;
    let panel = app.shows("Undo").unwrap();
    app.xdotool(&format!(
        "WINDOW mousemove --window %1 {:.0} {:.0}",
        panel.left() + 172.0,
        label.center().y
    ));
    ["mousedown 1", "mousemove_relative 9 0", "mouseup 1"]
        .into_iter()
        .for_each(|script| app.xdotool(script));
    assert!(
        matches!(app.distance(), Value::Number(4.5..)),
        "{}",
        app.distance()
    );
    app.xdotool("key ctrl+s");
    app.until(|app| app.shows("saved to rig.toml").is_some());
    assert!(
        (app.yaw() - yaw).abs() < 0.1 && app.feet().distance(feet) < 0.05,
        "the game took input meant for the editor"
    );
    app.distance()
}
