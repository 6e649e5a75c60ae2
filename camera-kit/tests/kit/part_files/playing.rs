//! Hot reload and recordings.

use std::fs::write;

use camera_kit::glam::Vec3;
use camera_kit::parts::{NamedPoint, PointOfInterest};

use super::*;
use crate::support::*;

#[test]
fn a_reload_changes_the_parts_drivers_and_values_of_a_running_camera() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rig.toml");
    let upright = "version = 1\n[cameras.follow]\n";
    let leaning = format!(
        "{upright}add_parts = ['Lean']
        driven.lean = {{ by = 'fear', curve = [[0, 0], [1, 20]] }}
        values.exposure = 2"
    );
    write(&path, upright).unwrap();
    let mut file = HotReload::rig(&path, registry()).unwrap();
    let mut play = Play::on_floor("follow");
    play.cameras.set_value("fear", 0.5).unwrap();
    let before = play.settle();

    for (text, roll, exposure) in [(leaning.as_str(), 10.0, 2.0), (upright, 0.0, 1.0)] {
        write(&path, text).unwrap();
        assert_eq!([file.poll(), file.poll()], [false, true]);
        play.cameras.edit_rig(|rig| rig.reload(file.current()));
        let after = play.run(3.0);

        assert_near(degrees_between(&after.pose, &before.pose), roll, 0.1);
        assert_near(play.cameras.blended_value("exposure", 1.0), exposure, 1e-4);
    }
    assert_eq!(play.cuts(), 0);
}

/// What the game shows its cameras besides the subject.
#[derive(Clone, Copy)]
struct Shown {
    hand: bool,
    interest: bool,
}

/// Plays each camera of [`EVERY_KEY`] in turn, and changes parts on the way.
fn play_every_camera(cameras: &mut Manager, shown: Shown) -> Vec<RenderCamera> {
    let mut views = Vec::new();
    for camera in ["hero", "follow", "sober", "watcher", "leaning"] {
        for step in 0..60 {
            let time = views.len() as f32 / 60.0;
            let feet = Vec3::new(time, 0.0, 0.0);
            let subjects = [Subject::new(PLAYER, feet)];
            let hand = [NamedPoint::new(PLAYER, "hand", feet + Vec3::Y * time.sin())];
            let interest = [PointOfInterest::new([0.0, time, -5.0], 20.0)];
            let mut frame = Frame::new(1.0 / 60.0, &subjects);
            if shown.hand {
                frame = frame.with_points(&hand);
            }
            if shown.interest {
                frame = frame.with_interests(&interest);
            }
            if camera == "sober" && step == 20 {
                cameras.edit_rig(|rig| change_parts(rig, camera, &["Lean"], &["Glance"]));
            }
            cameras.set_value("fear", time).unwrap();
            cameras.request(camera).unwrap();
            cameras.update(&frame, &EmptyWorld);
            views.push(*cameras.view());
        }
    }
    views
}

#[test]
fn a_game_s_parts_named_points_and_interests_replay_to_the_bit() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("parts.camrec");
    let rig = parse(&format!("{EVERY_KEY}\n[cameras.leaning]\ntype = 'Leaning'"));
    let both = Shown {
        hand: true,
        interest: true,
    };
    let mut cameras = Manager::new(rig.clone());
    let recorder = Recorder::start(&path, &mut cameras).unwrap();
    let recorded = play_every_camera(&mut cameras, both);
    recorder.finish(&mut cameras).unwrap();

    let mut replayed = Vec::new();
    let mut exposures = Vec::new();
    let warnings = replay(&path, registry(), |played| {
        let manager = played.manager.expect("the replay has a manager");
        replayed.push(*manager.view());
        exposures.push(manager.blended_value("exposure", 0.0));
    });

    assert_eq!(warnings, Ok(Vec::new()));
    assert_eq!(replayed, recorded);
    assert_eq!(exposures[0], 1.5);
    for fewer in [
        Shown {
            hand: false,
            ..both
        },
        Shown {
            interest: false,
            ..both
        },
    ] {
        let views = play_every_camera(&mut Manager::new(rig.clone()), fewer);
        assert!(views != recorded, "the views depend on what is shown");
    }

    let without_the_parts = replay(&path, stock_registry(), |_| {}).unwrap();
    assert!(
        without_the_parts[0].contains("unknown part"),
        "{without_the_parts:?}"
    );
}
