//! Everything that must pass for a change to land.

use anyhow::Result;

use crate::setup::{self, Need};
use crate::shell::{cargo, command, output, run};
use crate::{api, bevy, blender, crates, hosts, testing};

pub fn check_all() -> Result<()> {
    let features = setup::prepare(Need::Tests)?;
    install_if_missing("fmt", "rustfmt")?;
    install_if_missing("clippy", "clippy")?;

    run(&mut cargo("fmt --all --check"))?;
    let mut clippy = cargo("clippy --locked --workspace --all-targets --features xtask/api");
    run(clippy.args(features).args(["--", "--deny", "warnings"]))?;
    let mut doc = cargo("doc --locked --workspace --no-deps");
    run(doc.args(features).env("RUSTDOCFLAGS", "--deny warnings"))?;
    crates::check_each_alone()?;
    hosts::lint()?;
    api::check(&[])?;
    blender::check_scripts()?;
    bevy::check()?;
    testing::run_all(&[])?;
    blender::test()
}

/// Adds the rustup component that provides one of cargo's subcommands.
fn install_if_missing(subcommand: &str, component: &str) -> Result<()> {
    if output(cargo(subcommand).arg("--version")).is_none() {
        run(command("rustup component add").arg(component))?;
    }
    Ok(())
}
