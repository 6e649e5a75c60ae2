//! One track, which every host must play to the same trace as the Rust API does.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, ensure};

use super::{cargo_in_hosts, target_folder};
use crate::shell::{capture, run};

/// Runs a program that is given a level and a track and prints a trace, and compares that with Rust's.
pub fn compare(host: &str, program: &mut Command) -> Result<()> {
    let folder: PathBuf = target_folder().join("track");
    run(cargo_in_hosts("run --locked --release --package platforms").arg(&folder))?;
    let ours = fs::read_to_string(folder.join("trace.csv"))?;
    let theirs = capture(
        program
            .arg(folder.join("level.obj"))
            .arg(folder.join("track.csv")),
    )?;

    let rows = ours.lines().count();
    ensure!(
        theirs.lines().count() == rows,
        "{host}'s trace doesn't have {rows} rows"
    );
    for (number, (ours, theirs)) in (1..).zip(ours.lines().zip(theirs.lines())) {
        ensure!(
            is_same_row(ours, theirs),
            "row {number} of the trace differs\nRust: {ours}\n{host}: {theirs}"
        );
    }
    println!("{host} gives the same {rows} rows as Rust, to the last bit");
    Ok(())
}

/// Each language prints a number in its own way.
fn is_same_row(ours: &str, theirs: &str) -> bool {
    let read = |cell: &str| cell.parse::<f32>().map_err(|_| cell.to_owned());
    ours.split(',').map(read).eq(theirs.split(',').map(read))
}

#[test]
fn rows_are_the_same_only_to_the_last_bit() {
    assert!(is_same_row("0.1,-0,follow", "0.100000001,0,follow"));
    assert!(!is_same_row("0.1,follow", "0.10000001,follow"));
    assert!(!is_same_row("0.1,follow", "0.1,aim"));
    assert!(!is_same_row("0.1,follow", "0.1"));
}
