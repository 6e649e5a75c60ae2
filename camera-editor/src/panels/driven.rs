//! A driven setting: the value that it goes by, and its curve with the present moment marked.

use std::ops::RangeInclusive;

use camera_kit::parts::Driven;
use camera_kit::{Curve, Manager, Name};
use egui::emath::remap;
use egui::{Label, Pos2, RichText, Ui, pos2};

use super::setting_row::SettingRow;
use crate::desk::Desk;
use crate::edits::{CameraSpec, Content, Kind};
use crate::style::DRIVEN;
use crate::widgets::curve::CurveGraph;
use crate::widgets::{Entry, Picker, labelled, rounded_to, seconds_row, setting_label, suffix};

/// What a setting is driven by at first.
const FIRST_VALUE: &str = "speed";

/// Only a camera that runs has its driven settings worked out.
pub(super) fn is_running(cameras: &Manager, camera: &str) -> bool {
    let name = Some(Name::new(camera));
    cameras.mask() == name || cameras.layers().any(|layer| layer.camera == name)
}

/// Drives a setting by a level curve, so that nothing changes until a key is moved.
pub(super) fn start(desk: &mut Desk, row: &SettingRow) {
    let number = row.value.number().unwrap_or_default();
    let span = usual_span(FIRST_VALUE);
    if let Ok(curve) = Curve::new(&[[*span.start(), number], [*span.end(), number]]) {
        put(desk, row, Some(Driven::new(FIRST_VALUE, curve)));
    }
}

fn put(desk: &mut Desk, row: &SettingRow, driven: Option<Driven>) {
    let mut spec = CameraSpec::of(row.camera);
    match driven {
        Some(driven) => spec.driven.insert(row.setting.name(), driven),
        None => spec.driven.remove(row.setting.name()),
    };
    desk.work.selection.choose(Kind::Camera, row.camera.name());
    desk.put(Kind::Camera.item(row.camera.name()), Content::Camera(spec));
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, row: &SettingRow, driven: &Driven) {
    let live = live_point(row.previewing.unwrap_or(desk.cameras), row);
    let is_editable = !row.is_from_level(desk);
    let mut edited = Some(driven.clone());
    ui.horizontal(|ui| {
        setting_label(ui, row.setting, false, "");
        if is_editable
            && ui
                .small_button("×")
                .on_hover_text("Stop driving it")
                .clicked()
        {
            edited = None;
        }
        ui.add(Label::new(RichText::new(status(row, driven, live)).color(DRIVEN)).truncate());
    });
    if let Some(driven) = &mut edited {
        let controls =
            ui.add_enabled_ui(is_editable, |ui| edit(ui, desk.cameras, row, driven, live));
        controls
            .response
            .on_disabled_hover_text("It is driven in the level's own file.");
    }
    if edited.as_ref() != Some(driven) {
        put(desk, row, edited);
    }
}

/// The value, and the setting as it is now.
fn live_point(cameras: &Manager, row: &SettingRow) -> Option<Pos2> {
    let camera = row.camera.name();
    let value = cameras.driving_value(camera, row.setting.name())?;
    let setting = cameras
        .settings(camera)
        .ok()?
        .get(row.setting.name())
        .ok()?
        .number()?;
    Some(pos2(value, setting))
}

fn status(row: &SettingRow, driven: &Driven, live: Option<Pos2>) -> String {
    let Some(Pos2 { x, y }) = live else {
        return "not running".into();
    };
    let decimals = if row.setting.is_integer() { 0 } else { 2 };
    format!(
        "{y:.decimals$}{} at {} {x:.1}",
        suffix(row.setting.unit()),
        driven.by
    )
}

fn edit(ui: &mut Ui, cameras: &Manager, row: &SettingRow, driven: &mut Driven, live: Option<Pos2>) {
    let doc = "The value that the setting goes by. Type a name for one that the game gives.";
    let picked = labelled(ui, "driven by", doc, |ui| {
        Picker::new(&driven.by)
            .taking_new_names()
            .show(ui, "by", || values_of(cameras))
    });
    if let Some(by) = picked {
        driven.curve = respanned(&driven.curve, &driven.by, &by).unwrap_or(driven.curve.clone());
        driven.by = by;
    }
    let graph = CurveGraph {
        axes: [&driven.by, row.setting.name()],
        live,
        ..CurveGraph::of(row.setting)
    };
    if let Some(curve) = graph.edit(ui, &driven.curve) {
        driven.curve = curve;
    }
    seconds_row(
        ui,
        "trailing by",
        "How long the setting trails the curve. In a file it is `lag`.",
        &mut driven.lag,
    );
    ui.separator();
}

fn values_of(cameras: &Manager) -> Vec<Entry> {
    let built_in = Driven::BUILT_IN
        .iter()
        .map(|(name, doc)| Entry::new(*name, "").with_tooltip(doc));
    let of_game = cameras
        .game_values()
        .map(|(name, _)| Entry::new(name.to_string(), "the game's"));
    built_in.chain(of_game).collect()
}

/// What a value runs over in ordinary play, to start a curve with. A game's own is taken to be a fraction.
fn usual_span(value: &str) -> RangeInclusive<f32> {
    if value == "pitch" {
        -70.0..=50.0
    } else if Driven::BUILT_IN.iter().any(|(name, _)| *name == value) {
        0.0..=10.0
    } else {
        0.0..=1.0
    }
}

/// The curve, stretched from the span of one value to that of another.
fn respanned(curve: &Curve, from: &str, to: &str) -> Option<Curve> {
    /// Finer than a key is ever placed.
    const STEP: f32 = 0.001;

    let moved = |x| rounded_to(remap(x, usual_span(from), usual_span(to)), STEP);
    let keys: Vec<_> = curve
        .keys()
        .iter()
        .map(|key| [moved(key.x), key.y])
        .collect();
    Curve::new(&keys).ok()
}
