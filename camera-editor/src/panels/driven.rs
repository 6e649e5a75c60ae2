//! What a driven setting shows in place of a control, since its own value has no effect.

use camera_kit::parts::Driven;
use camera_kit::{Manager, Name, Setting, Settings, Value};
use egui::{Label, RichText, Ui};

use super::widgets::suffix;
use crate::style::DRIVEN;

/// A camera's settings as they are now, if it is running. Only then are the driven ones worked out.
pub(super) fn running_settings(cameras: &Manager, camera: &str) -> Option<Settings> {
    let name = Some(Name::new(camera));
    let is_running = cameras.mask() == name || cameras.layers().any(|layer| layer.camera == name);
    if !is_running {
        return None;
    }
    cameras.settings(camera).ok()
}

pub(super) fn show(ui: &mut Ui, setting: &Setting, driven: &Driven, running: Option<&Settings>) {
    let by = &driven.by;
    let live_value = running.and_then(|settings| settings.get(setting.name()).ok()?.number());
    let text = match live_value {
        Some(number) => {
            let decimals = if setting.is_integer() { 0 } else { 2 };
            let unit = suffix(setting.unit());
            format!("{number:.decimals$}{unit}, driven by {by}")
        }
        None => format!("driven by {by} (not running)"),
    };
    let curve = Value::Curve(driven.curve.clone());
    let tooltip = format!(
        "by = \"{by}\"\ncurve = {curve}\nlag = {}\n\nChange these in the file that has the camera.",
        driven.lag
    );
    let label = Label::new(RichText::new(text).color(DRIVEN)).truncate();
    ui.add(label).on_hover_text(tooltip);
}
