//! Walls, poles and tight spaces that stand still.

use camera_kit::glam::Vec3;
use camera_kit::*;
use fastrand::Rng;
use rapier3d::prelude::ColliderBuilder;

use crate::support::*;

/// Adds a row of poles 10 cm thick, along the way to +X and `z` metres to its side.
fn add_poles(stage: &mut Stage, count: u32, height: f32, z: f32) {
    let half_height = height / 2.0;
    for index in 0..count {
        let centre = Vec3::new(8.0 + 2.7 * index as f32, half_height, z);
        stage.add(ColliderBuilder::cylinder(half_height, 0.05).translation(centre));
    }
}

/// The player strafes past poles that stand `poles_z` metres behind it.
fn strafe_past_poles(camera: &str, poles_z: f32) -> Play {
    let mut play = Play::on_floor(camera);
    add_poles(&mut play.stage, 12, 6.0, poles_z);
    play.mode = Mode::Combat;
    play.velocity = Vec3::X * 5.0;
    play.run(1.0);
    play.history.clear();
    play.run(8.0);
    play
}

#[test]
fn running_past_thin_poles_does_not_pop() {
    for_every_type(exemptions::STRAFING_PAST_POLES, |trial| {
        for poles_z in [0.6, 1.0, 1.5, 2.0, 3.0, 3.6, 3.9] {
            let play = strafe_past_poles(trial.camera, poles_z);
            trial.no_cuts(play.cuts());
            trial.at_most("pop", play.worst_pop(), 0.7 * POP);
        }
    });
}

#[test]
fn follow_ignores_the_brief_occlusion_by_poles_at_which_a_spring_arm_pops() {
    let follow = strafe_past_poles("follow", 2.0);
    for view in follow.views() {
        assert_over(view.pose.position.z, 3.0);
    }
    let spring_arm = strafe_past_poles("spring_arm", 2.0);
    assert_eq!(spring_arm.cuts(), 0);
    assert_over(spring_arm.worst_pop(), POP);
}

#[test]
fn setting_off_past_thin_poles_with_assists_off_does_not_pop() {
    for_every_type(exemptions::SETTING_OFF_PAST_POLES, |trial| {
        let mut play = Play::on_floor(trial.camera);
        play.assists_off();
        play.settle();
        add_poles(&mut play.stage, 8, 12.0, 1.0);
        play.velocity = Vec3::X * 5.0;
        play.run(7.0);
        trial.no_cuts(play.cuts());
        trial.at_most("pop", play.worst_pop(), POP);
    });
}

#[test]
fn a_sweep_that_starts_in_a_wall_holds_the_eye_on_the_subjects_side() {
    const WALL_Z: f32 = 0.05;
    for_every_type(exemptions::STARTING_IN_A_WALL, |trial| {
        let mut play = Play::on_floor(trial.camera);
        play.stage.wall([-20.0, 0.0, WALL_Z], [20.0, 9.0, 0.15]);
        play.stick(0.7, 0.0);
        play.run_inspecting(4.0, |play| {
            trial.at_least("gap to the wall", WALL_Z - play.eye().z, 0.0);
        });
        trial.no_cuts(play.cuts());
    });
}

#[test]
fn a_crack_between_two_colliders_does_not_let_the_eye_through() {
    const WALL_Z: f32 = 1.0;
    for_every_type(exemptions::CRACK, |trial| {
        for crack_width in [0.0, 0.001, 0.05, 0.25] {
            let edge = crack_width / 2.0;
            let mut play = Play::on_floor(trial.camera);
            play.stage.wall([-20.0, 0.0, WALL_Z], [-edge, 9.0, 1.02]);
            play.stage.wall([edge, 0.0, WALL_Z], [20.0, 9.0, 1.02]);
            play.player.feet.x = -1.0;
            play.velocity = Vec3::X * 0.5;
            play.mode = Mode::Combat;
            play.run_inspecting(4.0, |play| {
                trial.at_least("gap to the wall", WALL_Z - play.eye().z, 0.0);
            });
        }
    });
}

