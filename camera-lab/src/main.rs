//! Plays game cameras through levels with no window.

mod audit;
mod check;
mod inputs;
mod output;
mod run;
mod score;
mod stage;
mod trace;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

/// The exit status of an audit that goes over a limit, or covers too little.
const FAILED: u8 = 1;
/// The exit status for bad input, which is also clap's.
const BAD_INPUT: u8 = 2;

/// Plays game cameras through levels with no window.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Plays a level by itself, and reports where the camera has trouble
    Audit(Box<audit::AuditOptions>),
    /// Plays a track through a level, and writes what the camera did
    Run(run::RunOptions),
    /// Writes the routes that an audit would play as a track, for any engine to play
    Walk(audit::WalkOptions),
    /// Works out the figures of any engine's camera from its trace
    Score(score::ScoreOptions),
    /// Plays a game's recording again, with no level, and writes what the camera did
    Replay(run::ReplayOptions),
    /// Validates a rig, a level with its markup, or a track, and warns of what looks wrong
    Check(check::CheckOptions),
    /// Prints the default rig, commented, as a starting point
    Init,
    /// Prints a JSON schema of rig files, for text editors
    Schema,
    /// Lists the camera types
    Cameras,
    /// Lists the parts that cameras are made of, each with its stage
    Parts,
}

fn main() -> ExitCode {
    match dispatch(Command::parse()) {
        Ok(status) => status,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(BAD_INPUT)
        }
    }
}

fn dispatch(command: Command) -> Result<ExitCode> {
    match command {
        Command::Audit(options) => {
            let verdict = audit::audit(&options)?;
            print(&verdict.summary)?;
            if !verdict.passed {
                return Ok(ExitCode::from(FAILED));
            }
        }
        Command::Run(options) => run::run(&options)?,
        Command::Walk(options) => audit::walk(&options)?,
        Command::Score(options) => print(&score::score(&options)?)?,
        Command::Replay(options) => run::replay(&options)?,
        Command::Check(options) => print(&check::check(&options)?)?,
        Command::Init => print(&camera_kit::write_rig(&camera_kit::default_rig()))?,
        Command::Schema => print(&camera_kit::rig_schema(&camera_kit::stock_registry()))?,
        Command::Cameras => print(&list_camera_types())?,
        Command::Parts => print(&list_parts())?,
    }
    Ok(ExitCode::SUCCESS)
}

fn list_camera_types() -> String {
    camera_kit::stock_registry()
        .iter()
        .map(|kind| format!("{:<14} {}\n", kind.name(), kind.doc()))
        .collect()
}

fn list_parts() -> String {
    let registry = camera_kit::stock_registry();
    let mut parts: Vec<_> = registry.parts().collect();
    parts.sort_by_key(|part| part.stage());
    parts
        .iter()
        .map(|part| format!("{:<14} {:<8} {}\n", part.name(), part.stage(), part.doc()))
        .collect()
}

/// Writes to standard output. A reader that stops early, as `head` does, is no failure.
fn print(text: &str) -> Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
