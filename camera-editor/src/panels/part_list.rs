//! A camera's parts, with a line for each stage. Picking one narrows the inspector to its settings.

use camera_kit::CameraType;
use camera_kit::parts::PartType;
use egui::{RichText, Ui};

/// The room for a stage's name, in points. It is fixed so that the parts line up.
const STAGE_WIDTH: f32 = 52.0;
/// Points between parts, which have padding of their own.
const PART_SPACING: f32 = 2.0;

#[derive(Debug, Default)]
pub(super) struct PartList {
    picked: Option<&'static str>,
}

impl PartList {
    /// The part that is picked, if this camera has it.
    pub(super) fn picked<'a>(&self, camera_type: &'a CameraType) -> Option<&'a PartType> {
        let parts = camera_type.parts();
        parts.iter().find(|part| Some(part.name()) == self.picked)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, camera_type: &CameraType) {
        for stage in camera_type.parts().chunk_by(|a, b| a.stage() == b.stage()) {
            ui.horizontal(|ui| {
                ui.scope(|ui| {
                    ui.set_min_width(STAGE_WIDTH);
                    ui.weak(stage[0].stage().to_string());
                });
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing.x = PART_SPACING;
                    for part in stage {
                        self.show_part(ui, part, camera_type);
                    }
                });
            });
        }
    }

    fn show_part(&mut self, ui: &mut Ui, part: &PartType, camera_type: &CameraType) {
        let name = part.name();
        let is_added = !camera_type.is_list() && camera_type.added_parts().contains(&name);
        let text = if is_added {
            RichText::new(format!("+{name}"))
        } else {
            RichText::new(name)
        };
        let is_picked = self.picked == Some(name);
        let button = ui.selectable_label(is_picked, text);
        if button.on_hover_text(part.doc()).clicked() {
            self.picked = if is_picked { None } else { Some(name) };
        }
    }
}
