//! How much the cameras ask of the world, and that asking less loses them nothing.

use camera_kit::glam::Vec3;
use camera_kit::*;
use fastrand::Rng;

use crate::support::random_play::cluttered;
use crate::support::*;

/// The room around the subject, the arm, the guard's two and the fades.
const EVERY_FRAME: f32 = 5.0;

/// The mean queries a frame, over ten seconds of running between two walls that are `width` apart.
fn queries_in_a_lane(width: f32, hz: f32) -> f32 {
    let mut play = Play::on_floor("follow");
    for side in [-width / 2.0 - 1.0, width / 2.0] {
        play.stage.wall([side, 0.0, -90.0], [side + 1.0, 9.0, 9.0]);
    }
    play.velocity = Vec3::NEG_Z * 5.0;
    play.run_at(hz, 1.0);
    let frames = 10.0 * hz;
    let mut spent = 0;
    for _ in 0..frames as usize {
        play.step(1.0 / hz);
        spent += play.spent;
    }
    spent as f32 / frames
}

#[test]
fn a_run_takes_under_ten_queries_a_frame_and_fewer_in_the_open() {
    let in_a_corridor = queries_in_a_lane(2.0, 60.0);
    assert_under(in_a_corridor, 10.0);
    assert_under(queries_in_a_lane(40.0, 60.0), in_a_corridor);
}

#[test]
fn precautions_go_by_time_and_not_by_frames() {
    let a_second = |hz: f32| (queries_in_a_lane(2.0, hz) - EVERY_FRAME) * hz;
    // A wait is rounded up to whole frames, and longer ones save a little.
    assert_near(a_second(240.0) / a_second(60.0), 1.0, 0.35);
}

#[test]
fn the_boom_rounds_a_corner_alike_at_any_frame_rate() {
    let distances_at = |hz: f32| {
        let mut play = Play::on_floor("follow");
        play.assists_off();
        play.stage.wall([6.0, 0.0, 1.5], [40.0, 9.0, 9.0]);
        play.settle();
        play.velocity = Vec3::X * 5.0;
        [(); 20].map(|()| {
            play.run_at(hz, 0.1);
            play.distance()
        })
    };
    let fast = distances_at(240.0);
    assert_under(fast[19], 1.6);
    for hz in [30.0, 60.0, 120.0] {
        for (distance, at_240) in distances_at(hz).into_iter().zip(fast) {
            // It pulls in at about 8 m/s, and may hear of the wall a frame and a stride later.
            assert_near(distance, at_240, 8.0 / hz + 0.3);
        }
    }
}

#[test]
fn a_probe_that_knows_a_clear_space_answers_as_the_world_does() {
    let mut answered_alone = 0;
    for seed in 0..8 {
        let mut random = Rng::with_seed(seed);
        let play = cluttered(&mut random);
        let world = play.stage.world();
        let mut near = |centre: Vec3, reach: f32| {
            centre + Vec3::from([(); 3].map(|()| between(&mut random, -reach, reach)))
        };
        for _ in 0..200 {
            let counted = Budget::new(&world, usize::MAX);
            let probe = Probe::new(&counted, &[]);
            let centre = near(Vec3::Y * 2.0, 6.0);
            let wide = Sweep::between(centre, near(centre, 1.0), 0.9);
            let sweeps =
                [(); 30].map(|()| Sweep::between(near(centre, 0.6), near(centre, 1.2), 0.2));
            let distances = |probe: Probe| {
                let mut hits = [None; 30];
                probe.sweep_batch(&sweeps, &mut hits);
                hits.map(|hit| hit.map(|hit| hit.distance))
            };
            let expected = distances(probe);
            for informed in [
                Some(probe.knowing_room_at(centre, 1.2)),
                probe.knowing_clear(&wide),
            ]
            .into_iter()
            .flatten()
            {
                let before = counted.spent();
                assert_eq!(distances(informed), expected, "seed {seed}");
                answered_alone += sweeps.len() - (counted.spent() - before);
            }
        }
    }
    assert!(answered_alone > 1000, "{answered_alone}");
}
