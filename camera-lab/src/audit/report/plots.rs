//! Plots over the time of play, as SVG.

use super::findings::Findings;
use crate::audit::playthrough::Interval;

// These lengths are in the SVG's units.
const WIDTH: f32 = 1000.0;
const HEIGHT: f32 = 130.0;
/// The room to the left of the axes, for the labels of values.
const LEFT_MARGIN: f32 = 70.0;
const RIGHT_MARGIN: f32 = 10.0;
const TOP_MARGIN: f32 = 10.0;
/// The room under the axes, for the label of time.
const BOTTOM_MARGIN: f32 = 24.0;
/// How far under the axes that label's baseline is.
const TIME_LABEL_DROP: f32 = 18.0;

/// Plots one `value` of each interval, for both contenders on one scale.
pub fn plot(findings: &Findings, unit: &str, value: fn(&Interval) -> f32) -> String {
    let outcomes = &findings.results.outcomes;
    let ours: Vec<f32> = outcomes.ours.timeline.iter().map(value).collect();
    let theirs: Vec<f32> = outcomes.theirs.timeline.iter().map(value).collect();
    let peak = ours.iter().chain(&theirs).copied().fold(1.0, f32::max);
    let top = peak.ceil();

    // Ours is drawn last, on top.
    let lines = polyline("theirs", &theirs, top) + &polyline("ours", &ours, top);
    let axes = format!(r#"<path class="axis" d="M0 0V{HEIGHT}H{WIDTH}"/>"#);

    let minutes = findings.audit.minutes_played();
    let top_label = label(-6.0, 6.0, &format!("{top} {unit}"));
    let zero_label = label(-6.0, HEIGHT, "0");
    let time_label = label(
        WIDTH,
        HEIGHT + TIME_LABEL_DROP,
        &format!("{minutes:.1} minutes"),
    );

    let outer_width = LEFT_MARGIN + WIDTH + RIGHT_MARGIN;
    let outer_height = TOP_MARGIN + HEIGHT + BOTTOM_MARGIN;
    let view_box = format!("-{LEFT_MARGIN} -{TOP_MARGIN} {outer_width} {outer_height}");
    format!(
        r#"<svg class="plot" role="img" aria-label="Plot" viewBox="{view_box}">{axes}{lines}
        {top_label}{zero_label}
        {time_label}</svg>"#
    )
}

/// `top` is the value at the top of the plot.
fn polyline(class: &str, values: &[f32], top: f32) -> String {
    let step = WIDTH / (values.len().max(2) - 1) as f32;
    let mut points = String::new();
    for (index, value) in values.iter().enumerate() {
        let x = step * index as f32;
        let y = HEIGHT * (1.0 - value / top);
        points += &format!("{x:.1},{y:.1} ");
    }
    format!(r#"<polyline class="{class}" points="{points}"/>"#)
}

/// Text that ends at `x`.
fn label(x: f32, y: f32, text: &str) -> String {
    format!(r#"<text x="{x}" y="{y}" text-anchor="end">{text}</text>"#)
}
