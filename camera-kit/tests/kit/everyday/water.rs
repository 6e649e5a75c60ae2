//! A surface that the near plane never straddles.

use camera_kit::glam::Vec3;
use camera_kit::*;
use fastrand::Rng;

use crate::support::*;

/// Water at a height of 0, and a player whose head is so far above it.
fn swimming(camera: &str, head_height: f32) -> Play {
    let mut play = Play::new(camera);
    play.water = Some(Vec3::ZERO);
    play.player.feet.y = head_height - 0.92 * play.player.height;
    play
}

fn is_on_one_side(play: &Play) -> bool {
    let eyes = play.cameras.eyes().unwrap_or([play.view(); 2]);
    let is_under = play.cameras.is_under_water();
    eyes.iter().all(|eye| {
        eye.frustum().corners()[..4]
            .iter()
            .all(|corner| (corner.y < 0.0) == is_under)
    })
}

#[test]
fn the_eye_dives_and_surfaces_with_the_subject_and_with_no_cut() {
    for_each(
        &[
            "follow",
            "aim",
            "first_person",
            "platformer",
            "chase",
            "swing",
        ],
        |camera| {
            let mut play = swimming(camera, 0.3);
            play.settle();
            for (speed, ends_under) in [(-0.8, true), (0.8, false)] {
                play.velocity.y = speed;
                play.run_inspecting(1.0, |play| {
                    assert!(is_on_one_side(play) && play.shows_player());
                });
                play.velocity.y = 0.0;
                play.run_inspecting(0.5, |play| {
                    assert!(is_on_one_side(play) && play.shows_player());
                });
                assert_eq!(play.cameras.is_under_water(), ends_under);
            }
            assert_eq!(play.cuts(), 0);
            assert_under(play.worst_pop(), POP / 2.0);
        },
    );
}

#[test]
fn pitching_never_takes_the_eye_across_and_the_water_never_turns_the_view() {
    for (head_height, stick) in [(0.3, 0.6), (-1.0, -0.6)] {
        let mut dry = Play::new("follow");
        let mut play = swimming("follow", head_height);
        for both in [&mut dry, &mut play] {
            both.settle();
            both.stick(0.2, stick);
        }
        for _ in 0..120 {
            let [wet, dry] = [&mut play, &mut dry].map(|both| both.step(1.0 / HZ));
            assert_eq!(play.cameras.is_under_water(), head_height < 0.0);
            assert_under(degrees_between(&wet.pose, &dry.pose), 0.01);
            assert!(play.shows_player());
        }
        assert_under(play.worst_pop(), POP);
    }
}

#[test]
fn bobbing_at_the_surface_does_not_flicker() {
    let mut play = swimming("follow", 0.1);
    play.settle();
    for frame in 0..300u16 {
        play.water = Some(Vec3::Y * 0.2 * (f32::from(frame) / 8.0).sin());
        play.step(1.0 / HZ);
        assert!(!play.cameras.is_under_water());
    }
}

#[test]
fn no_perspective_view_straddles_it_whatever_the_camera_the_shake_or_the_stereo() {
    for_every_type(exemptions::WATERLINE, |trial| {
        let mut random = Rng::with_seed(3);
        let mut play = swimming(trial.camera, 0.0);
        play.set_comfort("interocular", 0.06);
        for frame in 0..400 {
            if frame % 40 == 0 {
                play.cameras.shake("shake", 1.0).unwrap();
                play.stick(0.3, between(&mut random, -1.0, 1.0));
            }
            // The surface chases the eye, so that every type meets it.
            let level = play.eye().y + between(&mut random, -0.1, 0.1);
            play.water = Some(Vec3::Y * level);
            let view = play.step(1.0 / HZ);
            let is_under = play.cameras.is_under_water();
            let eyes = play.cameras.eyes().unwrap_or([view; 2]);
            let mut corners = eyes
                .iter()
                .flat_map(|eye| eye.frustum().corners().into_iter().take(4));
            trial.expect(
                "on one side",
                corners.all(|corner| (corner.y < level) == is_under),
            );
        }
    });
}

#[test]
fn water_that_comes_and_goes_takes_hold_gently_and_one_that_is_not_finite_is_reported() {
    let mut play = swimming("follow", -0.5);
    play.water = None;
    let dry = play.settle();
    play.water = Some(Vec3::ZERO);
    play.run(1.0);
    assert!(play.cameras.is_under_water());
    play.water = None;
    assert_under(
        play.run(1.0).pose.position.distance(dry.pose.position),
        1e-4,
    );
    assert_under(play.worst_pop(), POP / 2.0);
    play.water = Some(Vec3::NAN);
    play.step(1.0 / HZ);
    assert_eq!(play.cameras.fault(), Some(Fault::BadFrame));
}
