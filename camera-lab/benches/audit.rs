//! How an audit's time and memory grow with the minutes played, on the largest of the levels.

mod common;

use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use wait4::Wait4;

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let size = |level: &std::path::PathBuf| level.metadata().map_or(0, |file| file.len());
    let level = common::levels(folder.path())?
        .into_iter()
        .max_by_key(size)
        .context("there is no level")?;
    let audit = |minutes: &str| {
        let (start, mut command) = (
            Instant::now(),
            Command::new(env!("CARGO_BIN_EXE_camera-lab")),
        );
        command
            .args(["audit", "--minutes", minutes, "--out"])
            .arg(folder.path())
            .arg(&level)
            .stdout(Stdio::null());
        let ended = command.spawn()?.wait4()?;
        ensure!(
            matches!(ended.status.code(), Some(0 | 1)),
            "the audit of {} failed",
            level.display()
        );
        Ok((start.elapsed().as_secs_f64(), ended.rusage.maxrss as f64))
    };
    let (short, long) = (audit("10")?, audit("100")?);
    println!("audit_10_minutes_seconds {:.1}", short.0);
    println!("audit_10_minutes_megabytes {:.0}", short.1 / 1e6);
    println!("audit_time_100_vs_10_minutes {:.1}", long.0 / short.0);
    println!("audit_memory_100_vs_10_minutes {:.2}", long.1 / short.1);
    Ok(())
}
