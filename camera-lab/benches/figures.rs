//! The default rig's figures against a plain spring arm, as a Markdown table. They don't depend on the machine.

mod common;

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

/// Minutes on each level. The seed is one that nothing was tuned on.
const MINUTES: &str = "70";
const SEED: &str = "101";
const FIGURES: [&str; 11] = [
    "clip_frames",
    "tunnel_frames",
    "cuts_per_min",
    "pops_per_min",
    "jolts_per_min",
    "hidden_pct",
    "hidden_longest_s",
    "cramped_pct",
    "rival_hidden_pct",
    "whip_deg_s",
    "follow_distance_m",
];

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let mut header = String::from("| Ours / spring arm |");
    let mut reports = Vec::new();
    for level in common::levels(folder.path())? {
        header += &format!(" {} |", level.file_stem().unwrap_or_default().display());
        reports.push(audit(&level, folder.path())?);
    }
    println!("{header}\n|---|{}", "---|".repeat(reports.len()));
    for figure in FIGURES {
        let cell = |report: &Value| {
            let ours = rounded(&report["figures"][figure]);
            let theirs = rounded(&report["comparison"]["figures"][figure]);
            format!(" {ours} / {theirs} |")
        };
        println!(
            "| `{figure}` |{}",
            reports.iter().map(cell).collect::<String>()
        );
    }
    Ok(())
}

fn audit(level: &Path, out: &Path) -> Result<Value> {
    let ended = Command::new(env!("CARGO_BIN_EXE_camera-lab"))
        .args([
            "audit",
            "--no-trials",
            "--minutes",
            MINUTES,
            "--seed",
            SEED,
            "--out",
        ])
        .args([out, level])
        .output()?;
    // A level that goes over a limit exits with 1, and was still audited in full.
    ensure!(
        matches!(ended.status.code(), Some(0 | 1)),
        "{}",
        String::from_utf8_lossy(&ended.stderr)
    );
    let report = std::fs::read(out.join("report.json")).context("the audit wrote no report")?;
    Ok(serde_json::from_slice(&report)?)
}

/// To two decimals.
fn rounded(figure: &Value) -> String {
    figure.as_f64().map_or("none".into(), |value| {
        ((100.0 * value).round() / 100.0).to_string()
    })
}
