//! The game, as a user starts it.

mod pictures;
#[cfg(target_os = "linux")]
mod window;

use std::process::{Command, Output};

fn demo(arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_demo-app"));
    command.args(arguments.split_whitespace()).env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// The line that the game prints as it ends.
struct Summary(String);

impl Summary {
    fn of(output: Output) -> Self {
        assert!(output.status.success(), "{output:?}");
        Self(String::from_utf8(output.stdout).unwrap())
    }

    fn text(&self, key: &str) -> &str {
        self.0.split_whitespace().find_map(|pair| pair.strip_prefix(key)?.strip_prefix('=')).unwrap()
    }

    fn number(&self, key: &str) -> f32 {
        self.text(key).parse().unwrap()
    }
}

fn autoplay(frames: u32) -> Summary {
    Summary::of(demo(&format!("--autoplay --frames {frames}")).output().unwrap())
}

#[test]
fn the_tour_shoots_climbs_crawls_and_flies_without_a_cut() {
    assert_eq!(autoplay(270).text("camera"), "aim");
    assert!(autoplay(700).number("y") > 2.3, "on the terrace");
    assert!((3.5..8.0).contains(&autoplay(1370).number("z")), "in the crawl space");
    assert_eq!(autoplay(1600).text("camera"), "fly");
    let end = autoplay(1800);
    assert!(end.number("x").abs() < 1.0 && end.number("hits") >= 2.0 && end.number("cuts") == 0.0, "{}", end.0);
}

#[test]
fn the_studio_tour_reaches_every_kind_of_camera() {
    let end = Summary::of(demo("--scene studio --autoplay --frames 2800").output().unwrap());
    assert_eq!(end.text("seen"), "follow,cover,aim,melee,edge,Corner,Watcher,Swing,Dolly,Crane,Tracker,orbit,death");
    assert_eq!(end.text("hits"), "1");
}

#[test]
fn the_tours_reach_lock_on_replay_and_the_platformer_preset() {
    assert!(autoplay(2500).text("seen").ends_with("lock_on,replay"));
    let platformer = Summary::of(demo("--scene platformer --autoplay --frames 1000").output().unwrap()).0;
    assert!(platformer.contains("yard lookout 1,yard wall 1,yard pit 1"), "{platformer}");
}

#[test]
fn the_scenes_are_listed_name_first() {
    let listing = Summary::of(demo("--list-scenes").output().unwrap()).0;
    assert!(listing.lines().filter_map(|line| line.split(' ').next()).eq(["courtyard", "studio", "platformer"]));
}

#[test]
fn bad_input_is_refused_with_the_file_and_the_cause() {
    for (arguments, message) in
        [("--level none.glb", "none.glb: can't be read"), ("--rig Cargo.toml", "Cargo.toml, line 1")]
    {
        let output = demo(arguments).output().unwrap();
        assert!(
            output.status.code() == Some(2) && String::from_utf8_lossy(&output.stderr).contains(message),
            "{output:?}"
        );
    }
}
