//! `flight`.

use camera_kit::glam::{Quat, Vec3};
use fastrand::Rng;

use crate::support::*;

/// Flies at 40 m/s, turning at so many degrees a second about the craft's own X, Y and Z.
fn fly(play: &mut Play, degrees_a_second: Vec3, seconds: f32, mut inspect: impl FnMut(&Play)) {
    for _ in 0..(seconds * HZ) as u32 {
        let turn = Quat::from_scaled_axis(degrees_a_second.map(f32::to_radians) / HZ);
        let rotation = (play.player.rotation.unwrap_or_default() * turn).normalize();
        play.player = play.player.with_rotation(rotation);
        play.velocity = play.player.facing * 40.0;
        play.step(1.0 / HZ);
        inspect(play);
    }
}

fn cruising() -> Play {
    let mut play = Play::new("flight");
    fly(&mut play, Vec3::ZERO, 3.0, |_| {});
    play.history.drain(..play.history.len() - 2);
    play
}

fn assert_shows_craft_and_way_ahead(play: &Play) {
    let frustum = play.view().frustum();
    assert!(frustum.contains(play.player.feet + Vec3::Y));
    assert!(frustum.contains(play.player.feet + play.player.facing * 200.0));
}

#[test]
fn a_loop_is_followed_upside_down_with_no_flip() {
    let mut play = cruising();
    let mut lowest_top = 1f32;
    fly(&mut play, Vec3::X * 90.0, 8.0, |play| {
        assert_shows_craft_and_way_ahead(play);
        lowest_top = lowest_top.min(play.view().pose.up().y);
        assert_under(play.view().pose.right().distance(Vec3::X), 0.01);
    });
    assert_under(lowest_top + 1.0, 0.01);
    assert_under(play.fastest_turn(), 100.0);
    assert_under(play.worst_pop(), 3.0);
}

#[test]
fn it_takes_the_chosen_fraction_of_a_bank() {
    for fraction in [0.0, 0.5, 1.0] {
        let mut play = cruising();
        play.set("flight", "roll_fraction", fraction);
        fly(&mut play, Vec3::Z * 60.0, 1.0, |_| {});
        fly(&mut play, Vec3::ZERO, 4.0, |_| {});
        assert_near(
            play.view().pose.right().y.asin().to_degrees(),
            60.0 * fraction,
            0.1,
        );
    }
}

#[test]
fn each_axis_has_its_own_lag() {
    let degrees_behind = |rate: Vec3| {
        let mut play = cruising();
        play.set("flight", "attitude_lag", [0.1, 0.4, 0.0]);
        play.set("flight", "look_down", 0.0);
        play.set("flight", "roll_fraction", 1.0);
        fly(&mut play, rate, 3.0, |_| {});
        play.view()
            .pose
            .rotation
            .angle_between(play.player.rotation.unwrap())
            .to_degrees()
    };
    assert_near(degrees_behind(Vec3::X * 20.0), 2.0, 0.15);
    assert_near(degrees_behind(Vec3::Y * 20.0), 8.0, 0.3);
    assert_near(degrees_behind(Vec3::Z * 20.0), 0.0, 0.15);
}

#[test]
fn in_any_aerobatics_the_way_ahead_stays_on_screen_and_nothing_pops() {
    for seed in 0..20 {
        let mut random = Rng::with_seed(seed);
        let mut play = cruising();
        let mut rate = Vec3::ZERO;
        for _ in 0..10 {
            let wanted =
                Vec3::from([150.0, 90.0, 150.0].map(|most| between(&mut random, -most, most)));
            for _ in 0..50 {
                rate = rate.move_towards(wanted, 600.0 / HZ);
                fly(
                    &mut play,
                    rate,
                    1.001 / HZ,
                    assert_shows_craft_and_way_ahead,
                );
            }
        }
        assert_eq!(play.cuts(), 0);
        assert_under(play.worst_pop(), POP);
        assert_under(play.worst_jolt(), JOLT);
    }
}

#[test]
fn a_rotation_that_is_not_one_is_reported_and_the_view_held() {
    let mut play = cruising();
    let before = play.view();
    play.player.rotation = Some(Quat::from_xyzw(0.0, 0.0, 0.0, 0.0));
    assert_eq!(play.step(1.0 / HZ), before);
    assert_eq!(
        play.cameras.fault(),
        Some(camera_kit::Fault::BadSubject(PLAYER))
    );
}
