//! `audit --fix`.

use crate::Lab;
use crate::levels::*;

const RIG: &str = "# Mine.\r\nversion = 1\r\n[cameras.follow]\r\ndistance = 4.5 # keep\r\n";

/// A passage 1.4 m wide, round a square.
fn lab_with_passage() -> Lab {
    let mut quads = vec![floor(-5.0..5.0, 0.0, -5.0..5.0)];
    for half in [3.6, 5.0] {
        let corners = [
            [-half, -half],
            [half, -half],
            [half, half],
            [-half, half],
            [-half, -half],
        ];
        quads.extend(corners.array_windows().map(|&[from, to]| wall(from, to)));
    }
    let lab = Lab::new();
    lab.write("passage.obj", obj(&quads));
    lab
}

#[test]
fn it_adds_zones_to_the_rig_that_help_on_routes_that_it_did_not_see() {
    let lab = lab_with_passage();
    lab.write("before.toml", RIG);
    lab.write("rig.toml", RIG);
    let level = "passage.obj --start 4.3,0,0 --rig rig.toml";

    let report = audit_with(&lab, &format!("{level} --minutes 2 --fix")).report;

    let fixed = lab.read("rig.toml");
    assert!(
        fixed.starts_with(RIG) && fixed.contains("[zones.fix_1]\r\n"),
        "{fixed}"
    );
    let fix = &report["level_fix"];
    assert!(number(&fix["frames_after"]["cramped"]) < number(&fix["frames_before"]["cramped"]));
    assert!(
        lab.read("out/report.html")
            .contains("A zone over the whole level helps")
    );

    let unseen = audit_with(
        &lab,
        &format!("{level} --no-trials --minutes 5 --seed 2 --compare before.toml"),
    )
    .report;
    let after = number(&unseen["figures"]["cramped_pct"]);
    let before = number(&unseen["comparison"]["figures"]["cramped_pct"]);
    assert!(after < 0.9 * before, "{before} to {after}");
    assert!(!unseen["failures"].to_string().contains("turned_deg"));
}

#[test]
fn it_replaces_no_file_but_the_rig_that_it_audits() {
    let lab = lab_with_passage();
    lab.write("other.toml", RIG);
    lab.assert_fails(
        "audit passage.obj --out out --fix other.toml",
        "other.toml: exists already",
    );
    lab.assert_fails(
        "audit passage.obj --out out --fix passage.obj",
        "passage.obj: exists already",
    );
    assert_eq!(lab.read("other.toml"), RIG);
}
