//! A level that an engine has put somewhere, or has more than once.

use std::io;

use camera_kit::glam::{Mat4, Quat, Vec3};
use camera_kit::*;

use crate::support::*;

const STUDIO: &[u8] = include_bytes!("../../../../demo-app/assets/studio.glb");

fn read(options: &LevelOptions) -> Result<Level, FileError> {
    Level::from_bytes_with(STUDIO, options, |_| Err(io::ErrorKind::NotFound.into()))
}

fn add(rig: &mut Rig, piece: &str, options: &LevelOptions) {
    let level = read(options).unwrap();
    level.add_markup_to(rig, piece, &stock_registry()).unwrap();
}

#[test]
fn a_placed_copy_films_as_the_original_does_from_its_own_place() {
    let place = Pose::new([200.0, 5.0, 40.0], Quat::from_rotation_y(2.0));
    let mut options = LevelOptions::default();
    let mut rig = default_rig();
    add(&mut rig, "original", &options);
    options.placement = Mat4::from_rotation_translation(place.rotation, place.position);
    options.prefix = Some("East".into());
    add(&mut rig, "copy", &options);

    // In the zones of a fixed camera, a panning one and one on a rail, and on the pad that plays a cut-scene.
    for z in [-6.5, -14.5, -35.0, -54.7] {
        let view_in = |level: Pose| {
            let mut play = Play::with_rig(rig.clone(), "follow");
            play.player.feet = level.to_world([0.0, 0.0, z]);
            play.player.facing = level.forward();
            play.set_comfort("shake_scale", 0.0);
            (play.run(1.0).pose, play.cameras.active())
        };
        let (original, camera) = view_in(Pose::default());
        let (copy, own_camera) = view_in(place);
        assert_eq!(own_camera, format!("East/{camera}").as_str());
        assert_under(
            copy.position.distance(place.to_world(original.position)),
            0.005,
        );
        assert_under(
            copy.forward().distance(place.rotation * original.forward()),
            0.005,
        );
    }
    let fight = rig.anchor("Fight").unwrap();
    let own_fight = rig.anchor("East/Fight").unwrap();
    assert_under(
        own_fight
            .forward()
            .distance(place.rotation * fight.forward()),
        1e-4,
    );
    assert_eq!(rig.clip("East/punch").unwrap().len(), 2);
}

#[test]
fn markup_can_be_read_without_the_triangles() {
    let mut options = LevelOptions::default();
    assert!(!read(&options).unwrap().triangles().is_empty());
    options.markup_only = true;
    assert!(read(&options).unwrap().triangles().is_empty());
    let mut rig = default_rig();
    add(&mut rig, "studio", &options);
    assert!(rig.zone("Rotunda").is_ok());
}

#[test]
fn a_missing_scene_a_flat_placement_and_a_missing_buffer_are_named() {
    let mut options = LevelOptions::default();
    options.scene = Some(3);
    assert_eq!(read(&options).unwrap_err().cause(), "has no scene 3");
    options.scene = Some(0);
    options.placement = Mat4::from_scale(Vec3::X);
    assert!(read(&options).unwrap_err().cause().contains("flat"));

    let text =
        br#"{"asset": {"version": "2.0"}, "buffers": [{"byteLength": 4, "uri": "a%20b.bin"}]}"#;
    let outcome = Level::from_bytes_with(text, &LevelOptions::default(), |name| {
        Err(io::Error::other(format!("no {name} here")))
    });
    assert!(outcome.unwrap_err().cause().contains("no a b.bin here"));
}
