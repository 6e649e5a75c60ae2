//! The Bevy plugin, which is outside the workspace so that nobody else has to build Bevy.

use std::process::Command;

use anyhow::Result;

use crate::shell::{cargo, root, run};

fn cargo_in_plugin(arguments: &str) -> Command {
    let mut cargo = cargo(arguments);
    cargo
        .current_dir(root().join("hosts/bevy"))
        .env("CARGO_TARGET_DIR", root().join("target/bevy"));
    cargo
}

/// Plays its example, which has no window.
pub fn play() -> Result<()> {
    run(&mut cargo_in_plugin("run --locked --example headless"))
}

pub fn check() -> Result<()> {
    run(&mut cargo_in_plugin("fmt --check"))?;
    run(&mut cargo_in_plugin(
        "clippy --locked --all-targets -- --deny warnings",
    ))?;
    play()
}
