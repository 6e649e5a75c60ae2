//! Set-up, tests and CI for this workspace.

mod api;
mod archive;
mod bench;
mod bevy;
mod blender;
mod ci;
mod crates;
mod dist;
mod hosts;
mod package;
mod pictures;
mod python;
mod setup;
mod shell;
mod testing;

use std::process::ExitCode;

use anyhow::{Result, bail};

use setup::Need;
use shell::{cargo, run};

const USAGE: &str = "usage: cargo xtask TASK
  demo [-- ARGS]   set up what is missing, then build and start the demo
  test [-- ARGS]   set up what is missing, then run every test and example
  ci               check format, clippy, docs, each crate alone, the hosts' lints, `api` and `bevy`, then `test` and `blender --test`
  api [--add]      check the Rust, C and TypeScript APIs against their listings, or remake the header and add new items
  bench [LEVELS]   measure, on the project's levels or on these, and end with a `name value` line for each figure
  figures [LEVELS] audit the project's levels, or these, and print the default rig's figures beside a spring arm's
  soak [FRAMES]    play 100 million frames at random, and report any fault
  package          publish the libraries as a dry run, and use and install the packages outside the checkout
  bevy [--render]  test the Bevy plugin with no window, and with --render also play its examples and save screenshots
  c                test the C interface under the address sanitizer, and run its examples from the installed package
  web [--serve]    pack the npm package, test it and play its page in Chromium, or serve that page on localhost
  platforms        compare the same games on this machine, aarch64 and wasm, and type-check for Windows and macOS
  dist             make one archive of the demo, camera-lab, the Blender add-on and the manual, for designers
  settings         remake the manual's pages of settings and parts, and the add-on's catalogue
  pictures         remake the manual's pictures and animation, by playing the demo
  blender [--test] pack the Blender add-on and remake the sample scene, or test the add-on on three Blenders";

/// The exit status for an error of our own. A program that fails passes its status on.
const OWN_ERROR_STATUS: u8 = 2;

fn main() -> ExitCode {
    let mut words = std::env::args().skip(1).peekable();
    let task = words.next().unwrap_or_else(|| "help".into());
    // A task's arguments may be set off by `--`.
    words.next_if_eq("--");
    let arguments: Vec<String> = words.collect();

    let Err(error) = dispatch(&task, &arguments) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("xtask: {error:#}");
    match error.downcast_ref::<shell::Failed>() {
        Some(failed) => ExitCode::from(failed.status),
        None => ExitCode::from(OWN_ERROR_STATUS),
    }
}

fn dispatch(task: &str, arguments: &[String]) -> Result<()> {
    match task {
        "demo" => play_demo(arguments),
        "test" => testing::run_all(arguments),
        "ci" => ci::check_all(),
        "api" => api::check(arguments),
        "bench" => bench::measure(arguments),
        "figures" => bench::figures(arguments),
        "soak" => testing::soak(arguments),
        "package" => package::check(),
        "bevy" => bevy::run_task(arguments),
        "c" => hosts::c::run_task(),
        "web" => hosts::web::run_task(arguments),
        "platforms" => hosts::platforms::run_task(),
        "settings" => testing::remake_reference_pages(),
        "pictures" => pictures::remake(),
        "blender" => blender::run_task(arguments),
        "dist" => dist::make(),
        "help" | "--help" | "-h" => {
            println!("{USAGE}");
            Ok(())
        }
        unknown => bail!("there is no task `{unknown}`\n{USAGE}"),
    }
}

fn play_demo(arguments: &[String]) -> Result<()> {
    let features = setup::prepare(Need::Demo)?;
    let mut demo = cargo("run --locked --package demo-app");
    run(demo.args(features).arg("--").args(arguments))
}
