//! Set-up, tests and CI for this workspace.

mod bench;
mod blender;
mod ci;
mod pictures;
mod setup;
mod shell;

use anyhow::{Result, bail};

use setup::Need;
use shell::{cargo, run};

const USAGE: &str = "usage: cargo xtask TASK
  demo [-- ARGS]   set up what is missing, then build and start the demo
  test [-- ARGS]   set up what is missing, then run every test
  bench [LEVELS]   measure, on the project's levels or on these, and end with a `name value` line for each figure
  blender          remake the sample scene and its export, with Blender
  pictures         remake the manual's pictures and animation, by playing the demo
  ci               check format, clippy, docs, each crate alone and the scripts, then `test`";

fn main() -> std::process::ExitCode {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let (task, rest) = arguments.split_first().map_or(("help", &[][..]), |(task, rest)| (task.as_str(), rest));
    let rest = rest.strip_prefix(&["--".to_owned()]).unwrap_or(rest);
    match dispatch(task, rest) {
        Ok(()) => std::process::ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("xtask: {error:#}");
            error.downcast_ref::<shell::Failed>().map_or(2, |failed| failed.status).into()
        }
    }
}

fn dispatch(task: &str, arguments: &[String]) -> Result<()> {
    match task {
        "demo" => {
            run(cargo("run --locked --package demo-app").args(setup::prepare(Need::Demo)?).arg("--").args(arguments))
        }
        "test" => test(arguments),
        "blender" => blender::export_sample(),
        "bench" => bench::measure(arguments),
        "pictures" => pictures::remake(),
        "ci" => ci::check_all(),
        "help" | "--help" | "-h" => {
            println!("{USAGE}");
            Ok(())
        }
        unknown => bail!("there is no task `{unknown}`\n{USAGE}"),
    }
}

fn test(arguments: &[String]) -> Result<()> {
    run(cargo("test --locked --workspace --no-fail-fast").args(setup::prepare(Need::Tests)?).arg("--").args(arguments))
}
