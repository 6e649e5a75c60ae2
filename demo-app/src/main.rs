//! A small playable game that shows the cameras.

mod app;
mod autoplay;
mod controls;
mod devices;
mod game;
mod hud;
mod render;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// A small playable game that shows the cameras. The controls are listed on screen.
#[derive(Parser)]
#[command(version)]
struct Options {
    /// Play in a .glb or .gltf level, in place of the built-in one
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    /// Use a rig file in place of the default rig
    #[arg(long, value_name = "FILE")]
    rig: Option<PathBuf>,
    /// Let a script play, at 60 steps a second. With --frames it needs no display
    #[arg(long)]
    autoplay: bool,
    /// Stop after this many frames
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// Save the last frame as a PNG
    #[arg(long, value_name = "OUT.png")]
    screenshot: Option<PathBuf>,
    /// Start with the camera's probes drawn
    #[arg(long)]
    probes: bool,
}

fn main() -> ExitCode {
    /// Bad input, and a machine that can't show the game.
    const FAILED: u8 = 2;
    match app::run(&Options::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(FAILED)
        }
    }
}
