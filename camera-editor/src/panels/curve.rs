//! A graph of a curve, whose keys can be dragged, added and removed.

use std::ops::RangeInclusive;

use camera_kit::Curve;
use egui::emath::RectTransform;
use egui::{
    Align2, Color32, CursorIcon, FontId, Id, Painter, Pos2, Rect, Response, Sense, Ui, Vec2, pos2,
    vec2,
};

use crate::style::ACTIVE;

/// In points.
const GRAPH_HEIGHT: f32 = 72.0;
/// The room on each side of the keys, as a fraction of their extent.
const MARGIN_FRACTION: Vec2 = vec2(0.08, 0.3);
/// The least such room, in the curve's units, so that a flat curve or a single key has a scale.
const MIN_MARGIN: Vec2 = vec2(1.0, 0.1);
/// Straight segments that the curve is drawn with.
const SEGMENTS: usize = 64;
/// The area in which a key can be grabbed, in points.
const GRAB_SIZE: Vec2 = vec2(16.0, 16.0);
/// The least gap between keys, as a fraction of the graph's width. It keeps them in order.
const MIN_KEY_GAP: f32 = 0.02;

/// Returns the curve if it was changed. A double click adds a key, and a right click removes one.
pub(super) fn edit(ui: &mut Ui, curve: &Curve, range: RangeInclusive<f32>) -> Option<Curve> {
    let size = vec2(ui.available_width(), GRAPH_HEIGHT);
    let (area, painter) = ui.allocate_painter(size, Sense::click());
    let mut keys: Vec<Pos2> = curve.keys().iter().map(|key| pos2(key.x, key.y)).collect();

    let bounds = visible_bounds(ui, area.id, &keys);
    // The curve's y rises, and the screen's falls.
    let flipped = Rect::from_min_max(area.rect.left_bottom(), area.rect.right_top());
    let graph = Graph {
        id: area.id,
        painter,
        bounds,
        to_screen: RectTransform::from_to(bounds, flipped),
    };
    let background = ui.visuals().extreme_bg_color;
    graph.painter.rect_filled(area.rect, 3.0, background);
    graph.draw_curve(curve);

    let mut removed = None;
    for index in 0..keys.len() {
        let handle = graph.show_key(ui, &keys, index);
        if handle.dragged()
            && let Some(pointer) = handle.interact_pointer_pos()
        {
            keys[index] = graph.dragged_key(&keys, index, pointer, &range);
        }
        let handle = handle.on_hover_cursor(CursorIcon::Grab);
        if handle.secondary_clicked() && removed.is_none() {
            removed = Some(index);
        }
    }
    if let Some(index) = removed {
        keys.remove(index);
    }
    if area.double_clicked()
        && let Some(pointer) = area.interact_pointer_pos()
    {
        let x = rounded(graph.point_under(pointer).x);
        let index = keys.partition_point(|key| key.x < x);
        keys.insert(index, pos2(x, rounded(curve.at(x))));
    }

    let keys: Vec<_> = keys.iter().map(|key| [key.x, key.y]).collect();
    let edited = Curve::new(&keys).ok()?;
    (edited != *curve).then_some(edited)
}

/// The part of the curve's plane to show. It fits the keys, but holds still during a drag, or the
/// key would run away from the pointer.
fn visible_bounds(ui: &Ui, id: Id, keys: &[Pos2]) -> Rect {
    let tight = Rect::from_points(keys);
    let margin = (tight.size() * MARGIN_FRACTION).max(MIN_MARGIN);
    let fitted = tight.expand2(margin);

    let pointer_is_down = ui.input(|input| input.pointer.any_down());
    ui.data_mut(|data| {
        let bounds = match data.get_temp(id) {
            Some(previous) if pointer_is_down => previous,
            _ => fitted,
        };
        data.insert_temp(id, bounds);
        bounds
    })
}

struct Graph {
    id: Id,
    painter: Painter,
    /// What is shown, in the curve's units.
    bounds: Rect,
    to_screen: RectTransform,
}

impl Graph {
    /// In the curve's units.
    fn point_under(&self, pointer: Pos2) -> Pos2 {
        self.to_screen.inverse() * pointer
    }

    fn draw_curve(&self, curve: &Curve) {
        let points = (0..=SEGMENTS).map(|i| {
            let x = self.bounds.left() + self.bounds.width() * i as f32 / SEGMENTS as f32;
            self.to_screen * pos2(x, curve.at(x))
        });
        self.painter.line(points.collect(), (1.5, ACTIVE));
    }

    /// Draws a key's handle and its label.
    fn show_key(&self, ui: &Ui, keys: &[Pos2], index: usize) -> Response {
        let key = keys[index];
        let centre = self.to_screen * key;
        let grab_area = Rect::from_center_size(centre, GRAB_SIZE);
        let handle = ui.interact(grab_area, self.id.with(index), Sense::click_and_drag());
        let radius = if handle.hovered() { 5.5 } else { 4.0 };
        self.painter.circle_filled(centre, radius, Color32::WHITE);

        // The labels at the two ends run inward, to stay on the graph.
        let anchor = if index == 0 {
            Align2::LEFT_TOP
        } else if index + 1 == keys.len() {
            Align2::RIGHT_TOP
        } else {
            Align2::CENTER_TOP
        };
        self.painter.text(
            centre + vec2(0.0, 4.0),
            anchor,
            format!("{:.0}, {:.2}", key.x, key.y),
            FontId::proportional(10.0),
            ui.visuals().text_color(),
        );
        handle
    }

    /// Where a key goes when dragged to `pointer`: between its neighbours, with y in `range`.
    fn dragged_key(
        &self,
        keys: &[Pos2],
        index: usize,
        pointer: Pos2,
        range: &RangeInclusive<f32>,
    ) -> Pos2 {
        let wanted = self.point_under(pointer);
        let gap = MIN_KEY_GAP * self.bounds.width();
        let previous = keys[..index].last();
        let next = keys.get(index + 1);
        let min_x = previous.map_or(f32::MIN, |previous| previous.x + gap);
        let max_x = next.map_or(f32::MAX, |next| next.x - gap);

        let x = rounded(wanted.x.min(max_x).max(min_x));
        let y = rounded(wanted.y).clamp(*range.start(), *range.end());
        pos2(x, y)
    }
}

/// Keeps three decimals: enough to tune with, and few enough to read in the file.
fn rounded(number: f32) -> f32 {
    (number * 1000.0).round() / 1000.0
}
