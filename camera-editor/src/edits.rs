//! Changes to settings: making them, taking them back, and saving them.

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
}

#[derive(Debug, Default)]
pub(crate) struct Edits {
    done: Vec<Change>,
    undone: Vec<Change>,
    /// For each setting that differs from the file, from what to what.
    unsaved: Vec<Change>,
    /// The last change is still being dragged, and so is one step to undo however long that goes on.
    dragging: bool,
    changed: bool,
}

impl Edits {
    /// A value that the setting can't take is ignored.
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
        match self
            .done
            .last_mut()
            .filter(|last| self.dragging && last.is_of(camera, setting))
        {
            Some(last) => last.to = change.to,
            None => self.done.push(change),
        }
        self.undone.clear();
        self.dragging = true;
    }

    /// Returns whether the rig changed in this frame.
    pub(crate) fn end_frame(&mut self, pointer_is_down: bool) -> bool {
        self.dragging &= pointer_is_down;
        std::mem::take(&mut self.changed)
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.done.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    pub(crate) fn undo(&mut self, cameras: &mut Manager) {
        if let Some(change) = self.done.pop() {
            self.repeat(
                cameras,
                Change {
                    from: change.to.clone(),
                    to: change.from.clone(),
                    ..change.clone()
                },
            );
            self.undone.push(change);
        }
    }

    pub(crate) fn redo(&mut self, cameras: &mut Manager) {
        if let Some(change) = self.undone.pop() {
            self.repeat(cameras, change.clone());
            self.done.push(change);
        }
    }

    /// Each as a camera and a setting.
    pub(crate) fn unsaved(&self) -> impl Iterator<Item = (&str, &str)> {
        self.unsaved
            .iter()
            .map(|change| (change.camera.as_str(), change.setting))
    }

    /// Edits to cameras that aren't loaded just now stay unsaved.
    pub(crate) fn save(
        &mut self,
        path: &Path,
        rig: &Rig,
        registry: &Registry,
    ) -> Result<(), FileError> {
        let is_there = |camera: &str, setting: &str| {
            rig.camera(camera)
                .is_ok_and(|camera| camera.settings().get(setting).is_ok())
        };
        camera_kit::save_settings(
            path,
            rig,
            self.unsaved()
                .filter(|(camera, setting)| is_there(camera, setting)),
            registry,
        )?;
        self.unsaved
            .retain(|change| !is_there(&change.camera, change.setting));
        Ok(())
    }

    pub(crate) fn reapply(&mut self, rig: &mut Rig) {
        for change in &mut self.unsaved {
            if let Some(in_file) = replace(rig, &change.camera, change.setting, change.to.clone()) {
                change.from = in_file;
            }
        }
        self.unsaved.retain(|change| change.from != change.to);
    }

    fn apply(
        &mut self,
        cameras: &mut Manager,
        camera: &str,
        setting: &'static str,
        to: Value,
    ) -> Option<Change> {
        let from = cameras
            .edit_rig(|rig| replace(rig, camera, setting, to.clone()))
            .filter(|from| *from != to)?;
        let change = Change {
            camera: camera.into(),
            setting,
            from,
            to,
        };
        self.note(&change);
        Some(change)
    }

    /// One to a camera that isn't loaded just now takes effect when it is.
    fn repeat(&mut self, cameras: &mut Manager, change: Change) {
        if self
            .apply(cameras, &change.camera, change.setting, change.to.clone())
            .is_none()
            && cameras.rig().camera(&change.camera).is_err()
        {
            self.note(&change);
        }
    }

    fn note(&mut self, change: &Change) {
        match self
            .unsaved
            .iter_mut()
            .find(|known| known.is_of(&change.camera, change.setting))
        {
            Some(known) => known.to = change.to.clone(),
            None => self.unsaved.push(change.clone()),
        }
        self.unsaved.retain(|change| change.from != change.to);
        self.changed = true;
    }
}

/// Returns the value that it had.
fn replace(rig: &mut Rig, camera: &str, setting: &str, value: Value) -> Option<Value> {
    let settings = rig.settings_mut(camera).ok()?;
    let old = settings.get(setting).ok()?.clone();
    settings.set(setting, value).ok().map(|()| old)
}
