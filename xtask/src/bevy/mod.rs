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

/// Has clippy compile the plugin, its tests and its examples. `cargo clippy` would go through all of Bevy a second time.
fn linting_cargo(arguments: &str) -> Command {
    let mut cargo = cargo_in_plugin(arguments);
    cargo
        .env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver")
        .env("CLIPPY_ARGS", "-Dwarnings");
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

/// Lints it, runs its tests and its README, builds its examples, and plays the one that has no window.
fn test() -> Result<()> {
    setup::install_on_debian(&BUILD_PACKAGES)?;
    run(&mut linting_cargo(
        "test --locked --all-features --no-fail-fast",
    ))?;
    run(&mut linting_cargo(
        "run --locked --all-features --example headless",
    ))
}

pub fn check() -> Result<()> {
    setup::install_on_debian(&BUILD_PACKAGES)?;
    run(&mut cargo_in_plugin("fmt --check"))?;
    run(&mut cargo_in_plugin(
        "clippy --locked --no-default-features -- --deny warnings",
    ))?;
    test()
}
