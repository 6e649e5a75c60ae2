//! The audit's findings, as files and as a few lines.

mod map;
mod page;
mod picture;
mod plots;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use camera_kit::Track;
use serde_json::json;

use super::Audit;
use super::spots::Spot;
use crate::inputs::Up;
use crate::score::totals::{Figures, to_json};

/// How many of the worst places are shown in full.
const WORST: usize = 10;

struct Findings<'a> {
    audit: &'a Audit<'a>,
    figures: [Figures; 2],
    /// Each figure that is over its limit, in words.
    failures: Vec<String>,
    storeys: Vec<map::Storey>,
    /// Each with the command that opens it.
    worst: Vec<(&'a Spot, String)>,
}

/// Returns what to print, and whether the level kept within the limits.
pub fn write(audit: &Audit) -> Result<(String, bool)> {
    let save = |name: &str, text: String| {
        let path = audit.options.out.join(name);
        std::fs::write(&path, text)
            .with_context(|| format!("{}: can't be written", path.display()))
            .and(Ok(path))
    };
    for rank in audit.outcomes[0].spots.ranked().len() + 1..=WORST {
        // One from an earlier audit would pass for part of this one.
        let _ = std::fs::remove_file(audit.options.out.join(format!("place-{rank}.csv")));
    }
    let figures = audit
        .outcomes
        .each_ref()
        .map(|outcome| outcome.totals.figures());
    let over = |(name, value): &(&str, f64)| {
        audit
            .options
            .limit_of(name)
            .filter(|most| value > most)
            .map(|most| format!("{name} is {value}, over its limit of {most}"))
    };
    let worst = audit.outcomes[0]
        .spots
        .ranked()
        .iter()
        .take(WORST)
        .zip(1..)
        .map(|(spot, rank)| {
            let rows: String = audit
                .route(spot.route)
                .rows
                .iter()
                .map(|row| format!("{}\n", audit.contenders[0].cast(row)))
                .collect();
            let track = save(
                &format!("place-{rank}.csv"),
                format!("{}\n{rows}", Track::header()),
            )?;
            Ok((spot, command(audit, spot, &track)))
        });
    let (failures, worst) = (
        figures[0].iter().filter_map(over).collect(),
        worst.collect::<Result<_>>()?,
    );
    let findings = Findings {
        audit,
        figures,
        failures,
        storeys: map::storeys(audit),
        worst,
    };
    save("report.json", format!("{:#}\n", findings.to_json()))?;
    let page = save("report.html", page::page(&findings)?)?;
    Ok((
        format!("{}\n{}\n", findings.verdict(), page.display()),
        findings.failures.is_empty(),
    ))
}

/// Opens the demo at a spot's moment, from any folder.
fn command(audit: &Audit, spot: &Spot, track: &Path) -> String {
    let quoted = |path: &Path| {
        let text = std::path::absolute(path)
            .unwrap_or_else(|_| PathBuf::from(path))
            .display()
            .to_string();
        let plain = text
            .chars()
            .all(|letter| letter.is_alphanumeric() || "/._-:\\".contains(letter));
        if plain {
            text
        } else {
            format!("'{}'", text.replace('\'', r"'\''"))
        }
    };
    let options = audit.options;
    let extras = [
        options
            .rig
            .as_deref()
            .map(|rig| format!(" --rig {}", quoted(rig))),
        (options.play.units.scale != 1.0).then(|| format!(" --scale {}", options.play.units.scale)),
        (options.play.units.up == Up::Z).then(|| " --up z".into()),
    ];
    let extras: String = extras.into_iter().flatten().collect();
    format!(
        "cargo xtask demo -- --level {}{extras} --track {} --at {:.3}",
        quoted(&options.level),
        quoted(track),
        spot.row.time
    )
}

impl Findings<'_> {
    fn coverage(&self) -> f64 {
        let (covered, all) = self.storeys.iter().fold((0, 0), |(covered, all), storey| {
            (covered + storey.covered, all + storey.places)
        });
        100.0 * covered as f64 / all.max(1) as f64
    }

    fn verdict(&self) -> String {
        let noticed = self.audit.outcomes[0]
            .spots
            .ranked()
            .iter()
            .filter(|spot| spot.fault != crate::score::judge::Fault::Cramped)
            .count();
        let outcome = match (self.failures.as_slice(), noticed) {
            ([], 0) => "Passed, with no trouble that a player would notice".into(),
            ([], 1) => "Passed, with one place worth a look".into(),
            ([], _) => format!("Passed, with {noticed} places worth a look"),
            (failures, _) => format!("Failed: {}", failures.join("; ")),
        };
        let (minutes, area) = (
            self.audit.routes() * super::SECONDS,
            self.audit.ground.area(),
        );
        format!(
            "{outcome}. {:.1} minutes of play covered {:.0}% of {area:.0} m² of floor.",
            minutes as f32 / 60.0,
            self.coverage()
        )
    }

    fn to_json(&self) -> serde_json::Value {
        let place = |(spot, command): &(&Spot, String)| {
            let frames: serde_json::Value = spot
                .counts
                .iter()
                .map(|(fault, count)| (fault.words().0, *count))
                .collect();
            json!({
                "fault": spot.fault.words().0, "frames": frames, "feet": spot.row.feet.to_array(), "eye": spot.view.eye.to_array(),
                "time": spot.row.time, "camera": spot.camera, "cause": spot.cause, "command": command,
            })
        };
        let storey = |storey: &map::Storey| json!({ "heights": storey.heights, "coverage_pct": 100 * storey.covered / storey.places });
        json!({
            "version": 1,
            "level": self.audit.options.level.display().to_string(),
            "seed": self.audit.options.play.seed,
            "passed": self.failures.is_empty(),
            "verdict": self.verdict(),
            "hints": self.audit.hints,
            "figures": to_json(&self.figures[0]),
            "comparison": { "name": self.audit.contenders[1].name, "figures": to_json(&self.figures[1]) },
            "floor_m2": self.audit.ground.area().round(),
            "coverage_pct": self.coverage().round(),
            "storeys": self.storeys.iter().map(storey).collect::<Vec<_>>(),
            "worst_places": self.worst.iter().map(place).collect::<Vec<_>>(),
        })
    }
}

/// An image's address, with the image in it.
fn data_uri(size: [u32; 2], rgba: &[u8]) -> Result<String> {
    use base64::Engine;
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size[0], size[1]);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header()?.write_image_data(rgba)?;
    Ok(format!(
        "data:image/png;base64,{}",
        base64::engine::general_purpose::STANDARD.encode(bytes)
    ))
}
