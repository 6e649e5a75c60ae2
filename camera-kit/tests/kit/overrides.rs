use camera_kit::*;

use crate::support::*;

fn distance(play: &Play) -> f32 {
    play.cameras
        .settings("follow")
        .unwrap()
        .get("distance")
        .unwrap()
        .number()
        .unwrap()
}

fn set(play: &mut Play, name: &str, metres: f32) {
    play.cameras
        .set_override(name, Override::new("follow", "distance", metres))
        .unwrap();
}

#[test]
fn overrides_nest_and_can_be_released_in_any_order() {
    for (first, left, second) in [("hall", 2.0, "alcove"), ("alcove", 7.0, "hall")] {
        let mut play = Play::new("follow");
        set(&mut play, "hall", 7.0);
        set(&mut play, "alcove", 2.0);
        play.run(1.0);
        assert_eq!(distance(&play), 2.0);
        for (name, expected) in [(first, left), (second, 4.0)] {
            play.cameras.release_override(name);
            play.run(1.0);
            assert_eq!(distance(&play), expected);
        }
        assert_eq!(
            play.cameras.settings("follow").unwrap(),
            *default_rig().camera("follow").unwrap().settings()
        );
    }
}

#[test]
fn a_new_value_is_eased_to_from_the_old_one() {
    let mut play = Play::new("follow");
    set(&mut play, "zone", 8.0);
    play.settle();
    set(&mut play, "zone", 9.0);
    play.run_with(1.0, |play| assert!((8.0..=9.0).contains(&distance(play))));
    assert_eq!(distance(&play), 9.0);
    play.cameras.release_override("zone");
    play.run(1.0);
    assert_eq!(distance(&play), 4.0);
}

#[test]
fn flickering_an_override_or_driving_its_weight_stays_smooth() {
    let (mut play, mut random) = (Play::new("follow"), fastrand::Rng::with_seed(3));
    play.settle();
    play.run_with(5.0, |play| match random.u8(..20) {
        0 => play.cameras.release_override("sprint"),
        1 | 2 => play
            .cameras
            .set_override(
                "sprint",
                Override::new("follow", "distance", 6.0).with_weight(random.f32()),
            )
            .unwrap(),
        _ => {}
    });
    assert_under(play.worst_pop(), 4.0);
    play.run_with(1.0, |play| {
        play.cameras
            .set_override(
                "sprint",
                Override::new("follow", "distance", 9.0).with_weight(0.5),
            )
            .unwrap();
    });
    assert_near(distance(&play), 6.0, 1e-4);
}

#[test]
fn a_bad_override_is_refused_and_changes_nothing() {
    let mut play = Play::new("follow");
    let cases = [
        (
            Override::new("follow", "distanse", 5.0),
            "unknown setting `distanse`; did you mean `distance`?",
        ),
        (
            Override::new("follow", "distance", -5.0),
            "`distance` must be from 0.1 to 200 m, not -5",
        ),
        (
            Override::new("follow", "distance", true),
            "`distance` must be a number",
        ),
        (
            Override::new("follow", "distance", 5.0).with_weight(2.0),
            "`weight` must be from 0 to 1, not 2",
        ),
    ];
    for (change, message) in cases {
        assert_eq!(
            play.cameras
                .set_override("zone", change)
                .unwrap_err()
                .to_string(),
            message
        );
    }
    play.run(1.0);
    assert_eq!(distance(&play), 4.0);
}

#[test]
fn a_value_that_changes_every_frame_keeps_its_weight_at_any_rate() {
    for hz in [30.0, 240.0] {
        let mut play = Play::new("follow");
        for frame in 0..(3.0 * hz) as u32 {
            let metres = if (frame as f32) < hz { 5.0 } else { 16.0 } + 0.001 * (frame % 2) as f32;
            play.cameras
                .set_override(
                    "zone",
                    Override::new("follow", "distance", metres).with_weight(0.5),
                )
                .unwrap();
            play.step(1.0 / hz);
            assert_under(distance(&play), 8.01);
        }
        assert_near(distance(&play), 8.0, 0.01);
    }
}
