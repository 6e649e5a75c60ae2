//! `chase` and `bumper`.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::*;

use super::{circle, go};
use crate::support::*;

#[test]
fn chase_surges_lowers_looks_into_turns_and_ignores_a_spin() {
    let mut play = Play::new("chase");
    let resting_height = play.settle().pose.position.y;

    // The vehicle accelerates, and then cruises.
    play.run_with(3.0, |play| play.velocity.z -= 10.0 / HZ);
    assert_over(play.distance(), 7.0);
    play.settle();
    assert!((play.distance() - 6.0).abs() < 0.1);
    assert!(play.eye().y < resting_height - 0.7);

    // It brakes and spins.
    play.run_with(2.9, |play| {
        play.velocity.z += 10.0 / HZ;
        play.player.facing = Quat::from_rotation_y(9.0 / HZ) * play.player.facing;
    });
    assert!(play.distance() < 5.0, "{}", play.distance());
    assert!(play.degrees().x.abs() < 1.0, "{}", play.degrees());

    circle(&mut play, 4.0, |_| {});
    assert_over(play.on_screen(play.player.core(Vec3::Y)).x, 0.15);
}

#[test]
fn chase_ignores_a_slow_spin_on_a_fixed_step() {
    let mut play = Play::new("chase");
    go(&mut play, [0.0, 0.0, -3.0], 1.0);

    // The game draws at 144 Hz, and its physics turns the vehicle at 50 Hz.
    for frame in 0..288 {
        let physics_steps = frame * 50 / 144;
        play.player.facing = Horizon::default().heading(9.0 * physics_steps as f32 / 50.0);
        play.step(1.0 / 144.0);
        assert_under(play.degrees().x, 10.0);
    }
}

#[test]
fn chase_stays_behind_in_reverse() {
    let mut play = Play::new("chase");
    go(&mut play, [0.0, 0.0, 12.0], 3.0);
    assert_under(play.degrees().x, 0.01);
}

#[test]
fn bumper_is_fixed_to_the_vehicle_and_widens() {
    let mut play = Play::new("bumper");
    circle(&mut play, 3.0, |_| {});

    let ahead = play.player.facing.normalize();
    let position_error = play.offset().distance(ahead + Vec3::Y * 0.6);
    let direction_error = play.view().pose.forward().distance(ahead);
    assert_under(position_error + direction_error, 1e-4);
    assert_near(play.view().lens.fov_y().to_degrees(), 67.5, 0.1);
}
