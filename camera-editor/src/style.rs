//! The colours and headings that the panels, the gizmos and the preview have in common.

use egui::{Color32, Ui};

/// Whatever is acting on the game's view.
pub(crate) const ACTIVE: Color32 = Color32::from_rgb(255, 184, 64);
/// The previewed camera.
pub(crate) const PREVIEW: Color32 = Color32::from_rgb(120, 220, 255);
/// A setting that a value drives.
pub(crate) const DRIVEN: Color32 = Color32::from_rgb(150, 230, 150);
/// What is selected, and its handles.
pub(crate) const SELECTED: Color32 = Color32::from_rgb(255, 110, 200);

pub(crate) fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.strong(text);
}
