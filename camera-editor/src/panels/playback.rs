//! Pausing, stepping and scrubbing, over plots of distance and speed.

use egui::{Align2, Color32, FontId, Painter, Rect, Sense, Ui, pos2, vec2};

use crate::history::{History, KEPT_SECONDS, Snapshot};
use crate::style::{ACTIVE, PREVIEW};

/// Points under a value of 0, where the seconds are marked.
const BOTTOM_MARGIN: f32 = 14.0;
/// Seconds between those marks.
const SECONDS_PER_MARK: usize = 2;
/// Points of the plot's height that are kept for the legends and the bottom margin.
const RESERVED_HEIGHT: f32 = 32.0;
/// Points from the start of one legend to the next.
const LEGEND_SPACING: f32 = 190.0;

/// A quantity that is plotted over time.
struct Series {
    name: &'static str,
    unit: &'static str,
    colour: Color32,
    value: fn(&Snapshot) -> f32,
}

const SERIES: [Series; 2] = [
    Series {
        name: "distance",
        unit: "m",
        colour: ACTIVE,
        value: |snapshot| snapshot.distance,
    },
    Series {
        name: "eye speed",
        unit: "m/s",
        colour: PREVIEW,
        value: |snapshot| snapshot.speed,
    },
];

pub(super) fn buttons(ui: &mut Ui, history: &mut History) {
    if history.paused {
        if ui.button("Play").clicked() {
            history.play();
        }
    } else if ui.button("Pause").clicked() {
        history.paused = true;
    }
    if ui.button("Back").clicked() {
        history.step_back();
    }
    if ui.button("Step").clicked() {
        history.step();
    }
    let age = history.shown().map_or(0.0, |shown| history.age(shown));
    if age > 0.0 {
        ui.weak(format!("-{age:.2} s"));
    }
}

pub(super) fn plot(ui: &mut Ui, history: &mut History) {
    let size = ui.available_size();
    let (area, painter) = ui.allocate_painter(size, Sense::click_and_drag());
    let area = area.on_hover_text("Drag to scrub back. Cuts are red.");
    let rect = area.rect;
    if let Some(pointer) = area.interact_pointer_pos() {
        let fraction_back = (rect.right() - pointer.x) / rect.width();
        history.scrub_to(fraction_back * KEPT_SECONDS);
    }

    painter.rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
    let plot = Plot {
        painter,
        rect,
        history,
    };
    plot.draw_time_axis(ui.visuals().weak_text_color());
    for snapshot in &history.snapshots {
        if snapshot.picture.cut {
            plot.mark(snapshot, 1.0, ui.visuals().error_fg_color);
        }
    }
    for (index, series) in SERIES.iter().enumerate() {
        plot.draw_series(series, index);
    }
    if history.paused
        && let Some(shown) = history.shown()
    {
        plot.mark(shown, 2.0, Color32::WHITE);
    }
}

/// The history on screen, with the newest snapshot at the right edge.
struct Plot<'a> {
    painter: Painter,
    rect: Rect,
    history: &'a History,
}

impl Plot<'_> {
    fn x_of(&self, snapshot: &Snapshot) -> f32 {
        let fraction_back = self.history.age(snapshot) / KEPT_SECONDS;
        self.rect.right() - fraction_back * self.rect.width()
    }

    fn draw_time_axis(&self, colour: Color32) {
        for age in (0..KEPT_SECONDS as usize).step_by(SECONDS_PER_MARK) {
            let x = self.rect.right() - age as f32 / KEPT_SECONDS * self.rect.width();
            let text = if age == 0 {
                "now".into()
            } else {
                format!("{age} s ago")
            };
            let place = pos2(x - 3.0, self.rect.bottom());
            self.painter.text(
                place,
                Align2::RIGHT_BOTTOM,
                text,
                FontId::proportional(11.0),
                colour,
            );
            self.painter.vline(
                x,
                self.rect.bottom() - BOTTOM_MARGIN..=self.rect.bottom(),
                (1.0, colour),
            );
        }
    }

    /// Draws a vertical line at a snapshot.
    fn mark(&self, snapshot: &Snapshot, width: f32, colour: Color32) {
        let x = self.x_of(snapshot);
        self.painter.vline(x, self.rect.y_range(), (width, colour));
    }

    /// Draws a series, scaled to its own peak, and its legend in the `index`th position.
    fn draw_series(&self, series: &Series, index: usize) {
        let snapshots = &self.history.snapshots;
        let peak = snapshots.iter().map(series.value).fold(1.0, f32::max);
        let baseline = self.rect.bottom() - BOTTOM_MARGIN;
        let height = self.rect.height() - RESERVED_HEIGHT;
        let points = snapshots.iter().map(|snapshot| {
            let fraction = (series.value)(snapshot) / peak;
            pos2(self.x_of(snapshot), baseline - fraction * height)
        });
        self.painter.line(points.collect(), (1.5, series.colour));

        let shown = self.history.shown().map_or(0.0, series.value);
        self.painter.text(
            self.rect.min + vec2(6.0 + LEGEND_SPACING * index as f32, 2.0),
            Align2::LEFT_TOP,
            format!("{} {shown:.2} {}, most {peak:.1}", series.name, series.unit),
            FontId::proportional(12.0),
            series.colour,
        );
    }
}
