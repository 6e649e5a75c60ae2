//! The `animated` camera, and keys.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::*;

use crate::support::*;

/// Playing a clip that goes from x = 0 to 4 in two seconds, past an anchor that stood at z = -10.
fn playing<const N: usize>(settings: [(&str, Value); N]) -> Play {
    let mut play = Play::new("crane");
    play.add("crane", "animated", settings);
    let clip = clip_through(&[[0.0, 2.0, 0.0], [4.0, 2.0, 0.0]], 2.0, [0.0, 2.0, -1e7]);
    play.cameras
        .edit_rig(|rig| {
            rig.add_clip(
                "crane",
                [clip.with_anchor(Pose::new(Vec3::NEG_Z * 10.0, Quat::IDENTITY))],
            )
        })
        .unwrap();
    play
}

#[test]
fn keys_step_go_straight_or_follow_their_tangents() {
    let x_at = |kind, values: &[[f32; 1]], time| {
        let clip = Clip::new([(
            Property::Translation(0),
            Keys::new(kind, &[1.0, 3.0], values).unwrap(),
        )]);
        clip.sample(time, Lens::default()).pose.position.x
    };
    assert_eq!(
        [-1.0, 1.9, 2.0].map(|time| x_at(KeyKind::Step, &[[2.0], [6.0]], time)),
        [2.0, 2.0, 6.0]
    );
    assert_eq!(
        [0.5, 9.0].map(|time| x_at(KeyKind::Linear, &[[2.0], [6.0]], time)),
        [3.0, 6.0]
    );
    // x = t³, whose slope at t = 2 is 12.
    assert_eq!(
        [0.5, 1.0].map(|time| x_at(
            KeyKind::Cubic,
            &[[9.0], [0.0], [0.0], [12.0], [8.0], [9.0]],
            time
        )),
        [0.125, 1.0]
    );
    assert!(
        Keys::new(KeyKind::Linear, &[1.0, 1.0], &[[0.0], [1.0]]).is_err()
            && Keys::new(KeyKind::Cubic, &[1.0], &[[0.0]]).is_err()
    );
}

#[test]
fn keys_that_never_change_do_not_lengthen_a_clip() {
    let keys = |seconds, to| Keys::new(KeyKind::Linear, &[0.0, seconds], &[[1.0], [to]]).unwrap();
    assert_eq!(
        Clip::new([
            (Property::Translation(0), keys(10.0, 1.0)),
            (Property::Translation(1), keys(1.0, 2.0))
        ])
        .duration(),
        1.0
    );
}

#[test]
fn a_clip_plays_where_it_was_authored_at_its_speed_and_says_when_it_ends() {
    let mut play = playing([("speed", 2.0.into())]);
    assert_eq!(play.step(0.1).pose.position, Vec3::Y * 2.0);
    assert_near(play.run(0.5).pose.position.x, 2.0, 1e-4);
    let mut finishes = 0;
    play.run_with(2.0, |play| {
        finishes += play
            .cameras
            .events()
            .iter()
            .filter(|event| **event == Event::ClipFinished("crane".into()))
            .count();
    });
    assert_eq!((finishes, play.eye().x), (1, 4.0));
}

#[test]
fn a_clip_plays_relative_to_an_anchor_anywhere_even_one_that_moves() {
    let mut play = playing([]);
    for frame in 0..=60 {
        let anchor = Pose::new(
            [3000.0, 0.0, frame as f32],
            Quat::from_rotation_y(std::f32::consts::FRAC_PI_2),
        );
        play.ask(Request::new("crane").with_moving_anchor(anchor));
        play.step(1.0 / HZ);
    }
    assert_under(play.eye().distance(Vec3::new(3010.0, 2.0, 58.0)), 1e-3);
    assert_under(play.view().pose.forward().distance(Vec3::NEG_X), 1e-5);
}

#[test]
fn a_loop_whose_ends_differ_and_a_step_key_are_cuts() {
    let mut play = playing([("looped", true.into())]);
    play.step(0.0);
    assert_near(play.run(4.5).pose.position.x, 1.0, 1e-3);
    assert_eq!(play.cuts(), 2);
    let steps = Clip::new([(
        Property::Translation(0),
        Keys::new(KeyKind::Step, &[0.0, 0.5, 9.0], &[[0.0], [5.0], [5.0]]).unwrap(),
    )]);
    play.cameras
        .edit_rig(|rig| rig.add_clip("steps", [steps]))
        .unwrap();
    play.ask(
        Request::new("crane")
            .with_clip("steps")
            .with_blend(Blend::CUT),
    );
    play.run(1.0);
    assert_eq!(play.cuts(), 4);
}

#[test]
fn a_phase_from_the_game_keeps_the_clip_in_step_through_hit_stop() {
    let mut play = playing([]);
    for phase in [0.1, 0.25, 0.25, 0.25, 0.5] {
        play.ask(Request::new("crane").with_phase(phase));
        assert_near(play.run(0.2).pose.position.x, 4.0 * phase, 1e-5);
    }
    assert!(
        play.cameras
            .request(Request::new("crane").with_phase(f32::NAN))
            .is_err()
    );
    assert!(
        play.cameras
            .request(Request::new("crane").with_clip("none"))
            .is_err()
    );
}
