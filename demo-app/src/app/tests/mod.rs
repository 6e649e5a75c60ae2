//! The whole program in a real window, worked by real key and mouse events.

mod authoring;
mod playing;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::{Manager, RenderCamera};
use clap::Parser;

use super::*;

/// Frames to wait for something before the test fails.
const MAX_WAIT_FRAMES: u32 = 150;

/// An X server that this test started. It is ended however the test ends.
struct Xvfb(Child);

impl Xvfb {
    /// Returns the server and its display's name.
    fn start() -> (Self, String) {
        let child = Command::new("Xvfb")
            .args(["-displayfd", "1", "-nolisten", "tcp"])
            .args(["-screen", "0", "2400x1500x24"])
            .stdout(Stdio::piped())
            .spawn();
        let mut server = Self(child.expect("install Xvfb and xdotool"));
        let mut number = String::new();
        let output = server.0.stdout.as_mut().unwrap();
        BufReader::new(output).read_line(&mut number).unwrap();
        (server, format!(":{}", number.trim()))
    }
}

impl Drop for Xvfb {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// SDL takes its display from the environment, so this starts one and runs an ignored test in a process of its own.
fn run_with_display(test: &str) {
    let (_server, display) = Xvfb::start();
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new(std::env::current_exe().unwrap())
        .args(["--ignored", "--exact", &format!("app::tests::{test}")])
        .env("DISPLAY", display)
        .env("SDL_VIDEODRIVER", "x11")
        .current_dir(&folder)
        .output()
        .unwrap();
    let report = String::from_utf8(output.stdout).unwrap();
    assert!(report.contains("1 passed"), "{report}");
}

/// Ten seconds of the first scene's tour, with whatever `change` does to its cameras first.
fn tour_views(arguments: &[&str], change: impl Fn(&mut Manager)) -> Vec<RenderCamera> {
    let options = Options::parse_from([&["demo", "--autoplay"], arguments].concat());
    let mut session = Session::new(&options).unwrap();
    change(&mut session.game.players[0].filming.cameras);
    let mut views = Vec::new();
    for _ in 0..600 {
        let controls = vec![Controls::default()];
        session
            .advance(controls, Some(AUTOPLAY_STEP), 1.5, false)
            .unwrap();
        views.push(*session.cameras().view());
    }
    views
}

impl App {
    #[track_caller]
    fn run_until(&mut self, holds: impl Fn(&Self) -> bool) {
        for _ in 0..MAX_WAIT_FRAMES {
            if self.run_frame().unwrap() && holds(self) {
                return;
            }
        }
        let texts = &self.interface.texts;
        let on_screen: Vec<_> = texts.iter().map(|text| &text.words).collect();
        panic!("{}{on_screen:?}", self.session.game.summary());
    }

    /// Runs enough frames for an event to arrive, and for the interface to show its effect.
    fn settle(&mut self) {
        for _ in 0..2 {
            assert!(self.run_frame().unwrap());
        }
    }

    /// `WINDOW` in the script selects the game's window.
    fn xdotool(&mut self, script: &str) {
        let script = script.replace("WINDOW", "search --sync --onlyvisible --name ^Camera");
        let output = Command::new("timeout")
            .args(["60", "xdotool"])
            .args(script.split_whitespace())
            .output()
            .unwrap();
        assert!(output.status.success(), "{script}: {output:?}");
        self.settle();
    }

    /// Where the topmost text that is these words is, or else one that has them.
    fn find_text(&self, words: &str) -> Option<egui::Rect> {
        let texts = &self.interface.texts;
        let exact = texts.iter().rfind(|text| text.words == words);
        let text = exact.or_else(|| texts.iter().rfind(|text| text.words.contains(words)))?;
        Some(text.area)
    }

    fn move_mouse(&mut self, to: Vec2) {
        let Vec2 { x, y } = to;
        self.xdotool(&format!("WINDOW mousemove --window %1 {x:.0} {y:.0}"));
    }

    /// Moves the pointer `right` points from the start of some words.
    fn point_at(&mut self, words: &str, right: f32) {
        self.run_until(|app| app.find_text(words).is_some());
        let area = self
            .find_text(words)
            .unwrap()
            .translate(egui::vec2(right, 0.0));
        let viewport = self.interface.viewport_of(area);
        let left_middle = viewport.corner + viewport.size * Vec2::new(0.0, 0.5);
        self.move_mouse(left_middle * self.window.size());
    }

    fn click(&mut self, words: &str) {
        self.point_at(words, 4.0);
        self.xdotool("click 1");
    }

    fn cameras(&self) -> &Manager {
        self.session.cameras()
    }

    fn feet(&self) -> Vec3 {
        let game = &self.session.game;
        game.subjects_for(&game.players[0])[0].feet
    }

    /// Moves the pointer to the control in one of the editor's rows.
    fn point_at_control(&mut self, row: &str) {
        /// Points from the start of a row to well within its control.
        const TO_CONTROL: f32 = 140.0;
        self.point_at(row, TO_CONTROL);
    }
}
