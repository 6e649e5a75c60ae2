//! One row of the inspector: a setting's name and its control.

use camera_kit::parts::Driven;
use camera_kit::{Pose, Setting, Settings, Spline, Value};
use egui::{Label, RichText, Sense, Ui, Vec2, vec2};

use super::driven;
use super::widgets::edit_setting;

/// The room for a setting's name, in points. It is fixed so that the controls line up.
const LABEL_SIZE: Vec2 = vec2(112.0, 18.0);
/// Metres that a new path reaches to each side of the eye.
const NEW_PATH_HALF_LENGTH: f32 = 2.0;

/// What all the rows of one camera need to know.
pub(super) struct RowContext {
    pub camera_is_from_level: bool,
    /// The view's pose, in the level's coordinates.
    pub view_in_level: Pose,
    /// The camera's settings in the game or the preview, if it is running in either.
    pub running: Option<Settings>,
}

pub(super) struct SettingRow<'a> {
    pub setting: &'a Setting,
    /// The rig's value, which is the one that is edited.
    pub value: &'a Value,
    /// The value after zones and overrides.
    pub in_effect: &'a Value,
    pub driven: Option<&'a Driven>,
}

impl SettingRow<'_> {
    /// Returns the new value if it was changed.
    pub(super) fn show(
        &self,
        ui: &mut Ui,
        is_unsaved: bool,
        context: &RowContext,
    ) -> Option<Value> {
        let contents = |ui: &mut Ui| {
            let reset = self.label(ui, is_unsaved, context);
            if let Some(driven) = self.driven {
                driven::show(ui, self.setting, driven, context.running.as_ref());
                return None;
            }
            let edited = edit_setting(ui, self.setting, self.value);
            let placed = self.place_at_view_button(ui, context.view_in_level);
            reset.or(edited).or(placed)
        };
        if matches!(self.value, Value::Curve(_)) {
            ui.vertical(contents).inner
        } else {
            ui.horizontal(contents).inner
        }
    }

    /// Shows the setting's name. Returns its default value if a double click resets it.
    fn label(&self, ui: &mut Ui, is_unsaved: bool, context: &RowContext) -> Option<Value> {
        // A level's places and rails are the artist's work, and have no default to go back to.
        let is_spatial = matches!(self.value, Value::Place(_) | Value::Path(_));
        let is_authored = context.camera_is_from_level && is_spatial;
        let can_reset = !is_authored && self.driven.is_none();

        let mut text = RichText::new(self.setting.name());
        if is_unsaved {
            text = text.strong().italics();
        }
        // The label may be cut short, so the tooltip has the name too.
        let mut tooltip = format!("{}: {}", self.setting.name(), self.setting.doc());
        if let Some(alias) = self.setting.alias() {
            tooltip += &format!("\n\nIts part calls it {alias}.");
        }
        if can_reset {
            tooltip.push_str("\n\nDouble-click for the default.");
        }

        let label = ui.allocate_ui(LABEL_SIZE, |ui| {
            ui.set_min_width(LABEL_SIZE.x);
            ui.add(Label::new(text).truncate().sense(Sense::click()))
        });
        let label = label.inner.on_hover_text(tooltip);
        if can_reset && label.double_clicked() {
            Some(self.setting.default_value().clone())
        } else {
            None
        }
    }

    /// Offers a first value for a place or a path that is not set. Returns it if it is taken.
    fn place_at_view_button(&self, ui: &mut Ui, view: Pose) -> Option<Value> {
        let eye = view.position;
        let first_value = match self.value {
            Value::Place(None) => Value::Place(Some(eye)),
            Value::Path(None) => {
                let half = NEW_PATH_HALF_LENGTH * view.right();
                Value::Path(Spline::new([eye - half, eye + half]).ok())
            }
            _ => return None,
        };
        let button = ui.small_button("put it at the view");
        button.clicked().then_some(first_value)
    }
}
