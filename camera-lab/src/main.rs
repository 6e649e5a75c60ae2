//! Plays game cameras through levels with no window.

mod audit;
mod check;
mod inputs;
mod output;
mod run;
mod score;
mod trace;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use clap::Parser;

use inputs::UnitOptions;

/// The exit status of an audit that goes over a limit.
const FAILED: u8 = 1;
/// The exit status for bad input, which is also clap's.
const BAD_INPUT: u8 = 2;

/// Plays game cameras through levels with no window.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Plays a level by itself, and reports where the camera has trouble
    Audit(Box<audit::Options>),
    /// Plays a track through a level, and writes what the camera did
    Run {
        /// The level: a .glb, .gltf or .obj file
        #[arg(long)]
        level: PathBuf,
        /// What the game did: CSV with t,x,y,z and optionally facing,look_x,look_y,request,event,other_x,other_y,other_z
        #[arg(long)]
        track: PathBuf,
        /// A rig file to use in place of the default rig
        #[arg(long)]
        rig: Option<PathBuf>,
        /// Where to write the trace, as CSV
        #[arg(long)]
        out: PathBuf,
        #[command(flatten)]
        units: UnitOptions,
    },
    /// Writes the routes that an audit would play as a track, for any engine to play
    Walk(audit::WalkOptions),
    /// Works out the figures of any engine's camera from its trace
    Score {
        /// The level: a .glb, .gltf or .obj file
        #[arg(long)]
        level: PathBuf,
        /// What the game did, as CSV
        #[arg(long)]
        track: PathBuf,
        /// What the camera did: CSV with t,x,y,z,qx,qy,qz,qw,fov_y,aspect,near and optionally cut
        #[arg(long)]
        trace: PathBuf,
        /// Print JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        units: UnitOptions,
    },
    /// Plays a game's recording again, with no level, and writes what the camera did
    Replay {
        /// A file that a game's `Recorder` wrote
        recording: PathBuf,
        /// Where to write the trace, as CSV
        #[arg(long)]
        out: PathBuf,
    },
    /// Validates a rig, a level with its markup, or a track, and warns of what looks wrong
    Check {
        /// A .toml, .glb, .gltf, .obj or .csv file
        file: PathBuf,
        /// The rig file that a level's markup or a track refers to
        #[arg(long)]
        rig: Option<PathBuf>,
        /// Print JSON
        #[arg(long)]
        json: bool,
        #[command(flatten)]
        units: UnitOptions,
    },
    /// Prints the default rig, commented, as a starting point
    Init,
    /// Prints a JSON schema of rig files, for text editors
    Schema,
    /// Lists the camera types
    Cameras,
}

fn main() -> ExitCode {
    dispatch(Command::parse()).unwrap_or_else(|error| {
        eprintln!("error: {error:#}");
        ExitCode::from(BAD_INPUT)
    })
}

fn dispatch(command: Command) -> Result<ExitCode> {
    let registry = camera_kit::stock_registry();
    match command {
        Command::Audit(options) => {
            let (summary, passed) = audit::audit(&options)?;
            return print(&summary).and(Ok(if passed {
                ExitCode::SUCCESS
            } else {
                FAILED.into()
            }));
        }
        Command::Run {
            level,
            track,
            rig,
            out,
            units,
        } => run::run(&level, units, &track, rig.as_deref(), &out),
        Command::Score {
            level,
            track,
            trace,
            json,
            units,
        } => print(&score::score(&level, units, &track, &trace, json)?),
        Command::Walk(options) => audit::walk(&options),
        Command::Replay { recording, out } => run::replay(&recording, &out),
        Command::Check {
            file,
            rig,
            json,
            units,
        } => print(&check::check(
            &file,
            units,
            inputs::load_rig(rig.as_deref())?,
            json,
        )?),
        Command::Init => print(&camera_kit::write_rig(&camera_kit::default_rig())),
        Command::Schema => print(&camera_kit::rig_schema(&registry)),
        Command::Cameras => print(
            &registry
                .iter()
                .map(|kind| format!("{:<14} {}\n", kind.name(), kind.doc()))
                .collect::<String>(),
        ),
    }
    .and(Ok(ExitCode::SUCCESS))
}

/// A reader that stops early, as `head` does, is no failure.
fn print(text: &str) -> Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
