//! Walking into, between and out of zones that confine the eye.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::*;

use crate::support::*;

fn add_room(play: &mut Play, name: &str, centre: [f32; 3], size: [f32; 3]) {
    let room = Volume::cuboid(Pose::new(centre, Quat::IDENTITY), size).unwrap();
    let mut zone = Zone::new(room.clone());
    zone.confinement = Some(room);
    let added = play.cameras.edit_rig(|rig| rig.add_zone(name, zone));
    added.unwrap();
}

/// Walks each leg for two seconds, easing from one velocity to the next.
fn walk(trial: &Trial, play: &mut Play, legs: &[Vec3]) {
    const ACCELERATION: f32 = 20.0;
    let mut blindness = Blindness::default();
    let is_near = |play: &Play| play.distance() < FADED_WITHIN * play.player.height;
    let was_near = is_near(play);
    let mut squeezed = Stretch::default();
    for leg in legs {
        play.run_with(2.0, |play| {
            blindness.watch(play);
            squeezed.add_frame(is_near(play) && !was_near);
            play.velocity = play.velocity.move_towards(*leg, ACCELERATION / HZ);
        });
    }
    trial.at_most("seconds unseen", blindness.longest(), 0.0);
    trial.at_most("seconds squeezed", squeezed.longest(), A_MOMENT);
    trial.at_most("pop", play.worst_pop(), POP);
    trial.no_cuts(play.cuts());
}

#[test]
fn walking_out_of_a_confining_zone_by_any_side_neither_pops_nor_loses_the_player() {
    for_every_type(exemptions::LEAVING_CONFINEMENT, |trial| {
        for way in [Vec3::X, Vec3::Z, Vec3::NEG_Z] {
            let mut play = Play::on_floor(trial.camera);
            add_room(&mut play, "room", [0.0, 2.0, 0.0], [6.0, 5.0, 6.0]);
            play.settle();
            walk(trial, &mut play, &[way * 5.0, way * -5.0]);
        }
    });
}

#[test]
fn walking_from_one_confining_corridor_into_another_neither_pops_nor_loses_the_player() {
    for_every_type(exemptions::BETWEEN_CONFINEMENTS, |trial| {
        let mut play = Play::on_floor(trial.camera);
        add_room(&mut play, "hall", [0.0, 2.0, -2.0], [3.0, 5.0, 14.0]);
        add_room(&mut play, "wing", [9.0, 2.0, -7.8], [21.0, 5.0, 3.0]);
        play.settle();
        walk(trial, &mut play, &[Vec3::NEG_Z * 4.0, Vec3::X * 4.0]);
    });
}
