//! How the rig differs from its file, and saving that.

use std::path::Path;

use camera_kit::editing::{Edit, save_edits};
use camera_kit::{Registry, Rig, Value};

use super::change::{Change, Rename};
use super::item::{Content, Item, Kind};

#[derive(Debug, Default)]
pub(super) struct Unsaved {
    /// At most one for each item, from what the file has to what the designer wants. A change to a whole
    /// camera takes in those to its settings.
    changes: Vec<Change>,
    /// In order. The file makes each wherever it has the name, so while there are any, an item that has
    /// been changed back must still be written.
    renames: Vec<Rename>,
}

impl Unsaved {
    pub(super) fn count(&self) -> usize {
        self.changes
            .iter()
            .filter(|change| change.has_effect())
            .count()
    }

    pub(super) fn has_setting(&self, camera: &str, setting: &'static str) -> bool {
        self.changes.iter().any(|change| match &change.item {
            Item::Setting {
                camera: of,
                setting: which,
            } => of == camera && *which == setting && change.has_effect(),
            Item::Named(Kind::Camera, name) if name == camera => {
                value_in(change.from.as_ref(), setting) != value_in(change.to.as_ref(), setting)
            }
            _ => false,
        })
    }

    pub(super) fn note_rename(&mut self, rename: Rename) {
        if self.renames.last() == Some(&rename.reversed()) {
            self.renames.pop();
        } else {
            self.renames.push(rename);
        }
    }

    pub(super) fn note(&mut self, mut change: Change) {
        if !self.add_to_whole_camera(&change) {
            self.take_in_settings(&mut change);
            match self.changes.iter_mut().find(|old| old.item == change.item) {
                Some(earlier) => earlier.to = change.to,
                None => self.changes.push(change),
            }
        }
        self.forget_what_matches_the_file();
    }

    /// Returns whether `change` is to a setting of a camera that has been changed as a whole.
    fn add_to_whole_camera(&mut self, change: &Change) -> bool {
        let Item::Setting { camera, .. } = &change.item else {
            return false;
        };
        let whole = Kind::Camera.item(camera);
        let found = self.changes.iter_mut().find(|old| old.item == whole);
        found.is_some_and(|whole| set_in(whole.to.as_mut(), &change.item, change.to.as_ref()))
    }

    /// Has a change to a whole camera start from the file's values, in place of those to its settings.
    fn take_in_settings(&mut self, change: &mut Change) {
        let Item::Named(Kind::Camera, name) = &change.item else {
            return;
        };
        self.changes.retain(|old| {
            let is_of_camera = matches!(&old.item, Item::Setting { camera, .. } if camera == name);
            !(is_of_camera && set_in(change.from.as_mut(), &old.item, old.from.as_ref()))
        });
    }

    fn forget_what_matches_the_file(&mut self) {
        if self.renames.is_empty() {
            self.changes.retain(Change::has_effect);
        }
    }

    /// Makes the changes to a rig that has just been loaded. Those that it can't take wait.
    pub(super) fn reapply(&mut self, rig: &mut Rig) {
        self.sort();
        for change in &mut self.changes {
            change.follow_renaming(rig);
            if change.has_effect()
                && let Ok(made) = change.make(rig)
            {
                *change = made;
            }
        }
        self.forget_what_matches_the_file();
    }

    /// Puts what can be named before what names it.
    fn sort(&mut self) {
        self.changes.sort_by(|a, b| a.item.cmp(&b.item));
    }

    /// Writes the changes to the file. Any that can't be saved now stay, and the error says why.
    pub(super) fn save(
        &mut self,
        path: &Path,
        rig: &mut Rig,
        registry: &Registry,
    ) -> Result<(), String> {
        let in_file = match path.exists() {
            true => camera_kit::load_rig(path, registry).map_err(|error| error.to_string())?,
            false => camera_kit::default_rig(),
        };
        self.sort();
        let mut waiting = Vec::new();
        let mut problem = None;
        let mut edits: Vec<_> = self.renames.iter().map(rename_edit).collect();
        for change in &self.changes {
            // One that has waited may be possible by now.
            let is_possible = !change.has_effect() || {
                let outcome = check_is_files(change, rig, &in_file).and_then(|()| change.make(rig));
                outcome
                    .map_err(|cause| problem.get_or_insert(cause))
                    .is_ok()
            };
            if is_possible {
                edits.push(change.item.as_edit());
            } else {
                waiting.push(change.clone());
            }
        }
        save_edits(path, rig, &edits, registry).map_err(|error| error.to_string())?;
        self.changes = waiting;
        self.renames.clear();
        problem.map_or(Ok(()), Err)
    }
}

fn rename_edit(rename: &Rename) -> Edit<'_> {
    Edit::Rename {
        kind: rename.kind.name_kind(),
        from: &rename.from,
        to: &rename.to,
    }
}

/// Refuses a change to what the game's code adds. With that in the file too, the game would add it twice.
fn check_is_files(change: &Change, rig: &Rig, in_file: &Rig) -> Result<(), String> {
    let (kind, name) = match &change.item {
        Item::Named(kind, name) if change.from.is_some() => (*kind, name),
        Item::Setting { camera, .. } if rig.has_camera(camera) => (Kind::Camera, camera),
        _ => return Ok(()),
    };
    if kind.is_in(in_file, name) || kind.is_from_level(rig, name) {
        return Ok(());
    }
    Err(format!(
        "The {kind} `{name}` is not saved, because the game's code adds it. Duplicate it, and edit the copy"
    ))
}

fn value_in<'a>(camera: Option<&'a Content>, setting: &str) -> Option<&'a Value> {
    match camera? {
        Content::Camera(spec) => spec.settings.get(setting).ok(),
        _ => None,
    }
}

/// Gives a setting a value within a whole camera. Returns whether the camera has that setting.
fn set_in(camera: Option<&mut Content>, setting: &Item, value: Option<&Content>) -> bool {
    match (camera, setting, value) {
        (
            Some(Content::Camera(spec)),
            Item::Setting { setting, .. },
            Some(Content::Value(value)),
        ) => spec.settings.set(*setting, value.clone()).is_ok(),
        _ => false,
    }
}
