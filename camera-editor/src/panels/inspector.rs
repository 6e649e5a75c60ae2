//! Every setting of one camera, under the part that it belongs to.

use camera_kit::{Manager, Name, Pose, RigCamera, Screen, Settings, Value};
use egui::{ComboBox, RichText, ScrollArea, TextEdit, Ui};

use super::driven::running_settings;
use super::part_list::PartList;
use super::sections::{Section, sections};
use super::setting_row::{RowContext, SettingRow};
use crate::edits::Edits;
use crate::preview::Preview;
use crate::style::{ACTIVE, heading};

#[derive(Debug, Default)]
pub(crate) struct Inspector {
    /// With `None`, the inspector shows whichever camera is on top.
    chosen: Option<Name>,
    search: String,
    part_list: PartList,
}

impl Inspector {
    pub(crate) fn choose(&mut self, camera: Name) {
        self.chosen = Some(camera);
    }

    /// The name of the camera on show: the chosen one if the rig has it, or else the one on top.
    pub(crate) fn camera(&self, cameras: &Manager) -> String {
        let rig = cameras.rig();
        if let Some(chosen) = self.chosen
            && let Ok(camera) = rig.camera(chosen)
        {
            return camera.name().into();
        }
        match rig.camera(cameras.active()) {
            Ok(camera) => camera.name().into(),
            Err(_) => String::new(),
        }
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        cameras: &mut Manager,
        edits: &mut Edits,
        preview: &mut Preview,
    ) {
        let name = self.camera(cameras);
        ui.separator();
        ui.horizontal(|ui| {
            self.camera_menu(ui, cameras, &name);
            ui.toggle_value(&mut preview.enabled, "Preview");
        });

        let Ok(camera) = cameras.rig().camera(&name).cloned() else {
            return;
        };
        let Ok(overridden) = cameras.settings(&name) else {
            return;
        };
        ui.weak(camera.camera_type().doc());
        self.part_list.show(ui, camera.camera_type());
        let search_box = TextEdit::singleline(&mut self.search)
            .hint_text("Find a setting")
            .desired_width(f32::INFINITY);
        ui.add(search_box);

        let sections = match self.part_list.picked(camera.camera_type()) {
            Some(part) => vec![Section::of_part(part, camera.camera_type())],
            None => sections(camera.camera_type()),
        };
        let context = row_context(cameras, preview, &name);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for section in sections {
                let rows = self.matching_rows(&section, &camera, &overridden);
                if !rows.is_empty() {
                    heading(ui, &section.title);
                    self.show_rows(ui, &rows, &name, &context, cameras, edits);
                }
            }
        });
    }

    fn camera_menu(&mut self, ui: &mut Ui, cameras: &Manager, shown: &str) {
        let title = if self.chosen.is_some() {
            shown.to_owned()
        } else {
            format!("{shown} (on top)")
        };
        ComboBox::from_id_salt("camera")
            .selected_text(title)
            .width(200.0)
            .height(480.0)
            .show_ui(ui, |ui| {
                ui.selectable_value(&mut self.chosen, None, "whichever is on top");
                for camera in cameras.rig().cameras() {
                    let name = camera.name();
                    ui.selectable_value(&mut self.chosen, Some(name.into()), name);
                }
            });
    }

    /// Those of a section's settings that match the search.
    fn matching_rows<'a>(
        &self,
        section: &Section,
        camera: &'a RigCamera,
        overridden: &'a Settings,
    ) -> Vec<SettingRow<'a>> {
        let search = self.search.to_lowercase();
        let mut rows = Vec::new();
        for ((setting, value), (_, in_effect)) in camera.settings().iter().zip(overridden.iter()) {
            let name = setting.name();
            if !section.settings.contains(&name) {
                continue;
            }
            let alias = setting.alias().unwrap_or_default();
            let text = format!("{name} {alias} {}", setting.doc());
            if text.to_lowercase().contains(&search) {
                let driver = camera.driven().find(|(driven, _)| *driven == name);
                rows.push(SettingRow {
                    setting,
                    value,
                    in_effect,
                    driven: driver.map(|(_, driven)| driven),
                });
            }
        }
        rows
    }

    fn show_rows(
        &mut self,
        ui: &mut Ui,
        rows: &[SettingRow],
        camera: &str,
        context: &RowContext,
        cameras: &mut Manager,
        edits: &mut Edits,
    ) {
        for row in rows {
            let setting = row.setting.name();
            let is_unsaved = edits.unsaved().any(|edit| edit == (camera, setting));
            let edited = ui.push_id((camera, setting), |ui| row.show(ui, is_unsaved, context));
            show_overrides(ui, cameras, camera, row);
            if let Some(value) = edited.inner {
                // A camera that is being edited stays on show, whatever comes on top meanwhile.
                self.choose(Name::new(camera));
                edits.set(cameras, camera, setting, value);
            }
        }
    }
}

fn row_context(cameras: &Manager, preview: &Preview, camera: &str) -> RowContext {
    let view = cameras.view().pose;
    let in_preview = || {
        let (previewing, _) = preview.picture()?;
        running_settings(previewing, camera)
    };
    RowContext {
        camera_is_from_level: cameras.rig().piece_of(camera).is_some(),
        view_in_level: Pose::new(view.position - cameras.origin(), view.rotation),
        running: running_settings(cameras, camera).or_else(in_preview),
    }
}

/// A line for each zone or override that acts on the row's setting.
fn show_overrides(ui: &mut Ui, cameras: &Manager, camera: &str, row: &SettingRow) {
    for (source, weight) in cameras.overrides_of(camera, row.setting.name()) {
        let is_zone = cameras.rig().zones().any(|(zone, _)| source == zone);
        let kind = if is_zone { "zone" } else { "override" };
        let value = match row.in_effect {
            Value::Number(number) => format!("{number:.2}"),
            other => other.to_string(),
        };
        let percent = 100.0 * weight;
        let text = format!("   now {value}: {kind} {source} at {percent:.0}%");
        ui.label(RichText::new(text).color(ACTIVE));
    }
}
