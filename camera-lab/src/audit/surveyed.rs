//! Loads a level and finds its floor.

use std::path::Path;

use anyhow::{Context, Result};
use camera_kit::Level;

use super::ground::Ground;
use super::options::PlayOptions;
use crate::stage::Stage;

pub struct Surveyed<T> {
    pub stage: Stage,
    pub ground: Ground,
    /// What may be wrong with how the level was read.
    pub hints: Vec<String>,
    /// What the caller took from the level's markup.
    pub markup: T,
}

impl<T> Surveyed<T> {
    pub fn load(
        path: &Path,
        play: &PlayOptions,
        read_markup: impl FnOnce(&Level) -> Result<T>,
    ) -> Result<Self> {
        let level = play.units.load_solid(path)?;
        let markup = read_markup(&level)?;
        let mut hints = play.units.hints(&level);
        let mut stage = Stage::new(level)?;
        let mut ground = Ground::survey(&stage, play);

        let has_own_floor = ground.as_ref().is_ok_and(|ground| !ground.is_bare);
        if !has_own_floor && !stage.movers.is_empty() {
            // The level may be a ship or a train.
            drop(stage);
            stage = Stage::new(play.units.load(path)?.posed(0.0))?;
            ground = Ground::survey(&stage, play);
            hints.push(
                "it has no floor that stands still, so it was played with its animations stopped"
                    .into(),
            );
        }
        let ground = ground.with_context(|| path.display().to_string())?;
        Ok(Self {
            stage,
            ground,
            hints,
            markup,
        })
    }
}
