//! What is drawn over the game: probes, outlines and guides, and the handles of what is selected.
//!
//! It is all in the level's coordinates, as the rig is.

mod camera;
mod canvas;
mod guides;
mod handles;
mod outlines;
mod sketch;
mod zone;

use camera_kit::{DebugRole, RenderCamera, Screen};
use egui::{Align2, Color32, Rect, Ui, vec2};

use crate::desk::Desk;
use crate::edits::Kind;
use crate::history::Snapshot;
use crate::selection::Tab;
use crate::style::{ACTIVE, PREVIEW};
use canvas::Canvas;
use guides::Guides;
pub(crate) use handles::Tool;
use outlines::Outlines;
pub(crate) use sketch::RAIL_PARTS;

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

#[derive(Debug)]
pub(crate) struct Gizmos {
    pub tool: Tool,
    guides: Guides,
    pub shows_probes: bool,
    shows_zones: bool,
    shows_cameras: bool,
    picked_point: camera::PickedPoint,
}

impl Default for Gizmos {
    fn default() -> Self {
        Self {
            tool: Tool::default(),
            guides: Guides::default(),
            shows_probes: false,
            shows_zones: true,
            shows_cameras: true,
            picked_point: None,
        }
    }
}

impl Gizmos {
    pub(crate) fn switches(&mut self, ui: &mut Ui) {
        ui.checkbox(&mut self.guides.shows_thirds, "Thirds");
        ui.checkbox(&mut self.guides.shows_safe_frame, "Safe frame");
        ui.checkbox(
            &mut self.guides.shows_composer,
            "Target, dead zone and limit",
        );
        ui.checkbox(&mut self.shows_zones, "Zones");
        ui.checkbox(&mut self.shows_cameras, "Cameras and rails");
        ui.checkbox(&mut self.shows_probes, "Fans and probes");
    }

    /// Returns whether the pointer has hold of a handle in the world.
    pub(crate) fn show(&mut self, ui: &Ui, scene: &Scene, desk: &mut Desk) -> bool {
        let origin = desk.cameras.origin();
        let in_level = |mut view: RenderCamera| {
            view.pose.position -= origin;
            view
        };
        let canvas = Canvas::new(
            ui.painter_at(scene.uncovered),
            scene.picture,
            in_level(scene.view),
        );
        if desk.work.audition.is_some() {
            self.guides.show_fixed(ui, &canvas);
            canvas.label(
                scene.uncovered.center_top(),
                Align2::CENTER_TOP,
                "Audition",
                PREVIEW,
            );
            return false;
        }

        if let Some(snapshot) = scene.snapshot.filter(|_| self.shows_probes) {
            for (shape, role) in snapshot.shapes.iter() {
                canvas.shape(shape, -origin, colour_of(role));
            }
        }
        if self.shows_cameras {
            let game = scene.snapshot.map(|snapshot| (snapshot.picture, ACTIVE));
            let previewed = scene.previewed.map(|view| (view, PREVIEW));
            for (view, colour) in game.into_iter().chain(previewed) {
                canvas.frustum(in_level(view), colour);
            }
        }
        let mut outlines = Outlines::new(&canvas, desk);
        outlines.zones(
            self.shows_zones,
            scene.snapshot.map_or(&[], |snapshot| &snapshot.zones),
        );
        outlines.cameras(self.shows_cameras);
        let pointed_at = outlines.finish();

        if let Some(drawing) = desk.work.drawing.take() {
            desk.work.drawing = sketch::show(ui, &canvas, desk, drawing);
            return false;
        }
        self.guides.show_fixed(ui, &canvas);
        self.show_handles(ui, &canvas, desk);
        if is_click_on_picture(ui, scene.uncovered) {
            self.picked_point = None;
            if let Some((kind, name)) = pointed_at {
                desk.work.selection.show(kind, &name);
            }
        }
        canvas.has_grabbed_handle()
    }

    fn show_handles(&mut self, ui: &Ui, canvas: &Canvas, desk: &mut Desk) {
        let Tab::Of(kind) = desk.work.selection.tab else {
            return;
        };
        let Some(name) = desk.selected(kind) else {
            return;
        };
        if kind == Kind::Zone {
            zone::show(ui, canvas, desk, &name, self.tool);
        }
        if kind != Kind::Camera {
            return;
        }
        let mask = desk.cameras.mask();
        if mask.unwrap_or(desk.cameras.active()) == name.as_str() {
            self.guides.show_composer(ui, canvas, desk, &name);
        } else if let Some(mask) = mask.filter(|_| desk.work.is_looking_through) {
            let place = canvas.painter.clip_rect().center_top() + vec2(0.0, 8.0);
            let text = format!("Leave {mask} to look through {name}");
            canvas.label(place, Align2::CENTER_TOP, &text, ACTIVE);
        }
        camera::show(ui, canvas, desk, &name, self.tool, &mut self.picked_point);
    }
}

/// Whether the picture was clicked, and no handle or menu over it. This isn't a widget of egui's, so the game
/// keeps the pointer for turning the view.
fn is_click_on_picture(ui: &Ui, picture: Rect) -> bool {
    let is_on_widget = ui
        .ctx()
        .interaction_snapshot(|widgets| widgets.clicked.is_some());
    ui.input(|input| input.pointer.primary_clicked())
        && ui.rect_contains_pointer(picture)
        && !is_on_widget
}

fn colour_of(probe: DebugRole) -> Color32 {
    match probe {
        DebugRole::Free => Color32::from_rgba_unmultiplied(60, 255, 110, 150),
        DebugRole::Blocked => Color32::from_rgb(255, 60, 40),
        DebugRole::Predicted => Color32::from_rgba_unmultiplied(60, 180, 255, 150),
        _ => Color32::YELLOW,
    }
}
