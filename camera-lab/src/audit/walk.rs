//! The `walk` command: an audit's routes as a track, for another engine to play.

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use camera_kit::Track;

use super::ground::Ground;
use super::options::PlayOptions;
use super::route::{self, ROUTE_FRAMES, Route, Style};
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
    play: PlayOptions,
}

/// Writes the routes end to end, on one clock, with a teleport from each to the next.
pub fn walk(options: &WalkOptions) -> Result<()> {
    output::refuse_to_overwrite(&options.out, [options.level.as_path()])?;
    let level = options.play.units.load_solid(&options.level)?;
    let mesh = Mesh::new(&level)?;
    let physics = inputs::physics_of(&level)?;
    let ground = Ground::survey(&level, &mesh, &physics, &options.play)
        .with_context(|| options.level.display().to_string())?;

    let mut draft = BufWriter::new(tempfile::tempfile()?);
    writeln!(draft, "{}", Track::header())?;
    for index in 0..route::count(&options.play) {
        let mut route = Route::new(&ground, &options.play, index, options.style);
        if index > 0 {
            route.rows[0].event = "warp".into();
        }
        for (frame, mut row) in route.rows.into_iter().enumerate() {
            row.time = route::time_of(index * ROUTE_FRAMES + frame);
            writeln!(draft, "{row}")?;
        }
    }
    output::save(draft.into_inner()?, &options.out)
}
