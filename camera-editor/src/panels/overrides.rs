//! The settings that a zone changes while it is in effect.

use camera_kit::{Name, Override, Rig, Setting, Strength, Unit, Zone};
use egui::Ui;

use super::choices::{own_entries, whole_name};
use crate::desk::Desk;
use crate::edits::Kind;
use crate::style::heading;
use crate::widgets::{Entry, Picker, labelled, number_row, seconds_row, value_row, word_menu};
use crate::zones::has_inside;

/// Metres in from the sides at which overrides are full, when they are first made to go by that.
const USUAL_DEPTH: f32 = 1.5;

pub(super) fn edit(ui: &mut Ui, desk: &Desk, zone: &mut Zone) {
    let rig = desk.rig();
    heading(ui, "Settings that it changes");
    let mut index = 0;
    zone.overrides.retain_mut(|change| {
        index += 1;
        ui.push_id(index, |ui| edit_one(ui, rig, change)).inner
    });
    if let Some(added) = ui.horizontal(|ui| pick_new(ui, desk, zone)).inner {
        zone.overrides.push(added);
    }

    let Some(mut ease) = zone.overrides.first().map(|first| first.ease_in) else {
        zone.strength = Strength::Full;
        return;
    };
    if seconds_row(
        ui,
        "ease",
        "How long they take to ease in and out.",
        &mut ease,
    ) {
        for change in &mut zone.overrides {
            change.ease_in = ease;
            change.ease_out = ease;
        }
    }
    edit_strength(ui, desk, zone);
}

/// Returns whether it is to be kept.
fn edit_one(ui: &mut Ui, rig: &Rig, change: &mut Override) -> bool {
    let is_removed = ui.horizontal(|ui| {
        ui.weak(format!("of {}", whole_name(rig, change.camera)));
        ui.small_button("×")
            .on_hover_text("Leave this setting alone")
            .clicked()
    });
    if let Ok(camera) = rig.camera(change.camera)
        && let Ok(setting) = camera.settings().declaration(change.setting)
        && let Some(value) = value_row(ui, setting, &change.value)
    {
        change.value = value;
    }
    !is_removed.inner
}

/// A list of cameras, and one of the settings of that camera. Returns an override that changes nothing yet.
fn pick_new(ui: &mut Ui, desk: &Desk, zone: &Zone) -> Option<Override> {
    let rig = desk.rig();
    let id = ui.make_persistent_id("camera to change");
    let remembered = ui
        .data(|data| data.get_temp::<String>(id))
        .filter(|name| rig.has_camera(name));
    let on_top =
        Some(whole_name(rig, desk.cameras.active())).filter(|name| rig.piece_of(name).is_none());
    let name = remembered.or(on_top).unwrap_or_default();
    // It stays as it is when another camera comes on top.
    ui.data_mut(|data| data.insert_temp(id, name.clone()));

    let half = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
    // A rig file can't override a camera that the level has yet to bring.
    if let Some(picked) = Picker::new(&name)
        .width(half)
        .show(ui, "camera", || own_entries(rig, Kind::Camera))
    {
        ui.data_mut(|data| data.insert_temp(id, picked));
    }
    let settings = rig.camera(&name).ok()?.settings();
    let picked = Picker::new("Add setting").show(ui, "setting", || {
        let is_changed = |setting: &Setting| {
            let mut changes = zone.overrides.iter();
            changes.any(|change| change.camera == name.as_str() && change.setting == setting.name())
        };
        let unchanged = settings.iter().filter(|(setting, _)| !is_changed(setting));
        unchanged
            .map(|(setting, _)| Entry::new(setting.name(), "").with_tooltip(setting.doc()))
            .collect()
    })?;
    let mut added = Override::new(&name, &picked, settings.get(&picked).ok()?.clone());
    if let Some(first) = zone.overrides.first() {
        added = added.with_ease(first.ease_in, first.ease_in);
    }
    Some(added)
}

fn edit_strength(ui: &mut Ui, desk: &Desk, zone: &mut Zone) {
    let depth = match zone.strength {
        Strength::Depth(metres) => metres,
        _ => USUAL_DEPTH,
    };
    let mut values: Vec<Name> = desk.cameras.game_values().map(|(name, _)| name).collect();
    if let Strength::Value(name) = zone.strength
        && !values.contains(&name)
    {
        values.push(name);
    }
    let words: Vec<_> = values.iter().map(Name::to_string).collect();
    let mut choices = vec![("nothing", Strength::Full)];
    choices.extend(has_inside(zone).then_some(("depth", Strength::Depth(depth))));
    choices.extend(
        words
            .iter()
            .zip(values)
            .map(|(word, name)| (word.as_str(), Strength::Value(name))),
    );

    let doc = "They can grow with how far in the player is, or with one of the game's values.";
    labelled(ui, "scaled by", doc, |ui| {
        word_menu(ui, &mut zone.strength, &choices, "")
    });
    if let Strength::Depth(metres) = &mut zone.strength {
        let setting = Setting::new(
            "depth",
            "How far in from the sides they are full.",
            USUAL_DEPTH,
        );
        number_row(ui, &setting.with_range(Unit::Metres, 0.01..=1000.0), metres);
    }
}
