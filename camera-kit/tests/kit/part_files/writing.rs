//! Writing whole files.

use camera_kit::glam::Vec3;

use super::*;

#[test]
fn every_key_reads_back_the_same() {
    let rig = parse(EVERY_KEY);

    let text = write_rig(&rig);
    let again = parse(&text);

    assert_same_cameras(&again, &rig);
    assert!(again.interests().eq(rig.interests()));
    assert_eq!(again.tunings(), rig.tunings());
    assert!(text.contains("\nlean_steps = 3\n"));
}

#[test]
fn cameras_of_stock_parts_and_the_manual_s_rigs_read_back_the_same() {
    for text in [vec![STOCK_PARTS], rigs_in_the_manual()].concat() {
        let rig = parse(text);
        assert_same_cameras(&parse(&write_rig(&rig)), &rig);
    }
}

#[test]
fn any_stock_camera_with_a_part_removed_and_put_back_reads_back_the_same() {
    let registry = registry();
    let mut rig = default_rig();
    for camera_type in stock_registry().iter() {
        for part in camera_type.parts() {
            let names = [part.name()];
            // A type's own parts aren't in the registry, and can't be put back.
            if let Ok(changed) = registry.changed(camera_type, &names, &names) {
                let name = format!("{} {}", camera_type.name(), part.name());
                let settings = rig.add_camera(&name, &changed).unwrap();
                // A file can't have an empty list of cameras.
                if let Ok(cameras) = camera_type.settings().get("cameras") {
                    settings.set("cameras", cameras.clone()).unwrap();
                }
            }
        }
    }

    assert!(rig.camera("follow arm").is_ok());
    assert_same_cameras(&parse(&write_rig(&rig)), &rig);
}

#[test]
fn cameras_that_are_built_in_rust_read_back_the_same() {
    let mut rig = default_rig();
    let list = registry().list_of(&["Lean", "Hover"]).unwrap();
    rig.add_camera("my list", &list).unwrap();
    change_parts(&mut rig, "my list", &["Perch", "Glance"], &["Hover"]);
    rig.drive("my list", "lean_steps", ramp("fear", 4.0))
        .unwrap();
    rig.set_camera_value("aim", "a.b", 1e-20).unwrap();
    rig.add_camera("leaning", &game::leaning_robot()).unwrap();
    change_parts(&mut rig, "leaning", &["Glance"], &[]);

    assert_same_cameras(&parse(&write_rig(&rig)), &rig);
}

#[test]
fn what_a_setting_s_name_shuts_out_is_kept_as_a_comment() {
    let mut rig = parse("version = 1\n[cameras.Robot]");
    rig.set_camera_value("Robot", "exposure", 2.0).unwrap();

    let text = write_rig(&rig);

    assert!(text.contains("# [cameras.Robot.values]\n# exposure = 2.0\n"));
    assert!(carried(&parse(&text), "Robot").is_empty());
}

#[test]
fn a_track_s_cell_is_quoted_if_it_holds_a_line_ending_or_a_comma() {
    for name in ["a\rb", "a\nb", "a,b"] {
        let mut row = TrackRow::new(0.0, 0.0, Vec3::ZERO);
        row.request = name.into();

        let line = row.to_string();

        assert!(
            line.starts_with(&format!("0,0,0,0,0,0,0,\"{name}\",")),
            "{line:?}"
        );
        assert!(
            line.ends_with(&format!(",{},0,0,0,0,,", row.radius)),
            "{line:?}"
        );
    }
}
