//! The report as one HTML page, with no scripts and nothing to fetch.

use anyhow::Result;

use super::findings::{Failure, Findings};
use super::html::{escape, prose};
use super::{map, place, plots};
use crate::audit::fix::Trial;
use crate::audit::limits;
use crate::audit::route::ROUTE_SECONDS;
use crate::score::figures::{FIGURES, Figure};

const PICTURE_KEY: &str = "<p>The character is blue, and fades as it would in play. A rival is purple. From above, the eye is \
    yellow, what it can see is lit, walls are cut off in black, and the surface at fault is red. Up to ten places are shown, with at least one \
    for each kind of fault.</p>";

/// Fills in the template, `page.html`.
pub fn page(findings: &Findings) -> Result<String> {
    let audit = findings.audit;
    let level_file = audit.options.level.file_name().unwrap_or_default();
    Ok(format!(
        include_str!("page.html"),
        css = include_str!("report.css"),
        level = escape(&level_file.to_string_lossy()),
        class = if findings.passed() {
            "passed"
        } else {
            "failed"
        },
        outcome = outcome(findings),
        extent = extent(findings),
        hints = hint_paragraphs("The level", &audit.hints)
            + &hint_paragraphs("The rig", &audit.rig_warnings),
        level_fix = level_fix(findings),
        ours = escape(&audit.contenders.ours.name),
        theirs = escape(&audit.contenders.theirs.name),
        figures = figure_rows(findings),
        maps = storey_maps(findings)?,
        map_width = map::width(findings),
        route_seconds = ROUTE_SECONDS,
        distance = plots::plot(findings, "m", |interval| interval.min_distance),
        faults = plots::plot(findings, "frames", |interval| interval.faulty_frames as f32),
        places = spot_sections(findings)?,
    ))
}

fn outcome(findings: &Findings) -> String {
    if findings.passed() {
        return format!("<b>{}.</b>", findings.outcome());
    }
    let item = |failure: &Failure| {
        let figure = FIGURES
            .iter()
            .find(|figure| Some(figure.name) == failure.figure);
        let meaning = figure
            .map(|figure| format!("<br><small>{}</small>", figure.meaning))
            .unwrap_or_default();
        format!("<li>{}.{meaning}", escape(&failure.text))
    };
    let items: String = findings.failures.iter().map(item).collect();
    format!("<b>Failed.</b><ul>{items}</ul>")
}

/// What was played, and what wasn't.
fn extent(findings: &Findings) -> String {
    let mut text = findings.extent();
    let errands = findings.errand_counts();
    for (count, kind) in [
        (errands.zone_passes, "Passes through zones"),
        (errands.door_routes, "Routes by doors and lifts"),
        (errands.rides, "Rides"),
    ] {
        if count > 0 {
            text += &format!(" {kind}: {count}.");
        }
    }
    let left_out = findings.coverage.ground.area_left_out;
    if left_out > 0.0 {
        text += &format!(" Another {left_out:.0} m², in small separate pieces, was left out.");
    }
    if findings.audit.options.play.start.is_none() {
        text += " If the map shows floor that players can't reach, give `--start` a point that they can.";
    }
    prose(&text)
}

fn level_fix(findings: &Findings) -> String {
    match findings.level_trial.and_then(Trial::fix) {
        Some(fix) => {
            place::fix_text(fix, "A zone over the whole level helps")
                + "<p>The zones below were tried on top of that one.</p>"
        }
        None => String::new(),
    }
}

fn hint_paragraphs(subject: &str, hints: &[String]) -> String {
    hints
        .iter()
        .map(|hint| format!(r#"<p class="hint">{subject}: {}.</p>"#, prose(hint)))
        .collect()
}

fn figure_rows(findings: &Findings) -> String {
    let mut rows = String::new();
    for Figure { name, meaning, .. } in FIGURES {
        let ours = findings.scores.ours.get(name);
        let theirs = findings.scores.theirs.get(name);
        let limits = limits::of(name, findings.audit.options);
        let is_over = ours.is_some_and(|value| limits.iter().any(|limit| !limit.allows(value)));
        let limits: Vec<_> = limits.iter().map(ToString::to_string).collect();

        rows += &format!("\n<tr><td>{meaning} <code>{name}</code>");
        rows += &number_cell(ours, if is_over { "number over" } else { "number" });
        rows += &number_cell(theirs, "number");
        rows += &format!(r#"<td class="number">{}"#, limits.join(", "));
    }
    rows
}

/// A table cell with the value to two decimals.
fn number_cell(value: Option<f64>, class: &str) -> String {
    let text = match value {
        Some(value) => ((100.0 * value).round() / 100.0).to_string(),
        None => "not played".into(),
    };
    format!(r#"<td class="{class}">{text}"#)
}

fn storey_maps(findings: &Findings) -> Result<String> {
    let mut maps = String::new();
    for (index, storey) in findings.storeys.iter().enumerate() {
        let map = map::draw(findings, storey)?;
        let caption = format!(
            "Storey {}: floors from {:.1} to {:.1} m, {}% covered",
            index + 1,
            place::to_a_tenth(storey.lowest),
            place::to_a_tenth(storey.highest),
            findings.coverage.percent_of(storey.nodes.iter().copied())
        );
        maps += &format!("\n<figure>{map}<figcaption>{caption}</figcaption></figure>");
    }
    Ok(maps)
}

fn spot_sections(findings: &Findings) -> Result<String> {
    if findings.featured.is_empty() {
        return Ok("<p>None was found.</p>".into());
    }
    let mut sections = String::from(PICTURE_KEY);
    for featured in &findings.featured {
        sections += &place::section(featured, findings)?;
    }
    Ok(sections)
}
