//! Plots over the time of play, as SVG.

use super::Audit;

const SIZE: [f32; 2] = [1000.0, 130.0];

/// `of` picks the value from a stretch's least distance and its frames with a fault.
pub fn plot(audit: &Audit, unit: &str, of: fn((f32, u32)) -> f32) -> String {
    let ([width, height], minutes) = (SIZE, (audit.routes() * super::super::SECONDS) as f32 / 60.0);
    let most = audit
        .outcomes
        .iter()
        .flat_map(|outcome| &outcome.series)
        .map(|point| of(*point))
        .fold(1.0, f32::max)
        .ceil();
    // Ours is drawn last, on top.
    let lines = audit
        .outcomes
        .iter()
        .zip(["ours", "theirs"])
        .rev()
        .map(|(outcome, class)| {
            let step = width / (outcome.series.len().max(2) - 1) as f32;
            let points = outcome.series.iter().enumerate().map(|(i, point)| {
                format!(
                    "{:.1},{:.1} ",
                    step * i as f32,
                    height * (1.0 - of(*point) / most)
                )
            });
            format!(
                r#"<polyline class="{class}" points="{}"/>"#,
                points.collect::<String>()
            )
        });
    format!(
        r#"<svg class="plot" role="img" aria-label="Plot" viewBox="-70 -10 {} {}"><path class="axis" d="M0 0V{height}H{width}"/>{}
        <text x="-6" y="6" text-anchor="end">{most} {unit}</text><text x="-6" y="{height}" text-anchor="end">0</text>
        <text x="{width}" y="{}" text-anchor="end">{minutes:.1} minutes</text></svg>"#,
        width + 80.0,
        height + 34.0,
        lines.collect::<String>(),
        height + 18.0,
    )
}
