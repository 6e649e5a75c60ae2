//! The report as one HTML page, with no scripts and nothing to fetch.

use anyhow::Result;

use super::{Findings, map, picture, plots};
use crate::score::totals::{FIGURES, Figures};

/// Anything from a file or the command line goes through this, and so stays text.
fn text(raw: impl ToString) -> String {
    raw.to_string()
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

pub fn page(findings: &Findings) -> Result<String> {
    let audit = findings.audit;
    let level = text(
        audit
            .options
            .level
            .file_name()
            .unwrap_or_default()
            .display(),
    );
    let [ours, theirs] = audit
        .contenders
        .each_ref()
        .map(|contender| text(&contender.name));
    let hints: String = audit
        .hints
        .iter()
        .map(|hint| format!("<p class=\"hint\">The level: {}.</p>", text(hint)))
        .collect();
    let (class, verdict) = (
        if findings.failures.is_empty() {
            "passed"
        } else {
            "failed"
        },
        text(findings.verdict()),
    );
    let (places, figures, maps) = (places(findings)?, figures(findings), maps(findings)?);
    let (distance, faults) = (
        plots::plot(audit, "m", |(least, _)| least),
        plots::plot(audit, "frames", |(_, faults)| faults as f32),
    );
    Ok(format!(
        r#"<!doctype html>
<html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Camera audit of {level}</title><style>{}</style>
<h1>Camera audit of {level}</h1>
<p class="verdict {class}">{verdict}</p>{hints}
<h2>Figures</h2>
<table><tr><th>Figure<th class="number">{ours}<th class="number">{theirs}<th class="number">Limit{figures}</table>
<h2>Map</h2>
<p>From above, with -Z at the top. Blue floor was played over, and grey was not. Red marks trouble, and amber a cramped view.</p>
<div class="maps">{maps}</div>
<h2>Over time</h2>
<p><span class="key ours"></span>{ours}<span class="key theirs"></span>{theirs}. Play starts somewhere new every {} seconds.</p>
<h3>The least distance from the eye to the head</h3>{distance}
<h3>Frames with a clip, tunnel, cut, pop, jolt or hidden character</h3>{faults}
<h2>The worst places</h2>{places}
</html>
"#,
        include_str!("report.css"),
        crate::audit::SECONDS,
    ))
}

fn figures(findings: &Findings) -> String {
    let row = |(name, meaning): &(&str, &str)| {
        let find = |figures: &Figures| {
            figures
                .iter()
                .find(|(known, _)| known == name)
                .map(|(_, value)| *value)
        };
        let ([ours, theirs], limit) = (
            findings.figures.each_ref().map(find),
            findings.audit.options.limit_of(name),
        );
        let class = if ours.zip(limit).is_some_and(|(value, most)| value > most) {
            " over"
        } else {
            ""
        };
        let [ours, theirs, limit] = [ours, theirs, limit].map(|value| {
            value.map_or(String::new(), |value| {
                ((100.0 * value).round() / 100.0).to_string()
            })
        });
        format!(
            "\n<tr><td>{meaning} <code>{name}</code><td class=\"number{class}\">{ours}<td class=\"number\">{theirs}<td class=\"number\">{limit}"
        )
    };
    FIGURES.iter().map(row).collect()
}

fn maps(findings: &Findings) -> Result<String> {
    let figure = |(storey, number): (&map::Storey, u32)| {
        let (drawn, [low, high]) = (
            map::draw(findings.audit, &findings.storeys, storey)?,
            storey.heights,
        );
        let covered = 100 * storey.covered / storey.places;
        Ok(format!(
            "\n<figure>{drawn}<figcaption>Storey {number}: floors from {low:.1} to {high:.1} m, {covered}% covered</figcaption></figure>"
        ))
    };
    findings.storeys.iter().zip(1..).map(figure).collect()
}

fn places(findings: &Findings) -> Result<String> {
    let places = findings.worst.iter().zip(1..).map(|((spot, command), rank)| {
        let counts: Vec<_> = spot.counts.iter().map(|(fault, count)| format!("{} {count}", fault.words().0)).collect();
        Ok(format!(
            r#"
<section id="place-{rank}"><img alt="What the camera saw" src="{}"><div><h3>{rank}. {}</h3>
<p>At {:.1}, with {} on top. Frames here: {}.</p><p><b>Likely cause.</b> {}</p><pre>{}</pre></div></section>"#,
            picture::picture(&findings.audit.mesh, spot)?,
            spot.fault.words().1,
            spot.row.feet,
            text(&spot.camera),
            counts.join(", "),
            with_code(&text(&spot.cause)),
            text(command),
        ))
    });
    if findings.worst.is_empty() {
        Ok("<p>None was found.</p>".into())
    } else {
        places.collect()
    }
}

/// Sets what is between backticks as code.
fn with_code(html: &str) -> String {
    let set = |(i, part): (usize, &str)| {
        if i % 2 == 1 {
            format!("<code>{part}</code>")
        } else {
            part.into()
        }
    };
    html.split('`').enumerate().map(set).collect()
}
