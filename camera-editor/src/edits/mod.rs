//! Changes to the rig: making them, undoing them, and saving them.
//!
//! Every edit gives some [`Item`]s new [`Content`]. So undoing, saving and outlasting a reload are written
//! once, and a panel or a handle only says what a thing is to become.

mod camera_spec;
mod change;
mod item;
pub(crate) mod plans;
mod references;
mod unsaved;

use std::path::Path;

use camera_kit::{Manager, Registry, Rig, RigCamera};

pub(crate) use camera_spec::{CameraSpec, INPUTS};
use change::{Change, Rename};
pub(crate) use item::{Content, Ends, Item, Kind};
use unsaved::Unsaved;

/// What some items are to become, in order. `None` removes one.
#[derive(Debug, Default)]
pub(crate) struct Plan {
    writes: Vec<(Item, Option<Content>)>,
    rename: Option<Rename>,
}

impl Plan {
    #[must_use]
    pub(crate) fn put(mut self, item: Item, content: Content) -> Self {
        self.writes.push((item, Some(content)));
        self
    }

    #[must_use]
    pub(crate) fn remove(mut self, item: Item) -> Self {
        self.writes.push((item, None));
        self
    }
}

/// What one Undo takes back.
#[derive(Clone, Debug)]
struct Step {
    changes: Vec<Change>,
    rename: Option<Rename>,
}

impl Step {
    fn reversed(&self) -> Self {
        Self {
            changes: self.changes.iter().rev().map(Change::reversed).collect(),
            rename: self.rename.as_ref().map(Rename::reversed),
        }
    }

    fn has_same_items(&self, other: &Self) -> bool {
        let other_items = other.changes.iter().map(|change| &change.item);
        self.changes
            .iter()
            .map(|change| &change.item)
            .eq(other_items)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Edits {
    undo_stack: Vec<Step>,
    redo_stack: Vec<Step>,
    unsaved: Unsaved,
    /// The last step is still being dragged or typed. That is one step to undo, however long it
    /// lasts.
    in_gesture: bool,
    changed_this_frame: bool,
}

impl Edits {
    /// Carries out a plan as one step that can be undone. If the rig refuses any of it, nothing changes.
    pub(crate) fn make(&mut self, cameras: &mut Manager, plan: Plan) -> Result<(), String> {
        let mut rig = cameras.rig().clone();
        let mut changes = Vec::new();
        for (item, to) in plan.writes {
            let from = item.read(&rig);
            item.write(&mut rig, to.as_ref())
                .map_err(|error| format!("In {item}, {error}"))?;
            changes.push(Change { item, from, to });
        }
        if !changes.iter().any(Change::has_effect) {
            return Ok(());
        }
        check_inputs(cameras.rig(), &rig)?;
        cameras.edit_rig(|old| *old = rig);

        let step = Step {
            changes,
            rename: plan.rename,
        };
        self.note_unsaved(&step);
        match self.undo_stack.last_mut() {
            Some(last) if self.in_gesture && last.has_same_items(&step) => {
                for (earlier, later) in last.changes.iter_mut().zip(step.changes) {
                    earlier.to = later.to;
                }
            }
            _ => self.undo_stack.push(step),
        }
        self.redo_stack.clear();
        self.in_gesture = true;
        Ok(())
    }

    /// Makes the next change a step of its own.
    pub(crate) fn end_gesture(&mut self) {
        self.in_gesture = false;
    }

    /// Returns whether the rig has changed since the last call.
    pub(crate) fn take_changed(&mut self) -> bool {
        std::mem::take(&mut self.changed_this_frame)
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.undo_stack.is_empty()
    }

    pub(crate) fn can_redo(&self) -> bool {
        !self.redo_stack.is_empty()
    }

    pub(crate) fn undo(&mut self, cameras: &mut Manager) {
        self.end_gesture();
        if let Some(step) = self.undo_stack.pop() {
            self.replay(cameras, step.reversed());
            self.redo_stack.push(step);
        }
    }

    pub(crate) fn redo(&mut self, cameras: &mut Manager) {
        if let Some(step) = self.redo_stack.pop() {
            self.replay(cameras, step.clone());
            self.undo_stack.push(step);
        }
    }

    /// Makes an undo or a redo. A change that the rig can't take now waits among the unsaved edits, and
    /// takes effect with a reload that can.
    fn replay(&mut self, cameras: &mut Manager, mut step: Step) {
        cameras.edit_rig(|rig| {
            for change in &mut step.changes {
                if let Ok(made) = change.make(rig) {
                    *change = made;
                }
            }
        });
        self.note_unsaved(&step);
    }

    fn note_unsaved(&mut self, step: &Step) {
        if let Some(rename) = &step.rename {
            self.unsaved.note_rename(rename.clone());
        }
        for change in &step.changes {
            self.unsaved.note(change.clone());
        }
        self.changed_this_frame = true;
    }

    /// How many things differ from the file.
    pub(crate) fn unsaved_count(&self) -> usize {
        self.unsaved.count()
    }

    pub(crate) fn is_unsaved(&self, camera: &str, setting: &'static str) -> bool {
        self.unsaved.has_setting(camera, setting)
    }

    /// Writes the edits to the rig file. Those that can't be saved now stay unsaved, and the error says why.
    pub(crate) fn save(
        &mut self,
        path: &Path,
        cameras: &mut Manager,
        registry: &Registry,
    ) -> Result<(), String> {
        self.end_gesture();
        cameras.edit_rig(|rig| self.unsaved.save(path, rig, registry))
    }

    /// Makes the unsaved edits to a rig that has just been loaded from the file.
    pub(crate) fn reapply(&mut self, rig: &mut Rig) {
        let steps = self.undo_stack.iter_mut().chain(&mut self.redo_stack);
        for change in steps.flat_map(|step| &mut step.changes) {
            change.follow_renaming(rig);
        }
        self.unsaved.reapply(rig);
    }
}

/// Refuses to break a camera that is made from others. A rig takes that, but no file could be saved with it.
fn check_inputs(old: &Rig, new: &Rig) -> Result<(), String> {
    for camera in new.cameras().map(RigCamera::name) {
        let was_broken = old.has_camera(camera) && old.check_inputs(camera).is_err();
        if let Err(error) = new.check_inputs(camera)
            && !was_broken
        {
            return Err(format!("In the camera `{camera}`, {error}"));
        }
    }
    Ok(())
}
