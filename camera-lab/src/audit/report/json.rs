//! The report as JSON, for scripts and CI.

use serde_json::{Value, json};

use super::coverage::Storey;
use super::findings::{FeaturedSpot, Findings};

pub fn report(findings: &Findings) -> Value {
    let audit = findings.audit;
    let storeys: Vec<_> = findings.storeys.iter().map(storey).collect();
    let worst_places: Vec<_> = findings.featured.iter().map(spot).collect();
    json!({
        "version": 1,
        "level": audit.options.level.display().to_string(),
        "seed": audit.options.play.seed,
        "passed": findings.passed(),
        "verdict": findings.verdict(),
        "hints": audit.hints,
        "figures": findings.scores.ours.to_json(),
        "comparison": {
            "name": audit.contenders.theirs.name,
            "figures": findings.scores.theirs.to_json(),
        },
        "floor_m2": audit.ground.area().round(),
        "coverage_pct": findings.coverage_percent().round(),
        "storeys": storeys,
        "worst_places": worst_places,
    })
}

fn storey(storey: &Storey) -> Value {
    json!({
        "heights": [storey.lowest, storey.highest],
        "coverage_pct": storey.coverage_percent(),
    })
}

fn spot(featured: &FeaturedSpot) -> Value {
    let FeaturedSpot { spot, command, .. } = featured;
    let frames: Value = spot
        .frames
        .iter()
        .map(|(fault, count)| (fault.name(), *count))
        .collect();
    json!({
        "fault": spot.worst.fault.name(),
        "frames": frames,
        "feet": spot.feet().to_array(),
        "eye": spot.worst.view.eye.to_array(),
        "time": spot.worst.row.time,
        "camera": spot.worst.camera,
        "cause": spot.worst.cause,
        "command": command,
    })
}
