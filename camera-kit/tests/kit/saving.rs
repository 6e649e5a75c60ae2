//! Saving into a rig file, and reloading one.

use std::fs::{read_to_string, write};
use std::path::Path;

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

fn follow_distance(rig: &Rig) -> &Value {
    let follow = rig.camera("follow").unwrap();
    follow.settings().get("distance").unwrap()
}

fn set(rig: &mut Rig, camera: &str, setting: &str, value: impl Into<Value>) {
    let settings = rig.settings_mut(camera).unwrap();
    settings.set(setting, value).unwrap();
}

#[test]
fn saving_changes_only_the_values_and_keeps_comments_and_line_ends() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rig.toml");
    let mut rig = default_rig();
    set(&mut rig, "follow", "distance", 5.3);
    set(&mut rig, "aim", "zoom", 2.0);
    let save_over = |text: &str| {
        write(&path, text).unwrap();
        let changed = [("follow", "distance"), ("aim", "zoom")];
        save_settings(&path, &rig, changed, &stock_registry()).unwrap();
    };

    let commented = "# Ours.\n\
        version = 1\n\
        \n\
        [cameras.follow]\n\
        # Far, for the bosses.\n\
        distance   = 7 # was 4\n\
        lag = 0.1\n";
    let expected = commented.replace("= 7", "= 5.3") + "\n[cameras.aim]\nzoom = 2.0\n";
    for line_end in ["\n", "\r\n"] {
        save_over(&commented.replace('\n', line_end));
        let saved = read_to_string(&path).unwrap();
        assert_eq!(saved, expected.replace('\n', line_end));
    }

    let inline_tables = "version = 1\ncameras = { follow = { lag = 0.1 } }";
    let dotted_keys = "version = 1\ncameras.follow.lag = 0.1";
    for text in [inline_tables, dotted_keys] {
        save_over(text);
        let saved = load_rig(&path, &stock_registry()).unwrap();
        assert_eq!(follow_distance(&saved), &Value::Number(5.3));
    }

    let files = folder.path().read_dir().unwrap().count();
    assert_eq!(files, 1, "no temporary file is left");
}

/// Tries to save a camera's distance into a file that holds `text`. The camera `coded` is in the
/// rig but in no file.
#[track_caller]
fn assert_save_refused(text: &str, camera: &str, message: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rig.toml");
    write(&path, text).unwrap();
    let mut rig = default_rig();
    rig.extend_camera("coded", "follow").unwrap();

    let result = save_settings(&path, &rig, [(camera, "distance")], &stock_registry());
    let error = result.unwrap_err().to_string();
    assert!(error.contains(message), "{error}");
    assert_eq!(read_to_string(&path).unwrap(), text);
}

#[test]
fn a_save_that_cannot_be_made_leaves_the_file_alone() {
    assert_save_refused("version = 1\n[camras]", "follow", "line 2");
    assert_save_refused("version = 1", "coded", "the game's code");
}

/// Loads a level that brings one camera of this type, called `Dolly 1`.
fn with_level(mut rig: Rig, camera_type: &str) -> Rig {
    let registry = stock_registry();
    let level = |rig: &mut Rig| {
        let dolly = rig.add_camera("Dolly 1", registry.get(camera_type)?)?;
        dolly.set("lag", 2.0)
    };
    rig.load_piece("level", level).unwrap();
    rig
}

#[test]
fn a_level_s_camera_is_saved_as_a_tuning_that_applies_when_the_level_loads() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new.toml");
    let registry = stock_registry();
    let mut rig = with_level(default_rig(), "spline");
    let rail = Spline::new([Vec3::ZERO, Vec3::ONE]).ok();
    set(&mut rig, "Dolly 1", "rail", rail);

    save_settings(&path, &rig, [("Dolly 1", "rail")], &registry).unwrap();
    let saved = load_rig(&path, &registry).unwrap();
    let rewritten = parse_rig(&write_rig(&saved), &registry).unwrap();

    let loaded = with_level(rewritten.clone(), "spline");
    assert_eq!(
        loaded.camera("Dolly 1").unwrap().settings(),
        rig.camera("Dolly 1").unwrap().settings()
    );
    assert!(loaded.warnings().is_empty());

    let of_another_type = with_level(rewritten, "pan");
    assert!(of_another_type.warnings()[0].contains("`rail` of `Dolly 1` is ignored"));
}

/// Writes the watched file, and returns whether each of the next three polls reloaded it.
fn write_and_poll(file: &mut HotReload<Rig>, path: &Path, text: &str) -> [bool; 3] {
    write(path, text).unwrap();
    [file.poll(), file.poll(), file.poll()]
}

#[test]
fn a_reload_keeps_the_view_and_a_broken_file_keeps_the_last_good_rig() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rig.toml");
    write(&path, "version = 1").unwrap();
    let mut file = HotReload::rig(&path, stock_registry()).unwrap();
    let mut play = Play::on_floor("follow");
    play.stick(0.5, 0.0);
    play.run(1.0);
    play.stick(0.0, 0.0);
    let before = play.settle();

    let further_back = "version = 1\n[cameras.follow]\ndistance = 6";
    let polls = write_and_poll(&mut file, &path, further_back);
    assert_eq!(polls, [false, true, false]);
    assert!(file.error().is_none());
    play.cameras.edit_rig(|rig| *rig = file.current().clone());
    let after = play.run(2.0);
    assert!(degrees_between(&after.pose, &before.pose) < 0.5);
    assert!(play.distance() > 5.5);
    assert_eq!(play.cuts(), 0);

    let broken = "version = 1\n[cameras.follow]\ndistance = six";
    let polls = write_and_poll(&mut file, &path, broken);
    assert_eq!(polls, [false; 3]);
    assert_eq!(follow_distance(file.current()), &Value::Number(6.0));
    assert_eq!(file.error().unwrap().position(), Some((3, 12)));

    write_and_poll(&mut file, &path, "version = 1\n");
    assert!(file.error().is_none());
}
