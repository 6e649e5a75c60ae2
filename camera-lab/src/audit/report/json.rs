//! The report as JSON, for scripts and CI.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::findings::{FeaturedSpot, Findings};
use super::storeys::Storey;
use crate::audit::fix::Trial;
use crate::score::fault::Fault;

pub fn report(findings: &Findings) -> Value {
    let audit = findings.audit;
    let ground = audit.planner.ground;
    let storeys: Vec<_> = findings
        .storeys
        .iter()
        .map(|each| storey(each, findings))
        .collect();
    let worst_places: Vec<_> = findings
        .featured
        .iter()
        .map(|each| spot(each, findings))
        .collect();
    let failures: Vec<_> = findings
        .failures
        .iter()
        .map(|failure| &failure.text)
        .collect();
    let errands = findings.errand_counts();
    json!({
        "version": 1,
        "level": audit.options.level.display().to_string(),
        "seed": audit.options.play.seed,
        "passed": findings.passed(),
        "verdict": findings.verdict(),
        "failures": failures,
        "hints": audit.hints,
    "rig_warnings": audit.rig_warnings,
        "figures": findings.scores.ours.to_json(),
        "comparison": {
            "name": audit.contenders.theirs.name,
            "figures": findings.scores.theirs.to_json(),
        },
        "floor_m2": ground.area().round(),
        "floor_left_out_m2": ground.area_left_out.round(),
        "coverage_pct": findings.coverage.percent(),
        "zone_passes": errands.zone_passes,
        "door_routes": errands.door_routes,
        "rides": errands.rides,
        "level_fix": fix(findings.level_trial),
        "storeys": storeys,
        "worst_places": worst_places,
    })
}

fn storey(storey: &Storey, findings: &Findings) -> Value {
    json!({
        "heights": [storey.lowest, storey.highest],
        "coverage_pct": findings.coverage.percent_of(storey.nodes.iter().copied()) as u8,
    })
}

fn spot(featured: &FeaturedSpot, findings: &Findings) -> Value {
    let FeaturedSpot { spot, command, .. } = featured;
    json!({
        "fault": spot.worst().fault.name(),
        "frames": frames(&spot.frames),
        "feet": spot.feet().to_array(),
        "feet_in_blender": findings.in_blender(spot.feet()).to_array(),
        "eye": spot.worst().view.eye.to_array(),
        "time": spot.worst().row.time,
        "camera": spot.worst().camera,
        "activity": featured.activity,
        "cause": spot.worst().cause,
        "fix": fix(featured.trial),
        "command": command,
    })
}

fn fix(trial: Option<&Trial>) -> Option<Value> {
    let fix = trial?.fix()?;
    Some(json!({
        "description": fix.description,
        "zone": fix.text,
        "frames_before": frames(&fix.before.frames),
        "frames_after": frames(&fix.after.frames),
    }))
}

fn frames(by_fault: &BTreeMap<Fault, u32>) -> Value {
    by_fault
        .iter()
        .map(|(fault, count)| (fault.name(), *count))
        .collect()
}
