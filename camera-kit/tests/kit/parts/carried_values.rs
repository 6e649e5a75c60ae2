//! The game's own numbers that cameras carry.

use camera_kit::*;

use crate::support::*;

const EXPOSURE: &str = "exposure";

fn carry(play: &mut Play, camera: &str, value: f32) {
    let set = play
        .cameras
        .edit_rig(|rig| rig.set_camera_value(camera, EXPOSURE, value));
    set.unwrap();
}

fn exposure(play: &Play, default: f32) -> f32 {
    play.cameras.blended_value(EXPOSURE, default)
}

fn blend_to(play: &mut Play, camera: &str, seconds: f32) {
    let blend = Blend::new(seconds).with_curve(BlendCurve::Linear);
    play.ask(Request::new(camera).with_blend(blend));
}

#[test]
fn a_value_is_blended_as_the_view_is_and_a_camera_without_it_counts_as_the_default() {
    let mut play = Play::new("follow");
    carry(&mut play, "follow", 2.0);
    carry(&mut play, "aim", 6.0);
    play.run(0.1);
    assert_eq!(exposure(&play, 100.0), 2.0);
    assert_eq!(play.cameras.blended_value("vignette", 0.3), 0.3);

    for (camera, from, to) in [("aim", 2.0, 6.0), ("spring_arm", 6.0, 100.0)] {
        blend_to(&mut play, camera, 1.0);
        play.run_inspecting(0.9, |play| {
            let weight = play.cameras.layers().next().unwrap().weight;
            assert!(weight < 1.0);
            assert_near(exposure(play, 100.0), from + (to - from) * weight, 1e-4);
        });
        play.run(0.2);
        assert_eq!(exposure(&play, 100.0), to);
    }
}

#[test]
fn a_value_does_not_jump_when_a_full_stack_collapses() {
    const DEFAULT: f32 = 5.0;
    let mut play = Play::new("follow");
    let mut cameras = Vec::new();
    for index in 0..14u8 {
        let name = format!("camera {index}");
        let has_value = index % 3 != 1;
        let x = if has_value {
            f32::from(index * 7 % 10)
        } else {
            DEFAULT
        };
        play.place(&name, [x, 2.0, 0.0], [x, 2.0, -9.0]);
        if has_value {
            carry(&mut play, &name, x);
        }
        cameras.push(name);
    }

    let mut has_collapsed = false;
    let mut last = None;
    for camera in cameras.iter().chain([&cameras[13]; 20]) {
        blend_to(&mut play, camera, 4.0);
        play.run_inspecting(0.25, |play| {
            has_collapsed |= play.cameras.layers().any(|layer| layer.camera.is_none());
            let now = exposure(play, DEFAULT);
            assert_near(now, last.replace(now).unwrap_or(now), 0.1);
        });
    }
    assert!(has_collapsed);
    assert_eq!(exposure(&play, DEFAULT), DEFAULT);
}

#[test]
fn a_mask_that_has_the_value_overrules_the_stack_and_one_without_it_does_not() {
    let mut play = Play::new("follow");
    carry(&mut play, "follow", 2.0);
    play.cameras.request_persistent("debug", "fly").unwrap();
    play.run(0.1);
    assert_eq!(play.cameras.mask(), Some("fly".into()));
    assert_eq!(exposure(&play, 0.0), 2.0);

    carry(&mut play, "fly", 9.0);
    play.run(0.1);
    assert_eq!(exposure(&play, 0.0), 9.0);

    play.cameras.abandon_request("debug").unwrap();
    play.run(0.1);
    assert_eq!(exposure(&play, 0.0), 2.0);
}

#[test]
fn a_value_can_be_changed_and_removed_and_must_be_finite() {
    let mut play = Play::new("follow");
    carry(&mut play, "follow", 2.0);
    play.run(0.1);
    carry(&mut play, "follow", 3.0);
    let refused = play
        .cameras
        .edit_rig(|rig| rig.set_camera_value("follow", EXPOSURE, f32::NAN));
    assert_eq!(
        refused.unwrap_err().to_string(),
        "`exposure` must be finite"
    );
    play.run(0.1);
    assert_eq!(exposure(&play, 0.0), 3.0);

    let removed = play
        .cameras
        .edit_rig(|rig| rig.remove_camera_value("follow", EXPOSURE));
    removed.unwrap();
    play.run(0.1);
    assert_eq!(exposure(&play, -1.0), -1.0);
}
