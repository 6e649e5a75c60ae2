//! `audit` and `walk` on a house of two storeys.

use std::ops::Range;

use serde_json::Value;

use crate::{Lab, cells};

type Point = [f32; 3];
type Quad = [Point; 4];

/// A floor that rises along +Z, from one end of `y` to the other.
fn ramp(x: Range<f32>, y: Range<f32>, z: Range<f32>) -> Quad {
    [
        [x.start, y.start, z.start],
        [x.start, y.end, z.end],
        [x.end, y.end, z.end],
        [x.end, y.start, z.start],
    ]
}

fn floor(x: Range<f32>, y: f32, z: Range<f32>) -> Quad {
    ramp(x, y..y, z)
}

/// A wall 7 m high, between two points on the ground.
fn wall([x, z]: [f32; 2], [to_x, to_z]: [f32; 2]) -> Quad {
    [
        [x, 0.0, z],
        [to_x, 0.0, to_z],
        [to_x, 7.0, to_z],
        [x, 7.0, z],
    ]
}

/// An OBJ file of two floors 12 m square with walls and a partition, a ramp between them, and far
/// off, a ledge too small to matter. Each vertex goes through `transform`.
fn house(transform: impl Fn(Point) -> Point) -> String {
    let quads = [
        floor(0.0..12.0, 0.0, 0.0..12.0),
        floor(2.0..12.0, 3.0, 0.0..12.0),
        ramp(0.0..2.0, 0.0..3.0, 2.0..10.0),
        floor(0.0..2.0, 3.0, 10.0..12.0),
        floor(30.0..33.0, 0.0, 0.0..3.0),
        wall([0.0, 0.0], [12.0, 0.0]),
        wall([0.0, 0.0], [0.0, 12.0]),
        wall([12.0, 0.0], [12.0, 12.0]),
        wall([0.0, 12.0], [12.0, 12.0]),
        wall([7.0, 3.0], [7.0, 9.0]),
    ];
    let mut obj = String::new();
    for quad in quads {
        for corner in quad {
            let [x, y, z] = transform(corner);
            obj += &format!("v {x} {y} {z}\n");
        }
        obj += "f -4 -3 -2 -1\n";
    }
    obj
}

fn lab_with_house() -> Lab {
    let lab = Lab::new();
    lab.write("house.obj", house(|point| point));
    lab
}

struct Audited {
    /// What was printed, as an error if the audit failed.
    printed: Result<String, String>,
    report: Value,
}

fn audit(lab: &Lab, options: &str) -> Audited {
    let printed = lab.call(&format!("audit --minutes 2 --out out {options}"));
    let report = serde_json::from_str(&lab.read("out/report.json")).unwrap();
    Audited { printed, report }
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn it_plays_both_storeys_and_passes_the_default_rig_which_pops_less_than_a_spring_arm() {
    let lab = lab_with_house();
    let Audited { printed, report } = audit(&lab, "house.obj");
    assert!(printed.unwrap().starts_with("Passed"));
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
    assert!(audit(&lab, lenient).printed.is_ok());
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
