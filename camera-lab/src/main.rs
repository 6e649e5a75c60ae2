//! Plays game cameras through levels with no window.

mod check;
mod run;
mod trace;
mod track;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// The exit status for bad input, which is also clap's.
const BAD_INPUT: u8 = 2;

/// Plays game cameras through levels with no window.
#[derive(Parser)]
#[command(version)]
enum Command {
    /// Plays a track through a level, and writes what the camera did
    Run {
        /// The level: a .glb or .gltf file in metres, +Y up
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
    },
    /// Validates a rig, a level with its markup, or a track, and warns of uncomfortable shakes
    Check {
        /// A .toml, .glb, .gltf or .csv file
        file: PathBuf,
        /// The rig file that a level's markup or a track refers to
        #[arg(long)]
        rig: Option<PathBuf>,
        /// Print JSON
        #[arg(long)]
        json: bool,
    },
    /// Prints the default rig, commented, as a starting point
    Init,
    /// Lists the camera types
    Cameras,
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Run { level, track, rig, out } => run::run(&level, &track, rig.as_deref(), &out),
        Command::Check { file, rig, json } => {
            run::load_rig(rig.as_deref()).and_then(|rig| print(&check::check(&file, rig, json)?))
        }
        Command::Init => print(&camera_kit::write_rig(&camera_kit::default_rig())),
        Command::Cameras => {
            let registry = camera_kit::stock_registry();
            print(&registry.iter().map(|kind| format!("{:<12} {}\n", kind.name(), kind.doc())).collect::<String>())
        }
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(BAD_INPUT)
        }
    }
}

/// A reader that stops early, as `head` does, is no failure.
fn print(text: &str) -> anyhow::Result<()> {
    match std::io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
