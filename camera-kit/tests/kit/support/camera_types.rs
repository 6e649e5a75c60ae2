//! The stock camera types, and a rig that has them all.

use camera_kit::glam::Quat;
use camera_kit::*;

use super::clips::clip_of_poses;

/// Every stock type.
pub const EVERY: [&str; 42] = [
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
    "follow_2d",
    "flight",
    "viewer",
    "photo",
    "mix",
    "best_view",
];

/// The types that follow a subject and that the player steers.
pub const FOLLOWING: [&str; 6] = ["follow", "aim", "cover", "spring_arm", "no_clip", "stick"];
/// Those of [`FOLLOWING`] that keep out of walls.
pub const GUARDED: [&str; 4] = ["follow", "aim", "spring_arm", "cover"];
/// The types that opt out of the guard, and so make no promise about walls.
pub const UNGUARDED: [&str; 8] = [
    "no_clip",
    "stick",
    "fly",
    "top_down",
    "isometric",
    "strategy",
    "follow_2d",
    "viewer",
];
/// The types that look out from the subject.
pub const ON_BOARD: [&str; 2] = ["first_person", "bumper"];
/// The director's shots.
pub const SHOTS: [&str; 7] = [
    "establishing",
    "track",
    "point_of_view",
    "over_shoulder",
    "close_shot",
    "gun_fight",
    "close_fight",
];

/// The default rig, and the two types that need authored data: a rail beside the way to -Z, and a
/// clip that holds still. The level's origin and axes are at `level`.
pub fn rig_of_every_type(level: Pose) -> Rig {
    let mut rig = default_rig();
    let registry = stock_registry();

    let rail_start = level.to_world([0.3, 2.0, 0.2]);
    let rail_end = level.to_world([0.3, 2.0, -100.0]);
    let rail = Spline::new([rail_start, rail_end]).unwrap();
    let spline = registry.get("spline").unwrap();
    let settings = rig.add_camera("spline", spline).unwrap();
    settings.set("rail", Some(rail)).unwrap();

    let eye = level.to_world([-0.2, 2.0, 0.2]);
    let rotation = level.rotation * Quat::from_rotation_x(-0.4);
    let still = clip_of_poses(&[0.0], &[Pose::new(eye, rotation)]);
    let animated = registry.get("animated").unwrap();
    rig.add_camera("animated", animated).unwrap();
    rig.add_clip("animated", [still]).unwrap();
    rig
}

/// A camera to blend to or from `camera`: `usual`, or `spare` if that is `camera` itself.
pub fn partner_of(camera: &str, usual: &'static str, spare: &'static str) -> &'static str {
    if camera == usual { spare } else { usual }
}

#[test]
fn every_type_is_listed() {
    for stock in stock_registry().iter() {
        assert!(EVERY.contains(&stock.name()), "{}", stock.name());
    }
}
