//! Zones and sequences in rig files, and warnings of settings that can have no effect.

use camera_kit::glam::Vec3;
use camera_kit::*;

use crate::support::*;

const EVERY_KEY: &str = r#"
    [level_cameras.Balcony]

    [sequences.intro]
    shots = [{ camera = "orbit", time = 2 }, { camera = "Balcony", time = 1, blend = { time = 1, curve = "quick" } }]
    blend_out = 0.5
    resume = [90, -10]

    [zones.cave]
    box = { centre = [0, 2, -10], size = [4, 4, 10], angles = [30, 0, 0] }
    confine = true
    depth = 1
    ease = 0.5
    overrides.follow.distance = 2
    overrides.aim.zoom = { value = 2, weight = 0.5, ease_out = 2 }

    [zones.gate]
    sphere = { centre = [50, 0, 0], radius = 3 }
    fire = "once"
    duration = 4
    camera = "Balcony"
    tier = "special"
    priority = -2
    blend = 0
    shake = "shake"
    sequence = "intro"
    stops = "alarm"
    confine = { convex = [[40, 0, 0], [60, 0, 9], [60, 0, -9], [50, 9, 0]] }

    [zones.ice]
    surface = [[90, 0, 0], [99, 0, 0], [90, 0, 9]]
    value = "speed of slide"
    overrides.follow.lag = 0.3

    [zones.alarm]
    timer = { after = 600, every = 5 }

    [zones.scripted]
"#;

fn parse(text: &str) -> Result<Rig, FileError> {
    parse_rig(&format!("version = 1\n{text}"), &stock_registry())
}

#[test]
fn a_files_zone_acts_and_its_sequence_plays() {
    let mut play = Play::with_rig(parse(EVERY_KEY).unwrap(), "follow");
    play.player.feet = Vec3::NEG_Z * 10.0;
    play.settle();
    assert_eq!(
        play.cameras.settings("follow").unwrap().get("distance"),
        Ok(&2.0.into())
    );

    play.player.feet = Vec3::X * 50.0;
    play.step(0.1);
    assert_eq!(play.cameras.sequence(), Some("intro".into()));
    // The level's camera isn't loaded, and the game goes on without it.
    for _ in 0..60 {
        play.step(0.1);
    }
    assert_eq!(play.cameras.active(), "follow");
}

#[test]
fn they_are_written_as_they_were_read_and_the_schema_takes_both() {
    let rig = parse(EVERY_KEY).unwrap();
    let written = write_rig(&rig);
    let again = parse_rig(&written, &stock_registry()).unwrap();
    assert_eq!(rig.zones().count(), 5);
    assert!(again.zones().eq(rig.zones()));
    assert!(again.sequences().eq(rig.sequences()));

    let schema = serde_json::from_str(&rig_schema(&stock_registry())).unwrap();
    for text in [format!("version = 1\n{EVERY_KEY}"), written] {
        jsonschema::validate(&schema, &toml_edit::de::from_str(&text).unwrap()).unwrap();
    }
}

#[test]
fn what_a_file_cannot_hold_is_named_in_it_and_a_levels_zones_are_left_to_the_level() {
    let mut rig = default_rig();
    let zone = Zone::new(Trigger::Script);
    rig.add_zone(
        "duel",
        zone.clone()
            .with_request(Request::new("lock_on").with_target(7)),
    )
    .unwrap();
    rig.load_piece("level", |rig| rig.add_zone("hall", zone))
        .unwrap();
    let written = write_rig(&rig);
    assert!(written.contains("# The zone `duel` is left out"));
    assert_eq!(
        parse_rig(&written, &stock_registry())
            .unwrap()
            .zones()
            .count(),
        0
    );
}

#[test]
fn a_mistake_is_refused_at_its_line() {
    for (line, cause) in [
        (
            "box = { centre = [0, 0, 0], size = [1, 0, 1] }",
            "positive size",
        ),
        ("box = { size = [1, 1, 1] }", "`centre` is missing"),
        ("spehre = 1", "did you mean `sphere`"),
        (
            "surface = [[0, 0, 0], [1, 0, 0]]",
            "three points for each triangle",
        ),
        ("camera = 'folow'", "did you mean `follow`"),
        ("blend = 1", "needs a `camera`"),
        ("overrides.follow.distanse = 2", "did you mean `distance`"),
        ("overrides.follow.fov_y = 500", "must be from 1 to 170"),
        ("depth = 1", "needs `overrides`"),
        ("confine = true", "the zone has none"),
        ("stops = 'nothing'", "unknown zone"),
        ("duration = -1", "must be from 0"),
    ] {
        let error = parse(&format!("[zones.a]\n{line}")).unwrap_err();
        assert!(error.cause().contains(cause), "{error}");
        assert_eq!(error.position().unwrap().0, 3, "{error}");
    }
}

#[track_caller]
fn assert_warns(text: &str, expected: &[&str]) {
    assert_eq!(parse(text).unwrap().warnings(), expected);
}

#[test]
fn a_setting_that_can_have_no_effect_is_warned_of() {
    assert_warns(
        "[zones.hall]\noverrides.follow.preferred_yaw = 90",
        &["`follow.preferred_yaw` of zone `hall` can't work, since `preferred_weight` is 0"],
    );
    assert_warns(
        "[cameras.aim]\nfov_y = 40\nfocal_length = 50",
        &["`fov_y` of camera `aim` can't work, since `focal_length` is used in its place"],
    );
    for (keys, cause) in [
        ("confine_polygon = [[0, 0, 0], [9, 9, 0]]", "it has no area"),
        (
            "confine_polygon = [[0, 0, 0], [30, 0, 0], [0, 20, 0], [40, 20, 0]]",
            "it crosses itself",
        ),
        ("confine_min = [0, 0, 0]", "`confine_max` is not set"),
    ] {
        let warnings = parse(&format!("[cameras.follow_2d]\n{keys}"))
            .unwrap()
            .warnings();
        assert!(
            matches!(&warnings[..], [only] if only.ends_with(cause)),
            "{warnings:?}"
        );
    }
}

#[test]
fn one_that_a_zone_or_a_driver_brings_into_play_is_not() {
    let yaw = "[cameras.follow]\npreferred_yaw = 90\n";
    assert_warns(
        &format!("{yaw}[zones.hall]\noverrides.follow.preferred_weight = 1"),
        &[],
    );
    assert_warns(
        &format!("{yaw}driven.preferred_weight = {{ by = 'speed', curve = [[0, 0], [9, 1]] }}"),
        &[],
    );
    assert_warns(
        "[zones.hall]\noverrides.follow = { preferred_yaw = 90, preferred_weight = 1 }",
        &[],
    );
}

#[test]
fn every_condition_names_a_setting_that_its_camera_has() {
    use camera_kit::parts::Condition::{Needs, ReplacedBy};
    let registry = stock_registry();
    let of_parts = registry.parts().map(|part| part.settings());
    for settings in registry.iter().map(CameraType::settings).chain(of_parts) {
        for (setting, _) in settings.iter() {
            if let Some(Needs(other) | ReplacedBy(other)) = setting.condition() {
                settings.get(other).unwrap();
            }
        }
    }
}
