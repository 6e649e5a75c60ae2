//! The Bevy plugin, which is outside the workspace so that nobody else has to build Bevy.

mod render;

use std::path::PathBuf;
use std::process::Command;

use anyhow::{Result, bail};

use crate::setup;
use crate::shell::{cargo, root, run};

/// The examples read gamepads.
const BUILD_PACKAGES: [&str; 2] = ["libudev-dev", "pkg-config"];

fn plugin_folder() -> PathBuf {
    root().join("hosts/bevy")
}

fn target_folder() -> PathBuf {
    root().join("target/bevy")
}

fn cargo_in_plugin(arguments: &str) -> Command {
    let mut cargo = cargo(arguments);
    cargo
        .current_dir(plugin_folder())
        .env("CARGO_TARGET_DIR", target_folder());
    cargo
}

pub fn run_task(arguments: &[String]) -> Result<()> {
    match arguments {
        [] => test(),
        [flag] if flag == "--render" => {
            test()?;
            render::play_examples()
        }
        _ => bail!("`bevy` takes `--render` or nothing"),
    }
}

/// Runs its tests and its README, builds its examples, and plays the one that has no window.
fn test() -> Result<()> {
    setup::install_on_debian(&BUILD_PACKAGES)?;
    run(&mut cargo_in_plugin(
        "test --locked --all-features --no-fail-fast",
    ))?;
    run(&mut cargo_in_plugin(
        "run --locked --all-features --example headless",
    ))
}

pub fn check() -> Result<()> {
    setup::install_on_debian(&BUILD_PACKAGES)?;
    run(&mut cargo_in_plugin("fmt --check"))?;
    for selection in ["--all-features --all-targets", "--no-default-features"] {
        let clippy = format!("clippy --locked {selection} -- --deny warnings");
        run(&mut cargo_in_plugin(&clippy))?;
    }
    test()
}
