//! Set-up, tests and CI for this workspace.

#[cfg(feature = "api")]
mod api;
mod bench;
mod bevy;
mod blender;
mod ci;
mod crates;
mod package;
mod pictures;
mod setup;
mod shell;

use anyhow::{Result, bail};

use setup::Need;
use shell::{cargo, run};

const USAGE: &str = "usage: cargo xtask TASK
  demo [-- ARGS]   set up what is missing, then build and start the demo
  test [-- ARGS]   set up what is missing, then run every test and example
  ci               check format, clippy, docs, each crate alone, `api`, the scripts and `bevy`, then `test`
  api [--add]      check the public API against its listing, or add new items to that
  bench [LEVELS]   measure, on the project's levels or on these, and end with a `name value` line for each figure
  soak [FRAMES]    play ten million frames at random, and report any fault
  package          package the crates, and use and install them outside the checkout
  bevy             run the Bevy plugin's example, with no window
  settings         remake the manual's page of settings
  pictures         remake the manual's pictures and animation, by playing the demo
  blender          remake the sample scene and its export, with Blender";

fn main() -> std::process::ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (task, rest) = arguments
        .split_first()
        .map_or(("help", &[][..]), |(task, rest)| (task.as_str(), rest));
    let rest = rest.strip_prefix(&["--".to_owned()]).unwrap_or(rest);
    match dispatch(task, rest) {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("xtask: {error:#}");
            error
                .downcast_ref::<shell::Failed>()
                .map_or(2, |failed| failed.status)
                .into()
        }
    }
}

fn dispatch(task: &str, arguments: &[String]) -> Result<()> {
    match task {
        "demo" => run(cargo("run --locked --package demo-app")
            .args(setup::prepare(Need::Demo)?)
            .arg("--")
            .args(arguments)),
        "test" => test(arguments),
        "ci" => ci::check_all(),
        "api" => check_api(arguments),
        "bench" => bench::measure(arguments),
        "soak" => run(kit_test("--release", "soak").env(
            "SOAK_FRAMES",
            arguments.first().map_or("10000000", |frames| frames),
        )),
        "package" => package::check(),
        "bevy" => bevy::play(),
        "settings" => run(kit_test("", "settings_page").env("REWRITE_SETTINGS_PAGE", "1")),
        "pictures" => pictures::remake(),
        "blender" => blender::export_sample(),
        "help" | "--help" | "-h" => {
            println!("{USAGE}");
            Ok(())
        }
        unknown => bail!("there is no task `{unknown}`\n{USAGE}"),
    }
}

fn test(arguments: &[String]) -> Result<()> {
    run(cargo("test --locked --workspace --no-fail-fast")
        .args(setup::prepare(Need::Tests)?)
        .arg("--")
        .args(arguments))
}

fn kit_test(profile: &str, name: &str) -> std::process::Command {
    cargo(&format!(
        "test --locked {profile} --package camera-kit --all-features --test kit -- --nocapture {name}::"
    ))
}

#[cfg(feature = "api")]
fn check_api(arguments: &[String]) -> Result<()> {
    api::check(arguments == ["--add"])
}

/// In a folder of its own, since a program that is running can't be replaced on every system.
#[cfg(not(feature = "api"))]
fn check_api(arguments: &[String]) -> Result<()> {
    run(
        cargo("run --locked --quiet --package xtask --features api --target-dir target/api -- api")
            .args(arguments),
    )
}
