//! Zones that the game carries about.

use camera_kit::glam::Vec3;

use super::*;

fn at(z: f32) -> Pose {
    Pose::new([0.0, 0.0, z], Quat::IDENTITY)
}

#[test]
fn a_far_zone_wakes_when_it_is_moved_onto_the_player_and_stays_in_effect_as_both_move() {
    let mut play = with_zone(Zone::new(slab(2.0)));
    assert_eq!(walk(&mut play, &[0.0]), ".");
    let mut events = String::new();
    for z in [0.0, 3.0, 6.0] {
        play.cameras.move_zone("zone", at(z + 10.0)).unwrap();
        events += &walk(&mut play, &[z]);
    }
    assert_eq!(events, "+..");
    assert_eq!(walk(&mut play, &[9.0]), "-");
}

#[test]
fn a_zone_that_is_put_behind_the_player_was_not_crossed() {
    let mut play = with_zone(Zone::new(slab(0.5)));
    play.cameras.move_zone("zone", at(8.0)).unwrap();
    assert_eq!(walk(&mut play, &[-4.0, 0.0]), ".+");
}

#[test]
fn a_confinement_is_turned_with_its_zone() {
    let corridor = Volume::cuboid(Pose::default(), [3.0, 9.0, 20.0]).unwrap();
    let mut zone = Zone::new(corridor.clone());
    zone.confinement = Some(corridor);
    let mut play = with_zone(zone);
    assert!(play.settle().pose.position.z > 3.0);
    let across = Pose::new(Vec3::ZERO, Quat::from_rotation_y(90_f32.to_radians()));
    play.cameras.move_zone("zone", across).unwrap();
    assert_under(play.settle().pose.position.z, 1.5);
}

#[test]
fn an_unknown_zone_and_a_bad_pose_are_refused() {
    let mut play = with_zone(Zone::new(slab(2.0)));
    assert!(play.cameras.move_zone("znoe", at(10.0)).is_err());
    assert!(play.cameras.move_zone("zone", at(f32::NAN)).is_err());
    assert_eq!(walk(&mut play, &[0.0, -10.0]), ".+");
}
