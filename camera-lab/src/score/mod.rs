//! The `score` command, and the judging that `audit` shares with it.

pub mod judge;
pub mod mesh;
pub mod totals;

use std::path::Path;

use anyhow::{Result, bail, ensure};
use camera_kit::{Trace, Track};

use crate::inputs::{UnitOptions, warn};
use judge::Judge;
use mesh::Mesh;

/// Returns what to print.
pub fn score(
    level: &Path,
    units: UnitOptions,
    track_path: &Path,
    trace_path: &Path,
    as_json: bool,
) -> Result<String> {
    /// Seconds by which the two files' times may differ.
    const ROUNDING: f64 = 1e-3;
    let (mut track, mut trace) = (Track::open(track_path)?, Trace::open(trace_path)?);
    warn(track_path, track.warnings());
    let mesh = Mesh::new(&units.load_solid(level)?)?;
    let (mut judge, mut rows) = (Judge::new(&mesh), 0);
    loop {
        match (track.next().transpose()?, trace.next().transpose()?) {
            (Some(row), Some(view)) if (row.time - view.time).abs() <= ROUNDING => {
                drop(judge.frame(&row, &row.request, &view));
            }
            (Some(row), Some(view)) => {
                bail!(trace.error(format!(
                    "`t` is {}, and in the track it is {}",
                    view.time, row.time
                )))
            }
            (None, None) => break,
            _ => bail!(
                "{}: must have a row for each row of the track; one of them ends after {rows}",
                trace_path.display()
            ),
        }
        rows += 1;
    }
    ensure!(
        rows > 1,
        "{}: needs at least two rows",
        track_path.display()
    );
    let figures = judge.totals.figures();
    let lines = figures
        .iter()
        .map(|(name, value)| format!("{name:<18} {value}\n"));
    Ok(if as_json {
        format!("{}\n", totals::to_json(&figures))
    } else {
        lines.collect()
    })
}
