//! `gun_fight` in the player's hands.

use camera_kit::director::Cue;
use camera_kit::glam::{Vec2, Vec3};
use camera_kit::*;

use super::{FRIEND, Film, actor, pair};
use crate::support::*;

/// A settled gun fight with an enemy 12 m ahead.
fn gun_fight() -> Play {
    let mut play = pair("gun_fight");
    play.others[0].feet.z = -12.0;
    play.ask(Request::new("gun_fight").with_target(FRIEND));
    play.settle();
    play
}

fn shows_enemy(play: &Play) -> bool {
    let head = play.others[0].head_or_default(Vec3::Y);
    play.view().frustum().contains(head)
}

/// The view's yaw and pitch, in degrees.
fn angles(play: &Play) -> Vec2 {
    let angles = play.cameras.angles();
    Vec2::new(angles.yaw.to_degrees(), angles.pitch.to_degrees())
}

/// Moves the mouse by `counts` over `seconds`, and returns the degrees that the view turned.
fn move_mouse(play: &mut Play, counts: [f32; 2], seconds: f32) -> Vec2 {
    let mut turned = Vec2::ZERO;
    let frames = (seconds * HZ).round();
    play.look.mouse = Vec2::from(counts) / frames;
    for _ in 0..frames as u32 {
        let before = angles(play);
        play.step(1.0 / HZ);
        let step = angles(play) - before;
        turned += step.with_x(wrap_angle(step.x.to_radians()).to_degrees());
        assert!(play.sees_player());
    }
    play.look = LookInput::default();
    turned
}

#[test]
fn it_turns_as_far_as_the_aim_camera_does_even_in_a_flick_beside_a_wall() {
    for (counts, seconds) in [
        ([150.0, 80.0], 1.0),
        ([-1500.0, 0.0], 0.15),
        ([1500.0, -100.0], 0.15),
    ] {
        let mut aim = Play::on_floor("aim");
        aim.set("aim", "fov_y", 60.0);
        aim.settle();
        let asked = move_mouse(&mut aim, counts, seconds);

        let mut play = gun_fight();
        play.stage.wall([-9.0, 0.0, -1.5], [-1.5, 9.0, 1.5]);
        play.stage.wall([1.5, 0.0, -1.5], [9.0, 9.0, 1.5]);
        play.run(1.0);
        let turned = move_mouse(&mut play, counts, seconds);

        assert_over(asked.length(), 10.0);
        assert_under(turned.distance(asked), 0.01);
        assert_eq!(play.cuts(), 0);
    }
}

#[test]
fn once_aimed_it_never_turns_by_itself_while_the_enemy_is_in_frame() {
    let mut play = gun_fight();
    play.stage.wall([-9.0, 0.0, 4.0], [9.0, 9.0, 5.0]);
    move_mouse(&mut play, [60.0, 20.0], 0.2);
    let aimed = play.view().pose.rotation;

    // The player strafes and backs against the wall, and the enemy runs to and fro.
    let mut time = 0f32;
    play.run_with(10.0, |play| {
        time += 1.0 / HZ;
        play.player.feet = Vec3::new(2.0 * time.sin(), 0.0, 1.5 - 1.5 * time.cos());
        play.others[0].feet.x = -3.0 * (2.0 * time).sin();
        assert_eq!(play.view().pose.rotation, aimed);
        assert!(play.sees_player());
    });
}

#[test]
fn left_looking_away_it_holds_for_a_while_and_then_goes_back_to_the_fight_smoothly() {
    for assists in [true, false] {
        let mut play = gun_fight();
        play.set_comfort("assists", assists);
        move_mouse(&mut play, [1200.0, 0.0], 1.0);
        let aimed = play.view().pose.rotation;
        assert!(!shows_enemy(&play));
        assert_eq!(play.run(2.9).pose.rotation, aimed);

        play.history.clear();
        play.run(3.0);

        assert_eq!(shows_enemy(&play), assists);
        assert_eq!(play.view().pose.rotation == aimed, !assists);
        assert!(play.worst_pop() < POP);
        assert!(play.worst_jolt() < JOLT);
    }
}

#[test]
fn it_is_taken_over_without_a_jump_while_it_is_going_round() {
    let mut play = gun_fight();
    play.others[0].feet = Vec3::new(12.0, 0.0, 0.0);
    play.run(0.3);
    let before = play.view().pose;

    let turned = move_mouse(&mut play, [0.1, 0.0], 1.0 / HZ);

    assert_under(turned.length(), 0.05);
    assert_under(play.eye().distance(before.position), 0.1);
}

#[test]
fn the_director_keeps_the_players_aim_when_the_enemy_changes() {
    let mut film = Film::new(pair("follow"));
    film.play.others[0].feet.z = -12.0;
    film.play.others.push(actor(3, [12.0, 0.0, -4.0]));
    film.cue(Cue::gun_fight(FRIEND), 3.0);
    film.play.stick(0.02, 0.0);
    film.run(1.5);
    let before = angles(&film.play);
    film.run(1.0);
    let asked = angles(&film.play) - before;

    let before = angles(&film.play);
    film.cue(Cue::gun_fight(3), 1.0);

    assert_eq!(film.takes.last().unwrap().target, Some(3));
    assert_under((angles(&film.play) - before).distance(asked), 0.5);
}
