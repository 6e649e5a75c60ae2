//! `cameras`, `parts`, `check`, and the flags of every command.

use crate::{Lab, TRACK};

#[test]
fn cameras_lists_each_type_with_its_name_first() {
    let listing = Lab::new().call("cameras").unwrap();
    let listed: Vec<_> = listing
        .lines()
        .map(|line| line.split(' ').next().unwrap())
        .collect();
    let registry = camera_kit::stock_registry();
    let registered: Vec<_> = registry.iter().map(|kind| kind.name()).collect();
    assert_eq!(listed, registered);
    assert!(listed.contains(&"follow"));
}

#[test]
fn parts_lists_each_part_with_its_name_then_its_stage_then_its_doc() {
    let listing = Lab::new().call("parts").unwrap();
    let lines: Vec<_> = listing
        .lines()
        .map(|line| line.split_whitespace().collect::<Vec<_>>().join(" "))
        .collect();
    let registry = camera_kit::stock_registry();
    assert_eq!(lines.len(), registry.parts().count());
    for part in registry.parts() {
        let line = format!("{} {} {}", part.name(), part.stage(), part.doc());
        assert!(lines.contains(&line), "{line}");
    }
    assert!(lines[0].starts_with("subject target "));
    assert!(lines.iter().any(|line| line.starts_with("boom collide ")));
}

#[test]
fn check_validates_each_kind_of_file_and_warns_of_large_shakes() {
    let lab = Lab::new();
    lab.write(
        "rig.toml",
        "version = 1\n[shakes.quake]\ntranslation = [0, 1, 0]",
    );
    let printed = lab.call("check rig.toml").unwrap();
    assert!(printed.contains("warning: shake `quake` moves by 1.00 m"));

    lab.write("track.csv", TRACK);
    let printed = lab.call("check track.csv").unwrap();
    assert_eq!(printed, "track.csv: a valid track (rows: 5)\n");

    let printed = lab.call("check level.gltf --json").unwrap();
    assert_eq!(
        printed.trim(),
        r#"{"cameras":0,"kind":"level","triangles":1,"warnings":[],"zones":0}"#
    );

    let zone = r#"{"name": "Hall", "extras": {"cam": "zone", "cam.shake": "quake"}}"#;
    let marked = lab.read("level.gltf").replace(r#"{"mesh": 0}"#, zone);
    lab.write("marked.gltf", marked);
    lab.assert_fails(
        "check marked.gltf",
        "marked.gltf: node 0 (`Hall`): unknown shake `quake`",
    );
    let printed = lab.call("check marked.gltf --rig rig.toml").unwrap();
    assert!(printed.contains("zones: 1"));

    lab.assert_fails("check wall.bin", "wall.bin: is not named as a rig");
}

#[test]
fn every_released_command_and_flag_is_still_there() {
    const PLAY: &str = "minutes seed start height radius speed scale up";
    for (command, flags) in [
        ("audit", &*format!("rig camera compare out limit {PLAY}")),
        ("walk", &format!("out style {PLAY}")),
        ("run", "level track rig out scale up"),
        ("score", "level track trace json scale up"),
        ("replay", "out"),
        ("check", "rig json scale up"),
        ("init", "help"),
        ("schema", "help"),
        ("cameras", "help"),
    ] {
        let help = Lab::new().call(&format!("{command} --help")).unwrap();
        for flag in flags.split(' ') {
            let flag = format!("--{flag}");
            let is_listed = help.split_whitespace().any(|word| word == flag);
            assert!(is_listed, "{command} {flag}");
        }
    }
}
