//! The blend stack, the persistent requests and the zones in effect.

use camera_kit::{Layer, Manager, Name};
use egui::{Color32, ProgressBar, RichText, Sense, Ui};

use crate::history::Snapshot;
use crate::style::{ACTIVE, heading};

/// Metres that the guard must move the eye to be reported. Any less would read as "0.00 m".
const MIN_REPORTED_CORRECTION: f32 = 0.005;

/// Returns a camera that was clicked.
pub(super) fn stack(
    ui: &mut Ui,
    cameras: &mut Manager,
    snapshot: Option<&Snapshot>,
    describe: &dyn Fn(u64) -> String,
) -> Option<Name> {
    ui.set_min_width(ui.available_width());
    let clicked_layer = blend_stack(ui, cameras, snapshot, describe);
    let clicked_request = persistent_requests(ui, cameras);
    zones_in_effect(ui, snapshot);
    clicked_layer.or(clicked_request)
}

/// Returns the camera of a layer that was clicked.
fn blend_stack(
    ui: &mut Ui,
    cameras: &Manager,
    snapshot: Option<&Snapshot>,
    describe: &dyn Fn(u64) -> String,
) -> Option<Name> {
    ui.strong("Blend stack");
    if let Some(mask) = cameras.mask() {
        ui.weak(format!("masked by {mask}"));
    }
    let mut clicked = None;
    if let Some(snapshot) = snapshot {
        for layer in &snapshot.layers {
            if layer_bar(ui, layer).clicked() {
                clicked = layer.camera;
            }
            if let Some(obstacle) = layer.obstacle {
                ui.colored_label(ACTIVE, format!("boom shortened by {}", describe(obstacle)));
            }
        }
        let moved = snapshot.guard_correction;
        if moved > MIN_REPORTED_CORRECTION {
            ui.colored_label(ACTIVE, format!("the guard moved the eye {moved:.2} m"));
        }
    }
    if let Some(fault) = cameras.fault() {
        ui.colored_label(ui.visuals().error_fg_color, fault.to_string());
    }
    clicked
}

fn layer_bar(ui: &mut Ui, layer: &Layer) -> egui::Response {
    let name = match layer.camera {
        Some(camera) => camera.to_string(),
        None => "older blends".into(),
    };
    let text = RichText::new(format!("{name}  {:.0}%", 100.0 * layer.share)).color(Color32::WHITE);
    let tooltip = format!("Faded up to {:.0}% over those below", 100.0 * layer.weight);
    let bar = ProgressBar::new(layer.share).corner_radius(3).text(text);
    ui.add(bar).interact(Sense::click()).on_hover_text(tooltip)
}

/// Gives each request a switch and a link to its camera. Returns a camera that was clicked.
fn persistent_requests(ui: &mut Ui, cameras: &mut Manager) -> Option<Name> {
    let requests = cameras.persistent().to_vec();
    if !requests.is_empty() {
        heading(ui, "Persistent requests");
    }
    let mut clicked = None;
    for persistent in requests {
        let request = persistent.request;
        let tier = match request.tier {
            Some(tier) => format!("{tier:?}"),
            None => "its type's tier".into(),
        };
        ui.horizontal_wrapped(|ui| {
            let mut enabled = persistent.enabled;
            let switch = ui
                .checkbox(&mut enabled, persistent.name.to_string())
                .on_hover_text(format!("{tier}, {}", request.priority));
            if switch.changed() {
                // This can't fail, because the name comes from the manager's own list.
                let _ = cameras.enable_request(persistent.name, enabled);
            }
            let link = ui.link(request.camera.to_string());
            if link.clicked() && clicked.is_none() {
                clicked = Some(request.camera);
            }
        });
    }
    clicked
}

fn zones_in_effect(ui: &mut Ui, snapshot: Option<&Snapshot>) {
    if let Some(snapshot) = snapshot.filter(|snapshot| !snapshot.zones.is_empty()) {
        heading(ui, "Zones in effect");
        let names: Vec<_> = snapshot.zones.iter().map(Name::to_string).collect();
        ui.colored_label(ACTIVE, names.join(", "));
    }
}
