//! Shakes, impulses, sway and recoil.

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

/// The degrees by which each frame of a second is shaken, after hits of these traumas.
fn shaken(hz: f32, seed: u64, traumas: &[f32]) -> Vec<f32> {
    let mut play = Play::new("follow");
    play.cameras.set_seed(seed);
    let steady = play.step(0.0).pose;
    for &trauma in traumas {
        play.cameras.shake("shake", trauma).unwrap();
    }

    let mut degrees = Vec::new();
    for _ in 0..hz as u32 {
        let view = play.step(1.0 / hz);
        assert_eq!(
            play.cameras.gameplay_view().pose,
            steady,
            "shake never moves the gameplay view"
        );
        degrees.push(degrees_between(&view.pose, &steady));
    }
    degrees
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
    let full = shaken(60.0, 0, &[1.0]);
    let half = shaken(60.0, 0, &[0.5]);
    let three_halves = shaken(60.0, 0, &[0.5, 0.5, 0.5]);
    assert_eq!(three_halves, full);
    assert_under(peak(&half), 0.3 * peak(&full));
}

#[test]
fn shake_is_smooth_seeded_and_the_same_at_any_rate() {
    let slow = shaken(30.0, 1, &[1.0]);
    let fast = shaken(960.0, 1, &[1.0]);

    // Every 32nd fast frame ends when a slow one does.
    let fast_at_slow_times = fast.iter().skip(31).step_by(32);
    for (slow, fast) in slow.iter().zip(fast_at_slow_times) {
        assert_near(*slow, *fast, 0.005);
    }
    assert!(fast[0] < 0.01);
    assert!(fast.array_windows().all(|[a, b]| (a - b).abs() < 0.1));

    let with_another_seed = shaken(30.0, 2, &[1.0]);
    assert_ne!(slow, with_another_seed);
}

#[test]
fn a_clip_shakes_by_its_change_from_rest_in_the_cameras_own_space_layered_and_weighted() {
    let mut play = Play::new("follow");
    // Authored far away and facing +X, it moves 0.2 m to its own right and stays there.
    let clip = clip_through(&[[50.0, 9.0, 0.0], [50.0, 9.0, 0.2]], 1.0, [1e6, 9.0, 0.0]);
    play.cameras.edit_rig(|rig| {
        rig.add_shake_clip("lurch", clip).unwrap();
    });
    play.cameras
        .set_angles(Angles::from_degrees(30.0, -20.0))
        .unwrap();
    let steady = play.settle().pose;

    play.cameras.shake("lurch", 1.0).unwrap();
    let offset = steady.to_local(play.run(0.5).pose.position);
    assert_under(offset.distance(Vec3::X * 0.1), 1e-4);

    // The first reaches its end, at 0.2 m, as a second of half the weight reaches 0.05 m.
    play.cameras.shake("lurch", 0.5).unwrap();
    let offset = steady.to_local(play.run(0.5).pose.position);
    assert_under(offset.distance(Vec3::X * 0.25), 1e-4);
    assert_eq!(play.cameras.gameplay_view().pose, steady);

    assert_eq!(play.run(1.0).pose, steady);
    assert_under(play.worst_pop(), 1.0);
}

struct FeltImpulse {
    /// How far the wave had travelled when the view first moved, to the nearest metre.
    arrived_after_metres: Option<f32>,
    peak_degrees: f32,
}

/// Sets off an impulse that travels at 10 m/s, `metres` to one side of the player.
fn impulse_from(metres: f32) -> FeltImpulse {
    const FRAMES_PER_METRE: f32 = 6.0;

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
    let first_frame = degrees.iter().position(|degrees| *degrees > 0.0);
    FeltImpulse {
        arrived_after_metres: first_frame.map(|frame| (frame as f32 / FRAMES_PER_METRE).round()),
        peak_degrees: peak(&degrees),
    }
}

#[test]
fn an_impulse_takes_time_to_arrive_and_weakens_with_distance() {
    let near = impulse_from(5.0);
    let far = impulse_from(15.0);
    let out_of_range = impulse_from(31.0);
    assert_eq!(near.arrived_after_metres, Some(5.0));
    assert_eq!(far.arrived_after_metres, Some(15.0));
    assert_eq!(out_of_range.arrived_after_metres, None);
    assert_under(far.peak_degrees, 0.6 * near.peak_degrees);
}

#[test]
fn sway_is_slow_and_blends_with_its_camera() {
    let mut play = Play::new("aim");
    play.set("follow", "sway", 1.0);
    play.settle();

    play.ask("follow");
    let mut furthest = 0f32;
    play.run_with(10.0, |play| {
        let sway = degrees_between(&play.view().pose, &play.cameras.gameplay_view().pose);
        furthest = furthest.max(sway);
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
    let forward = play.cameras.gameplay_view().pose.forward();
    assert_near(forward.y.asin().to_degrees(), 2.8, 0.2);
    let aim = play.cameras.aim(&EmptyWorld, [0.0, 0.0]);
    assert_over(aim.ray.direction.y, 0.04);

    // A game that writes the angles back every frame must not make the recoil permanent.
    play.run_with(3.0, |play| {
        play.cameras.set_angles(play.cameras.angles()).unwrap();
    });
    assert_eq!(play.view(), steady);
}

#[test]
fn large_or_fast_shakes_draw_warnings() {
    let mut rig = default_rig();
    assert_eq!(rig.warnings(), [""; 0]);

    let quake = rig.add_shake("quake").unwrap();
    quake.set("rotation", [9.0; 3]).unwrap();
    let up_and_down: Vec<_> = (0..=60)
        .map(|i| [0.0, 0.01 * (i % 2) as f32, 0.0])
        .collect();
    let buzz = clip_through(&up_and_down, 1.0, [0.0, 0.0, -1e4]);
    rig.add_shake_clip("buzz", buzz).unwrap();

    let warnings = rig.warnings();
    assert_eq!(warnings.len(), 2, "{warnings:?}");
    assert!(
        warnings[0].starts_with("shake `quake` turns by 9.00 degrees"),
        "{warnings:?}"
    );
    assert!(
        warnings[1].starts_with("shake `buzz` runs at 29.50 Hz"),
        "{warnings:?}"
    );
}

#[test]
fn a_shake_moves_the_picture_no_further_through_a_scope() {
    let furthest_on_screen = |fov_y: f32| {
        let mut play = Play::new("follow");
        play.set("follow", "fov_y", fov_y);
        let steady = play.step(0.0).pose;
        let far_ahead = steady.position + steady.forward() * 500.0;
        play.cameras.shake("shake", 1.0).unwrap();
        let mut furthest: f32 = 0.0;
        play.run_inspecting(1.0, |play| {
            furthest = furthest.max(play.on_screen(far_ahead).length());
        });
        furthest
    };
    let usual = furthest_on_screen(Lens::default().fov_y().to_degrees());
    assert_over(usual, 0.01);
    assert_near(furthest_on_screen(8.0), usual, usual / 10.0);
}
