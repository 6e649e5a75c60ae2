//! Cut-scenes: lists of timed shots, and how play resumes after them.

use camera_kit::*;

use crate::support::*;

/// A second into a game, a cut-scene of two shots begins. The player had been looking 30° left and
/// 20° down.
fn cut_scene(resume: Resume) -> Play {
    let mut play = Play::new("follow");
    play.place("wide", [0.0, 9.0, 9.0], [0.0; 3]);
    play.place("close", [-2.0, 1.0, 0.0], [0.0, 2.0, 0.0]);
    let sequence = Sequence::default()
        .with_shot("wide", 1.0)
        .with_shot("close", 0.5)
        .with_resume(resume);
    play.cameras
        .edit_rig(|rig| rig.add_sequence("intro", sequence))
        .unwrap();
    play.cameras
        .set_angles(Angles::from_degrees(30.0, -20.0))
        .unwrap();
    play.run(1.0);
    play.cameras.play_sequence("intro").unwrap();
    play
}

#[test]
fn shots_are_cut_to_on_time_though_aim_is_held() {
    let mut play = cut_scene(Resume::LastShot);
    play.ask("aim");

    let mut changes = Vec::new();
    for frame in 0..120 {
        let cut = play.step(1.0 / HZ).cut;
        for event in play.cameras.events() {
            if let Event::Activated(name) | Event::SequenceEnded(name) = event {
                changes.push(format!("frame {frame}: {name}, cut {cut}"));
            }
        }
    }
    assert_eq!(
        changes,
        [
            "frame 0: wide, cut true",
            "frame 60: close, cut true",
            "frame 90: intro, cut false",
            "frame 90: aim, cut false"
        ]
    );
}

/// Asserts the yaw and pitch, in degrees, at which play resumes, whether the cut-scene ends by
/// itself or is skipped.
#[track_caller]
fn assert_resumes_at(resume: Resume, yaw: f32, pitch: f32) {
    for skipped in [false, true] {
        let mut play = cut_scene(resume);
        play.run(1.2);
        if skipped {
            play.cameras.skip_sequence();
            assert!(play.step(1.0 / HZ).cut);
            assert_eq!(play.cameras.active(), "follow");
        }
        play.run(3.0);
        assert_eq!(play.cameras.sequence(), None);
        assert_under(play.degrees().distance([yaw, pitch].into()), 0.01);
    }
}

#[test]
fn follow_resumes_from_the_last_shot_its_old_heading_or_a_preferred_angle_skipped_or_not() {
    assert_resumes_at(Resume::LastShot, -90.0, -20.0);
    assert_resumes_at(Resume::Before, 30.0, -20.0);
    let preferred = Resume::Preferred(Angles::from_degrees(140.0, 5.0));
    assert_resumes_at(preferred, 140.0, 5.0);
}

#[test]
fn a_sequence_with_no_shots_or_an_unknown_one_is_refused() {
    let no_shots = Sequence::default();
    assert!(default_rig().add_sequence("empty", no_shots).is_err());
    let unknown_shot = Sequence::default().with_shot("nobody", 1.0);
    assert!(default_rig().add_sequence("lost", unknown_shot).is_err());
}

#[test]
fn resuming_does_not_snap_a_last_shot_that_the_player_could_steer() {
    let mut play = Play::new("follow");
    let sequence = Sequence::default()
        .with_shot("follow", 0.5)
        .with_resume(Resume::Preferred(Angles::from_degrees(140.0, 0.0)));
    play.cameras
        .edit_rig(|rig| rig.add_sequence("intro", sequence))
        .unwrap();
    play.run(0.1);
    play.cameras.play_sequence("intro").unwrap();
    play.run(2.0);
    assert_near(play.degrees().x, 140.0, 0.01);
    assert_under(play.worst_pop(), POP);
}

#[test]
fn a_sequence_whose_camera_is_unloaded_is_skipped() {
    let mut play = cut_scene(Resume::Before);
    play.run(0.2);

    play.cameras
        .edit_rig(|rig| rig.remove_camera("wide"))
        .unwrap();
    assert!(play.step(1.0 / HZ).cut);
    assert_eq!(play.cameras.sequence(), None);
}
