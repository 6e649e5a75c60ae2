//! An audit's report: a page, the same as JSON, a track for each of the worst spots, and a verdict.

mod coverage;
mod demo_command;
mod findings;
mod image;
mod json;
mod map;
mod page;
mod picture;
mod plots;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use camera_kit::Track;

use super::playthrough::{Audit, Results};
use demo_command::demo_command;
use findings::{FEATURED_SPOTS, FeaturedSpot, Findings};

pub struct Verdict {
    /// What to print.
    pub summary: String,
    /// Whether the level kept within the limits.
    pub passed: bool,
}

/// Writes the report's files into the `--out` folder.
pub fn write(audit: &Audit, results: &Results) -> Result<Verdict> {
    let folder = &audit.options.out;
    let featured = write_tracks(audit, results)?;
    let findings = Findings::new(audit, results, featured);

    let json = format!("{:#}\n", json::report(&findings));
    save(&folder.join("report.json"), &json)?;
    let page_path = folder.join("report.html");
    save(&page_path, &page::page(&findings)?)?;

    Ok(Verdict {
        summary: format!("{}\n{}\n", findings.verdict(), page_path.display()),
        passed: findings.passed(),
    })
}

/// Writes the route of each of the worst spots as a track, and returns those spots.
fn write_tracks<'a>(audit: &Audit, results: &'a Results) -> Result<Vec<FeaturedSpot<'a>>> {
    let folder = &audit.options.out;
    let spots = results.spots.ranked();
    for rank in spots.len() + 1..=FEATURED_SPOTS {
        // A track from an earlier audit would pass for part of this one.
        let _ = std::fs::remove_file(track_path(folder, rank));
    }

    let mut featured = Vec::new();
    for (rank, spot) in (1..=FEATURED_SPOTS).zip(spots) {
        let mut track = format!("{}\n", Track::header());
        for row in &audit.route(spot.worst.route).rows {
            track += &format!("{}\n", audit.contenders.ours.adapt(row));
        }
        let path = track_path(folder, rank);
        save(&path, &track)?;
        featured.push(FeaturedSpot {
            rank,
            spot,
            command: demo_command(audit.options, &path, spot.worst.row.time),
        });
    }
    Ok(featured)
}

fn track_path(folder: &Path, rank: usize) -> PathBuf {
    folder.join(format!("place-{rank}.csv"))
}

fn save(path: &Path, text: &str) -> Result<()> {
    std::fs::write(path, text).with_context(|| format!("{}: can't be written", path.display()))
}
