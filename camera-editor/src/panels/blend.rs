//! The rules for blends.

use camera_kit::{Blend, Rig};
use egui::{Button, Ui};

use super::choices::entries;
use super::scrolled;
use crate::audition::{Audition, Script};
use crate::desk::Desk;
use crate::edits::{Content, Ends, Item, Kind, Plan};
use crate::style::heading;
use crate::widgets::{Entry, Picker, edit_blend, labelled, short};

const ANY: &str = "(any)";

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) {
    scrolled(ui, |ui| {
        selected_rule(ui, desk);
        heading(ui, "Rules");
        let mut rules = Ends::all_in(desk.rig());
        rules.push(Ends::default());
        rules.sort();
        for ends in rules {
            ui.horizontal(|ui| list_line(ui, desk, ends));
        }
    });
}

/// Any two ends can be selected. They become a rule with their first change.
fn selected_rule(ui: &mut Ui, desk: &mut Desk) {
    let mut ends = desk.work.selection.blend.clone();
    pick_end(ui, desk.rig(), "from", &mut ends.from);
    pick_end(ui, desk.rig(), "to", &mut ends.to);
    desk.work.selection.blend = ends.clone();

    let is_rule = ends.blend_in(desk.rig()).is_some() || ends == Ends::default();
    let blend = blend_between(&ends, desk.rig());
    let mut edited = blend;
    let mut is_added = false;
    ui.horizontal(|ui| {
        if ui
            .button("Audition")
            .on_hover_text("Plays it in the picture")
            .clicked()
        {
            audition(desk, &ends);
        }
        if is_rule {
            delete_button(ui, desk, &ends);
        } else {
            is_added = ui.button("Add rule").clicked();
            ui.weak("It has none yet.");
        }
    });
    ui.push_id(&ends, |ui| edit_blend(ui, &mut edited));
    if is_added || edited != blend {
        desk.put(Item::Blend(ends), Content::Blend(edited));
    }
}

/// The blend of the rule with these ends, or of the one that would stand in for it.
fn blend_between(ends: &Ends, rig: &Rig) -> Blend {
    // No rule names a camera that has no name.
    let end = |end: &Option<String>| end.clone().unwrap_or_default();
    ends.blend_in(rig)
        .unwrap_or_else(|| rig.blend(&end(&ends.from), &end(&ends.to)))
}

fn pick_end(ui: &mut Ui, rig: &Rig, name: &str, end: &mut Option<String>) {
    end.take_if(|camera| !rig.has_camera(&*camera) && !rig.expects_camera(camera.as_str().into()));
    let doc = "A rule that names both cameras comes first, then one with only `to`, then one with only `from`.";
    let picked = labelled(ui, name, doc, |ui| {
        let picker = Picker::new(end.as_deref().unwrap_or(ANY)).starting_with(Entry::new(ANY, ""));
        picker.show(ui, "end", || entries(rig, Kind::Camera))
    });
    if let Some(camera) = picked {
        *end = (camera != ANY).then_some(camera);
    }
}

fn delete_button(ui: &mut Ui, desk: &mut Desk, ends: &Ends) {
    let is_stock = *ends == Ends::default() || ends.blend_in(desk.stock).is_some();
    let button = ui.add_enabled(!is_stock, Button::new("Delete"));
    if button
        .on_disabled_hover_text("Every rig has this rule.")
        .clicked()
    {
        desk.attempt(Ok(Plan::default().remove(Item::Blend(ends.clone()))));
    }
}

fn list_line(ui: &mut Ui, desk: &mut Desk, ends: Ends) {
    if ui
        .small_button("Play")
        .on_hover_text("Audition it")
        .clicked()
    {
        audition(desk, &ends);
    }
    let seconds = blend_between(&ends, desk.rig()).time;
    let time = if seconds == 0.0 {
        "cut".into()
    } else {
        format!("{} s", short(seconds))
    };
    let line = Button::selectable(desk.work.selection.blend == ends, ends.to_string())
        .right_text(time)
        .truncate()
        .min_size(egui::vec2(ui.available_width(), 0.0));
    if ui.add(line).clicked() {
        desk.work.selection.blend = ends;
    }
}

fn audition(desk: &mut Desk, ends: &Ends) {
    desk.work.audition = Script::for_rule(ends, desk.cameras).map(Audition::playing);
    desk.work.refusal = desk
        .work
        .audition
        .is_none()
        .then(|| "No two cameras blend by this rule".into());
}
