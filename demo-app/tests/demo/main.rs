//! The game, as a user starts it.

mod pictures;
mod scenes;

use std::process::Command;

fn demo(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_demo-app"));
    command
        .args(arguments.split_whitespace())
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY");
    command
}

/// Runs a command that must succeed, and returns what it printed.
fn stdout_of(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_scenes_are_listed_name_first() {
    let listing = stdout_of(&mut demo("--list-scenes"));
    let names: Vec<_> = listing
        .lines()
        .filter_map(|line| line.split(' ').next())
        .collect();
    assert_eq!(
        names.join(" "),
        "adventure combat platformer castle swing drive flight dialogue strategy garden gallery studio"
    );
}

#[track_caller]
fn assert_refused(arguments: &str, message: &str) {
    let output = demo(arguments).output().unwrap();
    assert_eq!(output.status.code(), Some(2), "{output:?}");
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert!(stderr.contains(message), "{stderr}");
}

#[test]
fn bad_input_is_refused_with_the_file_and_the_cause() {
    assert_refused("--level none.glb", "none.glb: can't be read");
    assert_refused("--rig Cargo.toml", "Cargo.toml, line 1");
}

#[test]
fn every_released_flag_is_still_there() {
    let help = stdout_of(&mut demo("--help"));
    let flags = "--scene --list-scenes --players --camera --stereo --no-help --editor --probes \
                 --level --rig --scale --up --track --at --size --autoplay --frames --screenshot \
                 --stills --every";
    for flag in flags.split(' ') {
        assert!(help.split_whitespace().any(|word| word == flag), "{flag}");
    }
}
