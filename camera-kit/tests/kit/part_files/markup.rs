//! Markup in a level.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::parts::{Names, PointOfInterest};
use serde_json::{Value as Json, json};

use super::*;
use crate::support::*;

/// [`EVERY_KEY`] with the markup of a level that has these nodes, and one camera for them to use.
pub fn load_in(nodes: &[Json], units: Units) -> Result<Rig, FileError> {
    let file = json!({
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": (0..nodes.len()).collect::<Vec<_>>()}],
        "nodes": nodes,
        "cameras": [{"type": "perspective", "perspective": {"yfov": 1.0, "znear": 10.0}}],
    });
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("level.gltf");
    std::fs::write(&path, file.to_string()).unwrap();
    let mut rig = parse(EVERY_KEY);
    Level::load_in(path, units)?.add_markup_to(&mut rig, "level", &registry())?;
    Ok(rig)
}

/// Loads one node called `A`, which is a camera unless `extras` says otherwise.
pub fn load_one(mut extras: Json) -> Result<Rig, FileError> {
    if extras.get("cam").is_none() {
        extras["cam"] = "camera".into();
    }
    let node = json!({"name": "A", "camera": 0, "extras": extras});
    load_in(&[node], Units::default())
}

#[test]
fn a_camera_takes_parts_settings_drivers_and_values_as_blender_gives_them() {
    for parts in [
        json!("Perch, glance,Lean,"),
        json!(["Perch", "Glance", "Lean"]),
    ] {
        let rig = load_one(json!({
            "cam.parts": parts,
            "cam.perch_offset": [1.5, 2],
            "cam.perch_side": "on_the_far_side_of_the_subject",
            "cam.glance_at": "hand, left foot",
            "cam.lean_steps": 3,
            "cam.lean": 2,
            "cam.driven.lean.by": "fear",
            "cam.driven.lean.curve": [0, 1, 1, 20],
            "cam.driven.lean.lag": 0.3,
            "cam.values.exposure": 1.5,
        }))
        .unwrap();

        assert_eq!(parts_of(&rig, "A"), ["Glance", "Perch", "Lean"]);
        for name in ["perch_offset", "perch_side", "lean_steps"] {
            assert_eq!(setting(&rig, "A", name), setting(&rig, "hero", name));
        }
        let names = Names::new(["hand", "left foot"]);
        assert_eq!(setting(&rig, "A", "glance_at"), names.into());
        let driver = ramp("fear", 20.0).with_lag(0.3);
        assert!(rig.camera("A").unwrap().driven().eq([("lean", &driver)]));
        assert_eq!(carried(&rig, "A"), [("exposure", 1.5)]);
    }
}

#[test]
fn a_plain_value_stops_an_inherited_driver_and_a_game_s_setting_wins_over_a_key() {
    let twin = load_one(json!({"cam.extends": "hero"})).unwrap();
    assert_eq!(driven_settings(&twin, "A"), ["lean"]);
    let steady = load_one(json!({"cam.extends": "hero", "cam.lean": 1})).unwrap();
    assert!(driven_settings(&steady, "A").is_empty());

    let robot = load_one(json!({"cam.type": "Robot", "cam.parts": 4, "cam.driven": 1})).unwrap();
    assert_eq!(setting(&robot, "A", "parts"), 4.0.into());
    assert_eq!(setting(&robot, "A", "driven"), true.into());
}

#[test]
fn places_are_converted_to_metres_and_y_up_and_numbers_are_not() {
    // In a Z-up file this camera is level, and has turned a quarter to the left.
    let quarter = std::f32::consts::FRAC_PI_2;
    let rotation = Quat::from_rotation_z(quarter) * Quat::from_rotation_x(quarter);
    let node = |name: &str, extras: Json| {
        json!({
            "name": name,
            "camera": 0,
            "translation": [100, 200, 300],
            "rotation": rotation.to_array(),
            "extras": extras,
        })
    };
    let swapped = json!({
        "cam": "camera",
        "cam.extends": "hero",
        "cam.remove_parts": "Perch",
        "cam.add_parts": "Hover",
    });
    let nodes = [
        node(
            "Balcony",
            json!({"cam": "camera", "cam.parts": "Hover, Lean"}),
        ),
        node("Swapped", swapped),
        node(
            "Tower",
            json!({"cam": "interest", "cam.range": 30, "cam.weight": 0.25}),
        ),
    ];
    let mut units = Units::default();
    units.scale = 0.01;
    units.z_up = true;

    let rig = load_in(&nodes, units).unwrap();

    let place = Vec3::new(1.0, 3.0, -2.0);
    for camera in ["Balcony", "Swapped"] {
        let position = Option::<Vec3>::from_value(&setting(&rig, camera, "position"));
        assert_under(position.flatten().unwrap().distance(place), 1e-5);
        let angles = Vec3::from_value(&setting(&rig, camera, "angles")).unwrap();
        assert_under(angles.distance(Vec3::X * 90.0), 1e-3);
    }
    assert_eq!(
        setting(&rig, "Balcony", "lean_steps"),
        2.into(),
        "it is tuned"
    );
    let (name, tower) = rig.interests().last().unwrap();
    assert_eq!(name, "Tower");
    assert_under(tower.position.distance(place), 1e-5);
    assert_eq!(
        *tower,
        PointOfInterest::new(tower.position, 30.0).with_weight(0.25)
    );
}

