//! The `run` and `replay` commands.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use camera_kit::{Manager, RenderCamera, Rig, Track};

use crate::inputs::{self, UnitOptions};
use crate::output;
use crate::stage::Stage;
use crate::trace::TraceWriter;

/// The id of a track's subject.
pub const PLAYER: u64 = 1;

#[derive(clap::Args)]
pub struct RunOptions {
    /// The level: a .glb, .gltf or .obj file
    #[arg(long)]
    level: PathBuf,
    /// What the game did: CSV with t,x,y,z and optionally facing,look_x,look_y,request,event and more
    #[arg(long)]
    track: PathBuf,
    /// A rig file to use in place of the default rig
    #[arg(long)]
    rig: Option<PathBuf>,
    /// Where to write the trace, as CSV
    #[arg(long)]
    out: PathBuf,
    #[command(flatten)]
    units: UnitOptions,
}

#[derive(clap::Args)]
pub struct ReplayOptions {
    /// A file that a game's `Recorder` wrote
    recording: PathBuf,
    /// Where to write the trace, as CSV
    #[arg(long)]
    out: PathBuf,
}

pub fn run(options: &RunOptions) -> Result<()> {
    let rig_path = options.rig.as_deref();
    let mut input_paths = vec![options.level.as_path(), options.track.as_path()];
    input_paths.extend(rig_path);
    output::refuse_to_overwrite(&options.out, input_paths)?;

    let level = options.units.load_solid(&options.level)?;
    let rig = inputs::rig_for(&level, rig_path)?;
    let stage = Stage::new(level)?;

    let mut trace = TraceWriter::new(&options.out)?;
    let played = play_track(&options.track, rig, &stage, |time, view, camera| {
        trace.push(time, view, camera)
    })?;
    inputs::warn(&options.track, played.warnings);
    trace.save()
}

pub fn replay(options: &ReplayOptions) -> Result<()> {
    let recording = options.recording.as_path();
    output::refuse_to_overwrite(&options.out, [recording])?;

    let mut trace = TraceWriter::new(&options.out)?;
    let mut frames = 0;
    // The callback can't stop the replay, so the first failure to write is kept until the end.
    let mut written = Ok(());
    let warnings = camera_kit::replay(recording, camera_kit::stock_registry(), |frame| {
        if written.is_ok() {
            written = trace.push(frame.time, &frame.view, frame.camera);
            frames += 1;
        }
    })?;
    inputs::warn(recording, warnings);
    written?;
    ensure!(frames > 0, "{}: has no whole frame", recording.display());
    trace.save()
}

pub struct PlayedTrack {
    pub rows: usize,
    pub warnings: Vec<String>,
}

/// Plays the track at `path`. After each row, `on_frame` is given the time, the view and the name
/// of the camera on top.
pub fn play_track(
    path: &Path,
    rig: Rig,
    stage: &Stage,
    mut on_frame: impl FnMut(f64, &RenderCamera, &str) -> Result<()>,
) -> Result<PlayedTrack> {
    let mut cameras = Manager::new(rig);
    let mut track = Track::open(path)?;
    let mut rows = 0;
    while let Some(row) = track.next().transpose()? {
        row.play(&mut cameras, &stage.at(row.level_time), PLAYER, |_, _| {})
            .map_err(|error| track.error(error))?;
        let on_top = cameras.mask().unwrap_or(cameras.active());
        let camera = cameras.rig().camera(on_top)?;
        on_frame(row.time, cameras.view(), camera.name())?;
        rows += 1;
    }
    ensure!(rows > 0, "{}: has a header and no rows", path.display());
    Ok(PlayedTrack {
        rows,
        warnings: track.warnings().to_vec(),
    })
}
