//! The report as one HTML page, with no scripts and nothing to fetch.

use anyhow::Result;

use super::findings::{FeaturedSpot, Findings};
use super::{map, picture, plots};
use crate::audit::route::ROUTE_SECONDS;
use crate::score::figures::{FIGURES, Figure};
use crate::score::mesh::Mesh;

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
        verdict = escape(&findings.verdict()),
        hints = hint_paragraphs(&audit.hints),
        ours = escape(&audit.contenders.ours.name),
        theirs = escape(&audit.contenders.theirs.name),
        figures = figure_rows(findings),
        maps = storey_maps(findings)?,
        route_seconds = ROUTE_SECONDS,
        distance = plots::plot(findings, "m", |interval| interval.min_distance),
        faults = plots::plot(findings, "frames", |interval| interval.faulty_frames as f32),
        places = spot_sections(findings)?,
    ))
}

/// Anything from a file or the command line must go through this, so that it stays text.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

fn hint_paragraphs(hints: &[String]) -> String {
    hints
        .iter()
        .map(|hint| format!(r#"<p class="hint">The level: {}.</p>"#, escape(hint)))
        .collect()
}

fn figure_rows(findings: &Findings) -> String {
    let mut rows = String::new();
    for Figure { name, meaning, .. } in FIGURES {
        let ours = findings.scores.ours.get(name);
        let theirs = findings.scores.theirs.get(name);
        let limit = findings.audit.options.limit_of(name);
        let is_over = ours.zip(limit).is_some_and(|(value, limit)| value > limit);

        rows += &format!("\n<tr><td>{meaning} <code>{name}</code>");
        rows += &number_cell(ours, if is_over { "number over" } else { "number" });
        rows += &number_cell(theirs, "number");
        rows += &number_cell(limit, "number");
    }
    rows
}

/// A table cell with the value to two decimals, or an empty one.
fn number_cell(value: Option<f64>, class: &str) -> String {
    let text = match value {
        Some(value) => ((100.0 * value).round() / 100.0).to_string(),
        None => String::new(),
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
            storey.lowest,
            storey.highest,
            storey.coverage_percent()
        );
        maps += &format!("\n<figure>{map}<figcaption>{caption}</figcaption></figure>");
    }
    Ok(maps)
}

fn spot_sections(findings: &Findings) -> Result<String> {
    if findings.featured.is_empty() {
        return Ok("<p>None was found.</p>".into());
    }
    findings
        .featured
        .iter()
        .map(|featured| spot_section(featured, &findings.audit.mesh))
        .collect()
}

fn spot_section(featured: &FeaturedSpot, mesh: &Mesh) -> Result<String> {
    let FeaturedSpot { rank, spot, .. } = featured;
    let picture = picture::picture(mesh, &spot.worst)?;
    let title = spot.worst.fault.meaning();
    let feet = spot.feet();
    let camera = escape(&spot.worst.camera);
    let frames: Vec<_> = spot
        .frames
        .iter()
        .map(|(fault, count)| format!("{} {count}", fault.name()))
        .collect();
    let frames = frames.join(", ");
    let cause = backticks_to_code(&escape(&spot.worst.cause));
    let command = escape(&featured.command);

    let image = format!(r#"<img alt="What the camera saw" src="{picture}">"#);
    let facts = format!("<p>At {feet:.1}, with {camera} on top. Frames here: {frames}.</p>");
    Ok(format!(
        r#"
<section id="place-{rank}">{image}<div><h3>{rank}. {title}</h3>
{facts}<p><b>Likely cause.</b> {cause}</p><pre>{command}</pre></div></section>"#
    ))
}

/// Sets what is between backticks as code.
fn backticks_to_code(html: &str) -> String {
    let mut result = String::new();
    for (index, part) in html.split('`').enumerate() {
        let is_between_backticks = index % 2 == 1;
        if is_between_backticks {
            result += &format!("<code>{part}</code>");
        } else {
            result += part;
        }
    }
    result
}
