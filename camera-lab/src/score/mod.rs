//! The `score` command, and the judging that `audit` has in common with it.
//!
//! A [`Judge`] is given each frame, and adds what it measures to its [`totals::Totals`]. The
//! [`figures`] are computed from those at the end.

pub mod body;
pub mod fault;
pub mod figures;
mod handling;
mod held_stick;
pub mod judge;
mod motion;
pub mod totals;
pub mod visibility;

use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use camera_kit::{Trace, Track};

use crate::inputs::{self, UnitOptions};
use crate::stage::Stage;
use figures::Scores;
use judge::{Intent, Judge};
use motion::TIME_TOLERANCE;

#[derive(clap::Args)]
pub struct ScoreOptions {
    /// The level: a .glb, .gltf or .obj file
    #[arg(long)]
    level: PathBuf,
    /// What the game did, as CSV
    #[arg(long)]
    track: PathBuf,
    /// What the camera did: CSV with t,x,y,z,qx,qy,qz,qw,fov_y,aspect,near and optionally cut
    #[arg(long)]
    trace: PathBuf,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    units: UnitOptions,
}

/// Returns what to print.
pub fn score(options: &ScoreOptions) -> Result<String> {
    let scores = judge_files(options)?;
    if options.json {
        return Ok(format!("{}\n", scores.to_json()));
    }
    let lines = scores
        .iter()
        .map(|(name, value)| format!("{name:<18} {value}\n"));
    Ok(lines.collect())
}

/// Reads the track and the trace in step, a row of each at a time.
fn judge_files(options: &ScoreOptions) -> Result<Scores> {
    let mut track = Track::open(&options.track)?;
    let mut trace = Trace::open(&options.trace)?;
    inputs::warn(&options.track, track.warnings());
    let level = options.units.load_solid(&options.level)?;
    let stage = Stage::new(level)?;

    let mut judge = Judge::new();
    let mut rows = 0;
    loop {
        let row = track.next().transpose()?;
        let view = trace.next().transpose()?;
        match (row, view) {
            (Some(row), Some(view)) => {
                let times_agree = (row.time - view.time).abs() <= TIME_TOLERANCE;
                if !times_agree {
                    let message =
                        format!("`t` is {}, and in the track it is {}", view.time, row.time);
                    bail!(trace.error(message));
                }
                judge.frame(stage.at(row.level_time), &row, Intent::of(&row), &view);
                rows += 1;
            }
            (None, None) => break,
            _ => bail!(
                "{}: must have a row for each row of the track; one of them ends after {rows}",
                options.trace.display()
            ),
        }
    }
    ensure!(
        rows > 1,
        "{}: needs at least two rows",
        options.track.display()
    );
    Ok(Scores::new(&judge.totals))
}
