//! A small playable game that shows the cameras.

mod app;
mod autoplay;
mod controls;
mod devices;
mod files;
mod game;
mod help;
mod judge;
mod options;
mod palette;
mod render;
mod scenes;
mod session;
mod stills;
mod ui;
mod window;

use std::process::ExitCode;

use clap::Parser;

use app::App;
use options::Options;

/// The exit code for bad input, and for a machine that can't show the game.
const FAILED: u8 = 2;

fn main() -> ExitCode {
    let options = Options::parse();
    if options.list_scenes {
        for scene in scenes::ALL {
            println!("{:<12}{}", scene.name, scene.about);
        }
        return ExitCode::SUCCESS;
    }
    match App::new(options).and_then(App::run) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(FAILED)
        }
    }
}
