//! What is drawn over the game: probes, zones, frusta, and the places and rails that can be dragged.

mod canvas;

use camera_kit::glam::Vec3;
use camera_kit::{DebugRole, DebugShapes, Manager, RenderCamera, Screen, Spline, Trigger, Value};
use egui::{Color32, CursorIcon, Id, Rect, Sense, Ui, vec2};

use crate::edits::Edits;
use crate::history::Moment;
use canvas::Canvas;

pub(crate) const PREVIEW: Color32 = Color32::from_rgb(120, 220, 255);
pub(crate) const ACTIVE: Color32 = Color32::from_rgb(255, 184, 64);
const RAIL: Color32 = Color32::from_rgb(255, 110, 200);
const IDLE: Color32 = Color32::from_rgba_premultiplied(110, 110, 130, 130);

/// What the gizmos are drawn over.
pub(crate) struct Scene<'a> {
    /// The game's picture, and the part that no panel covers.
    pub picture: Rect,
    pub open: Rect,
    pub view: RenderCamera,
    pub moment: Option<&'a Moment>,
    pub previewed: Option<RenderCamera>,
}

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
        crate::panels::heading(ui, "Draw");
        ui.checkbox(&mut self.probes, "Fans and probes");
        ui.checkbox(&mut self.zones, "Zones");
        ui.checkbox(&mut self.frusta, "Frusta");
    }

    pub(crate) fn show(
        &self,
        ui: &Ui,
        scene: &Scene,
        cameras: &mut Manager,
        camera: &str,
        edits: &mut Edits,
    ) {
        let canvas = Canvas {
            painter: ui.painter_at(scene.open),
            picture: scene.picture,
            view: scene.view,
        };
        if let Some(moment) = scene.moment {
            for (shape, role) in moment.shapes.iter().filter(|_| self.probes) {
                canvas.shape(shape, Vec3::ZERO, colour_of(role));
            }
            if self.zones {
                draw_zones(&canvas, cameras, moment);
            }
        }
        let frusta = [
            (scene.moment.map(|moment| moment.picture), ACTIVE),
            (scene.previewed, PREVIEW),
        ];
        for (view, colour) in frusta
            .into_iter()
            .filter_map(|(view, colour)| Some((view.filter(|_| self.frusta)?, colour)))
        {
            canvas.frustum(view, colour);
        }

        let Ok(settings) = cameras
            .rig()
            .camera(camera)
            .map(|camera| camera.settings().clone())
        else {
            return;
        };
        for (setting, value) in settings.iter() {
            if let Some(moved) = drag(
                ui,
                &canvas,
                Id::unique((camera, setting.name())),
                value,
                cameras.origin(),
            ) {
                edits.set(cameras, camera, setting.name(), moved);
            }
        }
    }
}

fn colour_of(role: DebugRole) -> Color32 {
    match role {
        DebugRole::Free => Color32::from_rgba_unmultiplied(60, 255, 110, 150),
        DebugRole::Blocked => Color32::from_rgb(255, 60, 40),
        DebugRole::Predicted => Color32::from_rgba_unmultiplied(60, 180, 255, 150),
        _ => Color32::YELLOW,
    }
}

fn draw_zones(canvas: &Canvas, cameras: &Manager, moment: &Moment) {
    let mut shapes = DebugShapes::default();
    for (name, zone) in cameras.rig().zones() {
        shapes.restart(true);
        let volume = if let Trigger::Volume(volume) = &zone.trigger {
            Some(volume)
        } else {
            None
        };
        volume
            .into_iter()
            .chain(&zone.confinement)
            .for_each(|volume| volume.draw(&mut shapes, DebugRole::Free));
        let colour = if moment.zones.contains(&name.into()) {
            ACTIVE
        } else {
            IDLE
        };
        shapes
            .iter()
            .for_each(|(shape, _)| canvas.shape(shape, cameras.origin(), colour));
    }
}

/// Draws a place or a path with a handle on each point. Returns it as the designer has moved it.
fn drag(ui: &Ui, canvas: &Canvas, id: Id, value: &Value, origin: Vec3) -> Option<Value> {
    let handle = |index: usize, point: Vec3| {
        let at = canvas.project(point + origin)?;
        let area =
            Rect::from_center_size(at, vec2(18.0, 18.0)).intersect(canvas.painter.clip_rect());
        let response = ui
            .interact(area, id.with(index), Sense::drag())
            .on_hover_cursor(CursorIcon::Grab);
        canvas.painter.circle(
            at,
            if response.hovered() { 8.0 } else { 6.0 },
            RAIL,
            (1.5, Color32::WHITE),
        );
        let moved = point + canvas.unproject(point + origin, response.drag_delta());
        // To the millimetre, so that the file stays readable.
        (moved != point).then(|| (moved * 1000.0).round() / 1000.0)
    };
    match value {
        Value::Place(Some(place)) => Some(Value::Place(Some(handle(0, *place)?))),
        Value::Path(Some(path)) => {
            canvas.path(
                (0..=96).map(|i| path.at(path.length() * i as f32 / 96.0) + origin),
                RAIL,
            );
            let points = path
                .points()
                .iter()
                .enumerate()
                .map(|(index, point)| handle(index, *point).unwrap_or(*point));
            let points: Vec<_> = points.collect();
            (points != path.points())
                .then(|| Spline::new(points).ok())
                .flatten()
                .map(|path| Value::Path(Some(path)))
        }
        _ => None,
    }
}
