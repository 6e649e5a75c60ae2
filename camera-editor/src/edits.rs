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

    /// Why the rig can't take it now. A reload can take away its camera, or its setting's part.
    fn obstacle(&self, rig: &Rig) -> Option<String> {
        let name = &self.camera;
        let setting = self.setting;
        let Ok(camera) = rig.camera(name) else {
            return Some(format!(
                "`{name}` can be saved only while its level is loaded"
            ));
        };
        let cause = match camera.settings().declaration(setting) {
            Err(_) => format!("it no longer has `{setting}`"),
            Ok(declared) if camera.driven().any(|(driven, _)| driven == declared.name()) => {
                format!("`{setting}` is now driven")
            }
            Ok(declared) => declared.check(&self.to).err()?.to_string(),
        };
        Some(format!("An edit to `{name}` is not saved: {cause}"))
    }

    /// Takes the name that the camera now has for its setting, of which the old may be an alias.
    fn follow_renaming(&mut self, rig: &Rig) {
        if let Ok(camera) = rig.camera(&self.camera)
            && let Ok(declared) = camera.settings().declaration(self.setting)
        {
            self.setting = declared.name();
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Edits {
    undo_stack: Vec<Change>,
    redo_stack: Vec<Change>,
    /// One change for each setting that differs from the file, from the file's value to the rig's.
    unsaved: Vec<Change>,
    /// The last change is still being dragged or typed. That is one step to undo, however long it
    /// lasts.
    in_gesture: bool,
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
            Some(last) if self.in_gesture && last.is_of(camera, setting) => last.to = change.to,
            _ => self.undo_stack.push(change),
        }
        self.redo_stack.clear();
        self.in_gesture = true;
    }

    /// Returns whether the rig changed in this frame.
    pub(crate) fn end_frame(&mut self, is_dragging_or_typing: bool) -> bool {
        if !is_dragging_or_typing {
            self.in_gesture = false;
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
        self.in_gesture = false;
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

    /// Why an unsaved edit can't be saved, if one can't.
    pub(crate) fn why_one_waits(&self, rig: &Rig) -> Option<String> {
        self.unsaved.iter().find_map(|change| change.obstacle(rig))
    }

    /// Writes the edits to the rig file. Those that the rig can't take now stay unsaved.
    pub(crate) fn save(
        &mut self,
        path: &Path,
        rig: &Rig,
        registry: &Registry,
    ) -> Result<(), FileError> {
        let in_rig = self
            .unsaved
            .iter()
            .filter(|change| change.obstacle(rig).is_none())
            .map(|change| (change.camera.as_str(), change.setting));
        camera_kit::save_settings(path, rig, in_rig, registry)?;
        self.unsaved.retain(|change| change.obstacle(rig).is_some());
        Ok(())
    }

    /// Makes the unsaved edits to a rig that has just been loaded from the file.
    pub(crate) fn reapply(&mut self, rig: &mut Rig) {
        for change in self.undo_stack.iter_mut().chain(&mut self.redo_stack) {
            change.follow_renaming(rig);
        }
        for change in &mut self.unsaved {
            change.follow_renaming(rig);
            if change.obstacle(rig).is_some() {
                continue;
            }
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

    /// Applies an undo or a redo. If the rig can't take it now, the change waits among the unsaved
    /// edits, and takes effect with a reload that can.
    fn apply_or_defer(&mut self, cameras: &mut Manager, change: &Change) {
        if change.obstacle(cameras.rig()).is_some() {
            self.mark_unsaved(change);
        } else {
            self.apply(cameras, &change.camera, change.setting, change.to.clone());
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

/// Returns the setting's old value, or `None` if the setting is missing or refuses the new one.
fn replace_value(rig: &mut Rig, camera: &str, setting: &str, value: Value) -> Option<Value> {
    let settings = rig.settings_mut(camera).ok()?;
    let old = settings.get(setting).ok()?.clone();
    settings.set(setting, value).ok()?;
    Some(old)
}
