//! Saving into a rig file, and reloading one.

use std::fs::{read_to_string, write};

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

fn distance(rig: &Rig) -> &Value {
    rig.camera("follow")
        .unwrap()
        .settings()
        .get("distance")
        .unwrap()
}

#[test]
fn saving_changes_only_the_values_and_keeps_comments_and_line_ends() {
    let (folder, mut rig) = (tempfile::tempdir().unwrap(), default_rig());
    let path = folder.path().join("rig.toml");
    rig.settings_mut("follow")
        .unwrap()
        .set("distance", 5.3)
        .unwrap();
    rig.settings_mut("aim").unwrap().set("zoom", 2.0).unwrap();
    for end in ["\n", "\r\n"] {
        let text = "# Ours.\nversion = 1\n\n[cameras.follow]\n# Far, for the bosses.\ndistance   = 7 # was 4\nlag = 0.1\n";
        write(&path, text.replace('\n', end)).unwrap();
        save_settings(
            &path,
            &rig,
            [("follow", "distance"), ("aim", "zoom")],
            &stock_registry(),
        )
        .unwrap();
        let expected = text.replace("= 7", "= 5.3") + "\n[cameras.aim]\nzoom = 2.0\n";
        assert_eq!(read_to_string(&path).unwrap(), expected.replace('\n', end));
    }
    for text in [
        "version = 1\ncameras = { follow = { lag = 0.1 } }",
        "version = 1\ncameras.follow.lag = 0.1",
    ] {
        write(&path, text).unwrap();
        save_settings(
            &path,
            &rig,
            [("follow", "distance"), ("aim", "zoom")],
            &stock_registry(),
        )
        .unwrap();
        assert_eq!(
            distance(&load_rig(&path, &stock_registry()).unwrap()),
            &Value::Number(5.3)
        );
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn a_save_that_cannot_be_made_leaves_the_file_alone() {
    let (folder, mut rig) = (tempfile::tempdir().unwrap(), default_rig());
    let path = folder.path().join("rig.toml");
    rig.extend_camera("coded", "follow").unwrap();
    for (text, camera, message) in [
        ("version = 1\n[camras]", "follow", "line 2"),
        ("version = 1", "coded", "the game's code"),
    ] {
        write(&path, text).unwrap();
        let error = save_settings(&path, &rig, [(camera, "distance")], &stock_registry())
            .unwrap_err()
            .to_string();
        assert!(
            error.contains(message) && read_to_string(&path).unwrap() == text,
            "{error}"
        );
    }
}

#[test]
fn a_level_s_camera_is_saved_as_a_tuning_that_applies_when_the_level_loads() {
    let (folder, registry) = (tempfile::tempdir().unwrap(), stock_registry());
    let path = folder.path().join("new.toml");
    let with_level = |mut rig: Rig, of: &str| {
        rig.load_piece("level", |rig| {
            rig.add_camera("Dolly 1", registry.get(of)?)?
                .set("lag", 2.0)
        })
        .unwrap();
        rig
    };
    let mut rig = with_level(default_rig(), "spline");
    rig.settings_mut("Dolly 1")
        .unwrap()
        .set("rail", Spline::new([Vec3::ZERO, Vec3::ONE]).ok())
        .unwrap();
    save_settings(&path, &rig, [("Dolly 1", "rail")], &registry).unwrap();
    let saved = parse_rig(&write_rig(&load_rig(&path, &registry).unwrap()), &registry).unwrap();
    let loaded = with_level(saved.clone(), "spline");
    assert_eq!(
        loaded.camera("Dolly 1").unwrap().settings(),
        rig.camera("Dolly 1").unwrap().settings()
    );
    assert!(
        loaded.warnings().is_empty()
            && with_level(saved, "pan").warnings()[0].contains("`rail` of `Dolly 1` is ignored")
    );
}

#[test]
fn a_reload_keeps_the_view_and_a_broken_file_keeps_the_last_good_rig() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rig.toml");
    write(&path, "version = 1").unwrap();
    let mut file = HotReload::rig(&path, stock_registry()).unwrap();
    let mut save = |text: &str| {
        write(&path, text).unwrap();
        (
            [file.poll(), file.poll(), file.poll()],
            file.current().clone(),
            file.error().map(FileError::position),
        )
    };
    let mut play = Play::on_floor("follow");
    play.stick(0.5, 0.0);
    play.run(1.0);
    play.stick(0.0, 0.0);
    let before = play.settle();

    let (polls, rig, error) = save("version = 1\n[cameras.follow]\ndistance = 6");
    assert_eq!((polls, error), ([false, true, false], None));
    play.cameras.edit_rig(|old| *old = rig);
    assert!(
        degrees_between(&play.run(2.0).pose, &before.pose) < 0.5
            && play.distance() > 5.5
            && play.cuts() == 0
    );

    let (polls, rig, error) = save("version = 1\n[cameras.follow]\ndistance = six");
    assert_eq!(
        (polls, distance(&rig), error),
        ([false; 3], &Value::Number(6.0), Some(Some((3, 12))))
    );
    assert_eq!(save("version = 1\n").2, None);
}

#[test]
fn a_box_is_drawn_as_its_twelve_edges() {
    let mut shapes = DebugShapes::default();
    shapes.restart(true);
    let pose = Pose::new([5.0, 0.0, 1.0], glam::Quat::from_rotation_y(0.4));
    Volume::cuboid(pose, [2.0, 4.0, 6.0])
        .unwrap()
        .draw(&mut shapes, DebugRole::Free);
    let at_corner = |end| pose.to_local(end).abs().distance(Vec3::new(1.0, 2.0, 3.0)) < 0.01;
    let edges = shapes
        .iter()
        .filter(|(shape, _)| matches!(shape, DebugShape::Line { from, to } if at_corner(*from) && at_corner(*to)));
    assert_eq!((edges.count(), shapes.iter().count()), (12, 12));
}
