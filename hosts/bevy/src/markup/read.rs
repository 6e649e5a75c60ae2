//! Reads markup from its file, off the main thread.
//!
//! The spawned entities aren't enough: Bevy drops what it can't draw, such as a rail's edges and a lens's animation.
//! Nor is this an asset: a second asset of one file would stop Bevy from reloading the scene.

use std::cell::RefCell;
use std::io;
use std::path::PathBuf;

use bevy::asset::io::Reader;
use bevy::asset::{AssetPath, AssetServerMode};
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::tasks::futures::check_ready;
use bevy::tasks::{AsyncComputeTaskPool, Task};
use camera_kit::{Level, LevelOptions, Screen, glam};

use super::CameraMarkup;
use crate::space::Places;
use crate::{Cameras, WorldScale};

/// A level that has moved by less than this, in metres or as a fraction of its size, is where it was.
const SAME_PLACE: f32 = 1e-3;

#[derive(Component, Default)]
pub(super) struct Reading {
    /// As it was last read without error.
    pub level: Option<Level>,
    /// Counts up with each such reading.
    pub revision: u64,
    /// The entity whose space the file is in, if not the markup's own.
    pub scene_root: Option<Entity>,
    task: Option<Task<Result<Level>>>,
    /// Where it was at the start of the latest reading, and in the last frame.
    read_at: glam::Mat4,
    last_seen_at: glam::Mat4,
}

pub(super) fn read(
    mut levels: Query<(Entity, Ref<CameraMarkup>, &mut Reading)>,
    screens: Query<&Cameras>,
    places: Places,
    scale: Res<WorldScale>,
    server: Res<AssetServer>,
) {
    // Markup is in the level's coordinates. A game that shifts its origin does so for every screen.
    let origin = screens.iter().next().map(|it| it.manager.origin());
    let world_to_level = glam::Mat4::from_translation(-origin.unwrap_or_default())
        * glam::Mat4::from_scale(glam::Vec3::ONE / scale.units_per_metre());

    for (entity, markup, mut reading) in &mut levels {
        let root = reading.scene_root.filter(|root| places.has(*root));
        let in_world = places.of(root.unwrap_or(entity)).to_matrix();
        let placement = world_to_level * glam::Mat4::from_cols_array(&in_world.to_cols_array());
        let is_at_rest = std::mem::replace(&mut reading.last_seen_at, placement) == placement;
        let has_moved = !placement.abs_diff_eq(reading.read_at, SAME_PLACE);
        if markup.is_changed() || (has_moved && is_at_rest) {
            let future = read_level(server.clone(), (*markup).clone(), placement);
            reading.task = Some(AsyncComputeTaskPool::get().spawn(future));
            reading.read_at = placement;
        }

        let Some(outcome) = reading.task.as_mut().and_then(check_ready) else {
            continue;
        };
        reading.task = None;
        match outcome {
            Ok(level) => {
                reading.level = Some(level);
                reading.revision += 1;
            }
            Err(error) => error!("the camera markup of {}: {error}", markup.file),
        }
    }
}

async fn read_level(
    server: AssetServer,
    markup: CameraMarkup,
    placement: glam::Mat4,
) -> Result<Level> {
    let mut options = LevelOptions::default();
    options.placement = placement;
    options.prefix = markup.prefix;
    options.markup_only = true;
    options.scene = markup.file.label().map(scene_number).transpose()?;
    let bytes = read_bytes(&server, &markup.file).await?;

    // Our reader can't wait for a file, so it stops at each buffer that it lacks, and starts again with that.
    let mut buffers = HashMap::<String, Vec<u8>>::new();
    loop {
        let (outcome, lacking) = parse(&bytes, &options, &buffers);
        let Some(name) = lacking else {
            return Ok(outcome?);
        };
        let path = markup.file.resolve_embed(&PathBuf::from(&name).into());
        buffers.insert(name, read_bytes(&server, &path).await?);
    }
}

/// Also returns the name of a buffer that it needed and didn't have.
fn parse(
    bytes: &[u8],
    options: &LevelOptions,
    buffers: &HashMap<String, Vec<u8>>,
) -> (Result<Level, camera_kit::FileError>, Option<String>) {
    let lacking = RefCell::new(None);
    let outcome = Level::from_bytes_with(bytes, options, |name| {
        buffers.get(name).cloned().ok_or_else(|| {
            lacking.replace(Some(name.to_owned()));
            io::ErrorKind::NotFound.into()
        })
    });
    (outcome, lacking.into_inner())
}

fn scene_number(label: &str) -> Result<usize, String> {
    let number = label.strip_prefix("Scene").and_then(|it| it.parse().ok());
    number.ok_or_else(|| format!("`{label}` is not a scene's label, such as `Scene0`"))
}

async fn read_bytes(server: &AssetServer, path: &AssetPath<'_>) -> Result<Vec<u8>> {
    if path.is_unapproved() {
        return Err(format!("`{path}` is outside the folder of assets").into());
    }
    let source = server.get_source(path.source())?;
    let files = match server.mode() {
        AssetServerMode::Unprocessed => source.reader(),
        AssetServerMode::Processed => source.processed_reader()?,
    };
    let mut bytes = Vec::new();
    let mut file = files.read(path.path()).await?;
    file.read_to_end(&mut bytes).await?;
    Ok(bytes)
}
