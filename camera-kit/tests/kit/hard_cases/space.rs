use camera_kit::glam::{Quat, Vec3};
use camera_kit::*;

use crate::support::*;

/// A weaving run with stick and a switch to `aim`, in a frame of reference that `turn` takes to the world's.
fn weave(play: &mut Play, turn: Quat, camera: &str, mut each: impl FnMut(&mut Play, u32)) {
    play.player.facing = turn * Vec3::NEG_Z;
    for frame in 0..360 {
        let time = frame as f32 / HZ;
        play.velocity = turn * Vec3::new(4.0 * time.sin(), 0.0, -3.0);
        play.stick(
            if (60..100).contains(&frame) { 0.6 } else { 0.0 },
            if (80..110).contains(&frame) {
                -0.3
            } else {
                0.0
            },
        );
        play.ask(if (200..240).contains(&frame) {
            "aim"
        } else {
            camera
        });
        each(play, frame);
        play.step(1.0 / HZ);
    }
}

#[test]
fn pitch_held_against_a_limit_neither_flips_nor_rolls() {
    // `replay` cuts until it is turned.
    for_each(&all_but(&[&["replay"]]), |camera| {
        for way in [1.0, -1.0] {
            let mut play = Play::on_floor(camera);
            play.stick(0.0, way);
            let held = play.run(4.0);
            if STEERED.contains(&camera) {
                assert_over(held.pose.forward().y * way, 0.7);
                assert_near(held.pose.right().x, 1.0, 1e-4);
            }
            play.stick(1.0, way);
            play.run(3.0);
            assert_under(play.worst_roll(), 0.01);
            assert!(
                play.views().all(|view| view.pose.up().y > -1e-3),
                "it went over the top"
            );
            assert!(
                !STEERED.contains(&camera)
                    || (play.view().pose.forward().y - held.pose.forward().y).abs() < 1e-4
            );
        }
    });
}

#[test]
fn a_blend_while_looking_straight_down_neither_flips_nor_rolls() {
    for_each(&all_but(&[&["fly"]]), |camera| {
        let mut play = Play::on_floor(camera);
        play.player.facing = Vec3::X;
        play.place("down", [0.0, 9.0, 0.0], [0.0, 0.0, 0.0]);
        play.place("beside", [0.3, 6.0, 0.2], [0.3, 0.0, 0.2]);
        play.settle();
        for next in ["down", "beside", camera] {
            play.ask(Request::new(next).with_blend(Blend::new(1.0)));
            play.run(1.2);
        }
        assert_under(play.worst_roll(), 1.0);
        assert_under(play.worst_jolt(), 30.0);
        assert_eq!(play.cuts(), 0);
    });
}

#[test]
fn the_same_play_7_km_out_has_no_visible_jitter() {
    const FAR: Vec3 = Vec3::new(5000.0, 0.0, -5000.0);
    for_each(&EVERY, |camera| {
        let [near, far] = [Vec3::ZERO, FAR].map(|origin| {
            let (mut play, mut exact) = (
                Play::with_rig(rig_of_every_type(Pose::new(origin, Quat::IDENTITY)), camera),
                Vec3::ZERO,
            );
            play.stage.floor();
            play.stage.shift_all(origin);
            weave(&mut play, Quat::IDENTITY, camera, |play, _| {
                exact += std::mem::take(&mut play.velocity) / HZ;
                play.player.feet = origin + exact;
            });
            play
        });
        for (near, far) in near.views().zip(far.views()) {
            assert_under(near.pose.position.distance(far.pose.position - FAR), 0.005);
            // A pixel at 1080p is 0.056°.
            assert_under(degrees_between(&near.pose, &far.pose), 0.056);
        }
        assert_under(far.worst_jolt(), near.worst_jolt() + 1.0);
    });
}

