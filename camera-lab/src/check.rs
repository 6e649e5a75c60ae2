//! The `check` command.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use camera_kit::Rig;
use serde_json::json;

use crate::inputs::{self, UnitOptions};
use crate::stage::Stage;

#[derive(clap::Args)]
pub struct CheckOptions {
    /// A .toml, .glb, .gltf, .obj or .csv file
    file: PathBuf,
    /// The rig file that a level's markup or a track refers to
    #[arg(long)]
    rig: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    units: UnitOptions,
}

/// Returns what to print.
pub fn check(options: &CheckOptions) -> Result<String> {
    let rig = inputs::load_rig(options.rig.as_deref())?;
    let file = options.file.as_path();
    let extension = file.extension().unwrap_or_default().to_string_lossy();
    let contents = match extension.to_lowercase().as_str() {
        "toml" => check_rig(file)?,
        "glb" | "gltf" | "obj" => check_level(file, options.units, rig)?,
        "csv" | "tsv" | "txt" => check_track(file, rig)?,
        _ => bail!(
            "{}: is not named as a rig (.toml), a level (.glb, .gltf, .obj) or a track (.csv)",
            file.display()
        ),
    };
    if options.json {
        Ok(format!("{}\n", contents.to_json()))
    } else {
        Ok(contents.to_text(file))
    }
}

fn check_rig(file: &Path) -> Result<Contents> {
    let rig = inputs::load_rig(Some(file))?;
    let mut counts = vec![
        ("cameras", rig.cameras().count()),
        ("shakes", rig.shakes().count()),
    ];
    let markup = [
        ("zones", rig.zones().count()),
        ("sequences", rig.sequences().count()),
    ];
    counts.extend(markup.into_iter().filter(|&(_, count)| count > 0));
    Ok(Contents {
        kind: "rig",
        counts,
        warnings: inputs::rig_warnings(&rig),
    })
}

/// The level's markup is checked against `rig`.
fn check_level(file: &Path, units: UnitOptions, mut rig: Rig) -> Result<Contents> {
    let level = units.load(file)?;
    if let Err(error) = level.add_markup_to(&mut rig, "level", &camera_kit::stock_registry()) {
        // What the exporter dropped may well be the cause.
        inputs::warn(file, level.export_hints());
        return Err(error.into());
    }
    let mut warnings = inputs::rig_warnings(&rig);
    warnings.extend(units.hints(&level));
    warnings.extend_from_slice(level.export_hints());
    Ok(Contents {
        kind: "level",
        counts: vec![
            ("triangles", level.triangles().len()),
            ("cameras", level.cameras().count()),
            ("zones", rig.zones().count()),
        ],
        warnings,
    })
}

/// The track is played in empty space, which refuses whatever `run` would refuse with this rig and
/// no markup.
fn check_track(file: &Path, rig: Rig) -> Result<Contents> {
    let played = crate::run::play_track(file, rig, &Stage::default(), |_, _, _| Ok(()))?;
    Ok(Contents {
        kind: "track",
        counts: vec![("rows", played.rows)],
        warnings: played.warnings,
    })
}

/// What was found in a valid file.
struct Contents {
    kind: &'static str,
    /// How many it has of each named thing.
    counts: Vec<(&'static str, usize)>,
    warnings: Vec<String>,
}

impl Contents {
    fn to_json(&self) -> serde_json::Value {
        let mut report = json!({ "kind": self.kind, "warnings": self.warnings });
        for &(name, count) in &self.counts {
            report[name] = count.into();
        }
        report
    }

    fn to_text(&self, file: &Path) -> String {
        let counts: Vec<_> = self
            .counts
            .iter()
            .map(|(name, count)| format!("{name}: {count}"))
            .collect();
        let counts = counts.join(", ");
        let mut text = format!("{}: a valid {} ({counts})\n", file.display(), self.kind);
        for warning in &self.warnings {
            text += &format!("warning: {warning}\n");
        }
        text
    }
}
