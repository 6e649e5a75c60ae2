//! The selected shake.

use egui::Ui;

use super::scrolled;
use crate::audition::{Audition, Script};
use crate::desk::Desk;
use crate::edits::{Content, Kind};
use crate::style::ACTIVE;
use crate::widgets::value_row;

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, name: &str) {
    let Ok(mut settings) = desk.rig().shake(name).cloned() else {
        return;
    };
    if ui
        .button("Audition")
        .on_hover_text("Plays it in the picture, at full strength")
        .clicked()
    {
        desk.work.audition = Some(Audition::playing(Script::Shake(name.into())));
    }
    if Kind::Shake.is_from_level(desk.rig(), name) || desk.rig().clip_of_shake(name).is_some() {
        ui.weak("It comes with the level, and is changed there.");
        return;
    }
    scrolled(ui, |ui| {
        let mut edited = None;
        for (setting, value) in settings.iter() {
            let row = ui.push_id(name, |ui| value_row(ui, setting, value));
            edited = edited.or(row.inner.map(|value| (setting.name(), value)));
        }
        if let Some((setting, value)) = edited
            && settings.set(setting, value).is_ok()
        {
            desk.put(Kind::Shake.item(name), Content::Shake(settings));
        }
        let about_it = format!("shake `{name}` ");
        for warning in desk.rig().warnings() {
            if let Some(what) = warning.strip_prefix(&about_it) {
                ui.colored_label(ACTIVE, format!("It {what}."));
            }
        }
    });
}
