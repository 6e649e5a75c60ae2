//! Everything that must pass for a change to land.

use anyhow::Result;

use crate::setup::{self, Need};
use crate::shell::{cargo, command, output, run};

pub fn check_all() -> Result<()> {
    let features = setup::prepare(Need::Tests)?;
    for (subcommand, component) in [("fmt", "rustfmt"), ("clippy", "clippy")] {
        if output(cargo(subcommand).arg("--version")).is_none() {
            run(command("rustup component add").arg(component))?;
        }
    }
    run(&mut cargo("fmt --all --check"))?;
    let clippy = "clippy --locked --workspace --all-targets --features xtask/api";
    run(cargo(clippy)
        .args(features)
        .args(["--", "--deny", "warnings"]))?;
    run(cargo("doc --locked --workspace --no-deps")
        .args(features)
        .env("RUSTDOCFLAGS", "--deny warnings"))?;
    crate::crates::check_each_alone()?;
    crate::check_api(&[])?;
    crate::blender::check_scripts()?;
    crate::bevy::check()?;
    crate::test(&[])
}
