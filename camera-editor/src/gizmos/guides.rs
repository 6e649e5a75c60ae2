//! Composition guides: thirds, the safe frame, and where a camera holds its target.
//!
//! Places and half sizes are from -1 to 1 across the picture, with +Y up, as the settings have them.

use camera_kit::Value;
use camera_kit::glam::Vec2;
use egui::{Align2, Color32, CursorIcon, Id, Pos2, Rect, Response, Sense, StrokeKind, Ui, vec2};

use super::canvas::Canvas;
use crate::desk::Desk;
use crate::pointer::{Drag, before_press};
use crate::style::{ACTIVE, PREVIEW};

const PLACE: &str = "screen_position";
const DEAD_ZONE: &str = "screen_dead_zone";
const LIMIT: &str = "screen_limit";

const THIRDS: Vec2 = Vec2::splat(1.0 / 3.0);
/// The title-safe area of a television: 90% of the picture each way.
const SAFE_FRAME: Vec2 = Vec2::splat(0.9);

const FAINT: Color32 = Color32::from_rgba_premultiplied(150, 150, 150, 150);
const LIMIT_COLOUR: Color32 = Color32::from_rgb(255, 110, 100);
/// The area in which a handle can be grabbed, in points.
const GRAB_SIZE: egui::Vec2 = vec2(16.0, 16.0);
/// Points from a frame's centre, and from the picture's edge, within which no corner's handle goes. So a frame
/// of no size can still be grabbed, and so can one that is larger than the picture.
const LEAST_OFFSET: f32 = 18.0;
const EDGE_INSET: f32 = 6.0;
/// Points within which the target's place snaps to a third, or to the centre.
const SNAP_DISTANCE: f32 = 5.0;

/// The guides that are only for the eye, and aren't saved.
#[derive(Debug)]
pub(crate) struct Guides {
    pub shows_thirds: bool,
    pub shows_safe_frame: bool,
    pub shows_composer: bool,
    /// From the centre to the lines.
    thirds: Vec2,
    safe_frame: Vec2,
}

impl Default for Guides {
    fn default() -> Self {
        Self {
            shows_thirds: true,
            shows_safe_frame: true,
            shows_composer: true,
            thirds: THIRDS,
            safe_frame: SAFE_FRAME,
        }
    }
}

impl Guides {
    pub(super) fn show_fixed(&mut self, ui: &Ui, canvas: &Canvas) {
        if self.shows_thirds {
            let lines = rectangle(canvas, Vec2::ZERO, self.thirds);
            for corner in [lines.min, lines.max] {
                canvas
                    .painter
                    .vline(corner.x, canvas.picture.y_range(), (1.0, FAINT));
                canvas
                    .painter
                    .hline(canvas.picture.x_range(), corner.y, (1.0, FAINT));
            }
            self.thirds = edit_fixed(ui, canvas, "thirds", self.thirds, THIRDS);
        }
        if self.shows_safe_frame {
            let frame = rectangle(canvas, Vec2::ZERO, self.safe_frame);
            canvas
                .painter
                .rect_stroke(frame, 0.0, (1.0, FAINT), StrokeKind::Middle);
            self.safe_frame = edit_fixed(ui, canvas, "safe frame", self.safe_frame, SAFE_FRAME);
        }
    }

    /// The place, the dead zone and the limit of the camera that the picture is from, if it has them.
    pub(super) fn show_composer(&self, ui: &Ui, canvas: &Canvas, desk: &mut Desk, camera: &str) {
        let pair = |name| {
            let settings = desk.rig().camera(camera).ok()?.settings();
            match settings.get(name) {
                Ok(Value::Pair(pair)) => Some((settings.declaration(name).ok()?.name(), *pair)),
                _ => None,
            }
        };
        let Some((setting, place)) = pair(PLACE).filter(|_| self.shows_composer) else {
            return;
        };
        let frames = [
            (pair(LIMIT), Vec2::ZERO, "limit", LIMIT_COLOUR),
            (pair(DEAD_ZONE), place, "dead zone", PREVIEW),
        ];
        for (found, centre, name, colour) in frames {
            let Some((setting, half_size)) = found else {
                continue;
            };
            let frame = rectangle(canvas, centre, half_size);
            canvas
                .painter
                .rect_stroke(frame, 0.0, (1.5, colour), StrokeKind::Inside);
            let corner = Corner {
                name,
                centre,
                side: Vec2::ONE,
                colour,
            };
            if let (_, Some(half_size)) = corner.show(ui, canvas, half_size) {
                desk.set(camera, [(setting, half_size.into())]);
            }
        }
        if let Some(place) = self.edit_place(ui, canvas, place) {
            desk.set(camera, [(setting, place.into())]);
        }
    }

