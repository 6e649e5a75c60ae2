//! `cover`, `edge`, `melee` and `death`.

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

/// Crouched at `x` behind a wall that runs from x = -3 to 3.
fn in_cover(wall_height: f32, x: f32) -> Play {
    let mut play = Play::on_floor("cover");
    play.stage
        .wall([-3.0, 0.0, -0.9], [3.0, wall_height, -0.45]);
    play.player.height = 0.9;
    play.player.feet.x = x;
    play.settle();
    play
}

#[test]
fn cover_takes_the_open_shoulder_and_peeks_around_the_corner() {
    for side in [-1.0, 1.0] {
        let play = in_cover(3.0, 2.3 * side);
        let eye = play.eye();
        assert!(eye.x * side > 3.2);
        assert!(!play.stage.blocked(eye, eye + Vec3::NEG_Z * 9.0));
    }
}

#[test]
fn cover_peeks_over_a_low_top_and_not_over_a_high_one() {
    assert_over(in_cover(1.2, 0.0).eye().y, 1.4);
    assert_near(in_cover(3.0, 0.0).eye().y, 0.81, 1e-3);
}

#[test]
fn cover_changes_shoulder_smoothly_as_the_subject_sidles_along() {
    let mut play = in_cover(3.0, 2.6);

    play.velocity = Vec3::NEG_X * 1.5;
    play.run(2.2);
    assert_near(play.offset().x, -0.45, 0.2);

    play.run(1.3);
    assert!(play.eye().x < -3.0);
    assert!(play.worst_pop() < 3.0);
    assert_eq!(play.worst_jolt(), 0.0);
}

/// Facing a long wall, just below its top.
fn hanging() -> Play {
    let mut play = Play::new("follow");
    play.stage.wall([-50.0, -20.0, -9.0], [50.0, 1.9, -0.4]);
    play
}

#[test]
fn edge_comes_round_to_the_open_side_and_limits_yaw() {
    let mut play = hanging();
    play.cameras
        .set_angles(Angles::from_degrees(170.0, -60.0))
        .unwrap();
    play.settle();
    play.ask("edge");
    assert_over(play.run(1.5).pose.position.z, 0.5);
    for way in [1.0, -1.0] {
        play.stick(way, 0.0);
        play.run(2.0);
        assert_near(play.degrees().x, -65.0 * way, 0.01);
    }
    assert_eq!(play.cuts(), 0);
}

#[test]
fn edge_leads_along_the_ledge() {
    for way in [1.0, -1.0] {
        let mut play = hanging();
        play.ask("edge");
        play.velocity = Vec3::X * 1.5 * way;
        play.settle();
        assert_near(play.degrees().x, -25.0 * way, 0.1);
        assert!(
            play.on_screen(play.player.core(Vec3::Y)).x * way < -0.05,
            "more is shown ahead than behind"
        );
    }
}

/// A fight at (10, 0, 10) that faces -Z, with a move that has a path 2.5 m to each side. There is a
/// wall at each of `wall_offsets`, in metres to the right of the fighters.
fn fight(wall_offsets: &[f32]) -> Play {
    let mut play = Play::on_floor("follow");
    let path_at = |x| clip_through(&[[x, 1.6, 1.5], [x, 1.2, -1.5]], 1.0, [0.0, 1.3, -0.6]);
    play.cameras
        .edit_rig(|rig| rig.add_clip("punch", [path_at(-2.5), path_at(2.5)]))
        .unwrap();
    for offset in wall_offsets {
        let x = 10.0 + offset;
        play.stage.wall([x - 0.05, 0.0, 0.0], [x + 0.05, 9.0, 20.0]);
    }
    play.player.feet = Vec3::new(10.0, 0.0, 10.0);
    let enemy = Subject::new(2, [10.0, 0.0, 8.8]).with_role(Role::Target);
    play.others.push(enemy);
    play.settle();

    let punch = Request::new("melee").with_target(2).with_clip("punch");
    play.ask(punch.with_blend(Blend::new(0.3)));
    play.run(1.5);
    play
}

/// Asks for the same move again, as a new take.
fn punch_again(play: &mut Play) {
    play.ask(play.request.unwrap().with_take(1));
}

#[test]
fn melee_plays_the_path_that_neither_collides_nor_loses_the_fighters() {
    // A wall at 2.5 m is on a path. One at 1.5 m is between that path and the fighters.
    for wall_offset in [-2.5f32, 2.5, -1.5, 1.5] {
        let play = fight(&[wall_offset]);
        let other_side = -2.5 * wall_offset.signum();
        let end_of_path = Vec3::new(10.0 + other_side, 1.2, 8.5);
        assert_under(play.eye().distance(end_of_path), 1e-4);
    }
}

#[test]
fn melee_frames_the_fighters_itself_when_no_path_is_left() {
    let play = fight(&[-2.5, 1.5]);
    assert!(play.sees_player());
    assert!(play.view().frustum().contains(play.others[0].core(Vec3::Y)));
    assert_under(play.view().pose.forward().z, 0.01);
    assert!(play.eye().x < 9.0, "it is on the roomier side");
}

#[test]
fn a_melee_move_finishes_whether_or_not_a_path_was_clear() {
    let in_the_open = fight(&[]);
    let between_walls = fight(&[-2.5, 1.5]);
    for mut play in [in_the_open, between_walls] {
        punch_again(&mut play);
        play.step(0.1);
        play.step(1.1);
        let finished = Event::ClipFinished("melee".into());
        assert!(play.cameras.events().contains(&finished));
    }
}

#[test]
fn each_melee_move_blends_to_the_next() {
    let mut play = fight(&[]);

    punch_again(&mut play);
    play.run(0.1);

    let layers = play.cameras.layers();
    let moves = layers.filter(|layer| layer.camera == Some("melee".into()));
    assert_eq!(moves.count(), 2);
    assert_eq!(play.cuts(), 0);
}

#[test]
fn death_settles_on_a_clear_view_and_lets_go() {
    let mut play = Play::on_floor("follow");
    // A low wall behind the subject hides a fallen body from where the eye is.
    let body = Vec3::Y * 0.35;
    play.stage.wall([-9.0, 0.0, 0.5], [9.0, 1.2, 0.8]);
    play.settle();
    assert!(play.stage.blocked(play.eye(), body));

    play.ask("death");
    let settled = play.run(8.0).pose.position;
    assert!(!play.stage.blocked(settled, body));
    assert!(settled.length() > 4.0);
    assert_eq!(play.cuts(), 0);
    assert!(play.worst_pop() < 5.0);

    // When the body moves, the eye stays and only turns.
    play.player.feet.z = -2.0;
    assert_under(play.run(3.0).pose.position.distance(settled), 1e-3);
    assert_under(play.on_screen(play.player.feet + body).length(), 1e-3);
}
