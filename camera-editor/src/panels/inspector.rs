//! Every setting of one camera.

use camera_kit::{CommonSettings, Manager, Name, Pose, Screen, Setting, Settings, Spline, Value};
use egui::{ComboBox, Label, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::edit_setting;
use crate::edits::Edits;
use crate::gizmos::ACTIVE;
use crate::preview::Preview;

#[derive(Debug, Default)]
pub(crate) struct Inspector {
    /// `None` goes with whichever is on top.
    chosen: Option<Name>,
    filter: String,
}

impl Inspector {
    pub(crate) fn choose(&mut self, camera: Option<Name>) {
        self.chosen = camera.or(self.chosen);
    }

    /// The name of the camera on show.
    pub(crate) fn camera(&self, cameras: &Manager) -> String {
        let found = self
            .chosen
            .into_iter()
            .chain([cameras.active()])
            .find_map(|name| cameras.rig().camera(name).ok());
        found.map(|camera| camera.name().into()).unwrap_or_default()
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
            let title = if self.chosen.is_some() {
                name.clone()
            } else {
                format!("{name} (on top)")
            };
            ComboBox::from_id_salt("camera")
                .selected_text(title)
                .width(200.0)
                .height(480.0)
                .show_ui(ui, |ui| {
                    ui.selectable_value(&mut self.chosen, None, "whichever is on top");
                    for camera in cameras.rig().cameras() {
                        ui.selectable_value(
                            &mut self.chosen,
                            Some(camera.name().into()),
                            camera.name(),
                        );
                    }
                });
            ui.toggle_value(&mut preview.on, "Preview");
        });
        let (Ok(camera), Ok(now)) = (
            cameras.rig().camera(&name).cloned(),
            cameras.settings(&name),
        ) else {
            return;
        };
        ui.weak(camera.camera_type().doc());
        ui.add(
            TextEdit::singleline(&mut self.filter)
                .hint_text("Find a setting")
                .desired_width(f32::INFINITY),
        );

        let origin = Origin {
            from_level: cameras.rig().piece_of(&name).is_some(),
            view: Pose::new(
                cameras.view().pose.position - cameras.origin(),
                cameras.view().pose.rotation,
            ),
        };
        // What every camera has goes last.
        let common = Settings::new(CommonSettings::default());
        let mut rows: Vec<_> = camera
            .settings()
            .iter()
            .zip(now.iter().map(|(_, value)| value))
            .collect();
        rows.sort_by_key(|((setting, _), _)| common.get(setting.name()).is_ok());
        rows.retain(|((setting, _), _)| {
            format!("{} {}", setting.name(), setting.doc())
                .to_lowercase()
                .contains(&self.filter.to_lowercase())
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for ((setting, value), in_force) in rows {
                let unsaved = edits.unsaved().any(|edit| edit == (&name, setting.name()));
                let edited = ui
                    .push_id((&name, setting.name()), |ui| {
                        row(ui, setting, value, unsaved, &origin)
                    })
                    .inner;
                for (by, weight) in cameras.overrides_of(&name, setting.name()) {
                    let kind = if cameras.rig().zones().any(|(zone, _)| by == zone) {
                        "zone"
                    } else {
                        "override"
                    };
                    let now = if let Value::Number(number) = in_force {
                        format!("{number:.2}")
                    } else {
                        in_force.to_string()
                    };
                    ui.label(
                        RichText::new(format!(
                            "   now {now}: {kind} {by} at {:.0}%",
                            100.0 * weight
                        ))
                        .color(ACTIVE),
                    );
                }
                if let Some(value) = edited {
                    // A camera that is being edited stays on show, whatever comes on top meanwhile.
                    self.chosen = Some(Name::new(&name));
                    edits.set(cameras, &name, setting.name(), value);
                }
            }
        });
    }
}

/// What a row needs to know to give a setting a fresh value.
struct Origin {
    from_level: bool,
    /// In the level's coordinates.
    view: Pose,
}

fn row(
    ui: &mut Ui,
    setting: &Setting,
    value: &Value,
    unsaved: bool,
    origin: &Origin,
) -> Option<Value> {
    // A level's places and rails are the artist's work, and have no default to go back to.
    let resets = !(origin.from_level && matches!(value, Value::Place(_) | Value::Path(_)));
    let (eye, right) = (origin.view.position, origin.view.right());
    let fresh = match value {
        Value::Place(None) => Some(Value::Place(Some(eye))),
        Value::Path(None) => Some(Value::Path(
            Spline::new([eye - 2.0 * right, eye + 2.0 * right]).ok(),
        )),
        _ => None,
    };
    let label = |ui: &mut Ui| {
        let text = RichText::new(setting.name());
        let label = Label::new(if unsaved {
            text.strong().italics()
        } else {
            text
        })
        .truncate()
        .sense(egui::Sense::click());
        let sized = ui.allocate_ui(vec2(112.0, 18.0), |ui| {
            ui.set_min_width(112.0);
            ui.add(label)
        });
        let hint = format!(
            "{}{}",
            setting.doc(),
            if resets {
                "\n\nDouble-click for the default."
            } else {
                ""
            }
        );
        (sized.inner.on_hover_text(hint).double_clicked() && resets)
            .then(|| setting.default_value().clone())
    };
    let both = |ui: &mut Ui| {
        label(ui)
            .or(edit_setting(ui, setting, value))
            .or(fresh.filter(|_| ui.small_button("put it at the view").clicked()))
    };
    if matches!(value, Value::Curve(_)) {
        ui.vertical(both).inner
    } else {
        ui.horizontal(both).inner
    }
}
