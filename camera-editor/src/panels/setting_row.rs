//! One of a camera's settings: its name, its control, and whatever else acts on it.

use camera_kit::parts::{Ability, Names};
use camera_kit::{Manager, RigCamera, Setting, Value};
use egui::Ui;

use super::choices::entries;
use super::driven;
use crate::desk::Desk;
use crate::drawing::{Drawing, Figure};
use crate::edits::{INPUTS, Kind};
use crate::placement::{POSITION, rounded};
use crate::style::ACTIVE;
use crate::widgets::{Picker, edit_value, setting_label, short};

/// Points at the end of a number's row, for the button that drives it.
const DRIVE_BUTTON_WIDTH: f32 = 32.0;

pub(super) struct SettingRow<'a> {
    pub camera: &'a RigCamera,
    pub setting: &'a Setting,
    /// The rig's value, which is the one that is edited.
    pub value: &'a Value,
    /// The preview's manager, if the camera runs only there.
    pub previewing: Option<&'a Manager>,
}

impl SettingRow<'_> {
    pub(super) fn show(&self, ui: &mut Ui, desk: &mut Desk) {
        let mut drivers = self.camera.driven();
        match drivers.find(|(driven, _)| *driven == self.setting.name()) {
            Some((_, driven)) => driven::show(ui, desk, self, driven),
            None => self.show_plain(ui, desk),
        }
        self.show_overrides(ui, desk.cameras);
    }

    fn show_plain(&self, ui: &mut Ui, desk: &mut Desk) {
        let needs_whole_width = matches!(
            self.value,
            Value::Vector(_) | Value::Curve(_) | Value::Place(Some(_)) | Value::Path(Some(_))
        );
        ui.horizontal(|ui| {
            self.label(ui, desk);
            match self.value {
                Value::Number(_) => self.number(ui, desk),
                Value::Place(_) | Value::Path(_) => self.spatial_buttons(ui, desk),
                Value::Names(names) if self.is_list_of_cameras() => self.cameras(ui, desk, names),
                _ if needs_whole_width => {}
                _ => self.control(ui, desk),
            }
        });
        if needs_whole_width {
            ui.horizontal(|ui| self.control(ui, desk));
        }
    }

    fn set(&self, desk: &mut Desk, value: Value) {
        desk.set(self.camera.name(), [(self.setting.name(), value)]);
    }

    fn control(&self, ui: &mut Ui, desk: &mut Desk) {
        if let Some(value) = edit_value(ui, self.setting, self.value) {
            self.set(desk, value);
        }
    }

    pub(super) fn is_from_level(&self, desk: &Desk) -> bool {
        Kind::Camera.is_from_level(desk.rig(), self.camera.name())
    }

    fn label(&self, ui: &mut Ui, desk: &mut Desk) {
        // A place or a path is someone's work, and has no default to go back to.
        let can_reset = !matches!(self.value, Value::Place(_) | Value::Path(_));
        let advice = if can_reset {
            "Double-click for the default."
        } else {
            ""
        };
        let is_unsaved = desk
            .work
            .edits
            .is_unsaved(self.camera.name(), self.setting.name());
        if setting_label(ui, self.setting, is_unsaved, advice).double_clicked() && can_reset {
            self.set(desk, self.setting.default_value().clone());
        }
    }

    fn number(&self, ui: &mut Ui, desk: &mut Desk) {
        ui.scope(|ui| {
            ui.set_max_width(ui.available_width() - DRIVE_BUTTON_WIDTH);
            self.control(ui, desk);
        });
        if self.is_from_level(desk) {
            return;
        }
        let drive = ui
            .small_button("~")
            .on_hover_text("Drive it by a curve over speed, or another value");
        if drive.clicked() {
            driven::start(desk, self);
        }
    }

    fn is_list_of_cameras(&self) -> bool {
        self.setting.name() == INPUTS && self.camera.camera_type().can(Ability::UsesCameras)
    }

    /// The cameras that this one is made from, a line each.
    fn cameras(&self, ui: &mut Ui, desk: &mut Desk, names: &Names) {
        let mut edited: Vec<_> = names.iter().map(String::from).collect();
        ui.vertical(|ui| {
            edited.retain(|name| {
                let line = ui.horizontal(|ui| {
                    let remove = ui.small_button("×");
                    ui.label(name);
                    remove
                });
                !line.inner.clicked()
            });
            edited.extend(
                Picker::new("Add camera").show(ui, "input", || entries(desk.rig(), Kind::Camera)),
            );
        });
        let edited = Names::new(edited);
        if edited != *names {
            self.set(desk, edited.into());
        }
    }

    fn spatial_buttons(&self, ui: &mut Ui, desk: &mut Desk) {
        let camera = self.camera.name();
        let setting = self.setting.name();
        if matches!(self.value, Value::Path(_)) {
            if ui
                .small_button("Draw")
                .on_hover_text("Click in the picture to add points")
                .clicked()
            {
                let camera = camera.to_owned();
                desk.work.drawing = Some(Drawing::new(Figure::Path { camera, setting }));
            }
        } else if ui.small_button("At the view").clicked() {
            if setting == POSITION {
                let values = desk.placing(self.camera.settings(), desk.view);
                desk.set(camera, values);
            } else {
                self.set(desk, Some(rounded(desk.view.position)).into());
            }
        }
        let cleared = match self.value {
            Value::Place(_) => Value::Place(None),
            _ => Value::Path(None),
        };
        if *self.value == cleared {
            ui.weak("not set");
        } else if ui.small_button("Clear").clicked() {
            self.set(desk, cleared);
        }
    }

    /// A line for each zone or override that acts on the setting.
    fn show_overrides(&self, ui: &mut Ui, cameras: &Manager) {
        let camera = self.camera.name();
        let setting = self.setting.name();
        for (source, weight) in cameras.overrides_of(camera, setting) {
            let kind = if cameras.rig().zone(source).is_ok() {
                "zone"
            } else {
                "override"
            };
            let in_effect = cameras.settings(camera).unwrap_or_default();
            let value = match in_effect.get(setting).unwrap_or(self.value) {
                Value::Number(number) => short(*number),
                other => other.to_string(),
            };
            let percent = 100.0 * weight;
            ui.colored_label(
                ACTIVE,
                format!("   now {value}: {kind} {source} at {percent:.0}%"),
            );
        }
    }
}
