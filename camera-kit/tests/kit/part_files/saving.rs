//! Saving into a file that someone has written.

use std::fs::{read_to_string, write};

use super::*;

/// Loads `text`, changes the rig, and saves it with `settings`. Checks that the file then gives the
/// changed rig, and returns its text.
#[track_caller]
fn save(text: &str, settings: &[(&str, &str)], change: impl FnOnce(&mut Rig)) -> String {
    let mut rig = parse(text);
    change(&mut rig);
    let saved = save_over(text, &rig, settings).unwrap();
    assert_same_cameras(&parse(&saved), &rig);
    saved
}

fn save_over(text: &str, rig: &Rig, settings: &[(&str, &str)]) -> Result<String, FileError> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rig.toml");
    write(&path, text).unwrap();
    save_settings(&path, rig, settings.iter().copied(), &registry())?;
    Ok(read_to_string(&path).unwrap())
}

fn set(rig: &mut Rig, camera: &str, setting: &str, value: impl Into<Value>) {
    let settings = rig.settings_mut(camera).unwrap();
    settings.set(setting, value).unwrap();
}

#[test]
fn a_setting_is_saved_under_the_name_that_the_file_uses_and_nothing_else_changes() {
    let changed = [("watcher", "tip"), ("hero", "lean_steps")];
    let saved = save(EVERY_KEY, &changed, |rig| {
        set(rig, "watcher", "tip", 7.5);
        set(rig, "hero", "lean_steps", 4);
    });

    let expected = EVERY_KEY
        .replace("lean = 4", "lean = 7.5")
        .replace("lean_steps = 3", "lean_steps = 4");
    assert_eq!(saved, expected);
}

#[test]
fn changed_parts_drivers_and_values_are_saved_and_comments_are_kept() {
    let text = r#"version = 1

[cameras.a] # Ours.
parts = [
    "Perch", # The body.
    "Lean", # Goes.
]
lean = 3

[cameras.a.driven]
# For the chase.
fov_y = { by = "speed", curve = [[0, 1], [1, 80]], lag = 1 } # Slow.
lean = { by = "fear", curve = [[0, 1]] }

[cameras.a.values]
exposure = 1 # Bright.
grain = 2
"#;
    let saved = save(text, &[], |rig| {
        change_parts(rig, "a", &["Glance"], &["Lean"]);
        set(rig, "a", "glance_at", parts::Names::new(["hand"]));
        rig.drive("a", "fov_y", ramp("speed", 80.0).with_lag(0.5))
            .unwrap();
        rig.set_camera_value("a", "exposure", 0.1).unwrap();
        rig.remove_camera_value("a", "grain").unwrap();
    });

    let expected = r#"version = 1

[cameras.a] # Ours.
parts = [
    "Perch", # The body.
    "Glance",
]
glance_at = ["hand"]

[cameras.a.driven]
# For the chase.
fov_y = { by = "speed", curve = [[0, 1], [1, 80]], lag = 0.5 } # Slow.

[cameras.a.values]
exposure = 0.1 # Bright.
"#;
    assert_eq!(saved, expected);
}

#[test]
fn a_stock_camera_is_changed_in_place_however_the_file_is_laid_out() {
    for text in [
        "version = 1\n",
        "version = 1\n[cameras.Follow]\nfov_y = 50\n",
        "version = 1\ncameras = { follow = { fov_y = 50 } }\n",
        "version = 1\ncameras.follow.fov_y = 50\n",
    ] {
        save(text, &[], |rig| {
            change_parts(rig, "follow", &["Lean"], &[]);
            set(rig, "follow", "lean", 5.0);
            rig.drive("follow", "distance", ramp("speed", 7.0)).unwrap();
            rig.set_camera_value("follow", "exposure", 2.0).unwrap();
        });
    }
}

#[test]
fn an_extension_is_saved_as_its_difference_from_its_base() {
    let text = format!("{EVERY_KEY}\n[cameras.twin]\nextends = 'hero'\n");

    let saved = save(&text, &[], |rig| {
        change_parts(rig, "twin", &["Hover"], &["Perch"]);
        rig.stop_driving("twin", "lean").unwrap();
        rig.remove_camera_value("twin", "exposure").unwrap();
    });
    assert!(saved.contains("extends = 'hero'\nremove_parts = [\"Perch\"]\n"));

    // The plain value must not stop the inherited driver.
    save(&text, &[("twin", "lean")], |rig| {
        set(rig, "twin", "lean", 1.0);
    });
}

#[test]
fn a_camera_can_become_a_list_or_stop_being_one() {
    save(EVERY_KEY, &[], |rig| {
        let list = registry().list_of(&["Hover", "Lean"]).unwrap();
        rig.set_camera_type("follow", &list).unwrap();
    });
    save(EVERY_KEY, &[], |rig| {
        let registry = registry();
        rig.set_camera_type("sober", registry.get("Watcher").unwrap())
            .unwrap();
    });
}

#[test]
fn a_rig_that_never_had_the_file_s_parts_leaves_those_of_other_cameras_alone() {
    let saved = save_over(EVERY_KEY, &default_rig(), &[("aim", "zoom")]).unwrap();

    assert_same_cameras(&parse(&saved), &parse(EVERY_KEY));
}

#[test]
fn a_value_that_a_setting_s_name_shuts_out_is_refused() {
    let text = "version = 1\n[cameras.Robot]";
    let mut rig = parse(text);
    rig.set_camera_value("Robot", "exposure", 2.0).unwrap();

    let error = save_over(text, &rig, &[]).unwrap_err();

    assert!(error.cause().contains("has a setting of that name"));
}

fn with_level(mut rig: Rig, camera_type: &CameraType) -> Rig {
    let level = |rig: &mut Rig| rig.add_camera("Balcony", camera_type).map(drop);
    rig.load_piece("level", level).unwrap();
    rig
}

#[test]
fn a_level_s_camera_with_parts_is_tuned() {
    let registry = registry();
    let fixed = registry.get("fixed").unwrap();
    let with_added_part = registry.changed(fixed, &["Lean"], &[]).unwrap();
    let list = registry.list_of(&["Hover", "Lean"]).unwrap();
    for camera_type in [with_added_part, list] {
        let mut rig = with_level(default_rig(), &camera_type);
        set(&mut rig, "Balcony", "lean", 9.0);

        let saved = save_over("version = 1\n", &rig, &[("Balcony", "lean")]).unwrap();
        let rewritten = parse(&write_rig(&parse(&saved)));

        let loaded = with_level(rewritten.clone(), &camera_type);
        assert_eq!(setting(&loaded, "Balcony", "lean"), 9.0.into());
        assert!(loaded.warnings().is_empty());

        let without_part = camera_type.changed([], &["Lean"]).unwrap();
        let warnings = with_level(rewritten, &without_part).warnings();
        assert!(warnings[0].contains("a part that the level's camera lacks"));
    }
}
