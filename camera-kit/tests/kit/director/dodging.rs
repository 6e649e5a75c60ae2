//! How the shots find somewhere to see from, among walls and bodies.

use camera_kit::director::Cue;
use camera_kit::glam::Vec3;
use camera_kit::*;

use super::{FRIEND, Film, actor, pair};
use crate::support::*;

const FIGHTS: [&str; 2] = ["gun_fight", "close_fight"];
/// Degrees a second beyond which a turn is a whip.
const WHIP: f32 = 360.0;

fn fight(camera: &str, enemy_feet: [f32; 3]) -> Play {
    let mut play = pair(camera);
    play.others[0].feet = enemy_feet.into();
    play.ask(Request::new(camera).with_target(FRIEND));
    play
}

fn sees(play: &Play, someone: &Subject) -> bool {
    let head = someone.head_or_default(Vec3::Y);
    play.view().frustum().contains(head) && !play.stage.blocked(play.eye(), head)
}

#[track_caller]
fn assert_smooth(play: &Play) {
    assert_eq!(play.cuts(), 0);
    assert_under(play.worst_pop(), POP);
    assert_under(play.worst_jolt(), JOLT);
    for [(_, before), (dt, after)] in play.history.array_windows() {
        let turn = before.pose.forward().angle_between(after.pose.forward());
        assert_under(turn.to_degrees() / dt, WHIP);
    }
}

#[test]
fn a_duel_that_circles_in_a_corner_keeps_both_in_sight() {
    for_each(&FIGHTS, |camera| {
        let mut play = fight(camera, [0.0, 0.0, -1.2]);
        play.stage.wall([-1.7, 0.0, -9.0], [-1.9, 9.0, 9.0]);
        play.stage.wall([-9.0, 0.0, 1.7], [9.0, 9.0, 1.9]);
        play.settle();

        let mut time = 0f32;
        let mut frames_without_enemy = 0;
        play.run_with(12.0, |play| {
            time += 1.0 / HZ;
            let across = Horizon::default().heading(1.5 * time) * 1.2;
            play.others[0].feet = across;
            play.player.feet = -across * time.min(1.0);
            assert!(play.sees_player(), "at {time} s");
            frames_without_enemy += u32::from(!sees(play, &play.others[0]));
            assert_over(play.distance(), 0.6);
        });
        assert_under(frames_without_enemy as f32 / HZ, 0.25);
        assert_smooth(&play);
    });
}

#[test]
fn a_wall_that_appears_before_the_enemy_is_got_round_and_then_the_eye_rests() {
    for_each(&FIGHTS, |camera| {
        let mut play = fight(camera, [0.0, 0.0, -4.0]);
        play.settle();
        let enemy = play.others[0];
        let side = play.eye().x.signum();
        // A partition beside the enemy, which hides it from that side and not from the player.
        play.stage
            .wall([0.2 * side, 0.0, -1.0], [0.3 * side, 9.0, -3.5]);
        play.stage
            .wall([0.5 * side, 0.0, -3.0], [0.6 * side, 9.0, -6.0]);
        assert!(!sees(&play, &enemy));

        play.run(2.5);
        assert!(sees(&play, &play.player) && sees(&play, &enemy));
        assert_smooth(&play);

        play.run(4.0);
        let eye = play.eye();
        assert_under(play.run(3.0).pose.position.distance(eye), 0.01);
    });
}

#[test]
fn every_shot_follows_along_a_passage_at_any_angle() {
    for_each(&SHOTS, |camera| {
        for degrees in [0f32, 37.0, 98.0] {
            let along = Horizon::default().heading(degrees.to_radians());
            let mut play = Play::on_floor(camera);
            for side in [-0.55, 0.55] {
                let centre = along * 25.0 + along.cross(Vec3::Y) * side;
                let wall = rapier3d::prelude::ColliderBuilder::cuboid(0.05, 9.0, 20.0);
                play.stage.add(
                    wall.translation(centre)
                        .rotation(Vec3::Y * degrees.to_radians()),
                );
            }
            play.player.facing = along;
            play.velocity = along * 3.0;
            play.run(8.0);

            assert!(play.sees_player(), "{degrees}");
            assert_over(play.distance(), 1.0);
            assert_eq!(play.cuts(), 0, "{degrees}");
        }
    });
}

#[test]
fn a_new_enemy_behind_the_view_is_shown_within_a_second() {
    let mut film = Film::new(pair("follow"));
    film.play.others[0].feet.z = -8.0;
    let behind = actor(3, [1.0, 0.0, 9.0]);
    film.play.others.push(behind);
    film.cue(Cue::gun_fight(FRIEND), 4.0);
    film.play.history.clear();
    assert!(!sees(&film.play, &behind));

    film.cue(Cue::gun_fight(behind.id), 0.9);
    assert!(sees(&film.play, &behind));

    film.run(4.0);
    assert!(film.play.eye().z < -2.0, "it ends up behind the player");
    assert_smooth(&film.play);
}
