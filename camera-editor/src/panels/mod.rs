//! The three panels.

mod curve;
mod inspector;
mod stack;
mod timeline;
mod widgets;

pub(crate) use inspector::Inspector;
pub(crate) use stack::stack;
pub(crate) use timeline::timeline;
pub use widgets::edit_setting;

pub(crate) fn heading(ui: &mut egui::Ui, text: &str) {
    ui.add_space(6.0);
    ui.strong(text);
}
