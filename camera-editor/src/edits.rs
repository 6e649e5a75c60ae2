//! Changes to settings: making them, undoing them, and saving them.

use std::path::Path;

use camera_kit::{FileError, Manager, Registry, Rig, Value};

#[derive(Clone, Debug)]
struct Change {
    camera: String,
    setting: &'static str,
    from: Value,
    to: Value,
}

impl Change {
    fn is_of(&self, camera: &str, setting: &str) -> bool {
        self.camera == camera && self.setting == setting
    }

    fn reversed(&self) -> Self {
        Self {
            camera: self.camera.clone(),
            setting: self.setting,
            from: self.to.clone(),
            to: self.from.clone(),
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Edits {
    undo_stack: Vec<Change>,
    redo_stack: Vec<Change>,
    /// One change for each setting that differs from the file, from the file's value to the rig's.
    unsaved: Vec<Change>,
    /// The last change is still being dragged. A drag is one step to undo, however long it lasts.
    dragging: bool,
    changed_this_frame: bool,
}

impl Edits {
    /// Changes a setting, as a step that can be undone. A value that the setting can't take is
    /// ignored.
    pub(crate) fn set(
        &mut self,
        cameras: &mut Manager,
        camera: &str,
        setting: &'static str,
        value: Value,
    ) {
        let Some(change) = self.apply(cameras, camera, setting, value) else {
            return;
        };
        match self.undo_stack.last_mut() {
            Some(last) if self.dragging && last.is_of(camera, setting) => last.to = change.to,
            _ => self.undo_stack.push(change),
        }
        self.redo_stack.clear();
        self.dragging = true;
    }

    /// Returns whether the rig changed in this frame.
    pub(crate) fn end_frame(&mut self, pointer_is_down: bool) -> bool {
        if !pointer_is_down {
            self.dragging = false;
        }
        std::mem::take(&mut self.changed_this_frame)
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.undo_stack.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.redo_stack.is_empty()
    }

    pub(crate) fn undo(&mut self, cameras: &mut Manager) {
        if let Some(change) = self.undo_stack.pop() {
            self.apply_or_defer(cameras, &change.reversed());
            self.redo_stack.push(change);
        }
    }

    pub(crate) fn redo(&mut self, cameras: &mut Manager) {
        if let Some(change) = self.redo_stack.pop() {
            self.apply_or_defer(cameras, &change);
            self.undo_stack.push(change);
        }
    }

    /// The camera's name and the setting's name of each unsaved edit.
    pub(crate) fn unsaved(&self) -> impl Iterator<Item = (&str, &str)> {
        self.unsaved
            .iter()
            .map(|change| (change.camera.as_str(), change.setting))
    }

    /// Writes the edits to the rig file. Edits to cameras that aren't loaded stay unsaved.
    pub(crate) fn save(
        &mut self,
        path: &Path,
        rig: &Rig,
        registry: &Registry,
    ) -> Result<(), FileError> {
        let loaded = self
            .unsaved()
            .filter(|(camera, setting)| has_setting(rig, camera, setting));
        camera_kit::save_settings(path, rig, loaded, registry)?;
        self.unsaved
            .retain(|change| !has_setting(rig, &change.camera, change.setting));
        Ok(())
    }

    /// Makes the unsaved edits to a rig that has just been loaded from the file.
    pub(crate) fn reapply(&mut self, rig: &mut Rig) {
        for change in &mut self.unsaved {
            let replaced = replace_value(rig, &change.camera, change.setting, change.to.clone());
            if let Some(in_file) = replaced {
                change.from = in_file;
            }
        }
        self.forget_edits_that_match_the_file();
    }

    /// Changes the rig. Returns `None` if the value is refused, or the setting already has it.
    fn apply(
        &mut self,
        cameras: &mut Manager,
        camera: &str,
        setting: &'static str,
        to: Value,
    ) -> Option<Change> {
        let from = cameras.edit_rig(|rig| replace_value(rig, camera, setting, to.clone()))?;
        if from == to {
            return None;
        }
        let change = Change {
            camera: camera.into(),
            setting,
            from,
            to,
        };
        self.mark_unsaved(&change);
        Some(change)
    }

    /// Applies an undo or a redo. If its camera isn't loaded, the change waits among the unsaved
    /// edits, and takes effect when the camera is.
    fn apply_or_defer(&mut self, cameras: &mut Manager, change: &Change) {
        let applied = self.apply(cameras, &change.camera, change.setting, change.to.clone());
        if applied.is_none() && cameras.rig().camera(&change.camera).is_err() {
            self.mark_unsaved(change);
        }
    }

    fn mark_unsaved(&mut self, change: &Change) {
        let earlier = self
            .unsaved
            .iter_mut()
            .find(|earlier| earlier.is_of(&change.camera, change.setting));
        match earlier {
            Some(earlier) => earlier.to = change.to.clone(),
            None => self.unsaved.push(change.clone()),
        }
        self.forget_edits_that_match_the_file();
        self.changed_this_frame = true;
    }

    fn forget_edits_that_match_the_file(&mut self) {
        self.unsaved.retain(|change| change.from != change.to);
    }
}

fn has_setting(rig: &Rig, camera: &str, setting: &str) -> bool {
    rig.camera(camera)
        .is_ok_and(|camera| camera.settings().get(setting).is_ok())
}

/// Returns the setting's old value, or `None` if the setting is missing or refuses the new one.
fn replace_value(rig: &mut Rig, camera: &str, setting: &str, value: Value) -> Option<Value> {
    let settings = rig.settings_mut(camera).ok()?;
    let old = settings.get(setting).ok()?.clone();
    settings.set(setting, value).ok()?;
    Some(old)
}
