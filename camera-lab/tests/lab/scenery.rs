//! An audit plays the part of a level that was built to be played, and fails if it hasn't.

use crate::Lab;
use crate::levels::*;

/// The house, and then more.
fn house_with(lab: &Lab, extra: &[Quad]) -> Audited {
    lab.write("more.obj", house(|point| point) + &obj(extra));
    audit(lab, "more.obj")
}

fn sky_box() -> Vec<Quad> {
    let mut roof = floor(-1e3..1e3, 1e3, -1e3..1e3);
    roof.reverse();
    let corners = [
        [-1e3, -1e3],
        [1e3, -1e3],
        [1e3, 1e3],
        [-1e3, 1e3],
        [-1e3, -1e3],
    ];
    let sides = corners.array_windows().map(|&[[x, z], [to_x, to_z]]| {
        [
            [x, -1e3, z],
            [to_x, -1e3, to_z],
            [to_x, 1e3, to_z],
            [x, 1e3, z],
        ]
    });
    sides
        .chain([roof, floor(-1e3..1e3, -1e3, -1e3..1e3)])
        .collect()
}

#[test]
fn a_sky_box_a_sea_a_backdrop_or_a_stray_face_changes_no_figure() {
    let lab = Lab::new();
    let alone = house_with(&lab, &[]).report;
    let sea = vec![floor(-3e3..3e3, -20.0, -3e3..3e3)];
    let backdrop = (0..30)
        .map(|index| index as f32 * 100.0)
        .map(|x| ramp(x..x + 100.0, 0.0..50.0, 400.0..900.0))
        .collect();
    let stray = vec![floor(9e4..9e4 + 1.0, 7e4, -5e4..-5e4 + 1.0)];
    for (name, extra) in [
        ("sky box", sky_box()),
        ("sea", sea),
        ("backdrop", backdrop),
        ("stray", stray),
    ] {
        let report = house_with(&lab, &extra).report;
        for key in ["floor_m2", "coverage_pct"] {
            assert_eq!(report[key], alone[key], "{name}: {key}");
        }
        assert_eq!(report["figures"], alone["figures"], "{name}");
    }
}

#[test]
fn a_level_whose_only_floor_is_its_sky_box_fails() {
    let lab = Lab::new();
    lab.write(
        "sky.obj",
        obj(&sky_box()) + &obj(&[wall([0.0, 0.0], [5.0, 0.0])]),
    );
    let printed = audit(&lab, "sky.obj").printed.unwrap_err();
    assert!(printed.contains("a plane with nothing on it"), "{printed}");

    lab.write("sky.obj", obj(&sky_box()) + &house(|point| point));
    let printed = audit(&lab, "sky.obj --scale 0.01").printed.unwrap_err();
    assert!(printed.contains("check --scale"), "{printed}");
}

#[test]
fn poor_coverage_fails_and_the_minutes_that_it_advises_are_enough() {
    let mut quads = vec![floor(0.0..50.0, 0.0, 0.0..50.0)];
    for index in 0..36 {
        let [x, z] = [index % 6, index / 6].map(|place| 4.0 + 8.0 * place as f32);
        quads.push(wall([x, z], [x + 4.0, z]));
    }
    let lab = Lab::new();
    lab.write("maze.obj", obj(&quads));

    let printed = audit_with(&lab, "maze.obj --no-trials --minutes 1")
        .printed
        .unwrap_err();
    assert!(printed.contains("coverage_pct is"), "{printed}");
    let (_, advice) = printed.split_once("--minutes ").unwrap();
    let (minutes, _) = advice.split_once('.').unwrap();
    let report = audit_with(&lab, &format!("maze.obj --no-trials --minutes {minutes}")).report;
    assert!(number(&report["coverage_pct"]) >= 50.0, "{report}");
}

#[test]
fn terraces_are_one_storey_and_a_balcony_over_part_of_a_floor_is_another() {
    let lab = Lab::new();
    let heights = |quads: &[Quad]| {
        lab.write("level.obj", obj(quads));
        let report = audit(&lab, "level.obj").report;
        let storeys = report["storeys"].as_array().unwrap().iter();
        storeys
            .map(|storey| [0, 1].map(|end| number(&storey["heights"][end]).round()))
            .collect::<Vec<_>>()
    };
    let mut quads = vec![
        floor(0.0..10.0, 0.0, 0.0..10.0),
        ramp(0.0..3.0, 0.0..4.0, 10.0..18.0),
        floor(0.0..10.0, 4.0, 18.0..28.0),
    ];
    assert_eq!(heights(&quads), [[0.0, 4.0]]);
    quads.push(floor(5.0..10.0, 4.0, 0.0..18.0));
    assert_eq!(heights(&quads), [[0.0, 3.0], [3.0, 4.0]]);
}
