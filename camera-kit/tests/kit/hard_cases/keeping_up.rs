//! Hands, subjects and doors that move faster than a camera would like to.

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

/// Ways to turn the view to the left by some degrees in the next frame.
const HANDS: [fn(&mut Play, f32); 3] = [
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
];

#[test]
fn a_flick_into_a_wall_never_loses_the_player() {
    const FLICK_FRAMES: u8 = 5;
    for (hand, turn) in HANDS.iter().enumerate() {
        for degrees in [90.0, 135.0, 175.0] {
            let mut play = Play::on_floor("follow");
            play.stage.wall([1.2, 0.0, -20.0], [1.5, 6.0, 20.0]);
            play.assists_off();
            play.settle();

            for frame in 0..60 {
                let is_flicking = (1..=FLICK_FRAMES).contains(&frame);
                let step = degrees / f32::from(FLICK_FRAMES);
                turn(&mut play, if is_flicking { step } else { 0.0 });
                play.step(1.0 / HZ);
                assert!(play.sees_player(), "hand {hand}, {degrees}°, frame {frame}");
            }
            assert_near(play.degrees().x, degrees, 0.1);
            assert_eq!(play.cuts(), 0);
        }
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
    for speed in [1.0, 3.0] {
        let mut play = Play::on_floor("follow");
        let door = play.stage.wall([3.0, 0.0, 1.5], [9.0, 6.0, 1.7]);
        play.settle();

        play.run_with(6.0 / speed, |play| {
            assert!(play.sees_player(), "{speed} m/s");
            play.stage.shift(door, Vec3::NEG_X * speed / HZ);
        });
        assert_under(play.eye().z, 1.5);
        assert_eq!(play.cuts(), 0);
    }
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
