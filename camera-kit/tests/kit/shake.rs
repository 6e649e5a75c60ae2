use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

/// The degrees by which each frame of a second is shaken.
fn shaken(hz: f32, seed: u64, hits: &[f32]) -> Vec<f32> {
    let mut play = Play::new("follow");
    play.cameras.set_seed(seed);
    let steady = play.step(0.0);
    hits.iter()
        .for_each(|trauma| play.cameras.shake("shake", *trauma).unwrap());
    let frame = |_| {
        let view = play.step(1.0 / hz);
        assert_eq!(
            play.cameras.gameplay_view().pose,
            steady.pose,
            "shake never moves the gameplay view"
        );
        degrees_between(&view.pose, &steady.pose)
    };
    (0..hz as u32).map(frame).collect()
}

fn peak(degrees: &[f32]) -> f32 {
    degrees.iter().copied().fold(0.0, f32::max)
}

#[test]
fn the_default_shake_shows_and_is_over_within_a_second() {
    for seed in 0..20 {
        let degrees = shaken(60.0, seed, &[1.0]);
        assert!((0.4..2.5).contains(&peak(&degrees)), "{degrees:?}");
        assert_eq!(peak(&degrees[45..]), 0.0);
    }
}

#[test]
fn trauma_adds_up_to_one_and_shakes_by_its_square() {
    assert_eq!(shaken(60.0, 0, &[0.5, 0.5, 0.5]), shaken(60.0, 0, &[1.0]));
    assert_under(
        peak(&shaken(60.0, 0, &[0.5])),
        0.3 * peak(&shaken(60.0, 0, &[1.0])),
    );
}

#[test]
fn shake_is_smooth_seeded_and_the_same_at_any_rate() {
    let (slow, fast) = (shaken(30.0, 1, &[1.0]), shaken(960.0, 1, &[1.0]));
    for (slow, fast) in slow.iter().zip(fast.iter().skip(31).step_by(32)) {
        assert_near(*slow, *fast, 0.005);
    }
    assert!(fast[0] < 0.01 && fast.array_windows().all(|[a, b]| (a - b).abs() < 0.1));
    assert_ne!(slow, shaken(30.0, 2, &[1.0]));
}

#[test]
fn a_clip_shakes_by_its_change_from_rest_in_the_cameras_own_space_layered_and_weighted() {
    let mut play = Play::new("follow");
    // Authored far away and facing +X, it moves 0.2 m to its own right and stays there.
    let clip = clip_through(&[[50.0, 9.0, 0.0], [50.0, 9.0, 0.2]], 1.0, [1e6, 9.0, 0.0]);
    play.cameras
        .edit_rig(|rig| rig.add_shake_clip("lurch", clip).map(drop))
        .unwrap();
    play.cameras
        .set_angles(Angles::from_degrees(30.0, -20.0))
        .unwrap();
    let steady = play.settle().pose;
    play.cameras.shake("lurch", 1.0).unwrap();
    assert_under(
        steady
            .to_local(play.run(0.5).pose.position)
            .distance(Vec3::X * 0.1),
        1e-4,
    );
    play.cameras.shake("lurch", 0.5).unwrap();
    assert_under(
        steady
            .to_local(play.run(0.5).pose.position)
            .distance(Vec3::X * 0.25),
        1e-4,
    );
    assert_eq!(
        (play.cameras.gameplay_view().pose, play.run(1.0).pose),
        (steady, steady)
    );
    assert_under(play.worst_pop(), 1.0);
}

#[test]
fn an_impulse_takes_time_to_arrive_and_weakens_with_distance() {
    let [near, far, beyond] = [5.0, 15.0, 31.0].map(|metres| {
        let mut play = Play::new("follow");
        play.cameras
            .edit_rig(|rig| rig.shake_mut("shake")?.set("speed", 10.0))
            .unwrap();
        let steady = play.step(0.0).pose;
        play.cameras
            .impulse("shake", [metres, 1.45, 0.0], 1.0)
            .unwrap();
        let degrees: Vec<_> = (0..300)
            .map(|_| degrees_between(&play.step(1.0 / HZ).pose, &steady))
            .collect();
        (
            degrees
                .iter()
                .position(|degrees| *degrees > 0.0)
                .map(|frame| (frame as f32 / 6.0).round()),
            peak(&degrees),
        )
    });
    assert_eq!([near.0, far.0, beyond.0], [Some(5.0), Some(15.0), None]);
    assert_under(far.1, 0.6 * near.1);
}

#[test]
fn sway_is_slow_and_blends_with_its_camera() {
    let mut play = Play::new("aim");
    play.set("follow", "sway", 1.0);
    play.settle();
    play.ask("follow");
    let mut furthest = 0f32;
    play.run_with(10.0, |play| {
        furthest = furthest.max(degrees_between(
            &play.view().pose,
            &play.cameras.gameplay_view().pose,
        ));
    });
    assert!((0.3..1.5).contains(&furthest), "{furthest}");
    assert_under(play.worst_jolt(), 3.0);
}

#[test]
fn recoil_moves_the_aim_and_recovers_exactly() {
    let mut play = Play::new("aim");
    let steady = play.settle();
    play.cameras.recoil(Angles::from_degrees(0.0, 3.0)).unwrap();
    play.run(0.05);
    assert_near(
        play.cameras
            .gameplay_view()
            .pose
            .forward()
            .y
            .asin()
            .to_degrees(),
        2.8,
        0.2,
    );
    assert_over(
        play.cameras.aim(&EmptyWorld, [0.0, 0.0]).ray.direction.y,
        0.04,
    );
    play.run_with(3.0, |play| {
        play.cameras.set_angles(play.cameras.angles()).unwrap()
    });
    assert_eq!(play.view(), steady);
}

#[test]
fn large_or_fast_shakes_draw_warnings() {
    let mut rig = default_rig();
    assert_eq!(rig.warnings(), [""; 0]);
    rig.add_shake("quake")
        .unwrap()
        .set("rotation", [9.0; 3])
        .unwrap();
    let buzz: Vec<_> = (0..=60)
        .map(|i| [0.0, 0.01 * (i % 2) as f32, 0.0])
        .collect();
    rig.add_shake_clip("buzz", clip_through(&buzz, 1.0, [0.0, 0.0, -1e4]))
        .unwrap();
    let warnings = rig.warnings();
    assert!(
        warnings.len() == 2
            && warnings[0].starts_with("shake `quake` turns by 9.00 degrees")
            && warnings[1].starts_with("shake `buzz` runs at 29.50 Hz"),
        "{warnings:?}"
    );
}
