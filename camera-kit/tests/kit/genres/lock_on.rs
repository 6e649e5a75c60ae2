//! `lock_on`.

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

/// Locked on to subject 2, which has this place and height. Subject 3 waits to the left.
fn locked_on(feet: [f32; 3], height: f32) -> Play {
    let mut play = Play::on_floor("follow");
    play.others = vec![
        Subject::new(2, feet)
            .with_role(Role::Target)
            .with_size(height, 1.0),
        Subject::new(3, [-6.0, 0.0, -2.0]).with_role(Role::Target),
    ];
    play.ask(Request::new("lock_on").with_target(2));
    play.settle();
    play
}

#[track_caller]
fn assert_frames_both_and_changes_target(target_feet: [f32; 3], target_height: f32) {
    let mut play = locked_on(target_feet, target_height);
    let frustum = play.view().frustum();
    assert!(frustum.contains(Vec3::ZERO));
    assert!(frustum.contains(Vec3::Y * 1.8));
    assert!(frustum.contains(target_feet));
    assert!(frustum.contains(Vec3::from(target_feet) + Vec3::Y * target_height));

    play.ask(Request::new("lock_on").with_target(3));
    assert!(play.run(1.0).frustum().contains(play.others[1].feet));
    assert!(play.worst_jolt() < JOLT);
    assert_eq!(play.cuts(), 0);
}

#[test]
fn lock_on_frames_both_whatever_their_sizes_and_moves_smoothly_between_targets() {
    assert_frames_both_and_changes_target([5.0, 0.0, -2.0], 1.8);
    assert_frames_both_and_changes_target([0.0, 0.0, 30.0], 0.3);
    assert_frames_both_and_changes_target([0.0, 0.0, -5.0], 6.0);
}

#[test]
fn lock_on_keeps_its_pitch_and_turn_rate_bounded_as_a_boss_leaps_overhead() {
    for leap_height in [0.0, 6.0] {
        let mut play = locked_on([0.0, 0.0, -1.0], 8.0);
        assert!(play.view().frustum().contains([0.0, 8.0, -1.0]));
        assert!(play.sees_player());

        // In one second the boss goes from 1 m before the player to 3 m behind, on a parabola.
        let mut time = 0f32;
        play.run_with(4.0, |play| {
            time = (time + 1.0 / HZ).min(1.0);
            let height = 4.0 * leap_height * time * (1.0 - time);
            play.others[0].feet = Vec3::new(0.0, height, 4.0 * time - 1.0);
            assert!((-35.1..12.1).contains(&play.degrees().y));
        });

        let views: Vec<_> = play.views().collect();
        for [before, after] in views.array_windows() {
            let degrees_per_second = degrees_between(&before.pose, &after.pose) * HZ;
            assert!(degrees_per_second < 205.0);
        }
        assert!(play.view().pose.forward().z > 0.9);
        assert!(play.worst_roll() < 0.01);
        assert!(play.worst_jolt() < JOLT);
    }
}