    fn edit_place(&self, ui: &Ui, canvas: &Canvas, place: Vec2) -> Option<Vec2> {
        let centre = canvas.in_picture(place);
        let handle = grab(ui, "place", centre).on_hover_text("Where the camera holds its target");
        let radius = if handle.hovered() { 9.0 } else { 7.0 };
        canvas.painter.circle_stroke(centre, radius, (2.0, ACTIVE));
        canvas.label(
            centre - vec2(12.0, 0.0),
            Align2::RIGHT_CENTER,
            "target",
            ACTIVE,
        );

        let start = before_press(ui, handle.id, place);
        let mut moved = start + canvas.on_screen(Drag::of(&handle)?.by());
        let reach = canvas.on_screen(egui::Vec2::splat(SNAP_DISTANCE)).abs();
        let lines = if self.shows_thirds {
            self.thirds
        } else {
            Vec2::ZERO
        };
        for line in [-lines, Vec2::ZERO, lines] {
            moved = Vec2::select((moved - line).abs().cmplt(reach), line, moved);
        }
        Some(rounded(moved).clamp(-Vec2::ONE, Vec2::ONE))
    }
}

/// The half size of a guide that is centred on the picture. A double click gives the `usual` one back.
fn edit_fixed(ui: &Ui, canvas: &Canvas, name: &str, half_size: Vec2, usual: Vec2) -> Vec2 {
    let corner = Corner {
        name,
        centre: Vec2::ZERO,
        side: Vec2::new(-1.0, 1.0),
        colour: Color32::LIGHT_GRAY,
    };
    let (handle, dragged) = corner.show(ui, canvas, half_size);
    if handle
        .on_hover_text("Double-click to put it back")
        .double_clicked()
    {
        return usual;
    }
    dragged.unwrap_or(half_size)
}

/// The handle on one corner of a frame.
struct Corner<'a> {
    name: &'a str,
    centre: Vec2,
    /// Which corner: 1 or -1 each way.
    side: Vec2,
    colour: Color32,
}

impl Corner<'_> {
    /// Returns the handle, and the frame's half size if it was dragged.
    fn show(&self, ui: &Ui, canvas: &Canvas, half_size: Vec2) -> (Response, Option<Vec2>) {
        let least = canvas.on_screen(egui::Vec2::splat(LEAST_OFFSET)).abs();
        let corner = canvas.in_picture(self.centre + half_size.max(least) * self.side);
        let corner = canvas.painter.clip_rect().shrink(EDGE_INSET).clamp(corner);
        let handle = grab(ui, self.name, corner);
        let size = if handle.hovered() { 11.0 } else { 7.0 };
        let square = Rect::from_center_size(corner, egui::Vec2::splat(size));
        canvas.painter.rect_filled(square, 1.0, self.colour);
        let is_by_right_edge = corner.x > canvas.picture.lerp_inside([0.85, 0.0]).x;
        let (offset, anchor) = if is_by_right_edge {
            (-9.0, Align2::RIGHT_CENTER)
        } else {
            (9.0, Align2::LEFT_CENTER)
        };
        canvas.label(corner + vec2(offset, 2.0), anchor, self.name, self.colour);

        // Beyond the picture's edge, its size isn't seen to change.
        let to_far_edge = Vec2::ONE + self.centre.abs();
        let start = before_press(ui, handle.id, half_size.min(to_far_edge));
        let dragged = Drag::of(&handle).map(|drag| start + canvas.on_screen(drag.by()) * self.side);
        (
            handle,
            dragged.map(|size| rounded(size).clamp(Vec2::ZERO, to_far_edge)),
        )
    }
}

fn grab(ui: &Ui, name: &str, centre: Pos2) -> Response {
    let area = Rect::from_center_size(centre, GRAB_SIZE);
    let handle = ui.interact(area, Id::unique(("guide", name)), Sense::click_and_drag());
    handle.on_hover_cursor(CursorIcon::Grab)
}

fn rectangle(canvas: &Canvas, centre: Vec2, half_size: Vec2) -> Rect {
    Rect::from_two_pos(
        canvas.in_picture(centre - half_size),
        canvas.in_picture(centre + half_size),
    )
}

/// To about a pixel, so that the file stays readable.
fn rounded(place: Vec2) -> Vec2 {
    (place * 1000.0).round() / 1000.0 + 0.0
}
