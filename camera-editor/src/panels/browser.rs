//! The top of a tab: which thing is selected, and making, duplicating, renaming and deleting one.

use camera_kit::glam::{Quat, Vec3};
use camera_kit::parts::Ability;
use camera_kit::{Pose, Sequence, Volume, Zone};
use egui::text::{CCursor, CCursorRange};
use egui::{Button, Key, TextEdit, Ui};

use super::choices::entries;
use crate::desk::Desk;
use crate::edits::{Content, Kind, plans};
use crate::placement::rounded;
use crate::widgets::{Entry, Picker};
use crate::zones::USUAL_SIZE;

/// Points beside the list, for the button that makes a new thing.
const NEW_BUTTON_WIDTH: f32 = 64.0;
/// Seconds that a new shot lasts.
pub(super) const USUAL_SHOT_TIME: f32 = 2.0;
const ON_TOP: &str = "(whichever is on top)";

/// A list of parts to start a camera from.
struct Starter {
    title: &'static str,
    doc: &'static str,
    parts: &'static [&'static str],
}

const STARTERS: [Starter; 3] = [
    Starter {
        title: "Here, watching the player",
        doc: "Stands where the view is now, and turns to hold the player at a place on screen.",
        parts: &["subject", "placed", "composer"],
    },
    Starter {
        title: "Here, still",
        doc: "Stands where the view is now, and looks the same way.",
        parts: &["subject", "placed"],
    },
    Starter {
        title: "Behind the player",
        doc: "Trails the player on an arm that is steered, and that walls shorten.",
        parts: &["subject", "lag", "steer", "arm", "boom"],
    },
];

/// Returns the name of what is selected, if there is anything.
pub(super) fn show(ui: &mut Ui, desk: &mut Desk, kind: Kind) -> Option<String> {
    ui.horizontal(|ui| {
        list(ui, desk, kind);
        new_button(ui, desk, kind);
    });
    let Some(name) = desk.selected(kind) else {
        ui.weak(match kind {
            Kind::Zone => {
                "There are no zones yet. Draw one with Box or Sphere, over the picture.".into()
            }
            _ => format!("There are no {kind}s yet."),
        });
        return None;
    };
    ui.horizontal(|ui| actions(ui, desk, kind, &name));
    desk.selected(kind)
}

fn list(ui: &mut Ui, desk: &mut Desk, kind: Kind) {
    let mut title = desk.selected(kind).unwrap_or_default();
    let width = ui.available_width() - NEW_BUTTON_WIDTH - ui.spacing().item_spacing.x;
    if kind == Kind::Camera && desk.work.selection.chosen(kind, desk.cameras).is_none() {
        title += " (on top)";
    }
    let mut picker = Picker::new(&title).width(width);
    if kind == Kind::Camera {
        picker = picker.starting_with(Entry::new(ON_TOP, ""));
    }
    match picker
        .show(ui, "selected", || entries(desk.rig(), kind))
        .as_deref()
    {
        Some(ON_TOP) => desk.work.selection.follow_the_top(),
        Some(name) => desk.work.selection.choose(kind, name),
        None => return,
    }
    desk.work.audition = None;
}

fn new_button(ui: &mut Ui, desk: &mut Desk, kind: Kind) {
    if kind == Kind::Camera {
        return new_camera(ui, desk);
    }
    if !ui
        .add(Button::new("New").min_size(egui::vec2(NEW_BUTTON_WIDTH, 0.0)))
        .clicked()
    {
        return;
    }
    let content = match kind {
        Kind::Zone => zone_around_player(desk),
        Kind::Sequence => desk.selected(Kind::Camera).map(|camera| {
            Content::Sequence(Sequence::default().with_shot(&camera, USUAL_SHOT_TIME))
        }),
        _ => desk
            .stock
            .shakes()
            .next()
            .map(|(_, settings)| Content::Shake(settings.clone())),
    };
    if let Some(content) = content {
        desk.work.audition = None;
        desk.create(kind, &kind.to_string(), content);
    }
}