#[test]
fn a_zone_overrides_the_new_kinds_of_setting() {
    let extras =
        json!({"cam": "zone", "cam.hero.perch_side": "near", "cam.hero.perch_offset": [1, 0]});
    let rig = load_one(extras).unwrap();

    let (_, zone) = rig.zones().next().unwrap();
    let values: Vec<_> = zone.overrides.iter().map(|each| &each.value).collect();
    assert_eq!(values.len(), 2);
    assert!(values.contains(&&"near".into()));
    assert!(values.contains(&&[1.0, 0.0].into()));
}

#[test]
fn bad_markup_of_parts_is_refused_by_its_node_and_its_property() {
    let watcher = |key: &str, value: Json| json!({"cam.type": "Watcher", key: value});
    let driver = |setting: &str, curve: Json| {
        let mut extras = watcher(&format!("cam.driven.{setting}.by"), "fear".into());
        extras[format!("cam.driven.{setting}.curve")] = curve;
        extras
    };
    for (extras, cause) in [
        (
            json!({"cam.parts": "Perch, Glanse"}),
            "`cam.parts`: unknown part `Glanse`; did you mean `Glance`?",
        ),
        (json!({"cam.parts": "Perch, Hover"}), "two bodies"),
        (json!({"cam.parts": ""}), "has no body"),
        (json!({"cam.parts": 3}), "`cam.parts`: must be names"),
        (
            json!({"cam.extends": "hero", "cam.parts": "Perch"}),
            "has both `cam.parts` and `cam.extends`",
        ),
        (
            watcher("cam.add_part", "Glance".into()),
            "did you mean `add_parts`?",
        ),
        (
            watcher("cam.remove_parts", "Perch".into()),
            "`cam.remove_parts`: `parts` has no body",
        ),
        (
            watcher("cam.glance_at", "hand".into()),
            "add the part `Glance`",
        ),
        (
            watcher("cam.lean_steps", 1.5.into()),
            "must be a whole number",
        ),
        (
            watcher("cam.perch_side", "neer".into()),
            "did you mean `near`?",
        ),
        (
            json!({"cam.type": "Watcher", "cam.tip": 1, "cam.lean": 1}),
            "another name for `tip`",
        ),
        (
            watcher("cam.driven.tip", "fear".into()),
            "needs `cam.driven.tip.by`",
        ),
        (
            watcher("cam.driven.tip.lag", 1.into()),
            "needs `cam.driven.tip.by`",
        ),
        (
            watcher("cam.driven.tip.curv", 1.into()),
            "did you mean `curve`?",
        ),
        (driver("tipp", json!([0, 1])), "did you mean `tip`?"),
        (
            driver("tip", json!([0, 1, 2])),
            "must be a list of [x, y] keys",
        ),
        (driver("tip", json!([0, 99])), "from -45 to 45"),
        (watcher("cam.values", 1.into()), "needs a name"),
        (
            watcher("cam.values.exposure", "high".into()),
            "must be a number",
        ),
        (json!({"cam": "interest"}), "needs `cam.range`"),
        (
            json!({"cam": "interest", "cam.range": 1, "cam.weight": 2}),
            "a weight from 0 to 1",
        ),
    ] {
        let error = load_one(extras).unwrap_err();
        assert!(error.cause().starts_with("node 0 (`A`): "), "{error}");
        assert!(error.cause().contains(cause), "{error}");
    }
}
