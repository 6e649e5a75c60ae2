//! The rig and the level, from their files if there are any, kept up to date as those change.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use camera_kit::{HotReload, Level, Registry, Rig, Units};

use crate::scenes::{OWN_LEVEL, Scene};

/// Where the editor saves when no rig file was given.
const NEW_RIG: &str = "demo-rig.toml";

pub struct Files {
    pub registry: Registry,
    pub rig_path: PathBuf,
    rig: Option<HotReload<Rig>>,
    level: Option<HotReload<Level>>,
    /// What is wrong with files that are each sound, when they are put together.
    pub clash: Option<String>,
}

impl Files {
    /// With no `rig`, and `resumes`, it takes up the one that the editor saved last time.
    pub fn open(
        rig: Option<&Path>,
        resumes: bool,
        level: Option<&Path>,
        units: Units,
    ) -> Result<Self> {
        let rig = rig.or(Some(Path::new(NEW_RIG)).filter(|path| resumes && path.exists()));
        let registry = camera_kit::stock_registry();
        Ok(Self {
            rig_path: rig.unwrap_or(Path::new(NEW_RIG)).into(),
            rig: rig
                .map(|path| HotReload::rig(path, registry.clone()))
                .transpose()?,
            level: level
                .map(|path| HotReload::level(path, units))
                .transpose()?,
            registry,
            clash: None,
        })
    }

    pub fn has_level(&self) -> bool {
        self.level.is_some()
    }

    /// Starts to watch a rig file that the editor has just made. Returns whether that is news.
    pub fn adopt_rig(&mut self) -> bool {
        self.rig.is_none() && {
            self.rig = HotReload::rig(&self.rig_path, self.registry.clone()).ok();
            self.rig.is_some()
        }
    }

    /// Returns whether the rig has changed, and whether the level has.
    pub fn poll(&mut self) -> (bool, bool) {
        (
            self.rig.as_mut().is_some_and(HotReload::poll),
            self.level.as_mut().is_some_and(HotReload::poll),
        )
    }

    /// What is wrong with the files as they are now.
    pub fn errors(&self) -> impl Iterator<Item = String> {
        let broken = [
            self.rig.as_ref().and_then(HotReload::error),
            self.level.as_ref().and_then(HotReload::error),
        ];
        broken
            .into_iter()
            .flatten()
            .map(ToString::to_string)
            .chain(self.clash.clone())
    }

    /// A scene's level if it has one, and the rig with the markup of both.
    pub fn assemble(&self, scene: &Scene) -> Result<(Option<Level>, Rig)> {
        let given = self
            .level
            .as_ref()
            .filter(|_| scene.name == OWN_LEVEL.name)
            .map(|level| level.current().clone());
        let level = scene.level.map(Level::from_bytes).transpose()?.or(given);
        let mut rig = self
            .rig
            .as_ref()
            .map_or_else(camera_kit::default_rig, |rig| rig.current().clone());
        level
            .iter()
            .try_for_each(|level| level.add_markup_to(&mut rig, "level", &self.registry))?;
        rig.load_piece("scene", |rig| (scene.markup)(rig, &self.registry))
            .map_err(|error| anyhow!("in the scene `{}`, {error}", scene.name))?;
        Ok((level, rig))
    }
}
