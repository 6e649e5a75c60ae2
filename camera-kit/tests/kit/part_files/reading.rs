//! Reading rig files.

use camera_kit::parts::{Driven, Names, PointOfInterest};

use super::*;

#[test]
fn a_list_of_parts_takes_every_kind_of_setting() {
    let rig = parse(EVERY_KEY);

    assert_eq!(parts_of(&rig, "hero"), ["Glance", "Perch", "Lean"]);
    assert_eq!(setting(&rig, "hero", "perch_offset"), [1.5, 2.0].into());
    let far_side = "on_the_far_side_of_the_subject";
    assert_eq!(setting(&rig, "hero", "perch_side"), far_side.into());
    assert_eq!(setting(&rig, "hero", "lean_steps"), 3.into());
    let hand = Names::new(["hand"]);
    assert_eq!(setting(&rig, "watcher", "glance_at"), hand.into());

    let curve = Curve::new(&[[0.0, 0.0], [1.0, 20.0]]).unwrap();
    let driver = Driven::new("fear", curve).with_lag(0.3);
    assert!(rig.camera("hero").unwrap().driven().eq([("lean", &driver)]));
    let statue = PointOfInterest::new([3.0, 1.0, -9.0], 25.0).with_weight(0.5);
    assert!(rig.interests().eq([("statue", &statue)]));
}

#[test]
fn parts_are_removed_and_then_added_on_a_type_an_extension_or_a_stock_camera() {
    let rig = parse(EVERY_KEY);

    assert_eq!(parts_of(&rig, "watcher"), ["Glance", "Hover", "Lean"]);
    assert_eq!(parts_of(&rig, "sober"), ["Glance", "Perch"]);
    assert_eq!(setting(&rig, "sober", "perch_offset"), [1.5, 2.0].into());
    assert!(driven_settings(&rig, "sober").is_empty());
    assert_eq!(parts_of(&rig, "follow").last(), Some(&"Lean"));
}

#[test]
fn an_extension_inherits_drivers_and_values_until_it_gives_its_own() {
    let rig = parse(&format!(
        "{EVERY_KEY}
        [cameras.twin]
        extends = 'hero'
        [cameras.steady]
        extends = 'hero'
        lean = 2
        values.exposure = 0"
    ));

    assert_eq!(driven_settings(&rig, "twin"), ["lean"]);
    assert_eq!(
        carried(&rig, "twin"),
        [("exposure", 1.5), ("film grain", 0.1)]
    );
    assert!(driven_settings(&rig, "steady").is_empty());
    assert_eq!(carried(&rig, "steady")[0], ("exposure", 0.0));
    assert_eq!(carried(&rig, "sober"), [("film grain", 0.1)]);
    assert_eq!(driven_settings(&rig, "hero"), ["lean"]);
}

#[test]
fn keys_parts_and_choices_may_be_in_any_letter_case_and_an_alias_is_a_key() {
    let rig = parse(
        "version = 1
        [cameras.a]
        Type = 'watcher'
        Add_Parts = 'GLANCE'
        Perch_Side = 'NEAR'
        LEAN = 5
        Driven.Lean = { BY = 'fear', Curve = [[0, 1]] }",
    );

    assert_eq!(parts_of(&rig, "a"), ["Glance", "Perch", "Lean"]);
    assert_eq!(setting(&rig, "a", "tip"), 5.0.into());
    assert_eq!(driven_settings(&rig, "a"), ["tip"]);
}

#[test]
fn a_game_s_setting_wins_over_a_key_of_its_name() {
    let keys = "parts = 4\ndriven = true\nvalues = [1, 2, 3]";
    let rig = parse(&format!(
        "version = 1
        [cameras.Robot]\n{keys}
        [cameras.typed]\ntype = 'Robot'\n{keys}
        [cameras.extended]\nextends = 'Robot'\n{keys}
        [level_cameras.placed]\ntype = 'Robot'\n{keys}"
    ));

    for camera in ["Robot", "typed", "extended"] {
        assert_eq!(setting(&rig, camera, "parts"), 4.0.into());
        assert_eq!(setting(&rig, camera, "driven"), true.into());
        assert_eq!(setting(&rig, camera, "values"), [1.0, 2.0, 3.0].into());
    }
    assert_eq!(rig.tunings().len(), 3);
}

/// `text` follows the heading of a camera. The line at fault ends with `# here`.
#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let text = format!("version = 1\n[cameras.a]\n{text}");
    let error = parse_rig(&text, &registry()).unwrap_err();
    let (line, _) = error.position().unwrap();
    let at_fault = text.lines().nth(line - 1).unwrap();
    assert!(at_fault.ends_with("# here"), "{error}");
    assert!(error.cause().contains(cause), "{error}");
}

