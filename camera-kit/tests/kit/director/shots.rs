//! The shots, asked for by a game with no director.

use camera_kit::glam::{Vec2, Vec3};
use camera_kit::*;

use super::{FRIEND, actor, pair};
use crate::support::*;

/// A shot whose subject is the player and whose target is the friend.
fn shot(camera: &str, friend_feet: [f32; 3]) -> Play {
    let mut play = pair(camera);
    play.others[0].feet = friend_feet.into();
    play.ask(Request::new(camera).with_target(FRIEND));
    play
}

/// Where the two heads are on the screen.
struct Heads {
    player: Vec2,
    friend: Vec2,
}

fn heads(play: &Play) -> Heads {
    Heads {
        player: play.on_screen(play.player.head_or_default(Vec3::Y)),
        friend: play.on_screen(play.others[0].head_or_default(Vec3::Y)),
    }
}

/// The ratio of the player's height to the screen's.
fn player_size(play: &Play) -> f32 {
    let half_height = 0.9;
    let view = play.view();
    let depth = -view.pose.to_local(play.player.head_or_default(Vec3::Y)).z;
    half_height / view.lens.half_extents(depth).y
}

#[test]
fn establishing_shows_everyone_from_head_to_foot_with_room_around() {
    let mut play = shot("establishing", [0.0, 0.0, -4.0]);
    play.others.push(actor(3, [5.0, 0.0, 1.0]));
    play.others.push(actor(4, [-3.0, 2.0, 3.0]));
    play.settle();

    for subject in play.others.iter().chain([&play.player]) {
        for end in [subject.feet, subject.feet + Vec3::Y * 1.8] {
            assert_under(play.on_screen(end).abs().max_element(), 0.85);
        }
    }
}

#[test]
fn track_keeps_its_distance_beside_a_runner_and_ignores_the_stick() {
    let mut play = Play::on_floor("track");
    play.velocity = Vec3::NEG_Z * 4.0;
    play.settle();
    let offset = play.offset();
    assert!(offset.x.abs() > 3.0);

    play.stick(1.0, 1.0);
    play.run(2.0);
    assert!(play.offset().distance(offset) < 0.01);
}

#[test]
fn point_of_view_comes_round_to_look_where_the_actor_faces() {
    let mut play = Play::on_floor("point_of_view");
    play.run(1.0);

    play.player.facing = Vec3::new(1.0, 0.3, 0.0).normalize();
    let forward = play.run(4.0).pose.forward();

    assert_under(forward.angle_between(play.player.facing).to_degrees(), 20.0);
    assert!(play.sees_player());
    assert!(play.worst_jolt() < JOLT);
}

#[test]
fn over_shoulder_has_the_face_on_a_third_past_a_near_shoulder_at_any_gap() {
    for gap in [1.0, 1.6, 3.0, 5.0] {
        let mut play = shot("over_shoulder", [0.0, 0.0, -gap]);
        play.settle();

        let heads = heads(&play);
        assert_near(heads.player.x.abs(), 0.3, 0.01);
        assert_near(heads.friend.x, -0.55 * heads.player.x.signum(), 0.01);
        let metres_behind_friend = -gap - play.eye().z;
        assert!((0.5..2.2).contains(&metres_behind_friend), "{gap}");
        assert!(player_size(&play) > 0.65, "{gap}");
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

        let crown = play.on_screen([0.0, 1.8, 0.0]);
        let looks_right = play.view().pose.right().dot(play.player.facing) > 0.0;
        assert!(play.eye().x * side > 0.0);
        assert!((0.5..0.9).contains(&crown.y));
        assert_eq!(crown.x < 0.0, looks_right);
        assert_near(player_size(&play), 2.4, 0.02);
    }
}

#[test]
fn gun_fight_keeps_both_in_frame_and_its_side_while_the_target_circles_and_climbs() {
    let mut play = shot("gun_fight", [0.0, 0.0, -15.0]);
    play.settle();
    let side = play.eye().x.signum();

    let mut time = 0f32;
    play.run_with(20.0, |play| {
        let heads = heads(play);
        assert!(heads.player.abs().max_element() < 0.95);
        assert!(heads.friend.abs().max_element() < 0.95);
        // The player is at the origin, so this is positive left of the line to the target.
        let leftward = play.others[0].feet.cross(play.eye()).y;
        assert_over(leftward * -side, 0.0);

        time += 1.0 / HZ;
        let around = Horizon::default().heading(0.3 * time) * 15.0;
        let above = Vec3::Y * 5.0 * (1.0 - time.cos());
        play.others[0].feet = around + above;
    });
}

#[test]
fn close_fight_stays_side_on_and_calm_when_the_fighters_change_places() {
    let friend_to_player = |play: &Play| {
        let heads = heads(play);
        heads.player.x - heads.friend.x
    };
    let mut play = shot("close_fight", [0.3, 0.0, -2.5]);
    let forward = play.settle().pose.forward();
    let before = friend_to_player(&play);
    assert_under(forward.z, 0.4);

    play.velocity = Vec3::NEG_Z * 5.0;
    play.run(1.0);
    play.velocity = Vec3::ZERO;
    play.run(3.0);

    let after = friend_to_player(&play);
    assert!(play.view().pose.forward().dot(forward) > 0.8);
    assert!(before * after < 0.0, "they change sides of the screen");
    assert!(play.worst_pop() < POP);
    assert!(play.worst_jolt() < JOLT);
}

fn pose_after_a_walk(camera: &str, hz: f32) -> Pose {
    let mut play = shot(camera, [0.0, 0.0, -3.0]);
    play.step(0.0);
    for velocity in [Vec3::X * 2.0, Vec3::Z * 3.0, Vec3::ZERO] {
        play.velocity = velocity;
        play.run_at(hz, 0.8);
    }
    play.view().pose
}

#[test]
fn a_shot_takes_the_same_path_at_any_frame_rate() {
    for_each(&SHOTS, |camera| {
        let slow = pose_after_a_walk(camera, 30.0);
        let fast = pose_after_a_walk(camera, 240.0);
        assert_under(slow.position.distance(fast.position), 0.1);
        assert_under(degrees_between(&slow, &fast), 0.6);
    });
}

#[test]
fn point_of_view_follows_round_the_corner_of_a_narrow_passage_and_backs_out_again() {
    // The passage is 1.6 m wide. It runs 8 m toward -Z, and then turns toward +X.
    let mut play = Play::on_floor("point_of_view");
    play.stage.wall([-0.9, 0.0, 9.0], [-0.8, 4.0, -10.0]);
    play.stage.wall([0.8, 0.0, 9.0], [20.0, 4.0, -7.2]);
    play.stage.wall([-0.9, 0.0, -8.8], [20.0, 4.0, -10.0]);

    let mut nearest = f32::MAX;
    for direction in [Vec3::NEG_Z, Vec3::X] {
        play.velocity = direction * 2.0;
        play.player.facing = direction;
        play.run_with(4.0, |play| {
            if !play.history.is_empty() {
                nearest = nearest.min(play.distance());
            }
        });
    }

    assert!(play.sees_player());
    assert_eq!(play.cuts(), 0);
    assert!(play.worst_pop() < POP);
    assert!(nearest > 0.5, "{nearest}");
    assert!(play.distance() > 2.8, "{}", play.distance());
}
