//! The way that a blend takes around the subject and around walls.

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

/// Stays at an offset from the subject's head and looks at it.
#[derive(Clone)]
struct Around {
    offset: Vec3,
}

impl GameCamera for Around {
    fn update(&mut self, cx: &mut Context) -> Shot {
        let head = cx.subject.head_or_default(Vec3::Y);
        // The sway makes the shorter way round change sides throughout a blend.
        let sway = Vec3::X * 0.1 * (cx.subject.feet.x * 4.0).sin();
        let eye = head + self.offset + sway;
        Shot::new(Pose::looking_at(eye, head, Vec3::Y), cx.lens).with_pivot(head)
    }
}

#[test]
fn cameras_180_degrees_apart_keep_to_one_side_of_a_moving_subject() {
    /// Metres to one side, beyond which the eye is there by the blend's choice and not by sway.
    const CLEARLY_ASIDE: f32 = 0.5;
    let mut rig = default_rig();
    for (name, z) in [("behind", 4.0), ("ahead", -4.0)] {
        let offset = Vec3::new(0.0, 0.5, z);
        let around = CameraType::new("around", "Keeps a bearing.", Around { offset });
        rig.add_camera(name, &around).unwrap();
    }
    let mut play = Play::with_rig(rig, "behind");
    play.velocity = Vec3::X * 5.0;
    play.settle();

    play.ask(Request::new("ahead").with_blend(Blend::new(1.5)));
    let mut went_left = false;
    let mut went_right = false;
    play.run_with(1.6, |play| {
        assert_over(play.distance(), 3.9);
        let head = play.player.head_or_default(Vec3::Y);
        assert_under(play.on_screen(head).length(), 0.01);
        went_left |= play.offset().x < -CLEARLY_ASIDE;
        went_right |= play.offset().x > CLEARLY_ASIDE;
    });
    assert_ne!(went_left, went_right);
    assert_near(play.offset().z, -4.0, 1e-3);
    assert_under(play.worst_pop(), 2.0);
}

/// Two rooms with a camera in each, and the player in the doorway between them.
fn two_rooms() -> Play {
    let mut play = Play::on_floor("west");
    play.stage.wall([-0.1, 0.0, 1.0], [0.1, 30.0, 60.0]);
    play.stage.wall([-0.1, 0.0, -60.0], [0.1, 30.0, -1.0]);
    play.place("west", [-4.0, 2.0, 5.0], [0.0, 1.0, 0.0]);
    play.place("east", [4.0, 2.0, 5.0], [0.0, 1.0, 0.0]);
    play
}

#[test]
fn a_blend_between_rooms_goes_around_the_corner() {
    let mut play = two_rooms();
    play.settle();
    play.ask(Request::new("east").with_blend(Blend::new(1.5)));
    play.run(2.0);
    assert_eq!(play.eye(), Vec3::new(4.0, 2.0, 5.0));
    assert_eq!(play.cuts(), 0);
    assert_under(play.worst_pop(), 5.0);
}

#[test]
fn a_bent_blend_that_ends_near_the_subject_does_not_overshoot() {
    let mut play = two_rooms();
    play.place("far", [-12.0, 2.0, 12.0], [0.0, 1.0, 0.0]);
    play.place("door", [0.8, 2.0, 1.6], [0.0, 1.0, 0.0]);
    play.ask("far");
    play.settle();
    play.ask(Request::new("door").with_blend(Blend::new(2.0)));
    play.run_with(2.5, |play| {
        let eye = play.eye();
        assert!(eye.x < 1.3 && eye.z > -0.7, "{eye}");
    });
    assert_eq!(play.cuts(), 0);
}

/// The player has left the camera behind, two corners back.
fn out_of_sight() -> Play {
    let mut play = two_rooms();
    play.player.feet = Vec3::new(-2.0, 0.0, 0.0);
    play.settle();
    for velocity in [Vec3::X * 5.0, Vec3::Z * 5.0] {
        play.velocity = velocity;
        play.run(1.0);
    }
    play.velocity = Vec3::ZERO;
    assert!(!play.sees_player());
    play
}

#[test]
fn a_camera_that_has_lost_the_subject_is_cut_from() {
    let mut play = out_of_sight();
    play.ask("follow");
    assert!(play.step(1.0 / HZ).cut);
    assert!(play.sees_player());
}

#[test]
fn a_blend_that_avoids_cuts_follows_the_way_that_the_subject_took() {
    let mut play = out_of_sight();
    play.ask(Request::new("follow").avoiding_cuts());
    play.run(2.0);
    assert!(play.sees_player());
    assert_eq!(play.cuts(), 0);
    assert_under(play.worst_pop(), POP);
}

/// The doorway is walled up, with the player and the view in the west room.
fn sealed_rooms() -> Play {
    let mut play = two_rooms();
    play.stage.wall([-0.1, 0.0, -1.0], [0.1, 30.0, 1.0]);
    play.player.feet.x = -2.0;
    play.settle();
    play
}

#[test]
fn a_blend_into_a_sealed_room_cuts_at_once() {
    let mut play = sealed_rooms();
    play.ask("east");
    assert!(play.step(1.0 / HZ).cut);
    play.run(3.0);
    assert_eq!(play.cuts(), 1);
    assert_over(play.eye().x, 0.0);
}

#[test]
fn a_blend_into_a_sealed_room_waits_outside_if_the_request_avoids_cuts() {
    let mut play = sealed_rooms();
    play.ask(Request::new("east").avoiding_cuts());
    assert!(!play.step(1.0 / HZ).cut);
    play.run(3.0);
    assert_eq!(play.cuts(), 0);
    assert!(play.eye().x < 0.0);
}

#[test]
fn a_change_to_a_subject_beyond_a_wall_cuts_at_once() {
    let mut play = Play::on_floor("follow");
    play.stage.wall([7.0, 0.0, -20.0], [7.5, 6.0, 20.0]);
    play.others.push(Subject::new(2, [15.0, 0.0, 0.0]));
    play.settle();
    play.ask(Request::new("follow").with_subject(2));
    assert!(play.step(1.0 / HZ).cut);
    play.run(2.0);
    assert_eq!(play.cuts(), 1);
}
