//! Recording a manager, and replaying it with no level.

use std::path::Path;

use camera_kit::glam::Vec3;
use camera_kit::*;
use fastrand::Rng;

use crate::properties::{add_markup, cluttered, play_a_frame};
use crate::support::*;

/// Makes one of every call that changes a manager, or one that it refuses.
fn meddle(play: &mut Play, random: &mut Rng) {
    let (cameras, turn) = (&mut play.cameras, Angles::new(random.f32(), 0.0));
    let _ = match random.u8(..120) {
        0 => cameras.request_persistent("script", "corner"),
        1 => cameras.enable_request("script", random.bool()),
        2..5 => cameras.abandon_request("script"),
        5 => cameras.impulse("shake", [3.0, 0.0, 0.0], 1.0),
        6 => cameras.recoil(turn * 0.1),
        7 => cameras.set_angles(turn),
        8 => cameras.add_angles(turn),
        9 => cameras.fire_zone("zone"),
        10 => cameras.stop_zone("zone"),
        11 => cameras.enable_zone("zone", random.bool()),
        12 => cameras.set_value("sprint", random.f32()),
        13 => cameras.play_sequence("scene"),
        14 => cameras
            .comfort_mut()
            .set("field_of_view", between(random, 50.0, 80.0)),
        15 => cameras.edit_rig(|rig| {
            rig.settings_mut("follow")?
                .set("distance", between(random, 2.0, 6.0))
        }),
        16 => cameras.shift_origin([0.0, 0.0, 0.001]),
        17 => cameras.shake("no such shake", f32::NAN),
        call => {
            match call {
                18 => cameras.release_override("lens"),
                19 => cameras.set_seed(random.u64(..)),
                20 => cameras.limit_angles(AngleLimits::default().with_pitch(-turn.yaw..=0.5)),
                21 => cameras.warp(PLAYER),
                22..26 => cameras.skip_sequence(),
                _ => cameras.set_nearest_depth(random.f32()),
            }
            Ok(())
        }
    };
}

/// Starts to record in the middle of play. Returns the views that were drawn from then on.
pub fn record(path: &Path, seed: u64, frames: usize) -> Vec<RenderCamera> {
    let mut random = Rng::with_seed(seed);
    let mut play = cluttered(&mut random);
    add_markup(&mut play, &mut random);
    play.cameras
        .edit_rig(|rig| rig.add_sequence("scene", Sequence::default().with_shot("crane", 0.5)))
        .unwrap();
    let mut frame = |play: &mut Play| {
        meddle(play, &mut random);
        let dt = between(&mut random, 0.004, 0.05);
        play_a_frame(play, &mut random, &EVERY, dt)
    };
    (0..100).for_each(|_| _ = frame(&mut play));
    let mut recorder = Recorder::start(path, &mut play.cameras).unwrap();
    let views = (0..frames)
        .map(|_| (frame(&mut play), recorder.write(&mut play.cameras).unwrap()).0)
        .collect();
    recorder.finish(&mut play.cameras).unwrap();
    views
}

fn views_in(path: &Path, registry: Registry) -> (Vec<RenderCamera>, Vec<String>) {
    let mut views = Vec::new();
    let warnings = replay(path, registry, |played| {
        views.push(
            played
                .manager
                .map_or(played.view, |manager| *manager.view()),
        )
    });
    (views, warnings.unwrap())
}

#[test]
fn a_recording_of_every_camera_and_every_call_replays_to_the_bit() {
    for seed in 0..10 {
        let folder = tempfile::tempdir().unwrap();
        let views = record(&folder.path().join("a"), seed, 900);
        assert_eq!(
            views_in(&folder.path().join("a"), stock_registry()),
            (views, Vec::new()),
            "seed {seed}"
        );
    }
}

#[test]
fn a_file_that_is_cut_short_or_needs_other_cameras_plays_as_far_as_it_goes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a");
    let views = record(&path, 1, 300);
    let (noted, warnings) = views_in(&path, Registry::default());
    assert!(
        noted == views && warnings[0].contains("unknown camera type `follow`"),
        "{warnings:?}"
    );

    let bytes = std::fs::read(&path).unwrap();
    std::fs::write(&path, &bytes[..bytes.len() - 2000]).unwrap();
    let (played, warnings) = views_in(&path, stock_registry());
    assert!(
        played.len() > 280
            && views.starts_with(&played)
            && warnings[0].starts_with("it is cut short"),
        "{warnings:?}"
    );
    assert!(
        Recorder::start(&path, &mut Manager::default())
            .unwrap_err()
            .to_string()
            .contains("can't be made")
    );
    std::fs::write(&path, "camera-kit recording 2\n").unwrap();
    assert!(
        replay(&path, stock_registry(), |_| {})
            .unwrap_err()
            .cause()
            .contains("use a newer build")
    );
}

#[test]
fn starting_keeps_the_angles_the_overrides_and_what_zones_have_spent() {
    let (folder, mut play) = (tempfile::tempdir().unwrap(), Play::on_floor("follow"));
    let mut once = Zone::new(Volume::sphere(Vec3::ZERO, 9.0).unwrap())
        .with_firing(Firing::Once)
        .with_request("top_down");
    once.duration = Some(0.1);
    play.cameras
        .edit_rig(|rig| rig.add_zone("once", once))
        .unwrap();
    play.cameras
        .set_override("far", Override::new("follow", "distance", 7.0))
        .unwrap();
    play.assists_off();
    play.run(1.0);
    play.cameras.set_angles(Angles::new(2.0, -0.5)).unwrap();
    let before = play.settle();
    Recorder::start(folder.path().join("a"), &mut play.cameras).unwrap();
    let after = play.step(1.0 / HZ);
    assert!(
        after.cut
            && after.pose.position.distance(before.pose.position) < 0.01
            && degrees_between(&after.pose, &before.pose) < 0.01
    );
}
