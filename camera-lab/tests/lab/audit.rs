//! `audit` on a house of two storeys.

use serde_json::Value;

use crate::Lab;

/// Two floors 12 m square with walls and pillars, a ramp between them, and far off, a ledge too small to matter.
fn house(place: impl Fn([f32; 3]) -> [f32; 3]) -> String {
    let floor = |[x, z]: [f32; 2], [to_x, to_z]: [f32; 2], [y, to_y]: [f32; 2]| {
        [[x, y, z], [x, to_y, to_z], [to_x, to_y, to_z], [to_x, y, z]]
    };
    let wall = |[x, z]: [f32; 2], [to_x, to_z]: [f32; 2]| {
        [
            [x, 0.0, z],
            [to_x, 0.0, to_z],
            [to_x, 7.0, to_z],
            [x, 7.0, z],
        ]
    };
    let quads = [
        floor([0.0, 0.0], [12.0, 12.0], [0.0; 2]),
        floor([2.0, 0.0], [12.0, 12.0], [3.0; 2]),
        floor([0.0, 2.0], [2.0, 10.0], [0.0, 3.0]),
        floor([0.0, 10.0], [2.0, 12.0], [3.0; 2]),
        floor([30.0, 0.0], [33.0, 3.0], [0.0; 2]),
        wall([0.0, 0.0], [12.0, 0.0]),
        wall([0.0, 0.0], [0.0, 12.0]),
        wall([12.0, 0.0], [12.0, 12.0]),
        wall([0.0, 12.0], [12.0, 12.0]),
        wall([7.0, 3.0], [7.0, 9.0]),
    ];
    let face = |quad: &[[f32; 3]; 4]| {
        quad.map(&place)
            .map(|[x, y, z]| format!("v {x} {y} {z}\n"))
            .concat()
            + "f -4 -3 -2 -1\n"
    };
    quads.iter().map(face).collect()
}

fn audit(lab: &Lab, options: &str) -> (Result<String, String>, Value) {
    let said = lab.call(&format!("audit --minutes 2 --out out {options}"));
    (
        said,
        serde_json::from_str(&lab.read("out/report.json")).unwrap(),
    )
}

fn lab() -> Lab {
    let lab = Lab::new();
    lab.write("house.obj", house(|point| point));
    lab
}

#[test]
fn it_plays_both_storeys_and_passes_the_default_rig_which_pops_less_than_a_spring_arm() {
    let lab = lab();
    let (said, report) = audit(&lab, "house.obj");
    assert!(said.unwrap().starts_with("Passed") && report["figures"]["frames"] == 7200.0);
    let storeys = report["storeys"].as_array().unwrap();
    assert!(
        storeys.len() == 2
            && storeys
                .iter()
                .all(|storey| storey["coverage_pct"].as_u64() > Some(70)),
        "{storeys:?}"
    );
    assert!((200.0..270.0).contains(&report["floor_m2"].as_f64().unwrap()));
    assert!(
        report["comparison"]["figures"]["pops_per_min"].as_f64()
            > report["figures"]["pops_per_min"]
                .as_f64()
                .map(|pops| pops + 1.0)
    );
    assert_eq!(
        audit(&lab, "house.obj").1,
        report,
        "the same seed gives the same report"
    );
    assert_ne!(
        audit(&lab, "house.obj --seed 2").1["figures"],
        report["figures"]
    );
}

#[test]
fn a_camera_with_no_collision_fails_and_its_worst_place_can_be_played_again() {
    let lab = lab();
    lab.write(
        "rig.toml",
        "version = 1\n[cameras.'<b>&']\ntype = 'no_clip'",
    );
    let (said, report) = audit(
        &lab,
        "house.obj --rig rig.toml --camera <b>& --compare follow",
    );
    assert!(
        said.unwrap_err().starts_with("Failed: clip_frames is")
            && report["comparison"]["figures"]["clip_frames"] == 0.0
    );
    let (worst, page) = (&report["worst_places"][0], lab.read("out/report.html"));
    assert!(
        worst["cause"].as_str().unwrap().contains("is not guarded")
            && worst["command"]
                .as_str()
                .unwrap()
                .contains("place-1.csv --at")
    );
    assert!(
        page.contains("&lt;b&gt;&amp;")
            && !page.contains("<b>&")
            && !page.contains("src=\"h")
            && !page.contains("<script")
    );

    lab.call("run --level house.obj --rig rig.toml --track out/place-1.csv --out trace.csv")
        .unwrap();
    let (trace, row) = (
        lab.read("trace.csv"),
        (60.0 * worst["time"].as_f64().unwrap()).round() as usize,
    );
    let x: f64 = trace
        .lines()
        .nth(1 + row)
        .unwrap()
        .split(',')
        .nth(1)
        .unwrap()
        .parse()
        .unwrap();
    assert!((x - worst["eye"][0].as_f64().unwrap()).abs() < 1e-9);
    assert!(
        audit(
            &lab,
            "house.obj --camera no_clip --limit clip_frames=1e9 --limit tunnel_frames=1e9"
        )
        .0
        .is_ok()
    );
}

#[test]
fn the_options_for_units_the_character_the_start_and_limits_take_effect() {
    let lab = lab();
    let area = |options: &str| audit(&lab, options).1["floor_m2"].as_f64().unwrap();
    lab.write(
        "side.obj",
        house(|[x, y, z]| [100.0 * x, -100.0 * z, 100.0 * y]),
    );
    assert!((area("side.obj --scale 0.01 --up z") - area("house.obj")).abs() < 2.0);
    assert!(area("house.obj --height 3.5") < 150.0 && area("house.obj --start 31,0,1") < 10.0);
    assert!(
        audit(&lab, "house.obj --limit follow_distance_m=1")
            .0
            .unwrap_err()
            .contains("over its limit of 1")
    );
    for (options, message) in [
        ("house.obj --start 0,50,0", "no floor near --start"),
        ("house.obj --limit pops=1", "did you mean `pops_per_min`"),
        ("house.obj --compare spring_am", "did you mean `spring_arm`"),
        ("level.gltf", "has no floor"),
    ] {
        assert!(
            lab.call(&format!("audit --out out {options}"))
                .unwrap_err()
                .contains(message),
            "{options}"
        );
    }
}

#[test]
fn a_walk_played_and_scored_has_the_audit_s_frames_and_no_cut_but_its_teleports() {
    let lab = lab();
    lab.call("walk house.obj --minutes 1 --style fight --out walk.csv")
        .unwrap();
    let track = lab.read("walk.csv");
    assert!(
        track.matches(",warp,").count() == 2
            && track.contains(",aim,")
            && track.contains(",shake,")
    );
    lab.call("run --level house.obj --track walk.csv --out trace.csv")
        .unwrap();
    let figures = lab
        .call("score --level house.obj --track walk.csv --trace trace.csv --json")
        .unwrap();
    let figures: Value = serde_json::from_str(&figures).unwrap();
    assert!(
        figures["frames"] == 3600.0
            && figures["clip_frames"] == 0.0
            && figures["cuts_per_min"] == 0.0
    );
}
