//! Subjects that are far smaller or larger than a person.

use camera_kit::glam::Vec3;
use fastrand::Rng;

use crate::support::*;

/// Walks a subject that is 9 cm tall down a lane of boxes, looking about at random. The harness
/// checks every frame. Returns the number of frames in which the near plane was brought in.
fn walk_among_matchboxes(camera: &str, seed: u64) -> usize {
    const LANE: f32 = 0.04;
    let mut random = Rng::with_seed(seed);
    let mut play = Play::on_floor(camera);
    play.player = play.player.with_size(0.09, 0.02);
    let distance = between(&mut random, 0.15, 0.6);
    // Some types have no such setting, or can't come so near.
    let _ = play
        .cameras
        .edit_rig(|rig| rig.settings_mut(camera)?.set("distance", distance));
    for _ in 0..30 {
        let side = if random.bool() { 1.0 } else { -1.0 };
        let x = side * between(&mut random, LANE, 0.4);
        let corner = Vec3::new(x, 0.0, between(&mut random, -2.0, 0.5));
        let [width, height, depth] = [0.1, 0.4, 0.2].map(|most| between(&mut random, 0.01, most));
        play.stage
            .wall(corner, corner + Vec3::new(side * width, height, depth));
    }
    play.velocity = Vec3::NEG_Z * 0.4;
    for _ in 0..10 {
        play.stick(
            between(&mut random, -1.0, 1.0),
            between(&mut random, -0.3, 0.3),
        );
        play.run(0.5);
    }
    play.views().filter(|view| view.lens.near < 0.1).count()
}

/// The near plane comes in and grows back all the time here, as the lens is wider than the gaps.
#[test]
fn a_mouse_among_matchboxes_never_takes_the_eye_through_one() {
    let walks = (0..600).map(|seed| walk_among_matchboxes("follow", seed));
    let squeezed_frames: usize = walks.sum();
    assert!(squeezed_frames > 1000, "{squeezed_frames}");
    for_every_type(exemptions::NONE, |trial| {
        for seed in 600..630 {
            walk_among_matchboxes(trial.camera, seed);
        }
    });
}

/// The seconds for which a subject that is `scale` times a person is hidden as it runs round a
/// corner, in a level and with a camera that are scaled to match.
fn hidden_at_a_corner(scale: f32) -> f32 {
    let mut play = Play::new("follow");
    play.player = play.player.with_size(1.8 * scale, 0.35 * scale);
    play.set("follow", "distance", 4.0 * scale);
    play.set("follow", "near", 0.1 * scale);
    play.set("follow", "foresight", 0.0);
    play.set("follow", "fan_angle", 0.0);
    play.assists_off();
    let corner = Vec3::new(1.0, 0.0, 1.0) * scale;
    play.stage
        .wall(corner, corner + Vec3::new(30.0, 9.0, 0.2) * scale);
    play.settle();

    let mut blindness = Blindness::default();
    play.velocity = Vec3::X * 5.0 * scale;
    play.run_inspecting(2.0, |play| blindness.watch(play));
    assert_eq!(play.cuts(), 0);
    blindness.longest()
}

#[test]
fn a_giants_camera_gets_round_a_corner_as_soon_as_a_persons() {
    let person = hidden_at_a_corner(1.0);
    assert_over(person, 0.0);
    assert_under(hidden_at_a_corner(10.0), 1.5 * person);
}
