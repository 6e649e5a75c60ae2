//! Loading what the commands share.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use camera_kit::{Level, Rig, Units};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld};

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
        (units.scale, units.z_up) = (self.scale, self.up == Up::Z);
        Ok(Level::load_in(path, units)?)
    }

    /// A level to play in, with its hints printed.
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

/// The level's hints, with the options that act on them.
pub fn hints(level: &Level) -> Vec<String> {
    let option = |hint: &str| {
        if hint.contains("scale") {
            "--scale 0.01"
        } else {
            "--up z"
        }
    };
    level
        .hints()
        .iter()
        .map(|hint| format!("{hint} ({})", option(hint)))
        .collect()
}

pub fn warn(path: &Path, warnings: impl IntoIterator<Item = impl std::fmt::Display>) {
    warnings
        .into_iter()
        .for_each(|warning| eprintln!("warning: {}: {warning}", path.display()));
}

/// The rig in a file, or else the default one.
pub fn load_rig(path: Option<&Path>) -> Result<Rig> {
    Ok(path.map_or_else(
        || Ok(camera_kit::default_rig()),
        |path| camera_kit::load_rig(path, &camera_kit::stock_registry()),
    )?)
}

/// That rig, with a level's markup.
pub fn rig_for(level: &Level, path: Option<&Path>) -> Result<Rig> {
    let mut rig = load_rig(path)?;
    level.add_markup_to(&mut rig, "level", &camera_kit::stock_registry())?;
    Ok(rig)
}

pub fn physics_of(level: &Level) -> Result<PhysicsWorld> {
    let mut physics = PhysicsWorld::new();
    let mesh = ColliderBuilder::trimesh(level.vertices().to_vec(), level.triangles().to_vec());
    physics
        .colliders
        .insert(mesh.context("the level's triangles make no mesh")?);
    physics.step();
    Ok(physics)
}