#[test]
fn a_shift_of_the_origin_moves_nothing_on_screen() {
    const SHIFT: Vec3 = Vec3::new(-512.0, 64.0, 256.0);
    for_each(&EVERY, |camera| {
        // The shift comes in the middle of a blend, beside a wall.
        let [still, shifted] = [Vec3::ZERO, SHIFT].map(|shift| {
            let mut play = Play::on_floor(camera);
            play.stage.wall([-2.5, 0.0, -40.0], [-0.6, 5.0, 5.0]);
            weave(&mut play, Quat::IDENTITY, camera, |play, frame| {
                if frame == 205 {
                    play.player.feet += shift;
                    play.stage.shift_all(shift);
                    play.cameras.shift_origin(shift).unwrap();
                }
            });
            play
        });
        for (still, shifted) in still.views().zip(shifted.views()).skip(205) {
            assert_under(
                still.pose.position.distance(shifted.pose.position - SHIFT),
                0.01,
            );
            assert_under(degrees_between(&still.pose, &shifted.pose), 0.056);
            assert_eq!(still.cut, shifted.cut);
        }
    });
}

#[test]
fn a_z_up_game_behaves_the_same() {
    let to_z_up = Quat::from_rotation_x(std::f32::consts::FRAC_PI_2);
    for_each(&EVERY, |camera| {
        let [y_up, z_up] = [Quat::IDENTITY, to_z_up].map(|turn| {
            let mut play = Play::with_rig(rig_of_every_type(Pose::new(Vec3::ZERO, turn)), camera);
            play.up = turn * Vec3::Y;
            play.stage.wall(
                turn * Vec3::new(-50.0, -1.0, -50.0),
                turn * Vec3::new(50.0, 0.0, 50.0),
            );
            weave(&mut play, turn, camera, |_, _| {});
            play
        });
        for (y_up, z_up) in y_up.views().zip(z_up.views()) {
            let turned = Pose::new(to_z_up * y_up.pose.position, to_z_up * y_up.pose.rotation);
            assert_under(turned.position.distance(z_up.pose.position), 0.002);
            assert_under(degrees_between(&turned, &z_up.pose), 0.02);
        }
    });
}

#[test]
fn walking_around_a_small_planet_keeps_the_framing() {
    const RADIUS: f32 = 20.0;
    // These three are meant to change their framing.
    for_each(
        &all_but(&[&ROOTED, &["spline", "orbit", "death"]]),
        |camera| {
            let mut play = Play::new(camera);
            play.stage
                .add(rapier3d::prelude::ColliderBuilder::ball(RADIUS));
            let (mut framing, mut turn) = (None::<Pose>, Quat::IDENTITY);
            for frame in 0..1800 {
                (play.up, play.player.facing, play.player.feet) =
                    (turn * Vec3::Y, turn * Vec3::NEG_Z, turn * Vec3::Y * RADIUS);
                let view = play.step(1.0 / HZ).pose;
                if frame >= 300 {
                    let local = Pose::new(
                        turn.conjugate() * view.position,
                        turn.conjugate() * view.rotation,
                    );
                    let first = framing.get_or_insert(local);
                    assert_under(first.position.distance(local.position), 0.02);
                    assert_under(degrees_between(first, &local), 0.3);
                    assert!(play.sees_player());
                }
                turn = (turn * Quat::from_rotation_x(-5.0 / RADIUS / HZ)).normalize();
            }
            assert_eq!(play.cuts(), 0);
        },
    );
}

#[test]
fn a_teleport_keeps_the_framing_on_that_very_frame_and_is_a_cut() {
    const JUMP: Vec3 = Vec3::new(800.0, 0.0, -600.0);
    // `replay` films the past.
    for_each(&all_but(&[&ROOTED, &["spline", "replay"]]), |camera| {
        for (degrees, blending, announced) in [
            (0.0, false, true),
            (130.0, false, true),
            (130.0, true, true),
            (0.0, true, false),
        ] {
            // A map keeps its north.
            let turn = Quat::from_rotation_y(if ["top_down", "isometric"].contains(&camera) {
                0.0
            } else {
                f32::to_radians(degrees)
            });
            let [stayed, went] = [false, true].map(|teleports| {
                let mut play = Play::new(camera);
                play.velocity = Vec3::new(2.0, 0.0, -4.0);
                play.run(2.0);
                if blending {
                    play.ask(if camera == "aim" { "follow" } else { "aim" });
                }
                play.run(0.1);
                if teleports {
                    (play.player.feet, play.player.facing) =
                        (play.player.feet + JUMP, turn * play.player.facing);
                    play.velocity = turn * play.velocity;
                    if announced {
                        play.cameras.warp(PLAYER);
                    }
                }
                [1, 10].map(|frames| (play.run(frames as f32 / HZ), play.offset()))
            });
            assert_eq!([went[0].0.cut, went[1].0.cut], [true, false]);
            for ((stayed, stayed_offset), (went, went_offset)) in stayed.into_iter().zip(went) {
                assert_under((turn * stayed_offset).distance(went_offset), 0.005);
                assert_under(
                    degrees_between(
                        &Pose::new(Vec3::ZERO, turn * stayed.pose.rotation),
                        &went.pose,
                    ),
                    0.05,
                );
            }
        }
    });
}

