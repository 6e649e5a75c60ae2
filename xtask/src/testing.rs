//! The tasks that run tests.

use std::process::Command;

use anyhow::Result;

use crate::setup::{self, Need};
use crate::shell::{cargo, run};

const DEFAULT_SOAK_FRAMES: &str = "100000000";

/// Runs every test and example. The arguments go to the test harness.
pub fn run_all(arguments: &[String]) -> Result<()> {
    let features = setup::prepare(Need::Tests)?;
    let mut test = cargo("test --locked --workspace --no-fail-fast");
    run(test.args(features).arg("--").args(arguments))
}

/// Plays at random, for as many frames as the first argument says.
pub fn soak(arguments: &[String]) -> Result<()> {
    let frames = arguments
        .first()
        .map_or(DEFAULT_SOAK_FRAMES, String::as_str);
    run(kit_tests("--release", "soak").env("SOAK_FRAMES", frames))
}

/// Has the test that checks the pages write them instead.
pub fn remake_reference_pages() -> Result<()> {
    run(kit_tests("", "settings_page").env("REWRITE_SETTINGS_PAGE", "1"))
}

/// The command for one module of camera-kit's tests.
fn kit_tests(profile: &str, module: &str) -> Command {
    let features = "csv,gltf,rapier-0-36,record,schema,triangle-world";
    cargo(&format!(
        "test --locked {profile} --package camera-kit --features {features} --test kit -- --nocapture {module}::"
    ))
}
