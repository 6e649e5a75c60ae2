//! The colours and pieces that the display and the menu are made of. Sizes are in points.

use egui::{Align2, Color32, FontId, Grid, Painter, Pos2, Rect, Ui, Vec2, vec2};

use crate::help::Help;

pub const ACCENT: Color32 = Color32::from_rgb(255, 184, 64);
pub const TEXT: Color32 = Color32::from_rgb(245, 245, 245);
pub const DIM: Color32 = Color32::from_rgb(190, 200, 212);
pub const PANEL: Color32 = Color32::from_rgba_premultiplied(8, 11, 16, 160);
pub const WARNING: Color32 = Color32::from_rgb(255, 84, 64);
pub const ENERGY: Color32 = Color32::from_rgb(110, 210, 255);

/// From the edge of the screen to a panel.
pub const MARGIN: f32 = 12.0;
pub const CORNER_RADIUS: f32 = 5.0;
pub const LINE_WIDTH: f32 = 2.0;

/// How to show words on a dark panel.
pub struct NoteStyle {
    pub align: Align2,
    pub font_size: f32,
    pub colour: Color32,
}

pub fn note(painter: &Painter, area: Rect, text: &str, style: NoteStyle) {
    const PADDING: Vec2 = vec2(10.0, 6.0);
    /// The fraction of the area's width at which lines wrap.
    const MAX_WIDTH: f32 = 0.7;

    let font = FontId::proportional(style.font_size);
    let words = painter.layout(text.into(), font, style.colour, MAX_WIDTH * area.width());
    let size = words.size() + 2.0 * PADDING;
    let panel = style
        .align
        .align_size_within_rect(size, area.shrink(MARGIN));
    painter.rect_filled(panel, CORNER_RADIUS, PANEL);
    painter.galley(panel.min + PADDING, words, style.colour);
}

/// A label and a bar.
pub struct Gauge {
    label: String,
    fraction: f32,
    colour: Color32,
}

impl Gauge {
    pub fn new(label: impl Into<String>, fraction: f32, colour: Color32) -> Self {
        Self {
            label: label.into(),
            fraction: fraction.clamp(0.0, 1.0),
            colour,
        }
    }
}

/// Draws gauges in rows. Returns their panel.
pub fn gauges(painter: &Painter, area: Rect, align: Align2, gauges: &[Gauge]) -> Rect {
    const WIDTH: f32 = 210.0;
    const PADDING: Vec2 = vec2(10.0, 5.0);
    const ROW_HEIGHT: f32 = 18.0;
    const FONT_SIZE: f32 = 13.0;
    const LABEL_WIDTH: f32 = 115.0;
    const FULL_BAR: Vec2 = vec2(75.0, 6.0);

    let height = 2.0 * PADDING.y + ROW_HEIGHT * gauges.len() as f32;
    let panel = align.align_size_within_rect(vec2(WIDTH, height), area.shrink(MARGIN));
    if !gauges.is_empty() {
        painter.rect_filled(panel, CORNER_RADIUS, PANEL);
    }
    for (row, gauge) in gauges.iter().enumerate() {
        let row_middle = PADDING.y + ROW_HEIGHT * (row as f32 + 0.5);
        let start = panel.min + vec2(PADDING.x, row_middle);
        let font = FontId::proportional(FONT_SIZE);
        painter.text(start, Align2::LEFT_CENTER, &gauge.label, font, TEXT);

        let bar_radius = FULL_BAR.y / 2.0;
        let bar_corner = start + vec2(LABEL_WIDTH, -bar_radius);
        let bar = Rect::from_min_size(bar_corner, vec2(FULL_BAR.x * gauge.fraction, FULL_BAR.y));
        painter.rect_filled(bar, bar_radius, gauge.colour);
    }
    panel
}

pub fn reticle(painter: &Painter, centre: Pos2, colour: Color32) {
    const INNER_RADIUS: f32 = 5.0;
    const OUTER_RADIUS: f32 = 12.0;

    let cross = |width: f32, colour: Color32| {
        for direction in [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN] {
            let from = centre + direction * INNER_RADIUS;
            let to = centre + direction * OUTER_RADIUS;
            painter.line_segment([from, to], (width, colour));
        }
    };
    // A dark outline keeps it visible against the sky.
    cross(2.0 * LINE_WIDTH, PANEL);
    cross(LINE_WIDTH, colour);
}

pub fn help_table<'a>(ui: &mut Ui, rows: impl Iterator<Item = &'a Help>, with_gamepad: bool) {
    let grid = Grid::new("help").min_row_height(0.0).spacing([16.0, 3.0]);
    grid.show(ui, |ui| {
        for row in rows {
            ui.colored_label(TEXT, row.action);
            ui.colored_label(DIM, row.keyboard);
            if with_gamepad {
                ui.colored_label(DIM, row.gamepad);
            }
            ui.end_row();
        }
    });
}
