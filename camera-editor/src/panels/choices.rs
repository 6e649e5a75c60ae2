//! Picking one of the rig's things.

use camera_kit::{Name, Rig};
use egui::Ui;

use crate::edits::Kind;
use crate::widgets::{Entry, Picker};

/// What stands for no choice.
const NONE: &str = "(none)";

/// Each thing of a kind, with where it is from and, for a camera, what it is.
pub(super) fn entries(rig: &Rig, kind: Kind) -> Vec<Entry> {
    let entry = |name: &str| {
        let mut notes = Vec::new();
        if kind == Kind::Camera
            && let Ok(camera) = rig.camera(name)
        {
            let camera_type = camera.camera_type();
            let is_telling = camera_type.name() != name && !camera_type.is_list();
            notes.extend(is_telling.then_some(camera_type.name()));
        }
        notes.extend(kind.is_from_level(rig, name).then_some("level"));
        Entry::new(name, notes.join(", "))
    };
    kind.names(rig).into_iter().map(entry).collect()
}

/// Those that aren't the level's.
pub(super) fn own_entries(rig: &Rig, kind: Kind) -> Vec<Entry> {
    let mut entries = entries(rig, kind);
    entries.retain(|entry| !kind.is_from_level(rig, &entry.name));
    entries
}

pub(super) fn whole_name(rig: &Rig, name: Name) -> String {
    rig.name_of(name)
        .map_or_else(|| name.to_string(), String::from)
}

/// Picks a thing that a rig file can name, or none. Of a level's things, those are only its cameras.
pub(super) fn pick_optional(ui: &mut Ui, rig: &Rig, kind: Kind, chosen: &mut Option<Name>) {
    let title = chosen.map_or(NONE.into(), |name| whole_name(rig, name));
    let picker = Picker::new(&title).starting_with(Entry::new(NONE, ""));
    let picked = picker.show(ui, "choice", || match kind {
        Kind::Camera => entries(rig, kind),
        _ => own_entries(rig, kind),
    });
    if let Some(name) = picked {
        *chosen = (name != NONE).then(|| Name::new(&name));
    }
}
