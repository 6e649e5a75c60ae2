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
        warn(path, self.hints(&level));
        Ok(level)
    }

    /// What the level has that isn't read, and its hints that its units may be wrong, each with the option that acts on it.
    pub fn hints(self, level: &Level) -> Vec<String> {
        let mut hints = level.warnings().to_vec();
        for hint in level.hints() {
            hints.push(match (hint.contains("scale"), self.up) {
                (true, _) => format!("{hint} (--scale 0.01)"),
                (false, Up::Y) => format!("{hint} (--up z)"),
                (false, Up::Z) => {
                    "with --up z it seems to lie on its side; if so, leave that out".into()
                }
            });
        }
        hints
    }
}

/// The rig's own warnings, and one that holds only where every part is a stock one.
pub fn rig_warnings(rig: &Rig) -> Vec<String> {
    let mut warnings = rig.warnings();
    let drawing = camera_kit::parts::stock::interest();
    let mut parts = rig
        .cameras()
        .flat_map(|camera| camera.camera_type().parts());
    if let Some((name, _)) = rig.interests().next()
        && !parts.any(|part| part.name() == drawing.name())
    {
        warnings.push(format!(
            "the point of interest `{name}` can't work, since no camera has the `interest` part"
        ));
    }
    warnings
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
