//! Overrides of settings from the game's code.

use camera_kit::*;

use crate::support::*;

/// The `distance` setting of `follow`, with its overrides. It is 4 m with none.
fn distance(play: &Play) -> f32 {
    let settings = play.cameras.settings("follow").unwrap();
    settings.get("distance").unwrap().number().unwrap()
}

fn distance_of(metres: f32) -> Override {
    Override::new("follow", "distance", metres)
}

fn set(play: &mut Play, name: &str, change: Override) {
    play.cameras.set_override(name, change).unwrap();
}

/// Sets `hall` to 7 m and `alcove` over it to 2 m, and releases them in this order.
#[track_caller]
fn assert_released_in_order(first: &str, second: &str, metres_in_between: f32) {
    let mut play = Play::new("follow");
    set(&mut play, "hall", distance_of(7.0));
    set(&mut play, "alcove", distance_of(2.0));
    play.run(1.0);
    assert_eq!(distance(&play), 2.0);

    play.cameras.release_override(first);
    play.run(1.0);
    assert_eq!(distance(&play), metres_in_between);

    play.cameras.release_override(second);
    play.run(1.0);
    assert_eq!(distance(&play), 4.0);
    assert_eq!(
        play.cameras.settings("follow").unwrap(),
        *default_rig().camera("follow").unwrap().settings()
    );
}

#[test]
fn overrides_nest_and_can_be_released_in_any_order() {
    assert_released_in_order("hall", "alcove", 2.0);
    assert_released_in_order("alcove", "hall", 7.0);
}

#[test]
fn a_new_value_is_eased_to_from_the_old_one() {
    let mut play = Play::new("follow");
    set(&mut play, "zone", distance_of(8.0));
    play.settle();

    set(&mut play, "zone", distance_of(9.0));
    play.run_with(1.0, |play| assert!((8.0..=9.0).contains(&distance(play))));
    assert_eq!(distance(&play), 9.0);

    play.cameras.release_override("zone");
    play.run(1.0);
    assert_eq!(distance(&play), 4.0);
}

#[test]
fn flickering_an_override_or_driving_its_weight_stays_smooth() {
    let mut play = Play::new("follow");
    play.settle();

    let mut random = fastrand::Rng::with_seed(3);
    play.run_with(5.0, |play| match random.u8(..20) {
        0 => play.cameras.release_override("sprint"),
        1 | 2 => set(play, "sprint", distance_of(6.0).with_weight(random.f32())),
        _ => {}
    });
    assert_under(play.worst_pop(), 4.0);

    // Distances blend by their logarithms, so half-way from 4 m to 9 m is 6 m.
    play.run_with(1.0, |play| {
        set(play, "sprint", distance_of(9.0).with_weight(0.5));
    });
    assert_near(distance(&play), 6.0, 1e-4);
}

#[test]
fn a_bad_override_is_refused_and_changes_nothing() {
    let mut play = Play::new("follow");
    let mut assert_refused = |change: Override, message: &str| {
        let error = play.cameras.set_override("zone", change).unwrap_err();
        assert_eq!(error.to_string(), message);
    };
    assert_refused(
        Override::new("follow", "distanse", 5.0),
        "unknown setting `distanse`; did you mean `distance`?",
    );
    assert_refused(
        distance_of(-5.0),
        "`distance` must be from 0.1 to 200 m, not -5",
    );
    assert_refused(
        Override::new("follow", "distance", true),
        "`distance` must be a number",
    );
    assert_refused(
        distance_of(5.0).with_weight(2.0),
        "`weight` must be from 0 to 1, not 2",
    );

    play.run(1.0);
    assert_eq!(distance(&play), 4.0);
}

#[test]
fn a_value_that_changes_every_frame_keeps_its_weight_at_any_rate() {
    for hz in [30.0, 240.0] {
        let mut play = Play::new("follow");
        for frame in 0..(3.0 * hz) as u32 {
            let in_first_second = (frame as f32) < hz;
            let metres = if in_first_second { 5.0 } else { 16.0 };
            let jitter = 0.001 * (frame % 2) as f32;
            let change = distance_of(metres + jitter).with_weight(0.5);
            set(&mut play, "zone", change);
            play.step(1.0 / hz);
            assert_under(distance(&play), 8.01);
        }
        assert_near(distance(&play), 8.0, 0.01);
    }
}
