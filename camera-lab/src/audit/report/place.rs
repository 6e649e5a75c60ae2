//! The page's section on one of the worst places.

use std::collections::BTreeSet;

use anyhow::Result;
use camera_kit::glam::Vec3;

use super::findings::{FeaturedSpot, Findings};
use super::html::{escape, prose};
use super::picture::Scene;
use crate::audit::fix::{Fix, Trial};
use crate::score::fault::Fault;

pub fn section(featured: &FeaturedSpot, findings: &Findings) -> Result<String> {
    let FeaturedSpot { rank, spot, .. } = featured;
    let incident = spot.worst();
    let level = findings.audit.planner.stage.at(incident.row.level_time);
    let scene = Scene::new(&level, incident);
    let frames: Vec<_> = spot
        .frames
        .iter()
        .map(|(fault, count)| format!("{} {count}", fault.name()))
        .collect();
    Ok(format!(
        include_str!("place.html"),
        rank = rank,
        title = incident.fault.meaning(),
        seen = scene.as_seen()?,
        outside = scene.cut_away()?,
        blender = coordinates(findings.in_blender(spot.feet())),
        game = coordinates(spot.feet()),
        activity = prose(&featured.activity),
        camera = escape(&incident.camera),
        frames = frames.join(", "),
        cause = prose(&incident.cause),
        trial = featured.trial.map(trial_text).unwrap_or_default(),
        command = escape(&featured.command),
    ))
}

/// Adding 0 turns -0 into 0.
pub fn to_a_tenth(metres: f32) -> f32 {
    (metres * 10.0).round() / 10.0 + 0.0
}

fn coordinates(point: Vec3) -> String {
    let [x, y, z] = point.to_array().map(to_a_tenth);
    format!("X {x:.1}, Y {y:.1}, Z {z:.1}")
}

fn trial_text(trial: &Trial) -> String {
    match trial {
        Trial::Helps(fix) => fix_text(fix, "A zone here helps"),
        Trial::NoneHelps(tried) => format!(
            "<p><b>No zone here clearly helps,</b> of {tried} changes to the camera's settings that were tried.</p>"
        ),
        Trial::NotRepeated => {
            "<p><b>It is rare.</b> More routes through here had no trouble for a zone to mend.</p>".into()
        }
        Trial::NothingToTry => {
            "<p><b>No zone was tried.</b> That needs floor to run on, and a camera with settings like those of <code>follow</code>.</p>".into()
        }
    }
}

pub fn fix_text(fix: &Fix, heading: &str) -> String {
    let Fix {
        description,
        before,
        after,
        ..
    } = fix;
    let faults: BTreeSet<_> = before.frames.keys().chain(after.frames.keys()).collect();
    let change = |&fault: &Fault| {
        let [before, after] = [before, after].map(|trouble| trouble.count(fault));
        format!("{} {before} → {after}", fault.name())
    };
    let changes: Vec<_> = faults.into_iter().map(change).collect();
    format!(
        "<p class=\"fix\"><b>{heading}:</b> one that {description}. Bad frames without it and with it, on {} fresh routes : {}.</p>\
         <details><summary>The zone, which <code>--fix</code> writes to a rig file</summary><pre>{}</pre></details>",
        before.route_count(),
        changes.join(", "),
        escape(&fix.text)
    )
}
