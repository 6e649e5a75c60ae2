//! A graph of a curve, whose keys can be dragged, typed, added and removed.

use std::ops::RangeInclusive;

use camera_kit::{Curve, Setting, Unit};
use egui::emath::RectTransform;
use egui::{
    Align2, Color32, CursorIcon, FontId, Id, Painter, Pos2, Rect, Response, Sense, Ui, Vec2, pos2,
    vec2,
};

use super::number::{NumberField, rounded_to, short, suffix};
use crate::pointer::{Drag, before_press};
use crate::style::{ACTIVE, DRIVEN};

/// In points.
const GRAPH_HEIGHT: f32 = 96.0;
/// The room on each side of the keys, as a fraction of their extent.
const MARGIN_FRACTION: Vec2 = vec2(0.08, 0.35);
/// The least such room above and below, as a fraction of the keys' height over 0, so that a flat curve has a scale.
const LEAST_MARGIN_FRACTION: f32 = 0.25;
/// The room each way, in the curve's units, where the keys give no scale at all.
const MARGIN_WITH_NO_SCALE: f32 = 1.0;
/// Straight segments that the curve is drawn with.
const SEGMENTS: usize = 64;
/// The area in which a key can be grabbed, in points.
const GRAB_SIZE: Vec2 = vec2(16.0, 16.0);
/// The least gap between keys, as a fraction of the graph's width. It keeps them in order.
const MIN_KEY_GAP: f32 = 0.02;

pub(crate) struct CurveGraph<'a> {
    /// The names of x and y.
    pub axes: [&'a str; 2],
    /// Those of y.
    pub range: RangeInclusive<f32>,
    pub unit: Unit,
    pub is_integer: bool,
    /// The point to mark, as what the game is doing now.
    pub live: Option<Pos2>,
    /// The first and the last key stay as they are.
    pub has_fixed_ends: bool,
}

impl<'a> CurveGraph<'a> {
    /// For a setting that is a curve, or that a curve drives.
    pub(crate) fn of(setting: &'a Setting) -> Self {
        Self {
            axes: setting.axes().try_into().unwrap_or(["x", setting.name()]),
            range: setting.range(),
            unit: setting.unit(),
            is_integer: setting.is_integer(),
            live: None,
            has_fixed_ends: false,
        }
    }

    /// For a curve from (0, 0) to (1, 1).
    pub(crate) fn of_unit_square(axes: [&'a str; 2]) -> Self {
        Self {
            axes,
            range: 0.0..=1.0,
            unit: Unit::Factor,
            is_integer: false,
            live: None,
            has_fixed_ends: true,
        }
    }

    /// Shows a function over the unit square, which can't be edited.
    pub(crate) fn draw(&self, ui: &mut Ui, function: impl Fn(f32) -> f32) {
        let (plot, _) = self.start_plot(ui, &[Pos2::ZERO, pos2(1.0, 1.0)]);
        plot.draw_function(function);
    }

    /// Returns the curve if it was changed. A double click adds a key, and a right click removes one.
    pub(crate) fn edit(&self, ui: &mut Ui, curve: &Curve) -> Option<Curve> {
        let mut keys: Vec<Pos2> = curve.keys().iter().map(|key| pos2(key.x, key.y)).collect();
        ui.vertical(|ui| {
            let (plot, area) = self.start_plot(ui, &keys);
            plot.draw_function(|x| curve.at(x));
            if let Some(live) = self.live {
                plot.mark(live);
            }
            let mut selected = ui.data(|data| data.get_temp(area.id)).unwrap_or(0);
            self.work_keys(ui, &plot, &mut keys, &mut selected);
            if area.double_clicked()
                && let Some(pointer) = area.interact_pointer_pos()
            {
                let x = plot.point_under(pointer).x;
                selected = keys.partition_point(|key| key.x < x);
                keys.insert(selected, self.valid(plot.rounded(pos2(x, curve.at(x)))));
            }
            ui.data_mut(|data| data.insert_temp(area.id, selected));
            if !self.has_fixed_ends
                && let Some(key) = keys.get_mut(selected)
            {
                ui.horizontal(|ui| self.key_fields(ui, key, plot.bounds));
            }
        });
        let keys: Vec<_> = keys.iter().map(|key| [key.x, key.y]).collect();
        let edited = Curve::new(&keys).ok()?;
        (edited != *curve).then_some(edited)
    }

    /// Draws the background and names the axes. The scale fits the keys, but holds still during a drag, or the
    /// key would run away from the pointer.
    fn start_plot(&self, ui: &mut Ui, keys: &[Pos2]) -> (Plot, Response) {
        let size = vec2(ui.available_width(), GRAPH_HEIGHT);
        let (area, painter) = ui.allocate_painter(size, Sense::click());
        let rect = area.rect;
        let bounds = before_press(ui, area.id, bounds_around(keys));
        painter.rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);

        let name = |corner: Align2, text: String| {
            let place = corner.pos_in_rect(&rect.shrink(3.0));
            painter.text(
                place,
                corner,
                text,
                FontId::proportional(11.0),
                ui.visuals().weak_text_color(),
            );
        };
        let [x_name, y_name] = self.axes;
        match suffix(self.unit).trim() {
            "" => name(Align2::LEFT_TOP, y_name.into()),
            unit => name(Align2::LEFT_TOP, format!("{y_name} ({unit})")),
        }
        name(Align2::CENTER_BOTTOM, format!("over {x_name}"));

        // The curve's y rises, and the screen's falls.
        let flipped = Rect::from_min_max(rect.left_bottom(), rect.right_top());
        let plot = Plot {
            id: area.id,
            painter,
            bounds,
            to_screen: RectTransform::from_to(bounds, flipped),
        };
        (plot, area)
    }