#[test]
fn a_wide_shoulder_offset_against_a_wall_neither_clips_nor_turns_the_aim() {
    const SHOULDER: f32 = 0.75;
    for_every_type(exemptions::WIDE_SHOULDER, |trial| {
        let mut play = Play::on_floor(trial.camera);
        if play.has_setting(trial.camera, "far_offset") {
            play.set(trial.camera, "far_offset", [SHOULDER, 0.1, 1.6]);
        } else {
            play.set(trial.camera, "side_offset", SHOULDER);
        }
        play.stage.wall([0.35, 0.0, -40.0], [0.4, 9.0, -3.0]);
        play.mode = Mode::Combat;
        let free = play.settle().pose;
        trial.at_most("error in the free offset", free.position.x - SHOULDER, 0.01);

        play.velocity = Vec3::NEG_Z * 3.0;
        play.run(5.0);
        trial.at_most("offset beside the wall", play.eye().x, 0.2);
        let never_turns = play.views().all(|view| view.pose.rotation == free.rotation);
        trial.expect("never turns", never_turns);
        trial.no_cuts(play.cuts());
        trial.at_most("pop", play.worst_pop(), POP);
    });
}

/// Where the two walls and the ceiling of [`turning_in_a_corner`] meet.
const CORNER: Vec3 = Vec3::new(0.45, 2.2, 0.45);

/// The player turns on the spot in the corner of a low room.
fn turning_in_a_corner(camera: &str) -> Play {
    let mut play = Play::on_floor(camera);
    play.stage.wall([CORNER.x, 0.0, -20.0], [0.5, 9.0, 20.0]);
    play.stage.wall([-20.0, 0.0, CORNER.z], [20.0, 9.0, 0.5]);
    play.stage
        .wall([-20.0, CORNER.y, -20.0], [20.0, 2.25, 20.0]);
    play.stick(0.6, 0.0);
    play
}

#[test]
fn the_largest_shake_beside_a_wall_does_not_clip() {
    for_every_type(exemptions::LARGEST_SHAKE, |trial| {
        let mut play = turning_in_a_corner(trial.camera);
        play.set_shake("translation", [2.0; 3]);
        play.set_shake("rotation", [45.0; 3]);
        let mut furthest_push = 0.0f32;
        play.run_with(7.0, |play| {
            play.cameras.shake("shake", 1.0).unwrap();
            if let Some(guarded) = play.cameras.guarded() {
                furthest_push = furthest_push.max(guarded.moved.length());
            }
        });
        trial.at_least("the guard's furthest push", furthest_push, 0.5);
        for view in play.views() {
            let gap = (CORNER - view.pose.position).min_element();
            trial.at_least("gap to the walls", gap, 0.0);
        }
    });
}

#[test]
fn the_corners_of_a_110_degree_view_at_32_to_9_stay_clear() {
    for_every_type(exemptions::NONE, |trial| {
        let mut play = turning_in_a_corner(trial.camera);
        play.aspect = 32.0 / 9.0;
        play.set(trial.camera, "fov_y", 110.0);
        let view = play.run(7.0);
        trial.at_least("near radius", view.lens.near_radius(), 0.5);
        trial.no_cuts(play.cuts());
    });
}

#[test]
fn the_corners_of_both_eyes_stay_clear_in_stereo() {
    const INTEROCULAR: f32 = 0.4;
    for_every_type(exemptions::STEREO, |trial| {
        let mut play = turning_in_a_corner(trial.camera);
        play.set_comfort("interocular", INTEROCULAR);
        play.run_with(7.0, |play| {
            // The zero plane skews each eye's frustum after the harness has checked it.
            play.cameras.set_nearest_depth(3.0);
            for eye in play.cameras.eyes().iter().flatten() {
                trial.expect("clear", !play.stage.clips(eye));
            }
        });
        let [left, right] = play.cameras.eyes().unwrap();
        let separation = left.pose.position.distance(right.pose.position);
        trial.at_most("error in separation", separation - INTEROCULAR, 0.005);
    });
}

