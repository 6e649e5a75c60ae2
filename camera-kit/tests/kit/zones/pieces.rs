//! Zones that come and go with a piece of the level.

use camera_kit::glam::Vec3;
use camera_kit::*;

use super::{distance, distance_of, slab};
use crate::support::*;

/// A piece with a camera, `high`, and a zone around the player that asks for it.
fn hall(rig: &mut Rig) -> Result<(), Error> {
    rig.extend_camera("high", "follow")?.set("distance", 9.0)?;
    let zone = Zone::new(slab(99.0))
        .with_request("high")
        .with_override(distance_of(2.0));
    rig.add_zone("zone", zone)
}

fn broken_hall(rig: &mut Rig) -> Result<(), Error> {
    rig.add_zone("zone", Zone::new(slab(1.0)).with_request("nobody"))
}

fn load_piece(
    play: &mut Play,
    name: &str,
    build: impl FnOnce(&mut Rig) -> Result<(), Error>,
) -> Result<(), Error> {
    play.cameras.edit_rig(|rig| rig.load_piece(name, build))
}

fn unload_piece(play: &mut Play, name: &str) {
    play.cameras.edit_rig(|rig| rig.unload_piece(name)).unwrap();
}

#[test]
fn a_piece_is_unloaded_smoothly_and_a_failed_load_changes_nothing() {
    let mut play = Play::new("follow");
    load_piece(&mut play, "hall", hall).unwrap();
    let loaded = play.settle();
    assert_eq!(play.cameras.active(), "high");

    assert!(load_piece(&mut play, "hall", broken_hall).is_err());
    load_piece(&mut play, "hall", hall).unwrap();
    assert_eq!(play.step(1.0 / HZ), loaded);
    assert_eq!(play.cameras.events(), []);

    unload_piece(&mut play, "hall");
    play.run(1.0);
    assert_eq!(play.cameras.active(), "follow");
    assert_eq!(distance(&play), 4.0);
    assert!(play.cameras.rig().camera("high").is_err());
    assert_eq!(play.cuts(), 0);
    assert!(play.worst_pop() < 6.0);
}

/// The player is in a zone that asks for `pan`, and that belongs to the piece `harbour`.
fn in_a_zone_of_a_piece(zone_name: &str) -> Play {
    let mut play = Play::new("follow");
    let zone = Zone::new(Volume::sphere(Vec3::ZERO, 3.0).unwrap())
        .with_request("pan")
        .with_override(Override::new("follow", "distance", 2));
    load_piece(&mut play, "harbour", |rig| rig.add_zone(zone_name, zone)).unwrap();
    play.run(1.0);
    play
}

#[test]
fn reloading_the_rig_keeps_the_level_s_zones() {
    let zone_name = "the warehouse's upper floor";
    let mut play = in_a_zone_of_a_piece(zone_name);
    let mut edited = default_rig();
    let pan = edited.settings_mut("pan").unwrap();
    pan.set("position", [1.0, 2.0, 3.0]).unwrap();

    play.cameras.edit_rig(|rig| rig.reload(&edited));
    play.run(1.0);

    let in_effect: Vec<_> = play
        .cameras
        .zones_in_effect()
        .map(|zone| play.cameras.rig().name_of(zone))
        .collect();
    assert_eq!(in_effect, [Some(zone_name)]);
    assert_eq!(
        play.cameras.settings("pan").unwrap().get("position"),
        Ok(&Some(Vec3::new(1.0, 2.0, 3.0)).into())
    );

    unload_piece(&mut play, "harbour");
    assert_eq!(play.cameras.rig().zones().count(), 0);
}

#[test]
fn a_zone_that_is_removed_just_before_a_journal_starts_still_ends() {
    let mut play = in_a_zone_of_a_piece("quay");

    play.cameras
        .edit_rig(|rig| rig.remove_zone("quay"))
        .unwrap();
    play.cameras
        .add_angles(Angles::from_degrees(40.0, 0.0))
        .unwrap();
    play.cameras.start_journal();
    play.run(1.0);

    assert_eq!(play.cameras.active(), "follow");
    assert!(play.distance() > 3.0);
    assert!((play.degrees().x - 40.0).abs() < 1.0);
}
