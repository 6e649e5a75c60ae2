//! The controls of a blend: its time, its curve and its path.

use camera_kit::editing::{BLEND_CURVES, BLEND_PATHS};
use camera_kit::{Blend, BlendCurve, BlendKeys, Curve};
use egui::Ui;

use super::curve::CurveGraph;
use super::picker::word_menu;
use super::row::{labelled, seconds_row};

/// The fractions of the time at which a named curve gets keys, when it becomes the designer's own.
const FIRST_KEY_TIMES: [f32; 3] = [0.25, 0.5, 0.75];

/// A blend that may be left to something else, which `otherwise` names.
pub(crate) fn edit_optional_blend(
    ui: &mut Ui,
    name: &str,
    blend: &mut Option<Blend>,
    otherwise: &str,
) {
    let mut has_own = blend.is_some();
    let doc = format!("Without a blend of its own, it is {otherwise}.");
    let choices = [(otherwise, false), ("its own", true)];
    labelled(ui, name, &doc, |ui| {
        word_menu(ui, &mut has_own, &choices, "")
    });
    *blend = has_own.then(|| blend.unwrap_or_default());
    if let Some(blend) = blend {
        ui.push_id((name, "own"), |ui| edit_blend(ui, blend));
    }
}

pub(crate) fn edit_blend(ui: &mut Ui, blend: &mut Blend) {
    seconds_row(
        ui,
        "time",
        "How long the blend takes. 0 is a cut.",
        &mut blend.time,
    );
    if blend.time == 0.0 {
        return;
    }
    labelled(
        ui,
        "path",
        "The way that the eye takes: around the subject, or straight.",
        |ui| word_menu(ui, &mut blend.path, BLEND_PATHS, ""),
    );
    labelled(
        ui,
        "curve",
        "How the new camera's weight rises. With keys, drag them.",
        |ui| {
            let mut choices = BLEND_CURVES.to_vec();
            choices.extend(with_keys(blend.curve).map(|keys| ("keys", keys)));
            word_menu(ui, &mut blend.curve, &choices, "")
        },
    );

    let graph = CurveGraph::of_unit_square(["time", "weight"]);
    let BlendCurve::Keys(keys) = blend.curve else {
        return graph.draw(ui, |time| blend.curve.weight(time));
    };
    if let Ok(curve) = Curve::new(keys.keys())
        && let Some(edited) = graph.edit(ui, &curve)
    {
        let keys: Vec<_> = edited.keys().iter().map(|key| key.to_array()).collect();
        blend.curve = BlendKeys::new(&keys).map_or(blend.curve, BlendCurve::Keys);
    }
}

/// A curve of much the same shape that has keys.
fn with_keys(curve: BlendCurve) -> Option<BlendCurve> {
    if matches!(curve, BlendCurve::Keys(_)) {
        return Some(curve);
    }
    let keys = FIRST_KEY_TIMES.map(|time| [time, (curve.weight(time) * 100.0).round() / 100.0]);
    BlendKeys::new(&keys).ok().map(BlendCurve::Keys)
}
