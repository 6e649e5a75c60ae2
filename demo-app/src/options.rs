//! The command line.

use std::path::PathBuf;

use camera_kit::Units;
use camera_kit::glam::UVec2;
use clap::Parser;
use clap::builder::PossibleValuesParser;

use crate::render::Stereo;
use crate::scenes;

/// A small playable game that shows the cameras. The controls are listed on screen.
#[derive(Parser)]
#[command(version)]
pub struct Options {
    /// Start in this scene, and not at the menu
    #[arg(long, value_name = "NAME", conflicts_with = "level", value_parser = scene_names())]
    pub scene: Option<String>,
    /// List the built-in scenes
    #[arg(long)]
    pub list_scenes: bool,
    /// Split the screen. Players after the first use gamepads
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        value_parser = clap::value_parser!(u8).range(1..=4)
    )]
    pub players: u8,
    /// Start with this camera of the rig, and add it to those that Tab goes through
    #[arg(long, value_name = "NAME")]
    pub camera: Option<String>,
    /// Draw in stereo
    #[arg(long)]
    pub stereo: Option<Stereo>,
    /// Start with the list of controls hidden
    #[arg(long)]
    pub no_help: bool,
    /// Start with the editor open
    #[arg(long)]
    pub editor: bool,
    /// Start with the camera's probes drawn
    #[arg(long)]
    pub probes: bool,
    /// Play in a .glb, .gltf or .obj level, with its markup. It is reloaded when it changes
    #[arg(long, value_name = "FILE")]
    pub level: Option<PathBuf>,
    /// Use a rig file in place of the default rig. The editor saves to it, and it is reloaded
    /// when it changes
    #[arg(long, value_name = "FILE")]
    pub rig: Option<PathBuf>,
    /// Metres in one of the level's units: 0.01 for centimetres
    #[arg(long, default_value_t = 1.0, requires = "level")]
    pub scale: f32,
    /// The level's up axis
    #[arg(
        long,
        default_value = "y",
        value_parser = ["y", "z"],
        ignore_case = true,
        requires = "level"
    )]
    pub up: String,
    /// Play this track through the level first, and open the editor, paused at its end
    #[arg(long, value_name = "FILE", requires = "level")]
    pub track: Option<PathBuf>,
    /// Stop the track at this time
    #[arg(long, value_name = "SECONDS", requires = "track")]
    pub at: Option<f64>,
    /// The window's width and height
    #[arg(
        long,
        num_args = 2,
        value_names = ["W", "H"],
        default_values_t = [1280, 720],
        value_parser = clap::value_parser!(u32).range(64..=8192)
    )]
    pub size: Vec<u32>,
    /// Let a script play, at 60 steps a second. With --frames it needs no display
    #[arg(long)]
    pub autoplay: bool,
    /// Judge the first player's view in every frame, and list its faults at the end
    #[arg(long)]
    pub judge: bool,
    /// Stop after this many frames
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub frames: Option<u32>,
    /// Save the last frame as a PNG
    #[arg(long, value_name = "OUT.png")]
    pub screenshot: Option<PathBuf>,
    /// Save a PNG of each shot in this folder, named by its frame
    #[arg(long, value_name = "FOLDER")]
    pub stills: Option<PathBuf>,
    /// With --stills, save every Nth frame from frame FIRST on, in place of one of each shot
    #[arg(
        long,
        num_args = 2,
        value_names = ["N", "FIRST"],
        requires = "stills",
        value_parser = clap::value_parser!(u32).range(1..)
    )]
    pub every: Option<Vec<u32>>,
}

fn scene_names() -> PossibleValuesParser {
    PossibleValuesParser::new(scenes::ALL.map(|scene| scene.name))
}

impl Options {
    pub fn window_size(&self) -> UVec2 {
        UVec2::from_slice(&self.size)
    }

    pub fn level_units(&self) -> Units {
        let mut units = Units::default();
        units.scale = self.scale;
        units.z_up = self.up.eq_ignore_ascii_case("z");
        units
    }

    /// Nobody watches a script that stops by itself, so it needs no display.
    pub fn is_headless(&self) -> bool {
        self.autoplay && self.frames.is_some()
    }

    pub fn starts_at_menu(&self) -> bool {
        self.scene.is_none() && self.level.is_none() && !self.autoplay && !self.editor
    }
}
