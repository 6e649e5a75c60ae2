//! Rows of a panel: a name, and a control beside it or under it.

use camera_kit::glam::Vec3;
use camera_kit::{Setting, Unit, Value};
use egui::{Label, Response, RichText, Sense, Ui, Vec2, vec2};

use super::number::{short, suffix};
use super::value::edit_value;

/// The room for a name, in points. It is fixed so that the controls line up.
const LABEL_SIZE: Vec2 = vec2(108.0, 18.0);
/// Seconds. A rig takes no longer time.
const LONGEST_TIME: f32 = 3600.0;

fn label(ui: &mut Ui, text: RichText) -> Response {
    let label = ui.allocate_ui(LABEL_SIZE, |ui| {
        ui.set_min_width(LABEL_SIZE.x);
        let label = Label::new(text).truncate().show_tooltip_when_elided(false);
        ui.add(label.selectable(false).sense(Sense::click()))
    });
    label.inner
}

/// A row that has `name`, with `doc` as its tooltip, and then a control.
pub(crate) fn labelled<R>(
    ui: &mut Ui,
    name: &str,
    doc: &str,
    control: impl FnOnce(&mut Ui) -> R,
) -> R {
    let row = ui.push_id(name, |ui| {
        ui.horizontal(|ui| {
            label(ui, name.into()).on_hover_text(doc);
            control(ui)
        })
    });
    row.inner.inner
}

/// A setting's name, with all that there is to say of it as its tooltip. `advice` ends that.
pub(crate) fn setting_label(
    ui: &mut Ui,
    setting: &Setting,
    is_unsaved: bool,
    advice: &str,
) -> Response {
    let mut text = RichText::new(setting.name());
    if is_unsaved {
        text = text.strong().italics();
    }
    label(ui, text).on_hover_ui(|ui| {
        // The label may be cut short, so the tooltip has the name too.
        ui.label(format!("{}: {}", setting.name(), setting.doc()));
        let range = setting.range();
        if *range.end() < f32::MAX {
            let unit = suffix(setting.unit());
            ui.weak(format!(
                "From {} to {}{unit}.",
                short(*range.start()),
                short(*range.end())
            ));
        }
        if let Some(alias) = setting.alias() {
            ui.weak(format!("Its part calls it {alias}."));
        }
        if !advice.is_empty() {
            ui.weak(advice);
        }
    })
}

/// A setting's name and its control. One that needs the panel's whole width goes under the name.
pub(crate) fn value_row(ui: &mut Ui, setting: &Setting, value: &Value) -> Option<Value> {
    let is_wide = matches!(
        value,
        Value::Vector(_) | Value::Place(Some(_)) | Value::Curve(_)
    );
    let row = ui.push_id(setting.name(), |ui| {
        let beside = ui.horizontal(|ui| {
            setting_label(ui, setting, false, "");
            (!is_wide).then(|| edit_value(ui, setting, value))
        });
        beside
            .inner
            .unwrap_or_else(|| ui.horizontal(|ui| edit_value(ui, setting, value)).inner)
    });
    row.inner
}

/// A row for a number that is declared as `setting` is. Returns whether it was changed.
pub(crate) fn number_row(ui: &mut Ui, setting: &Setting, number: &mut f32) -> bool {
    let edited = value_row(ui, setting, &Value::Number(*number)).and_then(|value| value.number());
    *number = edited.unwrap_or(*number);
    edited.is_some()
}

pub(crate) fn seconds_row(
    ui: &mut Ui,
    name: &'static str,
    doc: &'static str,
    seconds: &mut f32,
) -> bool {
    let setting = Setting::new(name, doc, 1.0).with_range(Unit::Seconds, 0.0..=LONGEST_TIME);
    number_row(ui, &setting, seconds)
}

/// The same for a vector or a place.
pub(crate) fn vector_row(ui: &mut Ui, setting: &Setting, vector: &mut Vec3) -> bool {
    match value_row(ui, setting, &Value::Vector(*vector)) {
        Some(Value::Vector(edited)) => {
            *vector = edited;
            true
        }
        _ => false,
    }
}
