//! The `walk` command: an audit's routes as a track, for another engine to play.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use camera_kit::Track;

use super::ground::Ground;
use super::options::Play;
use super::route::{HZ, Route, SECONDS, Style};
use crate::score::mesh::Mesh;
use crate::{inputs, output};

#[derive(clap::Args)]
pub struct WalkOptions {
    /// The level: a .glb, .gltf or .obj file
    level: PathBuf,
    /// Where to write the track, as CSV
    #[arg(long)]
    out: PathBuf,
    /// One way of playing, in place of each in turn
    #[arg(long, value_enum)]
    style: Option<Style>,
    #[command(flatten)]
    play: Play,
}

pub fn walk(
    WalkOptions {
        level: path,
        out,
        style,
        play,
    }: &WalkOptions,
) -> Result<()> {
    output::refuse_to_overwrite(out, [path.as_path()])?;
    let level = play.units.load_solid(path)?;
    let ground = Ground::survey(
        &level,
        &Mesh::new(&level)?,
        &inputs::physics_of(&level)?,
        &play.character,
        play.start,
    );
    let (ground, mut track) = (
        ground.with_context(|| path.display().to_string())?,
        BufWriter::new(tempfile::tempfile()?),
    );
    writeln!(track, "{}", Track::header())?;
    for index in 0..play.routes() {
        let mut rows = Route::new(&ground, play, index, *style).rows;
        if index > 0 {
            rows[0].event = "warp".into();
        }
        for (frame, mut row) in (index * SECONDS * HZ..).zip(rows) {
            row.time = frame as f64 / HZ as f64;
            writeln!(track, "{row}")?;
        }
    }
    output::save(track.into_inner()?, out)
}