#[test]
fn where_the_lens_does_not_fit_the_near_plane_comes_in() {
    for_every_type(exemptions::LENS_TOO_LARGE, |trial| {
        let mut play = Play::on_floor(trial.camera);
        play.stage.wall([0.4, 0.0, -20.0], [0.5, 9.0, 20.0]);
        play.stage.wall([-0.5, 0.0, -20.0], [-0.4, 9.0, 20.0]);
        play.set(trial.camera, "near", 0.5);
        trial.at_most("near plane", play.run(2.0).lens.near, 0.25);
        trial.no_cuts(play.cuts());
        trial.expect("has room", !play.cameras.guarded().unwrap().no_room);
    });
}

/// The control for the cases in a corner: it does put the harness's checks to work.
#[test]
fn without_the_guard_those_checks_do_fail() {
    let mut play = turning_in_a_corner("no_clip");
    let mut breaches = Vec::new();
    play.run_inspecting(7.0, |play| breaches.extend(play.last_breach()));
    assert!(breaches.contains(&Breach::Clip));
    assert!(breaches.contains(&Breach::Tunnel));
}

/// The harness checks only guarded views, so a type that lost its guard would pass unnoticed.
#[test]
fn only_the_types_listed_as_unguarded_escape_those_checks() {
    for_every_type(exemptions::NONE, |trial| {
        let mut play = Play::on_floor(trial.camera);
        play.run(0.1);
        let listed = UNGUARDED.contains(&trial.camera);
        trial.expect("as listed", is_guarded(&play.cameras) != listed);
    });
}

#[test]
fn the_pivot_eases_down_with_a_subject_that_crouches_under_a_low_ceiling() {
    const CEILING_Y: f32 = 1.1;
    const MOUTH_Z: f32 = -3.0;
    for_every_type(exemptions::CROUCH, |trial| {
        let mut play = Play::on_floor(trial.camera);
        play.stage
            .wall([-20.0, CEILING_Y, -30.0], [20.0, 5.0, MOUTH_Z]);
        play.velocity = Vec3::NEG_Z * 2.5;
        play.run(1.0);

        let standing = play.eye().y;
        play.player.height = 0.9;
        play.step(1.0 / HZ);
        trial.at_most("drop in the first frame", standing - play.eye().y, 0.1);

        play.run(4.0);
        let eye = play.eye();
        trial.expect("under the ceiling", eye.y < CEILING_Y && eye.z < MOUTH_Z);
        trial.expect("sees the player", play.sees_player());
        trial.no_cuts(play.cuts());
        trial.at_most("pop", play.worst_pop(), POP);
    });
}

#[test]
fn the_eye_follows_into_a_passage_that_is_too_narrow_for_its_lens() {
    for_every_type(exemptions::NARROW_PASSAGE, |trial| {
        let mut play = Play::on_floor(trial.camera);
        play.stage.wall([0.45, 0.0, -90.0], [9.0, 9.0, -5.0]);
        play.stage.wall([-9.0, 0.0, -90.0], [-0.45, 9.0, -5.0]);
        play.set(trial.camera, "near", 0.3);
        play.velocity = Vec3::NEG_Z * 3.0;
        play.mode = Mode::Combat;
        play.run(10.0);
        trial.at_most("keeps up", play.distance(), 6.0);
        trial.at_least("keeps its distance", play.distance(), 0.4);
        trial.no_cuts(play.cuts());
    });
}

#[test]
fn an_arm_that_snaps_among_pillars_is_never_flung_away_by_the_guard() {
    let mut random = Rng::with_seed(4);
    let mut play = Play::on_floor("spring_arm");
    for pair in 0..60 {
        let x = 2.5 * pair as f32;
        for z in [0.9, -0.9] {
            let half_width = between(&mut random, 0.1, 0.8);
            play.stage.wall(
                [x - half_width, 0.0, z - 0.3],
                [x + half_width, 6.0, z + 0.3],
            );
        }
    }
    play.velocity = Vec3::X * 5.0;
    play.stick(0.8, 0.0);
    play.run(0.1);
    play.run_with(25.0, |play| assert_under(play.offset().length(), 7.0));
}
