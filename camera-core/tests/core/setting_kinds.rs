//! Integers, choices, pairs and lists of names; aliases; and writing a whole group.

use camera_core::glam::Vec2;
use camera_core::parts::Names;
use camera_core::*;

choices! {
    enum Side {
        Left = "left",
        Right = "right",
    }
}

settings! {
    struct Sample {
        /// An integer.
        count: i32 = 2, Factor, -4.0..=9.0;
        /// A choice.
        side: Side = Side::Left;
        /// A pair.
        place: Vec2 = Vec2::ZERO, Factor, -1.0..=1.0;
        /// A list of names.
        bones: Names = Names::new(["head"]);
    }
}

#[derive(Clone)]
struct Still;

impl GameCamera for Still {
    fn update(&mut self, cx: &mut Context) -> Shot {
        Shot::new(Pose::default(), cx.lens)
    }
}

fn still() -> CameraType {
    CameraType::new("still", "Does nothing.", Still).with_settings(Sample::default())
}

fn changed() -> Sample {
    Sample {
        count: -3,
        side: Side::Right,
        place: Vec2::new(0.5, -1.0),
        bones: Names::new(["left hand", "hip"]),
    }
}

#[test]
fn each_kind_is_set_by_name_read_as_its_type_and_shown_as_a_file_has_it() {
    let mut settings = Settings::new(Sample::default());
    settings.set("count", -3).unwrap();
    settings.set("side", "right").unwrap();
    settings.set("place", [0.5, -1.0]).unwrap();
    settings.set("bones", changed().bones).unwrap();
    assert_eq!(settings.read::<Sample>(), changed());

    let shown = |name| settings.get(name).unwrap().to_string();
    assert_eq!(shown("side"), r#""right""#);
    assert_eq!(shown("place"), "[0.5, -1.0]");
    assert_eq!(shown("bones"), r#"["left hand", "hip"]"#);
    assert!(settings.declaration("count").unwrap().is_integer());
    assert_eq!(
        settings.declaration("side").unwrap().choices(),
        ["left", "right"]
    );
}

#[test]
fn a_value_that_does_not_fit_is_refused_with_its_cause() {
    let cases: [(&str, Value, &str); 9] = [
        ("count", 2.5.into(), "must be a whole number, not 2.5"),
        ("count", 10.into(), "must be from -4 to 9, not 10"),
        ("count", f32::NAN.into(), "not NaN"),
        (
            "side",
            "rihgt".into(),
            "must be one of left, right: unknown choice `rihgt`; did you mean `right`?",
        ),
        ("side", 1.into(), "must be a word"),
        ("place", [0.0, 1.5].into(), "must be from -1 to 1, not 1.5"),
        ("place", [f32::NAN, 0.0].into(), "not NaN"),
        ("place", [0.0; 3].into(), "must be a list of two numbers"),
        ("bones", "head".into(), "must be a list of names"),
    ];
    let mut settings = Settings::new(Sample::default());
    for (name, value, cause) in cases {
        let message = settings.set(name, value).unwrap_err().to_string();
        assert!(
            message.contains(name) && message.contains(cause),
            "{message}"
        );
    }
    assert_eq!(settings.read::<Sample>(), Sample::default());
}

#[test]
fn an_integer_eases_by_whole_steps_a_pair_evenly_and_the_rest_at_once() {
    let mut settings = Settings::new(Sample::default());
    for (setting, value) in Settings::new(changed()).iter() {
        settings.mix(setting.name(), value, 0.25).unwrap();
    }
    let expected = Sample {
        count: 1,
        place: Vec2::new(0.125, -0.25),
        ..changed()
    };
    assert_eq!(settings.read::<Sample>(), expected);
    assert_eq!(settings.get("count"), Ok(&Value::Number(1.0)));
}

#[test]
fn a_group_is_written_whole_or_not_at_all() {
    let mut settings = still().settings().clone();
    settings.write(&changed()).unwrap();
    assert_eq!(settings.read::<Sample>(), changed());
    assert_eq!(settings.read::<CommonSettings>(), CommonSettings::default());

    let unsound = Sample {
        place: Vec2::splat(7.0),
        ..Sample::default()
    };
    assert!(settings.write(&unsound).is_err());
    assert_eq!(settings.read::<Sample>(), changed());

    let error = Settings::default().write(&changed()).unwrap_err();
    assert!(error.to_string().ends_with("is not among these settings"));
}

#[test]
fn a_renamed_setting_answers_to_both_names_also_after_new_defaults() {
    let renamed = still().with_name_for("count", "number").unwrap();
    let mut settings = renamed.with_settings(changed()).settings().clone();
    assert_eq!(settings.get("number"), Ok(&Value::from(-3)));
    settings.set("count", 5).unwrap();
    assert_eq!(settings.get("number"), Ok(&Value::from(5)));
    assert_eq!(settings.read::<Sample>().count, 5);

    let declared = settings.declaration("count").unwrap();
    assert_eq!(declared.name(), "number");
    assert_eq!(declared.alias(), Some("count"));
}

#[test]
fn a_settings_own_name_comes_before_anothers_alias() {
    let swapped = still()
        .with_name_for("count", "number")
        .and_then(|still| still.with_name_for("side", "count"))
        .unwrap();
    assert_eq!(swapped.settings().get("count"), Ok(&Side::Left.into()));
}

#[test]
fn an_unsound_redeclaration_is_refused() {
    let cases = [
        (
            still().with_name_for("count", "near"),
            "the setting name `near` is taken",
        ),
        (
            still().with_name_for("cuont", "number"),
            "did you mean `count`?",
        ),
        (
            still().with_default("count", true),
            "`count` must be a number",
        ),
        (still().with_default("count", 0.5), "must be a whole number"),
        (
            still().with_default("side", "up"),
            "must be one of left, right",
        ),
    ];
    for (outcome, cause) in cases {
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}
