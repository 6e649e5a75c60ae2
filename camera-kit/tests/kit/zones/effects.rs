//! What zones do: overrides, preferred angles and confinement.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::*;

use super::{add_zone, distance, distance_of, slab, stand_at, with_zone};
use crate::support::*;

#[test]
fn nested_overrides_put_the_inner_on_top_and_are_exactly_restored() {
    let inner = Zone::new(slab(2.0)).with_override(distance_of(2.0));
    let outer = Zone::new(slab(10.0)).with_override(distance_of(7.0));
    let mut play = with_zone(inner);
    add_zone(&mut play, "outer", outer);

    let mut distance_at = |z: f32| {
        stand_at(&mut play, z);
        distance(&play)
    };
    assert_eq!(distance_at(-10.0), 2.0);
    assert_eq!(distance_at(-7.0), 7.0);
    assert_eq!(distance_at(-10.0), 2.0);
    assert_eq!(distance_at(-1.0), 4.0);
}

#[test]
fn an_override_can_go_by_depth_or_by_a_game_value() {
    let with_strength = |volume: Volume, strength: Strength| {
        let mut zone = Zone::new(volume).with_override(distance_of(16.0));
        zone.strength = strength;
        with_zone(zone)
    };
    let mut by_depth = with_strength(slab(10.0), Strength::Depth(4.0));
    let mut by_value = with_strength(slab(99.0), Strength::Value("sprint".into()));

    let mut assert_both = |z: f32, sprint: f32, metres: f32| {
        by_value.cameras.set_value("sprint", sprint).unwrap();
        for play in [&mut by_depth, &mut by_value] {
            stand_at(play, z);
            assert_near(distance(play), metres, 1e-3);
        }
    };
    assert_both(-5.0, 0.0, 4.0);
    assert_both(-7.0, 0.5, 8.0);
    assert_both(-10.0, 1.0, 16.0);
    assert_both(-13.0, 0.5, 8.0);
}

#[test]
fn a_setting_does_not_sag_between_two_zones_that_agree() {
    let cube_at = |z: f32| {
        let centre = Pose::new([0.0, 1.0, z], Quat::IDENTITY);
        Zone::new(Volume::cuboid(centre, [9.0; 3]).unwrap()).with_override(distance_of(12.0))
    };
    let mut play = Play::new("follow");
    add_zone(&mut play, "a", cube_at(0.0));
    add_zone(&mut play, "b", cube_at(-9.0));
    play.step(0.0);

    play.velocity = Vec3::NEG_Z * 5.0;
    play.run_with(2.0, |play| assert_near(distance(play), 12.0, 1e-4));
}

#[test]
fn a_zone_sets_the_preferred_angle() {
    let preferred = Angles::from_degrees(-100.0, 5.0);
    let mut play = with_zone(Zone::new(slab(99.0)).with_preferred_angle("follow", preferred));
    play.settle();
    assert_under(play.degrees().distance([-100.0, 5.0].into()), 0.1);
}

#[test]
fn a_zone_confines_the_eye_smoothly_and_keeps_the_subject_centred() {
    for room in [slab(4.0), Volume::sphere([0.0, 1.0, -10.0], 3.0).unwrap()] {
        let mut zone = Zone::new(room.clone());
        zone.confinement = Some(room.clone());
        let mut play = with_zone(zone);

        // The player walks to the middle of the room, and turns the view there.
        play.velocity = Vec3::NEG_Z * 2.0;
        play.run(5.0);
        play.velocity = Vec3::ZERO;
        play.stick(0.5, 0.0);
        play.run_with(5.0, |play| {
            assert!(room.contains(play.eye()));
            assert!(play.on_screen([0.0, 1.55, -10.0]).length() < 0.1);
        });

        play.history.drain(..2);
        assert_under(play.worst_pop(), POP / 2.0);
    }
}

#[test]
fn confinement_leaves_placed_cameras_alone_and_blends_to_them_smoothly() {
    let mut zone = Zone::new(slab(99.0));
    zone.confinement = Volume::sphere(Vec3::Y, 3.0).ok();
    let mut play = with_zone(zone);
    play.place("outside", [0.0, 5.0, 8.0], [0.0; 3]);
    play.settle();
    play.ask("outside");
    assert_eq!(play.run(1.0).pose.position, Vec3::new(0.0, 5.0, 8.0));
    assert_under(play.worst_pop(), 4.0);
}
