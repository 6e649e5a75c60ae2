//! Zones that someone other than the player sets off.

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

const BOULDER: u64 = 5;

/// The player stands in the zone `home`, and a boulder lies short of the zone `trap`, far away.
fn two_zones() -> Play {
    let mut play = Play::new("follow");
    for (name, x) in [("home", 0.0), ("trap", 100.0)] {
        let zone = Zone::new(Volume::sphere([x, 0.0, 0.0], 2.0).unwrap());
        play.cameras
            .edit_rig(|rig| rig.add_zone(name, zone))
            .unwrap();
    }
    play.others
        .push(Subject::new(BOULDER, [96.0, 0.0, 0.0]).with_role(Role::Actor));
    play.run(0.1);
    play
}

/// Puts the boulder at `x` for a frame, and returns the zones that are then in effect.
fn roll_to(play: &mut Play, x: f32) -> Vec<String> {
    play.others[0].feet = Vec3::X * x;
    play.step(1.0 / HZ);
    play.cameras
        .zones_in_effect()
        .map(|zone| zone.to_string())
        .collect()
}

#[test]
fn the_game_chooses_who_sets_all_zones_off() {
    let mut play = two_zones();
    assert_eq!(roll_to(&mut play, 100.0), ["home"]);
    play.cameras.set_subject_of_zones(Some(BOULDER));
    assert_eq!(roll_to(&mut play, 100.0), ["trap"]);
    play.cameras.set_subject_of_zones(None);
    assert_eq!(roll_to(&mut play, 100.0), ["home"]);
}

#[test]
fn one_zone_can_have_a_subject_of_its_own_and_ends_when_that_has_gone() {
    let mut play = two_zones();
    play.cameras
        .set_subject_of_zone("trap", Some(BOULDER))
        .unwrap();
    assert_eq!(roll_to(&mut play, 96.0), ["home"]);
    assert_eq!(roll_to(&mut play, 99.0).len(), 2);
    play.others.clear();
    play.step(1.0 / HZ);
    assert_eq!(play.cameras.zones_in_effect().count(), 1);
    assert!(play.cameras.set_subject_of_zone("tarp", None).is_err());
}

#[test]
fn a_chosen_subject_sets_off_a_zone_that_it_crosses_in_one_frame_unless_it_was_teleported() {
    for was_teleported in [false, true] {
        let mut play = two_zones();
        play.cameras.set_subject_of_zones(Some(BOULDER));
        roll_to(&mut play, 96.0);
        if was_teleported {
            play.cameras.warp(BOULDER);
        }
        assert_eq!(roll_to(&mut play, 104.0).is_empty(), was_teleported);
    }
}
