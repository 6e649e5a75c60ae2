//! An audit's report: a page, the same as JSON, a track for each of the worst spots, and a verdict.

mod coverage;
mod culprit;
mod demo_command;
mod findings;
mod html;
mod image;
mod json;
mod map;
mod page;
mod picture;
mod place;
mod plots;
mod storeys;

use std::path::{Path, PathBuf};

use anyhow::Result;
use camera_kit::Track;

use super::fix::Trials;
use super::playthrough::{Audit, Results};
use super::spots::FEATURED_SPOTS;
use crate::output;
use demo_command::demo_command;
use findings::{FeaturedSpot, Findings};

pub struct Verdict {
    /// What to print.
    pub summary: String,
    /// Whether the level kept within the limits.
    pub passed: bool,
}

/// Writes the report's files into the `--out` folder. If that fails, the last report is as it was.
pub fn write(audit: &Audit, results: &Results, trials: &Trials) -> Result<Verdict> {
    let folder = &audit.options.out;
    let ours = &audit.contenders.ours;
    let mut files = Vec::new();
    let mut featured = Vec::new();
    for (index, spot) in results.featured.iter().enumerate() {
        let rank = index + 1;
        let route = audit.route(spot.worst().route, ours)?;
        let mut track = format!("{}\n", Track::header());
        for row in &route.rows {
            track += &format!("{}\n", ours.adapt(row));
        }
        let path = track_path(folder, rank);
        let command = demo_command(audit.options, &path, spot.worst().row.time);
        featured.push(FeaturedSpot {
            rank,
            spot,
            activity: route.activity,
            trial: trials.places.get(index),
            command,
        });
        files.push((path, track));
    }
    let findings = Findings::new(audit, results, featured, trials.whole_level.as_ref());

    let page_path = folder.join("report.html");
    files.push((
        folder.join("report.json"),
        format!("{:#}\n", json::report(&findings)),
    ));
    files.push((page_path.clone(), page::page(&findings)?));
    output::save_together(folder, &files)?;
    for rank in findings.featured.len() + 1..=FEATURED_SPOTS {
        // A track from an earlier audit would pass for part of this one.
        let _ = std::fs::remove_file(track_path(folder, rank));
    }

    Ok(Verdict {
        summary: format!("{}\n{}\n", findings.verdict(), page_path.display()),
        passed: findings.passed(),
    })
}

fn track_path(folder: &Path, rank: usize) -> PathBuf {
    folder.join(format!("place-{rank}.csv"))
}