    fn work_keys(&self, ui: &Ui, plot: &Plot, keys: &mut Vec<Pos2>, selected: &mut usize) {
        let mut removed = None;
        for index in 0..keys.len() {
            let is_end = index == 0 || index + 1 == keys.len();
            if self.has_fixed_ends && is_end {
                continue;
            }
            let handle = plot.show_key(ui, keys, index, index == *selected);
            if handle.is_pointer_button_down_on() {
                *selected = index;
            }
            if let Some(drag) = Drag::of(&handle) {
                keys[index] = self.valid(plot.dragged_key(keys, index, drag.to));
            }
            if handle.secondary_clicked() {
                removed = Some(index);
            }
        }
        if let Some(index) = removed {
            keys.remove(index);
            *selected = 0;
        }
    }

    fn valid(&self, key: Pos2) -> Pos2 {
        let y = if self.is_integer {
            key.y.round()
        } else {
            key.y
        };
        pos2(key.x, y.clamp(*self.range.start(), *self.range.end()))
    }

    fn key_fields(&self, ui: &mut Ui, key: &mut Pos2, bounds: Rect) {
        let width = ((ui.available_width() - ui.spacing().item_spacing.x) / 2.0).floor();
        let x_field = NumberField {
            range: f32::MIN..=f32::MAX,
            typical: bounds.width(),
            is_coordinate: true,
            is_integer: false,
            axis: "at",
            unit: Unit::Factor,
            width,
        };
        key.x = x_field.show(ui, key.x).unwrap_or(key.x);
        let y_field = NumberField {
            range: self.range.clone(),
            typical: bounds.height(),
            is_integer: self.is_integer,
            axis: "is",
            ..x_field
        };
        key.y = y_field.show(ui, key.y).unwrap_or(key.y);
    }
}

fn bounds_around(keys: &[Pos2]) -> Rect {
    let tight = Rect::from_points(keys);
    let mut margin = tight.size() * MARGIN_FRACTION;
    margin.y = margin.y.max(LEAST_MARGIN_FRACTION * tight.center().y.abs());
    let or_some = |margin: f32| {
        if margin > 0.0 {
            margin
        } else {
            MARGIN_WITH_NO_SCALE
        }
    };
    tight.expand2(vec2(or_some(margin.x), or_some(margin.y)))
}

struct Plot {
    id: Id,
    painter: Painter,
    /// What is shown, in the curve's units.
    bounds: Rect,
    to_screen: RectTransform,
}

impl Plot {
    /// In the curve's units.
    fn point_under(&self, pointer: Pos2) -> Pos2 {
        self.to_screen.inverse() * pointer
    }

    /// To about a point on screen, which is enough to tune with and keeps the file readable.
    fn rounded(&self, key: Pos2) -> Pos2 {
        let step = self.bounds.size() / self.to_screen.to().size().abs();
        pos2(rounded_to(key.x, step.x), rounded_to(key.y, step.y))
    }

    fn draw_function(&self, function: impl Fn(f32) -> f32) {
        let points = (0..=SEGMENTS).map(|i| {
            let x = self.bounds.left() + self.bounds.width() * i as f32 / SEGMENTS as f32;
            self.to_screen * pos2(x, function(x))
        });
        self.painter.line(points.collect(), (1.5, ACTIVE));
    }

    /// A point that is off the graph is marked on its edge.
    fn mark(&self, point: Pos2) {
        let area = self.painter.clip_rect();
        let centre = self.to_screen * self.bounds.clamp(point);
        self.painter.vline(centre.x, area.y_range(), (1.0, DRIVEN));
        self.painter.circle_stroke(centre, 7.0, (1.5, DRIVEN));
    }

    /// Draws a key's handle and its label.
    fn show_key(&self, ui: &Ui, keys: &[Pos2], index: usize, is_selected: bool) -> Response {
        let key = keys[index];
        let centre = self.to_screen * key;
        let grab_area = Rect::from_center_size(centre, GRAB_SIZE);
        let handle = ui.interact(grab_area, self.id.with(index), Sense::click_and_drag());
        let radius = if handle.hovered() { 5.5 } else { 4.0 };
        let colour = if is_selected { ACTIVE } else { Color32::WHITE };
        self.painter.circle_filled(centre, radius, colour);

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
            format!("{}, {}", short(key.x), short(key.y)),
            FontId::proportional(10.0),
            ui.visuals().text_color(),
        );
        handle.on_hover_cursor(CursorIcon::Grab).on_hover_text(
            "Drag it, or right-click to remove it. Double-click the graph to add a key.",
        )
    }

    /// Where a key goes when dragged to `pointer`. It stays between its neighbours.
    fn dragged_key(&self, keys: &[Pos2], index: usize, pointer: Pos2) -> Pos2 {
        let wanted = self.point_under(pointer);
        let gap = MIN_KEY_GAP * self.bounds.width();
        let min_x = keys[..index]
            .last()
            .map_or(f32::MIN, |previous| previous.x + gap);
        let max_x = keys.get(index + 1).map_or(f32::MAX, |next| next.x - gap);
        self.rounded(pos2(wanted.x.min(max_x).max(min_x), wanted.y))
    }
}
