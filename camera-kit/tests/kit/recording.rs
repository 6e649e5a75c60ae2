//! Recording a manager, and replaying it with no level.

use std::path::Path;

use camera_kit::glam::Vec3;
use camera_kit::*;
use fastrand::Rng;

use crate::support::random_play::{add_markup, cluttered, play_a_frame};
use crate::support::*;

/// Makes one of the calls that change a manager, at random. The manager may refuse it, and a
/// recording must replay that too.
fn make_a_random_call(cameras: &mut Manager, random: &mut Rng) {
    let turn = Angles::new(random.f32(), 0.0);
    match random.u8(..120) {
        0 => _ = cameras.request_persistent("script", "corner"),
        1 => _ = cameras.enable_request("script", random.bool()),
        2..5 => _ = cameras.abandon_request("script"),
        5 => _ = cameras.impulse("shake", [3.0, 0.0, 0.0], 1.0),
        6 => _ = cameras.recoil(turn * 0.1),
        7 => _ = cameras.set_angles(turn),
        8 => _ = cameras.add_angles(turn),
        9 => _ = cameras.fire_zone("zone"),
        10 => _ = cameras.stop_zone("zone"),
        11 => _ = cameras.enable_zone("zone", random.bool()),
        12 => _ = cameras.set_value("sprint", random.f32()),
        13 => _ = cameras.play_sequence("scene"),
        14 => {
            let degrees = between(random, 50.0, 80.0);
            _ = cameras.comfort_mut().set("field_of_view", degrees);
        }
        15 => {
            let metres = between(random, 2.0, 6.0);
            _ = cameras.edit_rig(|rig| rig.settings_mut("follow")?.set("distance", metres));
        }
        16 => _ = cameras.shift_origin([0.0, 0.0, 0.001]),
        17 => _ = cameras.shake("no such shake", f32::NAN),
        18 => cameras.release_override("lens"),
        19 => cameras.set_seed(random.u64(..)),
        20 => cameras.limit_angles(AngleLimits::default().with_pitch(-turn.yaw..=0.5)),
        21 => cameras.warp(PLAYER),
        22..26 => cameras.skip_sequence(),
        26..29 => {
            let place = Pose::new([0.0, 0.0, between(random, -9.0, 9.0)], Default::default());
            _ = cameras.move_zone("zone", place);
        }
        29 => _ = cameras.restore(&cameras.save()).unwrap(),
        _ => cameras.set_nearest_depth(random.f32()),
    }
}

fn play_a_frame_after_a_call(play: &mut Play, random: &mut Rng) -> RenderCamera {
    make_a_random_call(&mut play.cameras, random);
    let dt = between(random, 0.004, 0.05);
    play_a_frame(play, random, &EVERY, dt)
}

/// Starts to record in the middle of play. Returns the views that were drawn from then on.
pub fn record(path: &Path, seed: u64, frames: usize) -> Vec<RenderCamera> {
    let mut random = Rng::with_seed(seed);
    let mut play = cluttered(&mut random);
    add_markup(&mut play, &mut random);
    let scene = Sequence::default().with_shot("crane", 0.5);
    play.cameras
        .edit_rig(|rig| rig.add_sequence("scene", scene))
        .unwrap();
    for _ in 0..100 {
        play_a_frame_after_a_call(&mut play, &mut random);
    }

    let mut recorder = Recorder::start(path, &mut play.cameras).unwrap();
    let mut views = Vec::new();
    for _ in 0..frames {
        views.push(play_a_frame_after_a_call(&mut play, &mut random));
        recorder.write(&mut play.cameras).unwrap();
    }
    recorder.finish(&mut play.cameras).unwrap();
    views
}

struct Replayed {
    /// The replaying manager's views, or the recorded ones where no manager could be made.
    views: Vec<RenderCamera>,
    warnings: Vec<String>,
}

fn replay_file(path: &Path, registry: Registry) -> Replayed {
    let mut views = Vec::new();
    let warnings = replay(path, registry, |played| match played.manager {
        Some(manager) => views.push(*manager.view()),
        None => views.push(played.view),
    });
    Replayed {
        views,
        warnings: warnings.unwrap(),
    }
}

#[test]
fn a_recording_of_every_camera_and_every_call_replays_to_the_bit() {
    for seed in 0..10 {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        let recorded = record(&path, seed, 900);

        let Replayed { views, warnings } = replay_file(&path, stock_registry());
        assert_eq!(views, recorded, "seed {seed}");
        assert!(warnings.is_empty(), "seed {seed}: {warnings:?}");
    }
}

#[test]
fn a_file_that_is_cut_short_or_needs_other_cameras_plays_as_far_as_it_goes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    let recorded = record(&path, 1, 300);

    let Replayed { views, warnings } = replay_file(&path, Registry::default());
    assert!(views == recorded, "{warnings:?}");
    assert!(
        warnings[0].contains("unknown camera type `follow`"),
        "{warnings:?}"
    );

    let bytes = std::fs::read(&path).unwrap();
    std::fs::write(&path, &bytes[..bytes.len() - 2000]).unwrap();
    let Replayed { views, warnings } = replay_file(&path, stock_registry());
    assert!(views.len() > 280, "{warnings:?}");
    assert!(recorded.starts_with(&views), "{warnings:?}");
    assert!(warnings[0].starts_with("it is cut short"), "{warnings:?}");

    // The file exists, so a recorder won't write over it.
    let error = Recorder::start(&path, &mut Manager::default()).unwrap_err();
    assert!(error.to_string().contains("can't be made"));
}

#[test]
fn a_recording_in_a_later_format_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    std::fs::write(&path, "camera-kit recording 2\n").unwrap();

    let error = replay(&path, stock_registry(), |_| {}).unwrap_err();
    assert!(error.cause().contains("use a newer build"));
}

#[test]
fn starting_keeps_the_angles_the_overrides_and_what_zones_have_spent() {
    let folder = tempfile::tempdir().unwrap();
    let mut play = Play::on_floor("follow");
    let mut once = Zone::new(Volume::sphere(Vec3::ZERO, 9.0).unwrap())
        .with_firing(Firing::Once)
        .with_request("top_down");
    once.duration = Some(0.1);
    play.cameras
        .edit_rig(|rig| rig.add_zone("once", once))
        .unwrap();
    let far = Override::new("follow", "distance", 7.0);
    play.cameras.set_override("far", far).unwrap();
    play.assists_off();
    play.run(1.0);
    play.cameras.set_angles(Angles::new(2.0, -0.5)).unwrap();
    let before = play.settle();

    Recorder::start(folder.path().join("a"), &mut play.cameras).unwrap();
    let after = play.step(1.0 / HZ);

    assert!(after.cut);
    assert!(after.pose.position.distance(before.pose.position) < 0.01);
    assert!(degrees_between(&after.pose, &before.pose) < 0.01);
}
