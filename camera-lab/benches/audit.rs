//! How an audit's time and memory grow with the minutes played, on the largest of the levels.

mod common;

use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

struct Cost {
    seconds: f64,
    peak_bytes: f64,
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let level = common::levels(folder.path())?
        .into_iter()
        .max_by_key(|level| level.metadata().map_or(0, |file| file.len()))
        .context("there is no level")?;

    let short = audit(&level, "10", folder.path())?;
    let long = audit(&level, "100", folder.path())?;
    let time_ratio = long.seconds / short.seconds;
    let memory_ratio = long.peak_bytes / short.peak_bytes;
    println!("audit_10_minutes_seconds {:.1}", short.seconds);
    println!("audit_10_minutes_megabytes {:.0}", short.peak_bytes / 1e6);
    println!("audit_time_100_vs_10_minutes {time_ratio:.1}");
    println!("audit_memory_100_vs_10_minutes {memory_ratio:.2}");
    Ok(())
}

fn audit(level: &Path, minutes: &str, out: &Path) -> Result<Cost> {
    let start = Instant::now();
    let ended = Command::new(env!("CARGO_BIN_EXE_camera-lab"))
        .args(["audit", "--no-trials", "--minutes", minutes, "--out"])
        .arg(out)
        .arg(level)
        .stdout(Stdio::null())
        .spawn()?
        .wait4()?;
    // A level that goes over a limit exits with 1, and was still audited in full.
    ensure!(
        matches!(ended.status.code(), Some(0 | 1)),
        "the audit of {} failed",
        level.display()
    );
    Ok(Cost {
        seconds: start.elapsed().as_secs_f64(),
        peak_bytes: ended.rusage.maxrss as f64,
    })
}