#[test]
fn a_bad_list_of_parts_is_refused_at_the_item_at_fault() {
    for (text, cause) in [
        (
            "parts = [\n'Perch',\n'Glanse', # here\n'Lean']",
            "did you mean `Glance`?",
        ),
        (
            "parts = [\n'Perch',\n'Hover', # here\n'Lean']",
            "two bodies, `Perch` and `Hover`",
        ),
        (
            "parts = [\n'Lean',\n'Perch',\n'Lean', # here\n]",
            "`Lean` is among",
        ),
        ("parts = [\n'Perch',\n3, # here\n]", "a list of names"),
        ("parts = [ # here\n'Lean']", "has no body"),
        ("parts = [] # here", "`Perch`, `Hover`"),
        (
            "type = 'Watcher'\nparts = ['Perch'] # here",
            "can't go with `type`",
        ),
        (
            "extends = 'aim'\nparts = ['Perch'] # here",
            "can't go with `extends`",
        ),
        (
            "type = 'Watcher'\nadd_parts = [\n'Glance',\n'Hover'] # here",
            "two bodies",
        ),
        (
            "type = 'Watcher'\nadd_parts = ['Lean'] # here",
            "`Lean` is among",
        ),
        (
            "type = 'Watcher'\nremove_parts = [\n'Lean',\n'Perch'] # here",
            "no body",
        ),
        (
            "type = 'Watcher'\nremove_parts = ['Leen'] # here",
            "did you mean `Lean`?",
        ),
        (
            "type = 'Watcher'\nremove_parts = ['Glance'] # here",
            "are Perch, Lean",
        ),
        (
            "type = 'Watcher'\nremove_parts = ['Lean',\n'Lean'] # here",
            "twice",
        ),
        (
            "type = 'Robot'\nremove_parts = ['Lean'] # here",
            "has no parts",
        ),
        (
            "type = 'Robot'\nadd_parts = ['Perch'] # here",
            "places the eye by itself",
        ),
    ] {
        assert_refused(text, cause);
    }
}

#[test]
fn a_setting_of_another_part_is_refused_with_advice_that_can_be_followed() {
    for (key, advice) in [
        ("dead_zone", "`screen_dead_zone`, of the part `composer`"),
        ("screen_lag", "add the part `composer` to the camera"),
        ("rail_lag", "the camera's body must be `rail`"),
    ] {
        assert_refused(&format!("type = 'fixed'\n{key} = 0.2 # here"), advice);
    }
}

#[test]
fn a_bad_setting_driver_or_value_is_refused_at_its_line() {
    for (text, cause) in [
        ("glance_at = 'hand' # here", "add the part `Glance`"),
        (
            "tip = 1\nlean = 2 # here",
            "`lean` is another name for `tip`",
        ),
        ("lean_steps = 1.5 # here", "must be a whole number"),
        ("perch_side = 'neer' # here", "did you mean `near`?"),
        ("perch_side = 1 # here", "must be one of near, "),
        ("perch_offset = [1, 2, 3] # here", "a list of two numbers"),
        ("driven = 3 # here", "must be a table"),
        ("driven.tip = 3 # here", "a table with `by` and `curve`"),
        (
            "driven.tip = { by = 'x' } # here",
            "a table with `by` and `curve`",
        ),
        (
            "driven.tipp = { by = 'x', curve = [[0, 1]] } # here",
            "did you mean `tip`?",
        ),
        (
            "driven.perch_side = { by = 'x', curve = [[0, 1]] } # here",
            "can't be driven",
        ),
        (
            "driven.tip = { by = 'x', curve = [[0, 99]] } # here",
            "from -45 to 45",
        ),
        (
            "[cameras.a.driven.tip]\nby = 'x'\ncurve = [[0, 1]]\nlag = -1 # here",
            "`lag` must be",
        ),
        (
            "[cameras.a.driven.tip]\nby = 'x'\ncurv = [[0, 1]] # here",
            "did you mean `curve`?",
        ),
        ("values.exposure = 'high' # here", "must be a number"),
        ("values.exposure = nan # here", "must be finite"),
    ] {
        assert_refused(&format!("type = 'Watcher'\n{text}"), cause);
    }
}

#[test]
fn a_bad_point_of_interest_is_refused_at_its_line() {
    for (text, cause) in [
        (" # here\nrange = 3", "needs a `position`"),
        (
            "\nposition = [0, 0, inf] # here\nrange = 3",
            "must be finite",
        ),
        (
            "\nposition = [0, 0, 0]\nrange = 0 # here",
            "must be positive",
        ),
        (
            "\nposition = [0, 0, 0]\nrange = 1\nweight = 2 # here",
            "from 0 to 1",
        ),
        ("\nrnage = 1 # here", "did you mean `range`?"),
    ] {
        assert_refused(&format!("type = 'aim'\n[interests.b]{text}"), cause);
    }
}
