//! Handles in the game's picture, for dragging a place or the points of a path.

use camera_kit::glam::Vec3;
use camera_kit::{Spline, Value};
use egui::{Color32, CursorIcon, Id, Rect, Sense, Ui, Vec2, vec2};

use super::canvas::Canvas;

const COLOUR: Color32 = Color32::from_rgb(255, 110, 200);
/// The area in which a handle can be grabbed, in points.
const GRAB_SIZE: Vec2 = vec2(18.0, 18.0);
/// Straight segments that a path is drawn with.
const PATH_SEGMENTS: usize = 96;

/// The handles of one setting.
pub(super) struct Handles<'a> {
    pub ui: &'a Ui,
    pub canvas: &'a Canvas,
    pub id: Id,
    /// Where the level's origin is in the world. Settings are in the level's coordinates.
    pub origin: Vec3,
}

impl Handles<'_> {
    /// Draws a place or a path with a handle on each point. Returns the value if it was moved.
    pub(super) fn edit(&self, value: &Value) -> Option<Value> {
        match value {
            Value::Place(Some(place)) => {
                let moved = self.edit_point(0, *place)?;
                Some(Value::Place(Some(moved)))
            }
            Value::Path(Some(path)) => {
                let moved = self.edit_path(path)?;
                Some(Value::Path(Some(moved)))
            }
            _ => None,
        }
    }

    fn edit_path(&self, path: &Spline) -> Option<Spline> {
        let samples = (0..=PATH_SEGMENTS).map(|i| {
            let distance = path.length() * i as f32 / PATH_SEGMENTS as f32;
            path.at(distance) + self.origin
        });
        self.canvas.polyline(samples, COLOUR);

        let mut points = path.points().to_vec();
        for (index, point) in points.iter_mut().enumerate() {
            if let Some(moved) = self.edit_point(index, *point) {
                *point = moved;
            }
        }
        if points == path.points() {
            return None;
        }
        Spline::new(points).ok()
    }

    fn edit_point(&self, index: usize, point: Vec3) -> Option<Vec3> {
        let painter = &self.canvas.painter;
        let in_world = point + self.origin;
        let centre = self.canvas.project(in_world)?;
        let grab_area = Rect::from_center_size(centre, GRAB_SIZE).intersect(painter.clip_rect());
        let handle = self
            .ui
            .interact(grab_area, self.id.with(index), Sense::drag())
            .on_hover_cursor(CursorIcon::Grab);
        let radius = if handle.hovered() { 8.0 } else { 6.0 };
        painter.circle(centre, radius, COLOUR, (1.5, Color32::WHITE));

        let moved = point + self.canvas.unproject(in_world, handle.drag_delta());
        if moved == point {
            return None;
        }
        // Rounded to the millimetre, so that the file stays readable.
        Some((moved * 1000.0).round() / 1000.0)
    }
}
