//! The JSON schema of rig files.

use jsonschema::Validator;

use super::*;

fn validator_for(registry: &Registry) -> Validator {
    let schema = serde_json::from_str(&rig_schema(registry)).unwrap();
    jsonschema::validator_for(&schema).unwrap()
}

fn complaint(validator: &Validator, text: &str) -> Option<String> {
    let rig = toml_edit::de::from_str(text).unwrap();
    validator
        .validate(&rig)
        .err()
        .map(|error| error.to_string())
}

#[test]
fn the_schema_accepts_what_the_reader_does() {
    let validator = validator_for(&registry());
    let written = write_rig(&parse(EVERY_KEY));
    let extends_a_changed_camera =
        format!("{EVERY_KEY}\n[cameras.a]\nextends = 'follow'\nlean = 1");
    for text in [
        EVERY_KEY,
        &written,
        &extends_a_changed_camera,
        "version = 1\n[cameras.aim]\nparts = 'Perch'\nperch_side = 'near'",
        "version = 1\n[cameras.a]\ntype = 'Watcher'\nlean = 1",
        "version = 1\n[cameras.Robot]\nparts = 4\n[cameras.a]\nextends = 'Robot'\ndriven = true",
    ] {
        parse(text);
        assert_eq!(complaint(&validator, text), None, "{text}");
    }
}

#[test]
fn the_stock_schema_accepts_cameras_of_stock_parts_and_the_manual_s_rigs() {
    let validator = validator_for(&stock_registry());
    for text in [vec![STOCK_PARTS], rigs_in_the_manual()].concat() {
        assert_eq!(complaint(&validator, text), None, "{text}");
    }
}

#[test]
fn the_schema_refuses_slips_in_parts_drivers_values_and_interests() {
    let validator = validator_for(&registry());
    for wrong in [
        "cameras.a = { parts = ['Perch', 'Glanse'] }",
        "cameras.a = { parts = ['Perch'], perch_sid = 'near' }",
        "cameras.a = { parts = ['Perch'], perch_side = 'neer' }",
        "cameras.a = { parts = ['Perch'], perch_offset = [1, 2, 3] }",
        "cameras.a = { type = 'Watcher', lean_steps = 1.5 }",
        "cameras.a = { extends = 'follow', lean = 1 }",
        "cameras.follow = { lean = 1 }",
        "cameras.follow = { add_parts = ['Lean'], lean = 99 }",
        "cameras.follow.driven.distanse = { by = 'speed', curve = [[0, 1]] }",
        "cameras.follow.driven.distance = { by = 'speed' }",
        "cameras.follow.values.exposure = 'high'",
        "interests.a = { position = [0, 0, 0] }",
        "interests.a = { position = [0, 0, 0], range = 1, weight = 2 }",
    ] {
        let text = format!("version = 1\n{wrong}");
        assert!(complaint(&validator, &text).is_some(), "{wrong}");
    }
}

#[test]
fn the_schema_has_each_part_s_doc() {
    assert!(rig_schema(&registry()).contains("Sits beside the target. (body)"));
}
