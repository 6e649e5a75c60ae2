//! The `walk` command: an audit's tours as a track, for another engine to play.

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use camera_kit::Track;

use super::options::PlayOptions;
use super::route::{self, Planner, ROUTE_FRAMES, Style};
use super::surveyed::Surveyed;
use crate::output;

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
    let Surveyed { stage, ground, .. } = Surveyed::load(&options.level, &options.play, |_| Ok(()))?;
    let planner = Planner::new(&stage, &ground, &options.play);
    let draft = draft(planner, options).with_context(|| output::unwritable(&options.out))?;
    output::save(draft, &options.out)
}

fn draft(planner: Planner, options: &WalkOptions) -> Result<File> {
    let mut draft = BufWriter::new(tempfile::tempfile()?);
    writeln!(draft, "{}", Track::header())?;
    for index in 0..route::count(&options.play) {
        let mut route = planner.tour(index, options.style);
        if index > 0 {
            route.rows[0].event = "warp".into();
        }
        for (frame, mut row) in route.rows.into_iter().enumerate() {
            row.time = route::time_of(index * ROUTE_FRAMES + frame);
            writeln!(draft, "{row}")?;
        }
    }
    Ok(draft.into_inner()?)
}
