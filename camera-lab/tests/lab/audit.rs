//! `audit` and `walk` on a house of two storeys.

use serde_json::Value;

use crate::cells;
use crate::levels::*;

#[test]
fn it_plays_both_storeys_where_the_default_rig_is_only_cramped_and_pops_less_than_a_spring_arm() {
    let lab = lab_with_house();
    let Audited { printed, report } = audit(&lab, "house.obj");
    assert!(printed.unwrap_err().starts_with("Failed: cramped_pct is"));
    assert_eq!(report["failures"].as_array().unwrap().len(), 1);
    let lenient = audit(&lab, "house.obj --limit cramped_pct=100").printed;
    assert!(lenient.unwrap().starts_with("Passed"));
    assert_eq!(report["figures"]["frames"], 7200.0);

    let storeys = report["storeys"].as_array().unwrap();
    assert_eq!(storeys.len(), 2, "{storeys:?}");
    for storey in storeys {
        assert!(storey["coverage_pct"].as_u64().unwrap() > 70, "{storeys:?}");
    }
    assert!((200.0..270.0).contains(&number(&report["floor_m2"])));

    let our_pops = number(&report["figures"]["pops_per_min"]);
    let their_pops = number(&report["comparison"]["figures"]["pops_per_min"]);
    assert!(their_pops > our_pops + 1.0);

    let repeated = audit(&lab, "house.obj").report;
    assert_eq!(repeated, report, "the same seed gives the same report");
    let reseeded = audit(&lab, "house.obj --seed 2").report;
    assert_ne!(reseeded["figures"], report["figures"]);
}

#[test]
fn a_camera_with_no_collision_fails_and_its_worst_place_can_be_played_again() {
    let lab = lab_with_house();
    lab.write(
        "rig.toml",
        "version = 1\n[cameras.'<b>&']\ntype = 'no_clip'",
    );
    let options = "house.obj --rig rig.toml --camera <b>& --compare follow";
    let Audited { printed, report } = audit(&lab, options);
    assert!(printed.unwrap_err().starts_with("Failed: clip_frames is"));
    assert_eq!(report["comparison"]["figures"]["clip_frames"], 0.0);

    let worst = &report["worst_places"][0];
    let cause = worst["cause"].as_str().unwrap();
    let command = worst["command"].as_str().unwrap();
    assert!(cause.contains("is not guarded"));
    assert!(command.contains("place-1.csv --at"));
    assert!(command.contains("demo-app --level") && !command.starts_with("cargo"));
    let [x, y, z] = [0, 1, 2].map(|axis| number(&worst["feet"][axis]));
    assert_eq!(worst["feet_in_blender"], serde_json::json!([x, -z, y]));

    let page = lab.read("out/report.html");
    assert!(page.contains("&lt;b&gt;&amp;"));
    for forbidden in ["<b>&", "src=\"h", "<script"] {
        assert!(!page.contains(forbidden), "{forbidden}");
    }

    lab.call("run --level house.obj --rig rig.toml --track out/place-1.csv --out trace.csv")
        .unwrap();
    let trace = cells(&lab.read("trace.csv"));
    let frame = (60.0 * number(&worst["time"])).round() as usize;
    let eye_x: f64 = trace[1 + frame][1].parse().unwrap();
    assert!((eye_x - number(&worst["eye"][0])).abs() < 1e-9);

    let lenient = "house.obj --camera no_clip --limit clip_frames=1e9 --limit tunnel_frames=1e9";
    let printed = audit(&lab, lenient).printed.unwrap_err();
    assert!(printed.starts_with("Failed: hidden_pct is"), "{printed}");
}

#[test]
fn the_options_for_units_the_character_the_start_and_limits_take_effect() {
    let lab = lab_with_house();
    let area = |options: &str| number(&audit(&lab, options).report["floor_m2"]);
    let in_centimetres_with_z_up = house(|[x, y, z]| [100.0 * x, -100.0 * z, 100.0 * y]);
    lab.write("side.obj", in_centimetres_with_z_up);
    assert!((area("side.obj --scale 0.01 --up z") - area("house.obj")).abs() < 2.0);
    assert!(area("house.obj --height 3.5") < 150.0);
    assert!(area("house.obj --start 31,0,1") < 10.0);

    let printed = audit(&lab, "house.obj --limit follow_distance_m=1").printed;
    assert!(printed.unwrap_err().contains("over its limit of 1"));

    let printed = audit(&lab, "house.obj --least follow_distance_m=9").printed;
    assert!(printed.unwrap_err().contains("under its limit of 9"));

    for (options, message) in [
        ("house.obj --start 0,50,0", "no floor near --start"),
        ("house.obj --limit pops=1", "did you mean `pops_per_min`"),
        ("house.obj --compare spring_am", "did you mean `spring_arm`"),
        ("level.gltf", "has no floor"),
    ] {
        lab.assert_fails(&format!("audit --out out {options}"), message);
    }
}

#[test]
fn a_walk_played_and_scored_has_the_audit_s_frames_and_no_cut_but_its_teleports() {
    let lab = lab_with_house();
    lab.call("walk house.obj --minutes 1 --style fight --out walk.csv")
        .unwrap();
    let track = lab.read("walk.csv");
    assert_eq!(track.matches(",warp,").count(), 2);
    assert!(track.contains(",aim,"));
    assert!(track.contains(",shake,"));

    lab.call("run --level house.obj --track walk.csv --out trace.csv")
        .unwrap();
    let printed = lab.call("score --level house.obj --track walk.csv --trace trace.csv --json");
    let figures: Value = serde_json::from_str(&printed.unwrap()).unwrap();
    assert_eq!(figures["frames"], 3600.0);
    assert_eq!(figures["clip_frames"], 0.0);
    assert_eq!(figures["cuts_per_min"], 0.0);
}

#[test]
fn a_report_that_cannot_be_written_leaves_the_last_one_whole_and_names_the_file() {
    let lab = lab_with_house();
    audit(&lab, "house.obj");
    let before = ["out/report.json", "out/place-1.csv"].map(|name| lab.read(name));
    std::fs::remove_file(lab.path("out/report.html")).unwrap();
    std::fs::create_dir(lab.path("out/report.html")).unwrap();

    lab.assert_fails(
        "audit house.obj --minutes 1 --no-trials --seed 2 --out out",
        "report.html: can't be written",
    );

    assert_eq!(
        ["out/report.json", "out/place-1.csv"].map(|name| lab.read(name)),
        before
    );
}

#[test]
fn it_warns_of_what_is_in_vain_in_the_rig_and_skips_the_styles_that_a_game_lacks() {
    let lab = lab_with_house();
    let rig = "version = 1
        interests.statue = { position = [1, 1, 1], range = 9 }
        [zones.buried]
        sphere = { centre = [5, -9, 5], radius = 2 }
        overrides.follow.distance = { value = 2, weight = 0 }";
    lab.write("rig.toml", rig);

    let report = audit_with(
        &lab,
        "house.obj --no-trials --rig rig.toml --minutes 3 --skip duel,fight",
    )
    .report;

    let warnings = report["rig_warnings"].to_string();
    for warning in [
        "its weight is 0",
        "no camera has the `interest` part",
        "`buried` has none of the floor",
    ] {
        assert!(warnings.contains(warning), "{warnings}");
    }
    for figure in ["rival_hidden_pct", "aim_distance_m"] {
        assert_eq!(report["figures"][figure], Value::Null);
    }
}
