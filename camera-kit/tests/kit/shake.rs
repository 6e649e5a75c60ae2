use crate::support::*;

/// The degrees by which each frame of a second is shaken.
fn shaken(hz: f32, seed: u64, hits: &[f32]) -> Vec<f32> {
    let mut play = Play::new("follow");
    play.cameras.set_seed(seed);
    let steady = play.step(0.0);
    hits.iter().for_each(|trauma| play.cameras.shake("shake", *trauma).unwrap());
    let frame = |_| {
        let view = play.step(1.0 / hz);
        assert_eq!(play.cameras.gameplay_view().pose, steady.pose, "shake never moves the gameplay view");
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
    assert_under(peak(&shaken(60.0, 0, &[0.5])), 0.3 * peak(&shaken(60.0, 0, &[1.0])));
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
