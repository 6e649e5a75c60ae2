//! The demo's studio, as Blender exported it.

use camera_kit::glam::{Mat3, Quat, Vec3};
use camera_kit::*;
use serde_json::Value as Json;

use crate::support::*;

fn studio() -> Rig {
    let glb = include_bytes!("../../../../demo-app/assets/studio.glb");
    let level = Level::from_bytes(glb).unwrap();
    let mut rig = default_rig();
    level
        .add_markup_to(&mut rig, "studio", &stock_registry())
        .unwrap();
    rig
}

/// One frame of a camera as Blender has it, but with +Y up.
struct BlenderFrame {
    pose: Pose,
    fov_y: f32,
    focus_distance: f32,
}

impl BlenderFrame {
    /// Reads the top three rows of a world matrix with +Z up, a field of view and a focus distance.
    fn from_numbers(numbers: [f32; 14]) -> Self {
        let [matrix @ .., fov_y, focus_distance] = numbers;
        // Blender's (x, y, z) is our (x, z, -y).
        let column = |i: usize| Vec3::new(matrix[i], matrix[8 + i], -matrix[4 + i]);
        let axes = Mat3::from_cols(
            column(0).normalize(),
            column(1).normalize(),
            column(2).normalize(),
        );
        Self {
            pose: Pose::new(column(3), Quat::from_mat3(&axes)),
            fov_y,
            focus_distance,
        }
    }
}

/// Plays one take of the clip `punch` on an `animated` camera of this name.
fn playing_punch(camera: &str, take: usize) -> Play {
    let mut play = Play::with_rig(studio(), camera);
    let clip = play.cameras.rig().clip("punch").unwrap()[take].clone();
    play.add(camera, "animated", []);
    play.cameras
        .edit_rig(|rig| rig.add_clip(camera, [clip]))
        .unwrap();
    play
}

/// Compares every frame of `play` with what Blender computed for `camera`.
#[track_caller]
fn assert_matches_blender(camera: &str, mut play: Play) {
    let file: Json = serde_json::from_str(include_str!("../../data/studio-matrices.json")).unwrap();
    let fps = file["fps"].as_f64().unwrap() as f32;
    let frames: Vec<[f32; 14]> = serde_json::from_value(file["cameras"][camera].clone()).unwrap();
    assert!(frames.len() > 10);

    let mut worst_metres = 0f32;
    let mut worst_degrees = 0f32;
    for expected in frames.into_iter().map(BlenderFrame::from_numbers) {
        play.step(1.0 / fps);
        let view = play.cameras.gameplay_view();
        let position_error = view.pose.position.distance(expected.pose.position);
        let rotation_error = degrees_between(&view.pose, &expected.pose);
        let fov_error = (view.lens.fov_y() - expected.fov_y).abs().to_degrees();
        worst_metres = worst_metres.max(position_error);
        worst_degrees = worst_degrees.max(rotation_error).max(fov_error);
        assert_near(view.lens.focus_distance, expected.focus_distance, 1e-3);
    }
    println!("{camera}: within {worst_metres} m and {worst_degrees} degrees");
    assert_under(worst_metres, 0.001);
    assert_under(worst_degrees, 0.05);
}

#[test]
fn playback_matches_blenders_own_matrices() {
    assert_matches_blender("Crane", Play::with_rig(studio(), "Crane"));
    assert_matches_blender("Tracker", Play::with_rig(studio(), "Tracker"));
    assert_matches_blender("Punch left", playing_punch("Punch left", 0));
    assert_matches_blender("Punch right", playing_punch("Punch right", 1));
}

#[test]
fn walking_down_the_studio_sets_off_each_zone_in_turn() {
    let mut play = Play::with_rig(studio(), "follow");

    play.velocity = Vec3::NEG_Z * 4.0;
    let mut zones_and_cameras = Vec::new();
    play.run_with(21.0, |play| {
        for event in play.cameras.events() {
            if let Event::Activated(name) | Event::ZoneBegan(name) = event
                && *name != "follow"
            {
                zones_and_cameras.push(name.to_string());
            }
        }
    });

    assert_eq!(
        zones_and_cameras.join(" "),
        "Sprinting Hall Corner Square Watcher Rotunda Swing Colonnade Dolly Vista Pad Crane Tracker"
    );
    assert_eq!(play.cameras.rig().warnings().len(), 0);
    assert_eq!(play.cameras.sequence(), None);
    let fight = play.cameras.anchor("Fight").unwrap();
    assert_under(fight.forward().distance(Vec3::NEG_X), 1e-5);
}
