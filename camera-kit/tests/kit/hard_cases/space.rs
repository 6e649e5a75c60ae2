//! The limits of pitch, far and shifting origins, and other directions of up.

use std::f32::consts::FRAC_PI_2;
use std::ops::Range;

use camera_kit::glam::{Quat, Vec3};
use camera_kit::*;
use rapier3d::prelude::ColliderBuilder;

use crate::support::*;

/// The degrees that a pixel spans at 1080p.
const PIXEL: f32 = 0.056;

/// Plays a weaving run with stick and a switch to `aim`. `to_world` turns the run's Y-up frame of
/// reference into the world's. `before_frame` is given each frame's number.
fn weave(
    play: &mut Play,
    to_world: Quat,
    camera: &str,
    mut before_frame: impl FnMut(&mut Play, usize),
) {
    const TURNING: Range<usize> = 60..100;
    const LOOKING_DOWN: Range<usize> = 80..110;
    const AIMING: Range<usize> = 200..240;
    play.player.facing = to_world * Vec3::NEG_Z;
    for frame in 0..360 {
        let time = frame as f32 / HZ;
        play.velocity = to_world * Vec3::new(4.0 * time.sin(), 0.0, -3.0);
        let stick_x = if TURNING.contains(&frame) { 0.6 } else { 0.0 };
        let stick_y = if LOOKING_DOWN.contains(&frame) {
            -0.3
        } else {
            0.0
        };
        play.stick(stick_x, stick_y);
        let is_aiming = AIMING.contains(&frame);
        play.ask(if is_aiming { "aim" } else { camera });
        before_frame(play, frame);
        play.step(1.0 / HZ);
    }
}

#[test]
fn pitch_held_against_a_limit_neither_flips_nor_rolls() {
    for_every_type(exemptions::PITCH_LIMITS, |trial| {
        for stick_y in [1.0, -1.0] {
            let mut play = Play::on_floor(trial.camera);
            play.stick(0.0, stick_y);
            let held = play.run(4.0).pose;
            play.stick(1.0, stick_y);
            let turned = play.run(3.0).pose;

            trial.at_most("roll", play.worst_roll(), 0.01);
            let stays_upright = play.views().all(|view| view.pose.up().y > -1e-3);
            trial.expect("stays upright", stays_upright);
            trial.at_least("sine of the pitch", held.forward().y * stick_y, 0.7);
            trial.at_most("yaw from pitching", held.right().x - 1.0, 1e-4);
            trial.at_most(
                "pitch from turning",
                turned.forward().y - held.forward().y,
                1e-4,
            );
        }
    });
}

#[test]
fn a_blend_while_looking_straight_down_neither_flips_nor_rolls() {
    for_every_type(exemptions::BLEND_LOOKING_DOWN, |trial| {
        let mut play = Play::on_floor(trial.camera);
        play.player.facing = Vec3::X;
        play.place("down", [0.0, 9.0, 0.0], [0.0, 0.0, 0.0]);
        play.place("beside", [0.3, 6.0, 0.2], [0.3, 0.0, 0.2]);
        play.settle();
        for next in ["down", "beside", trial.camera] {
            play.ask(Request::new(next).with_blend(Blend::new(1.0)));
            play.run(1.2);
        }
        trial.at_most("roll", play.worst_roll(), 1.0);
        trial.at_most("jolt", play.worst_jolt(), 30.0);
        trial.no_cuts(play.cuts());
    });
}

#[test]
fn the_same_play_7_km_out_has_no_visible_jitter() {
    const FAR: Vec3 = Vec3::new(5000.0, 0.0, -5000.0);
    for_every_type(exemptions::NONE, |trial| {
        let play_at = |origin: Vec3| {
            let rig = rig_of_every_type(Pose::new(origin, Quat::IDENTITY));
            let mut play = Play::with_rig(rig, trial.camera);
            play.stage.floor();
            play.stage.shift_all(origin);
            // The path is summed near zero, so that rounding doesn't build up in the player's own.
            let mut travel = Vec3::ZERO;
            weave(&mut play, Quat::IDENTITY, trial.camera, |play, _| {
                travel += play.velocity / HZ;
                play.velocity = Vec3::ZERO;
                play.player.feet = origin + travel;
            });
            play
        };
        let near = play_at(Vec3::ZERO);
        let far = play_at(FAR);
        for (near, far) in near.views().zip(far.views()) {
            let metres = near.pose.position.distance(far.pose.position - FAR);
            trial.at_most("metres apart", metres, 0.005);
            trial.at_most(
                "degrees apart",
                degrees_between(&near.pose, &far.pose),
                PIXEL,
            );
        }
        trial.at_most("jolt", far.worst_jolt(), near.worst_jolt() + 1.0);
    });
}

