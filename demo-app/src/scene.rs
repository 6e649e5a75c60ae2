//! What there is to play in.

use std::path::Path;

use anyhow::Result;
use camera_kit::{Level, Rig};

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum BuiltIn {
    /// Stairs, pillars, corridors and a crawl space, for the follow and aim cameras
    Courtyard,
    /// Made in Blender: zones, a rail, a cut-scene and a melee move
    Studio,
    /// The courtyard with the platformer preset: a lookout, a wall section and a drop
    Platformer,
}

pub struct Scene {
    /// For messages.
    pub name: String,
    /// `None` for a level from a file.
    pub built_in: Option<BuiltIn>,
    /// `None` for the courtyard, which is made of blocks.
    pub level: Option<Level>,
    /// With the level's markup.
    pub rig: Rig,
}

impl Scene {
    pub fn load(built_in: BuiltIn, level: Option<&Path>, rig: Option<&Path>) -> Result<Self> {
        let registry = camera_kit::stock_registry();
        let mut rig = rig.map_or_else(|| Ok(camera_kit::default_rig()), |rig| camera_kit::load_rig(rig, &registry))?;
        let (name, built_in, level) = match (level, built_in) {
            (Some(path), _) => (path.display().to_string(), None, Some(Level::load(path)?)),
            (None, BuiltIn::Studio) => {
                ("the studio".into(), Some(built_in), Some(Level::from_bytes(include_bytes!("../assets/studio.glb"))?))
            }
            (None, BuiltIn::Courtyard | BuiltIn::Platformer) => ("the courtyard".into(), Some(built_in), None),
        };
        if let Some(level) = &level {
            level.add_markup_to(&mut rig, "level", &registry)?;
        }
        if built_in == Some(BuiltIn::Platformer) {
            crate::game::platformer_zones()?.add_to(&mut rig, "yard")?;
        }
        Ok(Self { name, built_in, level, rig })
    }
}
