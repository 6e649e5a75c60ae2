//! The game, as a user starts it.

mod pictures;
mod scenes;

use std::process::{Command, Output};

fn demo(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_demo-app"));
    command
        .args(arguments.split_whitespace())
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
}

/// What the game prints as it ends.
struct Summary(String);

impl Summary {
    fn of(output: Output) -> Self {
        assert!(output.status.success(), "{output:?}");
        Self(String::from_utf8(output.stdout).unwrap())
    }

    /// What never happened is left out, and so is 0.
    fn text(&self, key: &str) -> &str {
        self.0
            .split_whitespace()
            .find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
            .unwrap_or("0")
    }

    fn number(&self, key: &str) -> f32 {
        self.text(key).parse().unwrap()
    }
}

#[test]
fn the_scenes_are_listed_name_first() {
    let listing = Summary::of(demo("--list-scenes").output().unwrap()).0;
    assert!(
        listing
            .lines()
            .filter_map(|line| line.split(' ').next())
            .eq([
                "adventure",
                "combat",
                "platformer",
                "swing",
                "drive",
                "dialogue",
                "strategy",
                "gallery",
                "studio"
            ])
    );
}

#[test]
fn bad_input_is_refused_with_the_file_and_the_cause() {
    for (arguments, message) in [
        ("--level none.glb", "none.glb: can't be read"),
        ("--rig Cargo.toml", "Cargo.toml, line 1"),
    ] {
        let output = demo(arguments).output().unwrap();
        assert!(
            output.status.code() == Some(2)
                && String::from_utf8_lossy(&output.stderr).contains(message),
            "{output:?}"
        );
    }
}

#[test]
fn every_released_flag_is_still_there() {
    let help = std::process::Command::new(env!("CARGO_BIN_EXE_demo-app"))
        .arg("--help")
        .output()
        .unwrap()
        .stdout;
    let help = String::from_utf8(help).unwrap();
    let flags = "scene list-scenes players camera stereo no-help editor probes level rig scale up track at size autoplay \
                 frames screenshot stills every";
    for flag in flags.split(' ') {
        assert!(
            help.split_whitespace()
                .any(|word| word == format!("--{flag}")),
            "--{flag}"
        );
    }
}
