//! Where the panels go, and the picture between them. Sizes are in points.

use egui::emath::GuiRounding;
use egui::{Color32, Frame, Panel, Rect, Ui, UiBuilder, vec2};

/// With these, the picture has 46% of a window of 960 by 540, and 57% of one of 1280 by 720.
const SIDE_WIDTH: f32 = 312.0;
const BOTTOM_HEIGHT: f32 = 132.0;
/// The least that the bottom panel can be dragged to.
const LEAST_BOTTOM_HEIGHT: f32 = 100.0;
/// Panels that cover the game are slightly see-through, so that it shows behind them.
const COVERING_OPACITY: f32 = 0.93;

pub(crate) fn panel_frame(ui: &Ui, is_beside_picture: bool) -> Frame {
    let opacity = if is_beside_picture {
        1.0
    } else {
        COVERING_OPACITY
    };
    let fill = ui.visuals().panel_fill.gamma_multiply(opacity);
    Frame::side_top_panel(ui.style()).fill(fill).inner_margin(6)
}

pub(crate) fn side_panel(ui: &mut Ui, frame: Frame, contents: impl FnOnce(&mut Ui)) {
    let panel = Panel::right("settings")
        .frame(frame)
        .default_size(SIDE_WIDTH);
    panel
        .min_size(SIDE_WIDTH)
        .show(ui, |ui| without_growing(ui, contents));
}

pub(crate) fn top_panel(ui: &mut Ui, frame: Frame, contents: impl FnOnce(&mut Ui)) {
    Panel::top("tools")
        .frame(frame)
        .show(ui, |ui| ui.horizontal(contents));
}

pub(crate) fn bottom_panel(ui: &mut Ui, frame: Frame, contents: impl FnOnce(&mut Ui)) {
    let panel = Panel::bottom("timeline").frame(frame).resizable(true);
    let panel = panel
        .default_size(BOTTOM_HEIGHT)
        .min_size(LEAST_BOTTOM_HEIGHT);
    panel.show(ui, |ui| without_growing(ui, contents));
}

/// A panel grows to fit what overflows it, and never shrinks back. One long name would take that from the picture.
fn without_growing(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let area = ui.available_rect_before_wrap();
    contents(&mut ui.new_child(UiBuilder::new().max_rect(area)));
    ui.expand_to_include_rect(area);
}

/// The largest picture of this aspect ratio in the middle of `area`. The rest of that is painted over.
pub(crate) fn letterbox(ui: &Ui, area: Rect, aspect: f32) -> Rect {
    let width = area.width().min(area.height() * aspect).max(1.0);
    let picture = Rect::from_center_size(area.center(), vec2(width, width / aspect));
    let picture = picture.round_to_pixels(ui.pixels_per_point());
    let bars = [
        area.with_max_x(picture.left()),
        area.with_min_x(picture.right()),
        area.with_max_y(picture.top()),
        area.with_min_y(picture.bottom()),
    ];
    for bar in bars {
        ui.painter().rect_filled(bar, 0.0, Color32::BLACK);
    }
    picture
}
