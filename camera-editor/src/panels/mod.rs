//! The panels: what is selected on the right, the tools over the picture, and time under it.

mod blend;
mod browser;
mod camera;
mod choices;
mod driven;
mod overrides;
mod playback;
mod sections;
mod sequence;
mod setting_row;
mod shake;
mod stack;
mod timeline;
mod tools;
mod zone;

use egui::{ScrollArea, Ui};

use crate::desk::Desk;
use crate::edits::Kind;
use crate::history::History;
use crate::preview::Preview;
use crate::selection::Tab;
pub(crate) use tools::tools;

/// In points. It is fixed so that the plot holds still when the words beside it change.
const STACK_WIDTH: f32 = 200.0;

const TABS: [(&str, Tab); 5] = [
    ("Cameras", Tab::Of(Kind::Camera)),
    ("Zones", Tab::Of(Kind::Zone)),
    ("Blends", Tab::Blends),
    ("Shakes", Tab::Of(Kind::Shake)),
    ("Sequences", Tab::Of(Kind::Sequence)),
];

/// The tabs, and the one that is open.
pub(crate) fn side(ui: &mut Ui, desk: &mut Desk, preview: &mut Preview) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding.x = 5.0;
        for (title, tab) in TABS {
            if ui
                .selectable_value(&mut desk.work.selection.tab, tab, title)
                .changed()
            {
                desk.work.audition = None;
                desk.work.refusal = None;
            }
        }
    });
    ui.separator();
    let Tab::Of(kind) = desk.work.selection.tab else {
        return blend::show(ui, desk);
    };
    let Some(name) = browser::show(ui, desk, kind) else {
        return;
    };
    ui.push_id(kind, |ui| match kind {
        Kind::Camera => camera::show(ui, desk, &name, preview),
        Kind::Zone => zone::show(ui, desk, &name),
        Kind::Shake => shake::show(ui, desk, &name),
        Kind::Sequence => sequence::show(ui, desk, &name),
    });
}

/// The timeline of the selected sequence while its tab is open, and otherwise the last seconds of play.
pub(crate) fn bottom(
    ui: &mut Ui,
    desk: &mut Desk,
    history: &mut History,
    describe: &dyn Fn(u64) -> String,
) {
    if desk.work.selection.tab == Tab::Of(Kind::Sequence)
        && let Some(name) = desk.selected(Kind::Sequence)
    {
        return timeline::show(ui, desk, &name);
    }
    ui.horizontal_top(|ui| {
        ui.vertical(|ui| {
            ui.set_width(STACK_WIDTH);
            ui.horizontal(|ui| playback::buttons(ui, history));
            let clicked = scrolled(ui, |ui| {
                stack::stack(ui, desk.cameras, history.shown(), describe)
            });
            if let Some(camera) = clicked.and_then(|camera| desk.cameras.rig().name_of(camera)) {
                desk.work.selection.show(Kind::Camera, camera);
            }
        });
        playback::plot(ui, history);
    });
}

/// The rest of a panel, which scrolls.
fn scrolled<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
    let area = ScrollArea::vertical()
        .auto_shrink(false)
        .min_scrolled_height(0.0);
    area.show(ui, contents).inner
}
