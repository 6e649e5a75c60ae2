//! Hands, subjects and doors that move faster than a camera would like to.

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

/// Degrees a second at full stick, for a game that carries the mouse on that axis.
const FULL_STICK: f32 = 2000.0;

/// Ways to turn the view to the left by some degrees in the next frame.
const HANDS: [fn(&mut Play, f32); 4] = [
    |play, degrees| {
        const DEGREES_PER_COUNT: f32 = 0.12;
        play.look.mouse.x = -degrees / DEGREES_PER_COUNT;
    },
    |play, degrees| {
        let turn = Angles::from_degrees(degrees, 0.0);
        play.cameras.add_angles(turn).unwrap();
    },
    |play, degrees| {
        let angles = play.cameras.angles() + Angles::from_degrees(degrees, 0.0);
        play.cameras.set_angles(angles).unwrap();
    },
    |play, degrees| play.stick(-degrees * HZ / FULL_STICK, 0.0),
];

#[test]
fn a_flick_past_a_wall_or_a_pillar_never_loses_the_player() {
    const FLICK_FRAMES: u8 = 9;
    /// Seconds: two frames' grace, for an eye that has to get round a pillar.
    const A_BLINK: f32 = 2.0 / HZ;
    for_every_type(exemptions::FLICK, |trial| {
        for (turn, far_end) in HANDS.into_iter().zip([20.0, 0.8, 20.0, 0.8]) {
            for degrees in [90.0, 180.0] {
                let mut play = Play::on_floor(trial.camera);
                play.stage.wall([1.2, 0.0, -far_end], [2.0, 6.0, far_end]);
                play.cameras
                    .edit_rig(|rig| rig.look_mut().set("yaw_rate", FULL_STICK))
                    .unwrap();
                play.run(2.0);

                let mut blindness = Blindness::default();
                for frame in 0..60 {
                    let is_flicking = (1..=FLICK_FRAMES).contains(&frame);
                    let step = degrees / f32::from(FLICK_FRAMES);
                    turn(&mut play, if is_flicking { step } else { 0.0 });
                    play.step(1.0 / HZ);
                    blindness.watch(&play);
                }
                trial.at_most("seconds unseen", blindness.longest(), A_BLINK);
                trial.no_cuts(play.cuts());
            }
        }
    });
}

#[test]
fn a_flick_into_a_wall_turns_the_view_as_far_as_the_hand_asks() {
    for turn in HANDS {
        let mut play = Play::on_floor("follow");
        play.stage.wall([1.2, 0.0, -20.0], [1.5, 6.0, 20.0]);
        play.cameras
            .edit_rig(|rig| rig.look_mut().set("yaw_rate", FULL_STICK))
            .unwrap();
        play.settle();
        for degrees in [27.0; 5].into_iter().chain([0.0; 55]) {
            turn(&mut play, degrees);
            play.step(1.0 / HZ);
            assert!(play.sees_player());
        }
        assert_near(play.degrees().x, 135.0, 0.1);
    }
}

#[test]
fn raising_the_weapon_during_a_flick_takes_nothing_from_it() {
    let [turn_by_mouse, ..] = HANDS;
    let mut play = Play::on_floor("follow");
    play.stage.wall([-4.0, 0.0, -3.5], [4.0, 6.0, -3.0]);
    play.assists_off();
    play.settle();

    for frame in 0..10 {
        if frame == 2 {
            play.ask("aim");
        }
        turn_by_mouse(&mut play, 9.0);
        play.step(1.0 / HZ);
    }
    turn_by_mouse(&mut play, 0.0);
    play.run(1.0);
    assert_near(play.degrees().x, 90.0, 0.5);
}

#[test]
fn a_door_that_closes_behind_the_player_does_not_shut_the_eye_out() {
    let fidgets: [fn(&mut Play); 3] = [
        |_| {},
        |play| play.velocity = Vec3::new(0.05, 0.0, -0.3),
        |play| play.stick(0.02, 0.0),
    ];
    for_each(
        &["follow", "aim", "cover", "platformer", "chase"],
        |camera| {
            for (number, fidget) in fidgets.iter().enumerate() {
                for speed in [1.0, 4.0] {
                    let mut play = Play::on_floor(camera);
                    play.stage.wall([-9.0, 0.0, 0.7], [-1.0, 9.0, 1.0]);
                    play.stage.wall([1.0, 0.0, 0.7], [9.0, 9.0, 1.0]);
                    let door = play.stage.wall([1.0, 0.0, 0.8], [3.0, 9.0, 0.9]);
                    play.settle();
                    fidget(&mut play);

                    let mut blindness = Blindness::default();
                    play.run_with(2.0 / speed, |play| {
                        blindness.watch(play);
                        play.stage.shift(door, Vec3::NEG_X * speed / HZ);
                    });
                    play.run_inspecting(1.0, |play| blindness.watch(play));
                    let case = format!("fidget {number}, {speed} m/s");
                    assert!(blindness.longest() < A_MOMENT / 2.0, "{case}");
                    assert_eq!(play.cuts(), 0, "{case}");
                    if speed <= 1.0 {
                        assert!(play.worst_pop() < POP, "{case}: {}", play.worst_pop());
                    }
                }
            }
        },
    );
}

#[test]
fn a_subject_that_is_fast_from_the_start_is_not_a_teleport_in_every_frame() {
    let mut play = Play::new("follow");
    play.velocity = Vec3::NEG_Z * 200.0;
    play.run_at(15.0, 2.0);
    // Its first step can't be told from a teleport.
    assert!(play.cuts() <= 1, "{} cuts", play.cuts());
    assert!(play.sees_player());
}

#[test]
fn a_door_that_slams_in_one_frame_hides_the_player_for_only_a_moment() {
    let mut play = Play::on_floor("follow");
    play.velocity = Vec3::NEG_Z * 1.5;
    play.settle();
    let z = play.player.feet.z + 0.5;
    play.stage.wall([-9.0, 0.0, z], [9.0, 9.0, z + 0.1]);
    let mut blindness = Blindness::default();
    play.run_inspecting(1.0, |play| blindness.watch(play));
    assert!(blindness.longest() <= A_MOMENT, "{}", blindness.longest());
}
