//! The camera types, in the groups to which cases apply.

use std::panic::{AssertUnwindSafe, catch_unwind};

use camera_kit::glam::Quat;
use camera_kit::*;

/// The cameras that follow a subject and that the player steers.
pub const FOLLOWING: [&str; 6] = ["follow", "aim", "cover", "spring_arm", "no_clip", "stick"];
/// Those of them that keep out of walls.
pub const GUARDED: [&str; 4] = ["follow", "aim", "spring_arm", "cover"];
/// Every guarded camera that travels behind or beside the subject.
pub const TRAILING: [&str; 12] = [
    "follow",
    "aim",
    "spring_arm",
    "cover",
    "edge",
    "melee",
    "orbit",
    "platformer",
    "swing",
    "chase",
    "group",
    "lock_on",
];
/// Every type.
pub const EVERY: [&str; 36] = [
    "spline",
    "animated",
    "follow",
    "aim",
    "cover",
    "spring_arm",
    "no_clip",
    "stick",
    "fly",
    "edge",
    "death",
    "melee",
    "fixed",
    "pan",
    "pivot",
    "orbit",
    "platformer",
    "side_scroll",
    "pitfall",
    "first_person",
    "swing",
    "chase",
    "bumper",
    "top_down",
    "isometric",
    "strategy",
    "group",
    "replay",
    "lock_on",
    "establishing",
    "track",
    "point_of_view",
    "over_shoulder",
    "close_shot",
    "gun_fight",
    "close_fight",
];
/// Those that the stick both turns and pitches.
pub const STEERED: [&str; 11] = [
    "follow",
    "aim",
    "cover",
    "spring_arm",
    "no_clip",
    "stick",
    "fly",
    "first_person",
    "swing",
    "edge",
    "orbit",
];
/// Those that stay where they are put, wherever the subject goes.
pub const ROOTED: [&str; 8] = [
    "animated", "fly", "death", "fixed", "pan", "pivot", "pitfall", "strategy",
];
pub const UNGUARDED: [&str; 6] = [
    "no_clip",
    "stick",
    "fly",
    "top_down",
    "isometric",
    "strategy",
];
/// Those that look out from the subject.
pub const ON_BOARD: [&str; 2] = ["first_person", "bumper"];
pub const SHOTS: [&str; 7] = [
    "establishing",
    "track",
    "point_of_view",
    "over_shoulder",
    "close_shot",
    "gun_fight",
    "close_fight",
];

/// A case runs on every type but those that it names, so a new type meets them all.
pub fn all_but(groups: &[&[&str]]) -> Vec<&'static str> {
    EVERY
        .into_iter()
        .filter(|camera| !groups.iter().any(|group| group.contains(camera)))
        .collect()
}

/// The default rig, and the two types that need authored data: a rail beside the way to -Z, and a clip that holds still.
/// The level's origin and axes are at `level`.
pub fn rig_of_every_type(level: Pose) -> Rig {
    let (mut rig, registry) = (default_rig(), stock_registry());
    let rail =
        Spline::new([[0.3, 2.0, 0.2], [0.3, 2.0, -100.0]].map(|point| level.to_world(point))).ok();
    rig.add_camera("spline", registry.get("spline").unwrap())
        .unwrap()
        .set("rail", rail)
        .unwrap();
    rig.add_camera("animated", registry.get("animated").unwrap())
        .unwrap();
    let (eye, turn) = (
        level.to_world([-0.2, 2.0, 0.2]),
        level.rotation * Quat::from_rotation_x(-0.4),
    );
    let keys = [
        Keys::new(KeyKind::Linear, &[0.0], &[eye.to_array()]),
        Keys::new(KeyKind::Linear, &[0.0], &[turn.to_array()]),
    ];
    let clip = Clip::new(
        [Property::Translation(0), Property::Rotation(0)]
            .into_iter()
            .zip(keys.map(Result::unwrap)),
    );
    rig.add_clip("animated", [clip]).unwrap();
    rig
}

/// Runs a test for each camera, and names all that fail.
pub fn for_each(cameras: &[&'static str], test: impl Fn(&'static str)) {
    let fails = |camera: &&&'static str| {
        let failed = catch_unwind(AssertUnwindSafe(|| test(camera))).is_err();
        failed
            .then(|| println!("that was with `{camera}`"))
            .is_some()
    };
    let failed: Vec<_> = cameras.iter().filter(fails).collect();
    assert!(failed.is_empty(), "it fails with {failed:?}");
}

#[test]
fn every_type_is_listed() {
    assert!(
        stock_registry()
            .iter()
            .all(|stock| EVERY.contains(&stock.name()))
    );
}
