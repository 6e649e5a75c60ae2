//! What is asked for, and what has come of it.

use camera_kit::{Manager, Name};
use egui::{Color32, ProgressBar, RichText, Sense, Ui};

use super::heading;
use crate::gizmos::ACTIVE;
use crate::history::Moment;

/// Returns a camera that was clicked.
pub(crate) fn stack(
    ui: &mut Ui,
    cameras: &mut Manager,
    moment: Option<&Moment>,
    describe: &dyn Fn(u64) -> String,
) -> Option<Name> {
    let mut chosen = None;
    ui.set_min_width(ui.available_width());
    ui.strong("Blend stack");
    if let Some(mask) = cameras.mask() {
        ui.weak(format!("masked by {mask}"));
    }
    for layer in moment.iter().flat_map(|moment| &moment.layers) {
        let name = layer
            .camera
            .map_or("older blends".into(), |camera| camera.to_string());
        let text =
            RichText::new(format!("{name}  {:.0}%", 100.0 * layer.share)).color(Color32::WHITE);
        let bar = ui
            .add(ProgressBar::new(layer.share).corner_radius(3).text(text))
            .interact(Sense::click());
        if bar
            .on_hover_text(format!(
                "Faded up to {:.0}% over those below",
                100.0 * layer.weight
            ))
            .clicked()
        {
            chosen = layer.camera;
        }
        if let Some(obstacle) = layer.obstacle {
            ui.colored_label(ACTIVE, format!("boom shortened by {}", describe(obstacle)));
        }
    }
    if let Some(moved) = moment
        .map(|moment| moment.guarded)
        .filter(|moved| *moved > 0.005)
    {
        ui.colored_label(ACTIVE, format!("the guard moved the eye {moved:.2} m"));
    }
    if let Some(fault) = cameras.fault() {
        ui.colored_label(ui.visuals().error_fg_color, fault.to_string());
    }

    heading(ui, "Persistent requests");
    let requests = cameras.persistent().to_vec();
    for mut known in requests.iter().copied() {
        let request = known.request;
        let rank = request
            .tier
            .map_or_else(|| "its type's tier".into(), |tier| format!("{tier:?}"));
        ui.horizontal_wrapped(|ui| {
            if ui
                .checkbox(&mut known.enabled, known.name.to_string())
                .on_hover_text(format!("{rank}, {}", request.priority))
                .changed()
            {
                // It was in the list a moment ago.
                let _ = cameras.enable_request(known.name, known.enabled);
            }
            chosen = chosen.or(ui
                .link(request.camera.to_string())
                .clicked()
                .then_some(request.camera));
        });
    }
    if requests.is_empty() {
        ui.weak("none");
    }

    heading(ui, "Zones in effect");
    let zones: Vec<_> = moment
        .iter()
        .flat_map(|moment| &moment.zones)
        .map(Name::to_string)
        .collect();
    ui.label(if zones.is_empty() {
        RichText::new("none").weak()
    } else {
        RichText::new(zones.join("\n")).color(ACTIVE)
    });
    chosen
}
