//! Pausing, stepping and scrubbing, over plots of distance and speed.

use egui::{Align2, Color32, FontId, Sense, Ui, pos2, vec2};

use crate::gizmos::{ACTIVE, PREVIEW};
use crate::history::{History, Moment, SPAN};

pub(crate) fn timeline(ui: &mut Ui, history: &mut History) {
    ui.horizontal(|ui| {
        ui.vertical(|ui| {
            ui.set_width(194.0);
            ui.horizontal(|ui| {
                if ui
                    .button(if history.paused { "Play" } else { "Pause" })
                    .clicked()
                {
                    if history.paused {
                        history.play()
                    } else {
                        history.paused = true
                    }
                }
                if ui.button("Back").clicked() {
                    history.step_back();
                }
                if ui.button("Step").clicked() {
                    history.step();
                }
            });
            let age = history.shown().map_or(0.0, |moment| history.age(moment));
            ui.weak(if age > 0.0 {
                format!("{age:.2} s ago")
            } else {
                "Drag the plot to scrub back.".into()
            });
        });
        plot(ui, history);
    });
}

fn plot(ui: &mut Ui, history: &mut History) {
    let (area, painter) =
        ui.allocate_painter(vec2(ui.available_width(), 76.0), Sense::click_and_drag());
    let rect = area.rect;
    if let Some(pointer) = area.interact_pointer_pos() {
        history.scrub_to((rect.right() - pointer.x) / rect.width() * SPAN);
    }
    let across = |moment: &Moment| rect.right() - history.age(moment) / SPAN * rect.width();
    painter.rect_filled(rect, 3.0, ui.visuals().extreme_bg_color);
    for cut in history.moments.iter().filter(|moment| moment.picture.cut) {
        painter.vline(
            across(cut),
            rect.y_range(),
            (1.0, ui.visuals().error_fg_color),
        );
    }
    type Line = (&'static str, &'static str, Color32, fn(&Moment) -> f32);
    let lines: [Line; 2] = [
        ("distance", "m", ACTIVE, |moment| moment.distance),
        ("speed", "m/s", PREVIEW, |moment| moment.speed),
    ];
    for (row, (name, unit, colour, of)) in lines.into_iter().enumerate() {
        let most = history.moments.iter().map(of).fold(1.0, f32::max);
        let point = |moment| {
            pos2(
                across(moment),
                rect.bottom() - 3.0 - of(moment) / most * (rect.height() - 20.0),
            )
        };
        painter.line(history.moments.iter().map(point).collect(), (1.5, colour));
        let text = format!(
            "{name} {:.2} {unit}, most {most:.1}",
            history.shown().map_or(0.0, of)
        );
        painter.text(
            rect.min + vec2(6.0 + 190.0 * row as f32, 2.0),
            Align2::LEFT_TOP,
            text,
            FontId::proportional(12.0),
            colour,
        );
    }
    if let Some(shown) = history.shown().filter(|_| history.paused) {
        painter.vline(across(shown), rect.y_range(), (2.0, Color32::WHITE));
    }
}
