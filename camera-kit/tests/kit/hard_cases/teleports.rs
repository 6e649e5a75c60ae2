//! Frames with no useful past: teleports, respawns, first frames and cameras that wake.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::*;

use crate::support::*;

#[derive(Clone, Copy)]
struct Teleport {
    turn_degrees: f32,
    during_blend: bool,
    /// The game calls `warp`. Otherwise the manager has to notice.
    announced: bool,
}

const TELEPORTS: [Teleport; 4] = [
    Teleport {
        turn_degrees: 0.0,
        during_blend: false,
        announced: true,
    },
    Teleport {
        turn_degrees: 130.0,
        during_blend: false,
        announced: true,
    },
    Teleport {
        turn_degrees: 130.0,
        during_blend: true,
        announced: true,
    },
    Teleport {
        turn_degrees: 0.0,
        during_blend: true,
        announced: false,
    },
];

/// A run, up to the moment of the teleport.
fn run_up(camera: &str, teleport: Teleport) -> Play {
    let mut play = Play::new(camera);
    play.velocity = Vec3::new(2.0, 0.0, -4.0);
    play.run(2.0);
    if teleport.during_blend {
        play.ask(partner_of(camera, "aim", "follow"));
    }
    play.run(0.1);
    play
}

#[test]
fn a_teleport_keeps_the_framing_on_that_very_frame_and_is_a_cut() {
    const JUMP: Vec3 = Vec3::new(800.0, 0.0, -600.0);
    for_every_type(exemptions::TELEPORT, |trial| {
        for teleport in TELEPORTS {
            let turn = if trial.has_change("the subject doesn't turn") {
                Quat::IDENTITY
            } else {
                Quat::from_rotation_y(teleport.turn_degrees.to_radians())
            };
            let mut stayed = run_up(trial.camera, teleport);
            let mut went = run_up(trial.camera, teleport);
            went.player.feet += JUMP;
            went.player.facing = turn * went.player.facing;
            went.velocity = turn * went.velocity;
            if teleport.announced {
                went.cameras.warp(PLAYER);
            }

            stayed.step(1.0 / HZ);
            trial.expect("cuts at once", went.step(1.0 / HZ).cut);
            compare_framing(trial, &stayed, &went, turn);

            stayed.run(10.0 / HZ);
            trial.expect("stops cutting", !went.run(10.0 / HZ).cut);
            compare_framing(trial, &stayed, &went, turn);
        }
    });
}

/// Checks that `went` frames its player as `stayed` does, but for the turn.
fn compare_framing(trial: &Trial, stayed: &Play, went: &Play, turn: Quat) {
    let expected = Pose::new(turn * stayed.offset(), turn * stayed.view().pose.rotation);
    let metres = expected.position.distance(went.offset());
    let degrees = degrees_between(&expected, &went.view().pose);
    trial.at_most("metres apart", metres, 0.005);
    trial.at_most("degrees apart", degrees, 0.05);
}

#[test]
fn a_teleport_into_a_small_room_lands_inside_it() {
    const WALL_Z: f32 = 1.0;
    for_every_type(exemptions::TELEPORT_INTO_A_ROOM, |trial| {
        let mut play = Play::on_floor(trial.camera);
        play.stage.wall([90.0, 0.0, WALL_Z], [110.0, 9.0, 1.1]);
        play.settle();
        play.player.feet.x = 100.0;
        play.cameras.warp(PLAYER);
        play.run_inspecting(1.0, |play| trial.expect("inside", play.eye().z < WALL_Z));
        trial.expect("cuts once", play.cuts() == 1);
    });
}

/// Plays one frame, and checks that it is a cut to where the camera stays.
fn check_cut_to_settled_view(trial: &Trial, play: &mut Play) {
    let first = play.step(1.0 / HZ);
    trial.expect("cuts at once", first.cut);
    play.settle();
    trial.at_most("drift", play.eye().distance(first.pose.position), 0.005);
}

#[test]
fn the_first_frame_is_already_settled() {
    for_every_type(exemptions::NONE, |trial| {
        for wall_z in [1.5, 50.0] {
            let mut play = Play::on_floor(trial.camera);
            play.stage.wall([20.0, 0.0, wall_z], [60.0, 9.0, 60.0]);
            play.player.feet.x = 40.0;
            play.assists_off();
            check_cut_to_settled_view(trial, &mut play);
        }
    });
}

#[test]
fn a_subject_that_arrives_late_is_cut_to() {
    for_every_type(exemptions::LATE_SUBJECT, |trial| {
        let mut play = Play::new(trial.camera);
        play.absent = true;
        play.run(0.5);
        trial.expect("reports", play.cameras.fault() == Some(Fault::NoPlayer));
        play.absent = false;
        play.player.feet = Vec3::new(5.0, 0.0, 5.0);
        check_cut_to_settled_view(trial, &mut play);
    });
}

#[test]
fn a_camera_woken_after_minutes_does_not_fly_in() {
    for_every_type(exemptions::WOKEN_CAMERA, |trial| {
        let mut play = Play::new(trial.camera);
        play.assists_off();
        play.run(1.0);
        play.ask(partner_of(trial.camera, "stick", "no_clip"));
        play.velocity = Vec3::X * 3.0;
        play.run_at(10.0, 180.0);
        if trial.has_change("the subject stops first") {
            play.velocity = Vec3::ZERO;
            play.run(2.0);
        }

        play.ask(Request::new(trial.camera).with_blend(Blend::CUT));
        play.step(1.0 / HZ);
        let woken = play.offset();
        play.settle();
        trial.at_most("drift", play.offset().distance(woken), 0.01);
    });
}

#[test]
fn a_respawn_is_cut_to() {
    for_every_type(exemptions::RESPAWN, |trial| {
        for (metres_away, announced) in [(150.0, false), (3.0, true)] {
            let mut play = Play::new(trial.camera);
            play.settle();
            let usual = play.offset();
            play.absent = true;
            play.run(1.0);

            play.absent = false;
            play.player.feet.x = metres_away;
            if announced {
                play.cameras.warp(PLAYER);
            }
            trial.expect("cuts at once", play.step(1.0 / HZ).cut);
            trial.at_most("change of offset", play.offset().distance(usual), 0.3);
        }
    });
}