fn zone_around_player(desk: &Desk) -> Option<Content> {
    let centre = rounded(desk.feet + desk.horizon.up() * USUAL_SIZE / 2.0);
    let volume = Volume::cuboid(Pose::new(centre, Quat::IDENTITY), Vec3::splat(USUAL_SIZE)).ok()?;
    Some(Content::Zone(Zone::new(volume).into()))
}

fn new_camera(ui: &mut Ui, desk: &mut Desk) {
    let registry = desk.registry;
    let mut picker = Picker::new("New").width(NEW_BUTTON_WIDTH);
    for starter in &STARTERS {
        if starter.parts.iter().all(|part| registry.part(part).is_ok()) {
            picker = picker.starting_with(Entry::new(starter.title, "").with_tooltip(starter.doc));
        }
    }
    let picked = picker.show(ui, "new", || {
        // A clip can only come from a level.
        let types = registry
            .iter()
            .filter(|known| !known.can(Ability::PlaysClip));
        types
            .map(|known| Entry::new(known.name(), "type").with_tooltip(known.doc()))
            .collect()
    });
    let Some(picked) = picked else {
        return;
    };
    let camera_type = match STARTERS.iter().find(|starter| starter.title == picked) {
        Some(starter) => registry.list_of(starter.parts),
        None => registry.get(&picked).cloned(),
    };
    if let Ok(camera_type) = camera_type {
        let spec = desk
            .camera_at_view(&camera_type)
            .with_an_input(desk.rig(), "");
        desk.create(Kind::Camera, "camera", Content::Camera(spec));
    }
}

fn actions(ui: &mut Ui, desk: &mut Desk, kind: Kind, name: &str) {
    let renaming = ui.make_persistent_id(("renaming", kind, name));
    if ui.data(|data| data.get_temp::<String>(renaming)).is_some() {
        return name_field(ui, desk, kind, name, renaming);
    }
    if ui.button("Duplicate").clicked() {
        let copy = plans::unused_name(desk.rig(), kind, name);
        if desk.attempt(plans::duplicate(desk.rig(), kind, name, &copy)) {
            desk.work.selection.choose(kind, &copy);
        }
    }
    let fixed = if kind.is_from_level(desk.rig(), name) {
        Some("It comes with the level. Change it there, or duplicate it.")
    } else {
        kind.is_in(desk.stock, name)
            .then_some("Every rig has it. Duplicate it to make one of your own.")
    };
    let mut button = |text: &str| {
        let button = ui.add_enabled(fixed.is_none(), Button::new(text));
        button
            .on_disabled_hover_text(fixed.unwrap_or_default())
            .clicked()
    };
    let starts_renaming = button("Rename");
    if button("Delete") {
        desk.attempt(plans::delete(desk.rig(), kind, name));
    }
    if starts_renaming {
        ui.data_mut(|data| data.insert_temp(renaming, name.to_owned()));
        // The field must have the keyboard from this frame on, or the first letters would go to the game.
        ui.ctx()
            .request_discard("the name field takes the buttons' place");
    }
}

/// The name so far is kept under `id`. Enter or a click elsewhere takes it, and Escape drops it.
fn name_field(ui: &mut Ui, desk: &mut Desk, kind: Kind, name: &str, id: egui::Id) {
    let mut typed = ui
        .data(|data| data.get_temp::<String>(id))
        .unwrap_or_default();
    let mut field = TextEdit::singleline(&mut typed)
        .desired_width(f32::INFINITY)
        .show(ui);
    if !field.response.lost_focus() {
        if !field.response.has_focus() {
            field.response.request_focus();
            let whole = CCursorRange::two(CCursor::new(0), CCursor::new(typed.chars().count()));
            field.state.cursor.set_char_range(Some(whole));
            field.state.store(ui.ctx(), field.response.id);
        }
        ui.data_mut(|data| data.insert_temp(id, typed));
        return;
    }
    ui.data_mut(|data| data.remove::<String>(id));
    let new_name = typed.trim();
    let is_dropped = ui.input(|input| input.key_pressed(Key::Escape));
    if !is_dropped
        && new_name != name
        && desk.attempt(plans::rename(desk.rig(), kind, name, new_name))
    {
        desk.work.selection.choose(kind, new_name);
        desk.work.audition = None;
    }
}
