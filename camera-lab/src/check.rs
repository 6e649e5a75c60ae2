//! The `check` command.

use std::path::Path;

use anyhow::{Result, bail};
use camera_kit::{EmptyWorld, Rig};
use serde_json::json;

use crate::inputs::{UnitOptions, hints};

/// Returns what to print. A level's markup is checked against `rig`.
pub fn check(file: &Path, units: UnitOptions, mut rig: Rig, as_json: bool) -> Result<String> {
    let (registry, name) = (camera_kit::stock_registry(), file.display());
    let extension = file
        .extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase();
    let (kind, counts, warnings) = match extension.as_str() {
        "toml" => {
            let rig = camera_kit::load_rig(file, &registry)?;
            (
                "rig",
                vec![
                    ("cameras", rig.cameras().count()),
                    ("shakes", rig.shakes().count()),
                ],
                rig.warnings(),
            )
        }
        "glb" | "gltf" | "obj" => {
            let level = units.load(file)?;
            level.add_markup_to(&mut rig, "level", &registry)?;
            let counts = [
                ("triangles", level.triangles().len()),
                ("cameras", level.cameras().count()),
                ("zones", rig.zones().count()),
            ];
            (
                "level",
                counts.into(),
                [rig.warnings(), hints(&level)].concat(),
            )
        }
        // It is played in empty space, so that what `run` would refuse with this rig and no markup is refused.
        "csv" | "tsv" | "txt" => {
            let (rows, warnings) = crate::run::play(file, rig, &EmptyWorld, |_, _, _| Ok(()))?;
            ("track", vec![("rows", rows)], warnings)
        }
        _ => bail!(
            "{name}: is not named as a rig (.toml), a level (.glb, .gltf, .obj) or a track (.csv)"
        ),
    };
    if as_json {
        let mut report = json!({ "kind": kind, "warnings": warnings });
        counts
            .into_iter()
            .for_each(|(what, count)| report[what] = count.into());
        return Ok(format!("{report}\n"));
    }
    let counts: Vec<_> = counts
        .iter()
        .map(|(what, count)| format!("{what}: {count}"))
        .collect();
    let warnings: String = warnings
        .iter()
        .map(|warning| format!("warning: {warning}\n"))
        .collect();
    Ok(format!(
        "{name}: a valid {kind} ({})\n{warnings}",
        counts.join(", ")
    ))
}
