//! Curves that are given as keys, and rules for a level's cameras.

use camera_kit::*;

use super::assert_refused;
use crate::support::*;

const RULE: &str = "
    [level_cameras.balcony]
    [[blends]]
    from = 'follow'
    to = 'balcony'
    time = 2
    curve = [[0.25, 0.8], [0.5, 0.9]]
";

#[test]
fn a_rule_for_a_levels_camera_applies_once_that_is_loaded_and_follows_its_keys() {
    let mut play = Play::with_rig_file(RULE, "follow");
    play.settle();
    play.place("balcony", [3.0, 4.0, 6.0], [0.0, 1.0, 0.0]);
    play.ask("balcony");
    for expected in [0.8, 0.9] {
        play.run(0.5);
        assert_near(play.cameras.layers().next().unwrap().weight, expected, 1e-3);
    }
    play.run(1.1);
    assert_eq!(play.cameras.layers().count(), 1);
}

#[test]
fn such_a_rule_survives_being_written() {
    let rig = Play::with_rig_file(RULE, "follow").cameras.rig().clone();
    let again = parse_rig(&write_rig(&rig), &stock_registry()).unwrap();
    assert!(matches!(
        again.blend("follow", "balcony").curve,
        BlendCurve::Keys(_)
    ));
    assert!(again.blend_rules().eq(rig.blend_rules()));
}

#[test]
fn a_name_that_is_not_expected_is_refused_with_what_to_do() {
    assert_refused(
        "[[blends]]\nto = 'balcony'\ntime = 1",
        "`[level_cameras.NAME]`",
    );
}

#[test]
fn keys_that_make_no_curve_are_refused() {
    let with_curve = |curve: &str| format!("[[blends]]\ntime = 1\ncurve = {curve}");
    assert_refused(&with_curve("[]"), "needs 1 to 6 keys");
    assert_refused(&with_curve("[[0.5, 1.5]]"), "can't have the key [0.5, 1.5]");
    assert_refused(
        &with_curve("[[0, 0.3], [1, 1]]"),
        "runs from [0, 0] to [1, 1]",
    );
    assert_refused(&with_curve("[[0.6, 0.2], [0.4, 0.9]]"), "rise");
    assert_refused(&with_curve("[0.5, 0.5]"), "a list of [x, y] keys");
    assert!(BlendKeys::new(&[[f32::NAN, 0.5]]).is_err());
}

#[test]
fn the_ends_may_be_given_or_left_out() {
    let bare = BlendKeys::new(&[[0.3, 0.6]]).unwrap();
    assert_eq!(
        BlendKeys::new(&[[0.0, 0.0], [0.3, 0.6], [1.0, 1.0]]).unwrap(),
        bare
    );
    assert_eq!(
        [0.0, 1.0].map(|time| BlendCurve::Keys(bare).weight(time)),
        [0.0, 1.0]
    );
}
