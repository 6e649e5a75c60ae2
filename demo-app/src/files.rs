//! The rig and the level, from their files if there are any, kept up to date as those change.

use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use camera_kit::{HotReload, Level, Registry, Rig};

use crate::options::Options;
use crate::scenes::{OWN_LEVEL, Scene};

/// Where the editor saves when no rig file was given.
const DEFAULT_RIG_PATH: &str = "demo-rig.toml";

pub struct Files {
    pub registry: Registry,
    pub rig_path: PathBuf,
    rig: Option<HotReload<Rig>>,
    level: Option<HotReload<Level>>,
    /// What is wrong with files that are each sound, when they are put together.
    assembly_error: Option<String>,
}

/// Which files have changed.
pub struct Changes {
    pub rig: bool,
    pub level: bool,
}

impl Files {
    pub fn open(options: &Options) -> Result<Self> {
        let mut files = Self {
            registry: camera_kit::stock_registry(),
            rig_path: options.rig.clone().unwrap_or(DEFAULT_RIG_PATH.into()),
            rig: None,
            level: None,
            assembly_error: None,
        };
        // A person takes up the rig that the editor saved last time. A script or a track must play
        // the same in any folder.
        let is_scripted = options.autoplay || options.track.is_some();
        let resumes = !is_scripted && Path::new(DEFAULT_RIG_PATH).exists();
        if options.rig.is_some() || resumes {
            files.rig = Some(HotReload::rig(&files.rig_path, files.registry.clone())?);
        }
        if let Some(path) = &options.level {
            files.level = Some(HotReload::level(path, options.level_units())?);
        }
        Ok(files)
    }

    pub fn has_level(&self) -> bool {
        self.level.is_some()
    }

    /// Starts to watch a rig file that the editor has just made. Returns whether this call did so.
    pub fn adopt_rig(&mut self) -> bool {
        if self.rig.is_some() {
            return false;
        }
        self.rig = HotReload::rig(&self.rig_path, self.registry.clone()).ok();
        self.rig.is_some()
    }

    pub fn poll(&mut self) -> Changes {
        Changes {
            rig: self.rig.as_mut().is_some_and(HotReload::poll),
            level: self.level.as_mut().is_some_and(HotReload::poll),
        }
    }

    /// Keeps how the latest try at playing with the files went, for [`errors`](Self::errors).
    pub fn note_outcome(&mut self, outcome: Result<()>) {
        self.assembly_error = outcome.err().map(|error| format!("{error:#}"));
    }

    /// What is wrong with the files at present.
    pub fn errors(&self) -> Vec<String> {
        let mut errors = Vec::new();
        if let Some(error) = self.rig.as_ref().and_then(HotReload::error) {
            errors.push(error.to_string());
        }
        if let Some(error) = self.level.as_ref().and_then(HotReload::error) {
            errors.push(error.to_string());
        }
        errors.extend(self.assembly_error.clone());
        errors
    }

    /// A scene's level if it has one, and the rig with the markup of both.
    pub fn assemble(&self, scene: &Scene) -> Result<(Option<Level>, Rig)> {
        let level = self.level_of(scene)?;
        let mut rig = match &self.rig {
            Some(file) => file.current().clone(),
            None => camera_kit::default_rig(),
        };
        if let Some(level) = &level {
            level.add_markup_to(&mut rig, "level", &self.registry)?;
        }
        rig.load_piece("scene", |rig| (scene.markup)(rig, &self.registry))
            .map_err(|error| anyhow!("in the scene `{}`, {error}", scene.name))?;
        Ok((level, rig))
    }

    fn level_of(&self, scene: &Scene) -> Result<Option<Level>> {
        if let Some(bytes) = scene.level {
            return Ok(Some(Level::from_bytes(bytes)?));
        }
        match &self.level {
            Some(file) if scene.name == OWN_LEVEL.name => Ok(Some(file.current().clone())),
            _ => Ok(None),
        }
    }
}
