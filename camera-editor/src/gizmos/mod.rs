//! What is drawn over the game: probes, zones, frusta, and the places and rails that can be dragged.

mod canvas;
mod handles;

use camera_kit::glam::Vec3;
use camera_kit::{DebugRole, DebugShapes, Manager, RenderCamera, Screen, Trigger};
use egui::{Color32, Id, Rect, Ui};

use crate::edits::Edits;
use crate::history::Snapshot;
use crate::style::{ACTIVE, PREVIEW, heading};
use canvas::Canvas;
use handles::Handles;

const IDLE_ZONE: Color32 = Color32::from_rgba_premultiplied(110, 110, 130, 130);

/// What the gizmos are drawn over.
pub(crate) struct Scene<'a> {
    /// Where the game's picture is on screen.
    pub picture: Rect,
    /// The part of the picture that no panel covers.
    pub uncovered: Rect,
    pub view: RenderCamera,
    pub snapshot: Option<&'a Snapshot>,
    pub previewed: Option<RenderCamera>,
}

/// Which kinds of gizmo are switched on.
#[derive(Debug)]
pub(crate) struct Gizmos {
    probes: bool,
    zones: bool,
    frusta: bool,
}

impl Default for Gizmos {
    fn default() -> Self {
        Self {
            probes: true,
            zones: true,
            frusta: true,
        }
    }
}

impl Gizmos {
    pub(crate) fn switches(&mut self, ui: &mut Ui) {
        heading(ui, "Draw");
        ui.checkbox(&mut self.probes, "Fans and probes");
        ui.checkbox(&mut self.zones, "Zones");
        ui.checkbox(&mut self.frusta, "Frusta");
    }

    /// Draws the gizmos that are switched on, and the handles of `camera`.
    pub(crate) fn show(
        &self,
        ui: &Ui,
        scene: &Scene,
        cameras: &mut Manager,
        camera: &str,
        edits: &mut Edits,
    ) {
        let canvas = Canvas {
            painter: ui.painter_at(scene.uncovered),
            picture: scene.picture,
            view: scene.view,
        };
        if let Some(snapshot) = scene.snapshot {
            if self.probes {
                draw_probes(&canvas, snapshot);
            }
            if self.zones {
                draw_zones(&canvas, cameras, snapshot);
            }
        }
        if self.frusta {
            draw_frusta(&canvas, scene);
        }
        show_handles(ui, &canvas, cameras, camera, edits);
    }
}

fn draw_probes(canvas: &Canvas, snapshot: &Snapshot) {
    for (shape, role) in snapshot.shapes.iter() {
        let colour = match role {
            DebugRole::Free => Color32::from_rgba_unmultiplied(60, 255, 110, 150),
            DebugRole::Blocked => Color32::from_rgb(255, 60, 40),
            DebugRole::Predicted => Color32::from_rgba_unmultiplied(60, 180, 255, 150),
            _ => Color32::YELLOW,
        };
        canvas.shape(shape, Vec3::ZERO, colour);
    }
}

fn draw_zones(canvas: &Canvas, cameras: &Manager, snapshot: &Snapshot) {
    let mut shapes = DebugShapes::default();
    for (name, zone) in cameras.rig().zones() {
        shapes.restart(true);
        if let Trigger::Volume(volume) = &zone.trigger {
            volume.draw(&mut shapes, DebugRole::Free);
        }
        if let Some(confinement) = &zone.confinement {
            confinement.draw(&mut shapes, DebugRole::Free);
        }
        let is_in_effect = snapshot.zones.contains(&name.into());
        let colour = if is_in_effect { ACTIVE } else { IDLE_ZONE };
        for (shape, _) in shapes.iter() {
            canvas.shape(shape, cameras.origin(), colour);
        }
    }
}

fn draw_frusta(canvas: &Canvas, scene: &Scene) {
    if let Some(snapshot) = scene.snapshot {
        canvas.frustum(snapshot.picture, ACTIVE);
    }
    if let Some(previewed) = scene.previewed {
        canvas.frustum(previewed, PREVIEW);
    }
}

fn show_handles(ui: &Ui, canvas: &Canvas, cameras: &mut Manager, camera: &str, edits: &mut Edits) {
    let Ok(in_rig) = cameras.rig().camera(camera) else {
        return;
    };
    let settings = in_rig.settings().clone();
    for (setting, value) in settings.iter() {
        let handles = Handles {
            ui,
            canvas,
            id: Id::unique((camera, setting.name())),
            origin: cameras.origin(),
        };
        if let Some(moved) = handles.edit(value) {
            edits.set(cameras, camera, setting.name(), moved);
        }
    }
}
