//! The two rigs that an audit compares.

use std::path::Path;

use anyhow::Result;
use camera_kit::{Level, Rig, TrackRow};

use super::options::AuditOptions;
use crate::inputs;

/// One `T` for each side of the comparison.
#[derive(Default)]
pub struct Sides<T> {
    /// For the rig that is audited.
    pub ours: T,
    /// For what `--compare` names.
    pub theirs: T,
}

#[derive(Clone)]
pub struct Contender {
    pub name: String,
    pub rig: Rig,
    /// The camera that is requested where a route asks for `follow`.
    pub camera: String,
    /// The contender is a single camera, which is requested while aiming and in duels too.
    is_single_camera: bool,
}

pub fn load(options: &AuditOptions, level: &Level) -> Result<Sides<Contender>> {
    let ours = Contender::from_rig(options.rig.as_deref(), &options.camera, level)?;
    let theirs = if options.compare.to_lowercase().ends_with(".toml") {
        Contender::from_rig(Some(Path::new(&options.compare)), &options.camera, level)?
    } else {
        Contender::from_stock_camera(&options.compare)?
    };
    Ok(Sides { ours, theirs })
}

impl Contender {
    /// A rig file, or else the default rig, with the level's markup.
    fn from_rig(path: Option<&Path>, camera: &str, level: &Level) -> Result<Self> {
        let rig = inputs::rig_for(level, path)?;
        rig.camera(camera)?;
        let name = match path {
            Some(path) => path.display().to_string(),
            None => "default rig".into(),
        };
        Ok(Self {
            name,
            rig,
            camera: camera.into(),
            is_single_camera: false,
        })
    }

    /// One camera of the default rig. It is a baseline, so the level's zones are left out.
    fn from_stock_camera(camera: &str) -> Result<Self> {
        let rig = camera_kit::default_rig();
        rig.camera(camera)?;
        Ok(Self {
            name: camera.into(),
            rig,
            camera: camera.into(),
            is_single_camera: true,
        })
    }

    /// A copy of a route's row that requests this contender's camera.
    pub fn adapt(&self, row: &TrackRow) -> TrackRow {
        let mut row = row.clone();
        if self.is_single_camera || row.request == "follow" {
            row.request.clone_from(&self.camera);
        }
        row
    }
}
