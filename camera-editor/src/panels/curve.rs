//! A curve whose keys are dragged.

use std::ops::RangeInclusive;

use camera_kit::Curve;
use egui::emath::RectTransform;
use egui::{Align2, Color32, CursorIcon, FontId, Rect, Sense, Ui, pos2, vec2};

use crate::gizmos::ACTIVE;

/// Returns the curve as changed. A double click adds a key, and a right click removes one.
pub(super) fn edit(ui: &mut Ui, curve: &Curve, range: RangeInclusive<f32>) -> Option<Curve> {
    let (area, painter) = ui.allocate_painter(vec2(ui.available_width(), 72.0), Sense::click());
    let mut keys: Vec<_> = curve.keys().iter().map(|key| key.to_array()).collect();
    // The scale holds still during a drag, or the key would run away from the pointer.
    let fitted = Rect::from_points(&keys.iter().map(|[x, y]| pos2(*x, *y)).collect::<Vec<_>>());
    let fitted = fitted.expand2((fitted.size() * vec2(0.08, 0.3)).max(vec2(1.0, 0.1)));
    let held = ui.input(|input| input.pointer.any_down());
    let bounds = ui.data_mut(|data| {
        let bounds = data.get_temp(area.id).filter(|_| held).unwrap_or(fitted);
        data.insert_temp(area.id, bounds);
        bounds
    });
    let to_screen = RectTransform::from_to(
        bounds,
        Rect::from_min_max(area.rect.left_bottom(), area.rect.right_top()),
    );

    painter.rect_filled(area.rect, 3.0, ui.visuals().extreme_bg_color);
    let samples = (0..=64).map(|i| bounds.left() + bounds.width() * i as f32 / 64.0);
    painter.line(
        samples.map(|x| to_screen * pos2(x, curve.at(x))).collect(),
        (1.5, ACTIVE),
    );
    let mut removed = None;
    for i in 0..keys.len() {
        let [x, y] = keys[i];
        let at = to_screen * pos2(x, y);
        let handle = ui.interact(
            Rect::from_center_size(at, vec2(16.0, 16.0)),
            area.id.with(i),
            Sense::click_and_drag(),
        );
        painter.circle_filled(at, if handle.hovered() { 5.5 } else { 4.0 }, Color32::WHITE);
        let label = format!("{x:.0}, {y:.2}");
        let side = if i == 0 {
            Align2::LEFT_TOP
        } else if i + 1 == keys.len() {
            Align2::RIGHT_TOP
        } else {
            Align2::CENTER_TOP
        };
        painter.text(
            at + vec2(0.0, 4.0),
            side,
            label,
            FontId::proportional(10.0),
            ui.visuals().text_color(),
        );
        if let Some(pointer) = handle.interact_pointer_pos().filter(|_| handle.dragged()) {
            let (to, gap) = (to_screen.inverse() * pointer, 0.02 * bounds.width());
            let after = i
                .checked_sub(1)
                .map_or(f32::MIN, |before| keys[before][0] + gap);
            let before = keys.get(i + 1).map_or(f32::MAX, |next| next[0] - gap);
            keys[i] = [
                rounded(to.x.min(before).max(after)),
                rounded(to.y).clamp(*range.start(), *range.end()),
            ];
        }
        removed = removed.or(handle
            .on_hover_cursor(CursorIcon::Grab)
            .secondary_clicked()
            .then_some(i));
    }
    removed.map(|i| keys.remove(i));
    if let Some(pointer) = area
        .interact_pointer_pos()
        .filter(|_| area.double_clicked())
    {
        let x = rounded((to_screen.inverse() * pointer).x);
        keys.insert(
            keys.partition_point(|key| key[0] < x),
            [x, rounded(curve.at(x))],
        );
    }
    Curve::new(&keys).ok().filter(|edited| edited != curve)
}

/// Enough digits to tune with, and few enough to read in the file.
fn rounded(number: f32) -> f32 {
    (number * 1000.0).round() / 1000.0
}
