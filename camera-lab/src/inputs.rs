//! Loading what the commands share.

use std::path::Path;

use anyhow::{Result, ensure};
use camera_kit::{Level, Rig, Units};

#[derive(Clone, Copy, clap::Args)]
pub struct UnitOptions {
    /// Metres in one of the level's units: 0.01 for centimetres
    #[arg(long, default_value_t = 1.0)]
    pub scale: f32,
    /// The level's up axis
    #[arg(long, value_enum, ignore_case = true, default_value_t = Up::Y)]
    pub up: Up,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Up {
    Y,
    Z,
}

impl UnitOptions {
    pub fn load(self, path: &Path) -> Result<Level> {
        let mut units = Units::default();
        units.scale = self.scale;
        units.z_up = self.up == Up::Z;
        Ok(Level::load_in(path, units)?)
    }

    /// Loads a level to play in, which must have triangles, and prints its hints.
    pub fn load_solid(self, path: &Path) -> Result<Level> {
        let level = self.load(path)?;
        ensure!(
            !level.triangles().is_empty(),
            "{}: has no triangles in its default scene",
            path.display()
        );
        warn(path, hints(&level));
        Ok(level)
    }
}

/// What the level has that isn't read, and its hints that its units may be wrong, each with the option that acts on it.
pub fn hints(level: &Level) -> Vec<String> {
    let mut hints = level.warnings().to_vec();
    for hint in level.hints() {
        let option = if hint.contains("scale") {
            "--scale 0.01"
        } else {
            "--up z"
        };
        hints.push(format!("{hint} ({option})"));
    }
    hints
}

pub fn warn(path: &Path, warnings: impl IntoIterator<Item = impl std::fmt::Display>) {
    for warning in warnings {
        eprintln!("warning: {}: {warning}", path.display());
    }
}

/// Loads the rig in a file or, with no path, the default rig.
pub fn load_rig(path: Option<&Path>) -> Result<Rig> {
    match path {
        Some(path) => Ok(camera_kit::load_rig(path, &camera_kit::stock_registry())?),
        None => Ok(camera_kit::default_rig()),
    }
}

/// Loads a rig as [`load_rig`] does, and adds the level's markup to it.
pub fn rig_for(level: &Level, path: Option<&Path>) -> Result<Rig> {
    let mut rig = load_rig(path)?;
    level.add_markup_to(&mut rig, "level", &camera_kit::stock_registry())?;
    Ok(rig)
}
