//! The `run` and `replay` commands.

use std::path::Path;

use anyhow::{Result, ensure};
use camera_kit::rapier_0_36::RapierWorld;
use camera_kit::{Manager, RenderCamera, Rig, Track, World};

use crate::inputs::{self, UnitOptions};
use crate::output;
use crate::trace::TraceWriter;

/// The id of a track's subject.
pub const PLAYER: u64 = 1;

pub fn run(
    level: &Path,
    units: UnitOptions,
    track: &Path,
    rig: Option<&Path>,
    out: &Path,
) -> Result<()> {
    output::refuse_to_overwrite(out, [level, track].into_iter().chain(rig))?;
    let level = units.load_solid(level)?;
    let (rig, physics, mut trace) = (
        inputs::rig_for(&level, rig)?,
        inputs::physics_of(&level)?,
        TraceWriter::new()?,
    );
    let (_, warnings) = play(
        track,
        rig,
        &RapierWorld::new(physics.query_pipeline()),
        |time, view, camera| trace.push(time, view, camera),
    )?;
    inputs::warn(track, warnings);
    trace.save(out)
}

pub fn replay(recording: &Path, out: &Path) -> Result<()> {
    output::refuse_to_overwrite(out, [recording])?;
    let (mut trace, mut frames) = (TraceWriter::new()?, Ok(0));
    let warnings = camera_kit::replay(recording, camera_kit::stock_registry(), |played| {
        if let Ok(count) = frames {
            frames = trace
                .push(played.time, &played.view, played.camera)
                .and(Ok(count + 1));
        }
    })?;
    inputs::warn(recording, warnings);
    ensure!(frames? > 0, "{}: has no whole frame", recording.display());
    trace.save(out)
}

/// Gives `each` the time, the view and the camera on top for every row. Returns the number of rows, and warnings.
pub fn play(
    path: &Path,
    rig: Rig,
    world: &dyn World,
    mut each: impl FnMut(f64, &RenderCamera, &str) -> Result<()>,
) -> Result<(usize, Vec<String>)> {
    let (mut cameras, mut track, mut rows) = (Manager::new(rig), Track::open(path)?, 0);
    while let Some(row) = track.next().transpose()? {
        row.play(&mut cameras, world, PLAYER, |_, _| {})
            .map_err(|error| track.error(error))?;
        let on_top = cameras.mask().unwrap_or(cameras.active());
        each(
            row.time,
            cameras.view(),
            cameras.rig().camera(on_top)?.name(),
        )?;
        rows += 1;
    }
    ensure!(rows > 0, "{}: has a header and no rows", path.display());
    Ok((rows, track.warnings().into()))
}
