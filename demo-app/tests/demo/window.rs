//! A real window, with real events.

use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};

use crate::{Summary, demo};

/// Ends a program that this test started, however the test ends.
struct Started(std::process::Child);

impl Drop for Started {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[test]
fn real_keys_and_mouse_movements_play_the_game() {
    let start =
        |command: &mut Command| Started(command.stdout(Stdio::piped()).spawn().expect("install Xvfb and xdotool"));
    let mut server =
        start(Command::new("Xvfb").args(["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x720x24"]));
    let mut display = String::from(":");
    BufReader::new(server.0.stdout.as_mut().unwrap()).read_line(&mut display).unwrap();
    let xdotool = |script: &str| {
        let mut command = Command::new("timeout");
        command.args(["60", "xdotool"]).args(script.split_whitespace()).env("DISPLAY", display.trim());
        assert!(command.output().unwrap().status.success(), "xdotool {script}");
    };
    // The frame limit ends the game if the Escape key doesn't.
    let mut game = start(demo("--frames 3000").env("DISPLAY", display.trim()).env("SDL_VIDEODRIVER", "x11"));
    xdotool("search --sync --onlyvisible --name demo windowfocus --sync");
    xdotool("sleep 2 mousemove_relative 1 0 keydown w sleep 2 keyup w");
    xdotool("mousemove_relative 200 0 sleep 1 mousedown 3 sleep 1 key Escape");

    let mut summary = Summary(String::new());
    game.0.stdout.as_mut().unwrap().read_to_string(&mut summary.0).unwrap();
    assert!(
        summary.number("z") < 13.0 && summary.number("yaw") < -15.0 && summary.text("camera") == "aim",
        "{}",
        summary.0
    );
}
