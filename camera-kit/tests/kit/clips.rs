//! The `animated` camera, and keys.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::*;

use crate::support::*;

/// Plays a clip that goes from x = 0 to 4 in two seconds, authored with its anchor at z = -10.
fn playing<const N: usize>(settings: [(&str, Value); N]) -> Play {
    let mut play = Play::new("crane");
    play.add("crane", "animated", settings);
    let anchor = Pose::new(Vec3::NEG_Z * 10.0, Quat::IDENTITY);
    let clip = clip_through(&[[0.0, 2.0, 0.0], [4.0, 2.0, 0.0]], 2.0, [0.0, 2.0, -1e7]);
    add_clip(&mut play, "crane", clip.with_anchor(anchor));
    play
}

fn add_clip(play: &mut Play, name: &str, clip: Clip) {
    play.cameras
        .edit_rig(|rig| rig.add_clip(name, [clip]))
        .unwrap();
}

/// The x of a clip with two keys, `time` seconds after the first. The second is two seconds later.
fn x_at(kind: KeyKind, values: &[[f32; 1]], time: f32) -> f32 {
    let keys = Keys::new(kind, &[1.0, 3.0], values).unwrap();
    let clip = Clip::new([(Property::Translation(0), keys)]);
    clip.sample(time, Lens::default()).pose.position.x
}

#[test]
fn keys_step_go_straight_or_follow_their_tangents() {
    let values = [[2.0], [6.0]];
    assert_eq!(x_at(KeyKind::Step, &values, -1.0), 2.0);
    assert_eq!(x_at(KeyKind::Step, &values, 1.9), 2.0);
    assert_eq!(x_at(KeyKind::Step, &values, 2.0), 6.0);

    assert_eq!(x_at(KeyKind::Linear, &values, 0.5), 3.0);
    assert_eq!(x_at(KeyKind::Linear, &values, 9.0), 6.0);

    // Each key is an in-tangent, a value and an out-tangent. x = t³, whose slope at t = 2 is 12.
    let cubic = [[9.0], [0.0], [0.0], [12.0], [8.0], [9.0]];
    assert_eq!(x_at(KeyKind::Cubic, &cubic, 0.5), 0.125);
    assert_eq!(x_at(KeyKind::Cubic, &cubic, 1.0), 1.0);
}

#[test]
fn keys_that_repeat_a_time_or_lack_their_tangents_are_refused() {
    assert!(Keys::new(KeyKind::Linear, &[1.0, 1.0], &[[0.0], [1.0]]).is_err());
    assert!(Keys::new(KeyKind::Cubic, &[1.0], &[[0.0]]).is_err());
}

#[test]
fn keys_that_never_change_do_not_lengthen_a_clip() {
    let constant = Keys::new(KeyKind::Linear, &[0.0, 10.0], &[[1.0], [1.0]]).unwrap();
    let changing = Keys::new(KeyKind::Linear, &[0.0, 1.0], &[[1.0], [2.0]]).unwrap();
    let clip = Clip::new([
        (Property::Translation(0), constant),
        (Property::Translation(1), changing),
    ]);
    assert_eq!(clip.duration(), 1.0);
}

#[test]
fn a_clip_plays_where_it_was_authored_at_its_speed_and_says_when_it_ends() {
    let mut play = playing([("speed", 2.0.into())]);
    assert_eq!(play.step(0.1).pose.position, Vec3::Y * 2.0);
    assert_near(play.run(0.5).pose.position.x, 2.0, 1e-4);

    let finished = Event::ClipFinished("crane".into());
    let mut finishes = 0;
    play.run_with(2.0, |play| {
        let events = play.cameras.events();
        finishes += events.iter().filter(|event| **event == finished).count();
    });
    assert_eq!(finishes, 1);
    assert_eq!(play.eye().x, 4.0);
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

    let steps = Keys::new(KeyKind::Step, &[0.0, 0.5, 9.0], &[[0.0], [5.0], [5.0]]).unwrap();
    let clip = Clip::new([(Property::Translation(0), steps)]);
    add_clip(&mut play, "steps", clip);
    let request = Request::new("crane").with_clip("steps");
    play.ask(request.with_blend(Blend::CUT));
    play.run(1.0);
    // The request is one more cut, and the step key another.
    assert_eq!(play.cuts(), 4);
}

#[test]
fn a_phase_from_the_game_keeps_the_clip_in_step_through_hit_stop() {
    let mut play = playing([]);
    for phase in [0.1, 0.25, 0.25, 0.25, 0.5] {
        play.ask(Request::new("crane").with_phase(phase));
        assert_near(play.run(0.2).pose.position.x, 4.0 * phase, 1e-5);
    }

    let bad_phase = Request::new("crane").with_phase(f32::NAN);
    assert!(play.cameras.request(bad_phase).is_err());
    let unknown_clip = Request::new("crane").with_clip("none");
    assert!(play.cameras.request(unknown_clip).is_err());
}
