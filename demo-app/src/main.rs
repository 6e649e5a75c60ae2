//! A small playable game that shows the cameras.

mod app;
mod autoplay;
mod controls;
mod devices;
mod files;
mod game;
mod render;
mod scenes;
mod stills;
mod ui;
mod window;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use clap::builder::PossibleValuesParser;

/// A small playable game that shows the cameras. The controls are listed on screen.
#[derive(Parser)]
#[command(version)]
struct Options {
    /// Start in this scene, and not at the menu
    #[arg(long, value_name = "NAME", conflicts_with = "level", value_parser = PossibleValuesParser::new(scenes::ALL.map(|scene| scene.name)))]
    scene: Option<String>,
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
    /// Start with the editor open
    #[arg(long)]
    editor: bool,
    /// Start with the camera's probes drawn
    #[arg(long)]
    probes: bool,
    /// Play in a .glb, .gltf or .obj level, with its markup. It is reloaded when it changes
    #[arg(long, value_name = "FILE")]
    level: Option<PathBuf>,
    /// Use a rig file in place of the default rig. The editor saves to it, and it is reloaded when it changes
    #[arg(long, value_name = "FILE")]
    rig: Option<PathBuf>,
    /// Metres in one of the level's units: 0.01 for centimetres
    #[arg(long, default_value_t = 1.0, requires = "level")]
    scale: f32,
    /// The level's up axis
    #[arg(long, default_value = "y", value_parser = ["y", "z"], ignore_case = true, requires = "level")]
    up: String,
    /// Play this track through the level first, and open the editor, paused at its end
    #[arg(long, value_name = "FILE", requires = "level")]
    track: Option<PathBuf>,
    /// Stop the track at this time
    #[arg(long, value_name = "SECONDS", requires = "track")]
    at: Option<f64>,
    /// The window's width and height
    #[arg(long, num_args = 2, value_names = ["W", "H"], default_values_t = [1280, 720], value_parser = clap::value_parser!(u32).range(64..=8192))]
    size: Vec<u32>,
    /// Let a script play, at 60 steps a second. With --frames it needs no display
    #[arg(long)]
    autoplay: bool,
    /// Stop after this many frames
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    frames: Option<u32>,
    /// Save the last frame as a PNG
    #[arg(long, value_name = "OUT.png")]
    screenshot: Option<PathBuf>,
    /// Save a PNG of each shot in this folder, named by its frame
    #[arg(long, value_name = "FOLDER")]
    stills: Option<PathBuf>,
    /// With --stills, save every Nth frame from frame FIRST on, in place of one of each shot
    #[arg(long, num_args = 2, value_names = ["N", "FIRST"], requires = "stills", value_parser = clap::value_parser!(u32).range(1..))]
    every: Option<Vec<u32>>,
}

fn main() -> ExitCode {
    /// Bad input, and a machine that can't show the game.
    const FAILED: u8 = 2;
    let options = Options::parse();
    if options.list_scenes {
        scenes::ALL
            .iter()
            .for_each(|scene| println!("{:<12}{}", scene.name, scene.about));
        return ExitCode::SUCCESS;
    }
    match app::App::new(options).and_then(app::App::run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(FAILED)
        }
    }
}
