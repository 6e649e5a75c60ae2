//! The shots, asked for by a game with no director.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::*;

use super::{FRIEND, pair};
use crate::support::*;

const SHOTS: [&str; 7] = [
    "establishing",
    "track",
    "point_of_view",
    "over_shoulder",
    "close_shot",
    "gun_fight",
    "close_fight",
];

fn shot(camera: &str, friend: [f32; 3]) -> Play {
    let mut play = pair(camera);
    play.others[0].feet = friend.into();
    play.ask(Request::new(camera).with_target(FRIEND));
    play
}

/// The player's head and the friend's.
fn heads(play: &Play) -> [Vec2; 2] {
    [play.player, play.others[0]].map(|actor| play.on_screen(actor.head_or_default(Vec3::Y)))
}

/// The player's height over the screen's.
fn size(play: &Play) -> f32 {
    0.9 / play
        .view()
        .lens
        .half_extents(
            -play
                .view()
                .pose
                .to_local(play.player.head_or_default(Vec3::Y))
                .z,
        )
        .y
}

#[test]
fn establishing_shows_everyone_from_head_to_foot_with_room_around() {
    let mut play = shot("establishing", [0.0, 0.0, -4.0]);
    play.others.extend(
        [[5.0, 0.0, 1.0], [-3.0, 2.0, 3.0]]
            .into_iter()
            .zip(3..)
            .map(|(feet, id)| Subject::new(id, feet).with_role(Role::Actor)),
    );
    play.settle();
    let ends = play
        .others
        .iter()
        .chain([&play.player])
        .flat_map(|actor| [actor.feet, actor.feet + Vec3::Y * 1.8]);
    assert_under(
        ends.map(|end| play.on_screen(end).abs().max_element())
            .fold(0.0, f32::max),
        0.85,
    );
}

#[test]
fn track_keeps_its_distance_beside_a_runner_and_ignores_the_stick() {
    let mut play = Play::on_floor("track");
    play.velocity = Vec3::NEG_Z * 4.0;
    play.settle();
    let offset = play.offset();
    play.stick(1.0, 1.0);
    play.run(2.0);
    assert!(play.offset().distance(offset) < 0.01 && offset.x.abs() > 3.0);
}

#[test]
fn point_of_view_comes_round_to_look_where_the_actor_faces() {
    let mut play = Play::on_floor("point_of_view");
    play.run(1.0);
    play.player.facing = Vec3::new(1.0, 0.3, 0.0).normalize();
    play.run(4.0);
    assert_under(
        play.view()
            .pose
            .forward()
            .angle_between(play.player.facing)
            .to_degrees(),
        20.0,
    );
    assert!(play.sees_player() && play.worst_jolt() < JOLT);
}

#[test]
fn over_shoulder_has_the_face_on_a_third_past_a_near_shoulder_at_any_gap() {
    for gap in [1.0, 1.6, 3.0, 5.0] {
        let mut play = shot("over_shoulder", [0.0, 0.0, -gap]);
        play.settle();
        let [face, shoulder] = heads(&play);
        assert_near(face.x.abs(), 0.3, 0.01);
        assert_near(shoulder.x, -0.55 * face.x.signum(), 0.01);
        assert!(
            (0.5..2.2).contains(&(-gap - play.eye().z)) && size(&play) > 0.65,
            "{gap}"
        );
    }
}

#[test]
fn the_shoulder_in_the_foreground_is_not_faded() {
    let mut play = shot("over_shoulder", [0.0, 0.0, -1.6]);
    play.stage.character(FRIEND, [0.0, 0.0, -1.6]);
    play.settle();
    assert_eq!(play.cameras.fades().count(), 0);
}

#[test]
fn close_shot_leaves_headroom_and_room_on_the_side_that_the_actor_looks_to() {
    for side in [-3.0, 3.0] {
        let mut play = pair("there");
        play.place("there", [side, 1.7, -1.0], [0.0, 1.6, 0.0]);
        play.run(0.1);
        play.ask(Request::new("close_shot").with_target(FRIEND));
        play.settle();
        let (crown, looks_right) = (
            play.on_screen([0.0, 1.8, 0.0]),
            play.view().pose.right().dot(play.player.facing) > 0.0,
        );
        assert!(
            play.eye().x * side > 0.0
                && (0.5..0.9).contains(&crown.y)
                && (crown.x < 0.0) == looks_right
        );
        assert_near(size(&play), 2.4, 0.02);
    }
}

#[test]
fn gun_fight_keeps_both_in_frame_and_its_side_while_the_target_circles_and_climbs() {
    let (mut play, mut time) = (shot("gun_fight", [0.0, 0.0, -15.0]), 0.0f32);
    play.settle();
    let side = play.eye().x.signum();
    play.run_with(20.0, |play| {
        assert!(
            heads(play)
                .iter()
                .all(|head| head.abs().max_element() < 0.95)
        );
        assert_over(play.others[0].feet.cross(play.eye()).y * -side, 0.0);
        time += 1.0 / HZ;
        play.others[0].feet =
            Horizon::default().heading(0.3 * time) * 15.0 + Vec3::Y * 5.0 * (1.0 - time.cos());
    });
}

#[test]
fn close_fight_stays_side_on_and_calm_when_the_fighters_change_places() {
    let mut play = shot("close_fight", [0.3, 0.0, -2.5]);
    play.settle();
    let (forward, before) = (play.view().pose.forward(), heads(&play));
    assert_under(forward.z, 0.4);
    play.velocity = Vec3::NEG_Z * 5.0;
    play.run(1.0);
    play.velocity = Vec3::ZERO;
    play.run(3.0);
    let after = heads(&play);
    assert!(
        play.view().pose.forward().dot(forward) > 0.8
            && (before[0].x - before[1].x) * (after[0].x - after[1].x) < 0.0
    );
    assert!(play.worst_pop() < POP && play.worst_jolt() < JOLT);
}

#[test]
fn a_shot_takes_the_same_path_at_any_frame_rate() {
    for_each(&SHOTS, |camera| {
        let [slow, fast] = [30.0, 240.0].map(|hz| {
            let mut play = shot(camera, [0.0, 0.0, -3.0]);
            play.step(0.0);
            for velocity in [Vec3::X * 2.0, Vec3::Z * 3.0, Vec3::ZERO] {
                play.velocity = velocity;
                play.run_at(hz, 0.8);
            }
            play.view().pose
        });
        assert_under(slow.position.distance(fast.position), 0.1);
        assert_under(degrees_between(&slow, &fast), 0.6);
    });
}

#[test]
fn point_of_view_follows_round_the_corner_of_a_narrow_passage_and_backs_out_again() {
    let mut play = Play::on_floor("point_of_view");
    play.stage.wall([-0.9, 0.0, 9.0], [-0.8, 4.0, -10.0]);
    play.stage.wall([0.8, 0.0, 9.0], [20.0, 4.0, -7.2]);
    play.stage.wall([-0.9, 0.0, -8.8], [20.0, 4.0, -10.0]);
    let mut nearest = f32::MAX;
    for way in [Vec3::NEG_Z, Vec3::X] {
        (play.velocity, play.player.facing) = (way * 2.0, way);
        play.run_with(4.0, |play| {
            nearest = if play.history.is_empty() {
                nearest
            } else {
                nearest.min(play.distance())
            }
        });
    }
    assert!(play.sees_player() && play.cuts() == 0 && play.worst_pop() < POP);
    assert!(
        nearest > 0.5 && play.distance() > 2.8,
        "{nearest}, {}",
        play.distance()
    );
}
