//! `cover`, `edge`, `melee` and `death`.

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

/// Crouched behind a wall of this height that runs from x = -3 to 3.
fn in_cover(height: f32, x: f32) -> Play {
    let mut play = Play::on_floor("cover");
    play.stage.wall([-3.0, 0.0, -0.9], [3.0, height, -0.45]);
    (play.player.height, play.player.feet.x) = (0.9, x);
    play.settle();
    play
}

#[test]
fn cover_takes_the_open_shoulder_and_peeks_around_the_corner() {
    for side in [-1.0, 1.0] {
        let play = in_cover(3.0, 2.3 * side);
        assert!(
            play.eye().x * side > 3.2
                && !play
                    .stage
                    .blocked(play.eye(), play.eye() + Vec3::NEG_Z * 9.0)
        );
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
    assert!(play.eye().x < -3.0 && play.worst_pop() < 3.0 && play.worst_jolt() == 0.0);
}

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

/// A fight at (10, 0, 10) that faces -Z, with a move that has a path on each side.
fn fight(walls: &[f32]) -> Play {
    let mut play = Play::on_floor("follow");
    let takes =
        [-2.5, 2.5].map(|x| clip_through(&[[x, 1.6, 1.5], [x, 1.2, -1.5]], 1.0, [0.0, 1.3, -0.6]));
    play.cameras
        .edit_rig(|rig| rig.add_clip("punch", takes))
        .unwrap();
    for x in walls {
        play.stage
            .wall([10.0 + x - 0.05, 0.0, 0.0], [10.0 + x + 0.05, 9.0, 20.0]);
    }
    play.player.feet = Vec3::new(10.0, 0.0, 10.0);
    play.others
        .push(Subject::new(2, [10.0, 0.0, 8.8]).with_role(Role::Target));
    play.settle();
    play.ask(
        Request::new("melee")
            .with_target(2)
            .with_clip("punch")
            .with_blend(Blend::new(0.3)),
    );
    play.run(1.5);
    play
}

#[test]
fn melee_plays_the_path_that_neither_collides_nor_loses_the_fighters() {
    for (wall, side) in [(-2.5, 2.5), (2.5, -2.5), (-1.5, 2.5), (1.5, -2.5)] {
        assert_under(
            fight(&[wall])
                .eye()
                .distance(Vec3::new(10.0 + side, 1.2, 8.5)),
            1e-4,
        );
    }
}

#[test]
fn melee_frames_the_fighters_itself_when_no_path_is_left() {
    let play = fight(&[-2.5, 1.5]);
    assert!(play.sees_player() && play.view().frustum().contains(play.others[0].core(Vec3::Y)));
    assert_under(play.view().pose.forward().z, 0.01);
    assert!(play.eye().x < 9.0, "it is on the roomier side");
}

#[test]
fn a_melee_move_finishes_whether_or_not_a_path_was_clear() {
    for walls in [&[][..], &[-2.5, 1.5]] {
        let mut play = fight(walls);
        play.ask(play.request.unwrap().with_take(1));
        play.step(0.1);
        play.step(1.1);
        assert!(
            play.cameras
                .events()
                .contains(&Event::ClipFinished("melee".into()))
        );
    }
}

#[test]
fn each_melee_move_blends_to_the_next() {
    let mut play = fight(&[]);
    play.ask(play.request.unwrap().with_take(1));
    play.run(0.1);
    assert_eq!(
        play.cameras
            .layers()
            .filter(|layer| layer.camera == Some("melee".into()))
            .count(),
        2
    );
    assert_eq!(play.cuts(), 0);
}

#[test]
fn death_settles_on_a_clear_view_and_lets_go() {
    let mut play = Play::on_floor("follow");
    // A low wall behind the subject hides a fallen body from where the eye is.
    play.stage.wall([-9.0, 0.0, 0.5], [9.0, 1.2, 0.8]);
    play.settle();
    assert!(play.stage.blocked(play.eye(), Vec3::Y * 0.35));
    play.ask("death");
    let settled = play.run(8.0).pose.position;
    assert!(!play.stage.blocked(settled, Vec3::Y * 0.35) && settled.length() > 4.0);
    assert!(play.cuts() == 0 && play.worst_pop() < 5.0);
    play.player.feet.z = -2.0;
    assert_under(play.run(3.0).pose.position.distance(settled), 1e-3);
    assert_under(play.on_screen([0.0, 0.35, -2.0]).length(), 1e-3);
}
