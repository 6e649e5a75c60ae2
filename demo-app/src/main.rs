//! A small playable game that shows the cameras.

mod app;
mod autoplay;
mod controls;
mod devices;
mod game;
mod hud;
mod render;
mod scene;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

/// A small playable game that shows the cameras. The controls are listed on screen.
#[derive(Parser)]
#[command(version)]
struct Options {
    /// The built-in scene to play in
    #[arg(long, value_name = "NAME", default_value = "courtyard", conflicts_with = "level")]
    scene: scene::BuiltIn,
    /// List the built-in scenes
    #[arg(long)]
    list_scenes: bool,
    /// Split the screen. Players after the first use gamepads
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u8).range(1..=4))]
    players: u8,
    /// Start with one of the cameras that Tab goes through
    #[arg(long, value_name = "NAME")]
    camera: Option<String>,
    /// Draw in stereo
    #[arg(long)]
    stereo: Option<render::Stereo>,
    /// Start with the list of controls hidden
    #[arg(long)]
    no_help: bool,
    /// Play in a .glb or .gltf level, with its markup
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
    let options = Options::parse();
    if options.list_scenes {
        for scene in scene::BuiltIn::value_variants().iter().filter_map(ValueEnum::to_possible_value) {
            println!("{:<12}{}", scene.get_name(), scene.get_help().cloned().unwrap_or_default());
        }
        return ExitCode::SUCCESS;
    }
    match app::run(&options) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(FAILED)
        }
    }
}