#[test]
fn a_teleport_into_a_small_room_lands_inside_it() {
    for_each(&all_but(&[&ROOTED, &UNGUARDED]), |camera| {
        let mut play = Play::on_floor(camera);
        play.stage.wall([90.0, 0.0, 1.0], [110.0, 9.0, 1.1]);
        play.settle();
        play.player.feet.x = 100.0;
        play.cameras.warp(PLAYER);
        play.run_with(1.0, |play| {
            assert!(play.history.len() < 3 || play.eye().z < 1.0)
        });
        assert_eq!(play.cuts(), 1);
    });
}

#[test]
fn the_first_frame_is_already_settled() {
    for_each(&EVERY, |camera| {
        for wall in [1.5, 50.0] {
            let mut play = Play::on_floor(camera);
            play.stage.wall([20.0, 0.0, wall], [60.0, 9.0, 60.0]);
            play.player.feet.x = 40.0;
            play.assists_off();
            let first = play.step(1.0 / HZ);
            assert!(first.cut);
            assert_under(
                play.settle().pose.position.distance(first.pose.position),
                0.005,
            );
        }
    });
}

#[test]
fn a_subject_that_arrives_late_is_cut_to() {
    let mut play = Play::new("follow");
    play.absent = true;
    play.run(0.5);
    assert_eq!(play.cameras.fault(), Some(Fault::NoPlayer));
    (play.absent, play.player.feet) = (false, Vec3::new(5.0, 0.0, 5.0));
    let first = play.step(1.0 / HZ);
    assert!(first.cut);
    assert_under(
        play.settle().pose.position.distance(first.pose.position),
        0.005,
    );
}

#[test]
fn a_camera_woken_after_minutes_does_not_fly_in() {
    // `replay` films the past, and `death` is a move.
    for_each(&all_but(&[&["fly", "replay", "death"]]), |camera| {
        let mut play = Play::new(camera);
        play.assists_off();
        play.run(1.0);
        play.ask(if camera == "stick" {
            "no_clip"
        } else {
            "stick"
        });
        play.velocity = Vec3::X * 3.0;
        play.run_at(10.0, 180.0);
        // These start exactly where they were placed, and only then fall behind a subject that moves.
        if [&ROOTED[..], &SHOTS, &["spline"]]
            .concat()
            .contains(&camera)
        {
            play.velocity = Vec3::ZERO;
            play.run(2.0);
        }
        play.ask(Request::new(camera).with_blend(Blend::CUT));
        play.step(1.0 / HZ);
        let woken = play.offset();
        play.settle();
        assert_under(
            play.offset().distance(woken),
            if FOLLOWING.contains(&camera) {
                0.01
            } else {
                0.05
            },
        );
    });
}

#[test]
fn a_respawn_is_cut_to() {
    for (metres, announced) in [(150.0, false), (3.0, true)] {
        let mut play = Play::new("follow");
        let offset = play.settle().pose.position;
        play.absent = true;
        play.run(1.0);
        (play.absent, play.player.feet.x) = (false, metres);
        if announced {
            play.cameras.warp(PLAYER);
        }
        assert!(play.step(1.0 / HZ).cut);
        assert_under(play.offset().distance(offset), 0.3);
    }
}