#[test]
fn a_shift_of_the_origin_moves_nothing_on_screen() {
    const SHIFT: Vec3 = Vec3::new(-512.0, 64.0, 256.0);
    /// In the middle of the blend to `aim`, beside the wall.
    const SHIFT_FRAME: usize = 205;
    for_every_type(exemptions::NONE, |trial| {
        let play_with_shift = |shift: Vec3| {
            let mut play = Play::on_floor(trial.camera);
            play.stage.wall([-2.5, 0.0, -40.0], [-0.6, 5.0, 5.0]);
            weave(&mut play, Quat::IDENTITY, trial.camera, |play, frame| {
                if frame == SHIFT_FRAME {
                    play.shift_origin(shift);
                }
            });
            play
        };
        let still = play_with_shift(Vec3::ZERO);
        let shifted = play_with_shift(SHIFT);
        for (still, shifted) in still.views().zip(shifted.views()).skip(SHIFT_FRAME) {
            let metres = still.pose.position.distance(shifted.pose.position - SHIFT);
            let degrees = degrees_between(&still.pose, &shifted.pose);
            trial.at_most("metres apart", metres, 0.01);
            trial.at_most("degrees apart", degrees, PIXEL);
            trial.expect("same cuts", still.cut == shifted.cut);
        }
    });
}

#[test]
fn a_z_up_game_behaves_the_same() {
    let to_z_up = Quat::from_rotation_x(FRAC_PI_2);
    for_every_type(exemptions::NONE, |trial| {
        let play_turned = |to_world: Quat| {
            let rig = rig_of_every_type(Pose::new(Vec3::ZERO, to_world));
            let mut play = Play::with_rig(rig, trial.camera);
            play.up = to_world * Vec3::Y;
            play.stage.wall(
                to_world * Vec3::new(-50.0, -1.0, -50.0),
                to_world * Vec3::new(50.0, 0.0, 50.0),
            );
            weave(&mut play, to_world, trial.camera, |_, _| {});
            play
        };
        let y_up = play_turned(Quat::IDENTITY);
        let z_up = play_turned(to_z_up);
        for (y_up, z_up) in y_up.views().zip(z_up.views()) {
            let expected = turned(to_z_up, y_up.pose);
            let metres = expected.position.distance(z_up.pose.position);
            trial.at_most("metres apart", metres, 0.002);
            trial.at_most(
                "degrees apart",
                degrees_between(&expected, &z_up.pose),
                0.02,
            );
        }
    });
}

#[test]
fn walking_around_a_small_planet_keeps_the_framing() {
    const RADIUS: f32 = 20.0;
    const SPEED: f32 = 5.0;
    const WARM_UP_FRAMES: u32 = 300;
    let turn_each_frame = Quat::from_rotation_x(-SPEED / RADIUS / HZ);
    for_every_type(exemptions::SMALL_PLANET, |trial| {
        let mut play = Play::new(trial.camera);
        play.stage.add(ColliderBuilder::ball(RADIUS));
        let mut first_framing = None;
        let mut to_world = Quat::IDENTITY;
        for frame in 0..1800 {
            play.up = to_world * Vec3::Y;
            play.player.facing = to_world * Vec3::NEG_Z;
            play.player.feet = play.up * RADIUS;
            let pose = play.step(1.0 / HZ).pose;
            if frame >= WARM_UP_FRAMES {
                let framing = turned(to_world.conjugate(), pose);
                let first = *first_framing.get_or_insert(framing);
                trial.at_most(
                    "metres of drift",
                    first.position.distance(framing.position),
                    0.02,
                );
                trial.at_most("degrees of drift", degrees_between(&first, &framing), 0.3);
                trial.expect("sees the player", play.sees_player());
            }
            to_world = (to_world * turn_each_frame).normalize();
        }
        trial.no_cuts(play.cuts());
    });
}

/// A pose, turned about the origin.
fn turned(turn: Quat, pose: Pose) -> Pose {
    Pose::new(turn * pose.position, turn * pose.rotation)
}
