//! Undo, redo and save, and what has gone wrong.

use std::path::PathBuf;

use egui::{Button, Key, KeyboardShortcut, Label, Modifiers, RichText, Sense, Ui};

use crate::desk::Desk;

#[derive(Debug)]
pub(crate) struct Toolbar {
    /// The rig file.
    pub path: PathBuf,
    /// How the last save went, or `None` if there has been none since the last edit.
    last_save: Option<Result<(), String>>,
}

impl Toolbar {
    pub(crate) fn new(path: PathBuf) -> Self {
        Self {
            path,
            last_save: None,
        }
    }

    pub(crate) fn has_saved(&self) -> bool {
        self.last_save == Some(Ok(()))
    }

    pub(crate) fn forget_last_save(&mut self) {
        self.last_save = None;
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.horizontal(|ui| self.buttons(ui, desk));
        let save_problem = self
            .last_save
            .as_ref()
            .and_then(|outcome| outcome.as_ref().err());
        let mut is_dismissed = false;
        // Its own id keeps those of the widgets after it the same, whether or not there is a problem.
        ui.push_id("problems", |ui| {
            for problem in desk.work.refusal.iter().chain(save_problem) {
                let text = RichText::new(problem).color(ui.visuals().warn_fg_color);
                let label = ui.add(Label::new(text).sense(Sense::click()));
                is_dismissed |= label.on_hover_text("Click to dismiss").clicked();
            }
        });
        if is_dismissed {
            desk.work.refusal = None;
            self.last_save.take_if(|outcome| outcome.is_err());
        }
    }

    fn buttons(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let edits = &mut desk.work.edits;
        if command_button(ui, "Undo", Key::Z, edits.can_undo()) {
            edits.undo(desk.cameras);
            desk.work.refusal = None;
        }
        if command_button(ui, "Redo", Key::Y, edits.can_redo()) {
            edits.redo(desk.cameras);
        }
        if command_button(ui, "Save", Key::S, edits.unsaved_count() > 0) {
            self.last_save = Some(edits.save(&self.path, desk.cameras, desk.registry));
            desk.work.refusal = None;
        }
        let status = RichText::new(self.status(edits.unsaved_count())).weak();
        ui.add(Label::new(status).truncate())
            .on_hover_text(self.path.display().to_string());
    }

    fn status(&self, unsaved: usize) -> String {
        let file = self.path.file_name().unwrap_or_default().display();
        if unsaved > 0 {
            format!("{unsaved} unsaved")
        } else if self.has_saved() {
            format!("saved to {file}")
        } else {
            file.to_string()
        }
    }
}

/// Shows a button whose shortcut is Ctrl or Cmd with `key`. Returns whether either was pressed.
fn command_button(ui: &mut Ui, label: &str, key: Key, enabled: bool) -> bool {
    let shortcut = KeyboardShortcut::new(Modifiers::COMMAND, key);
    let button = ui
        .add_enabled(enabled, Button::new(label))
        .on_hover_text(ui.ctx().format_shortcut(&shortcut));
    if !enabled {
        return false;
    }
    button.clicked() || ui.input_mut(|input| input.consume_shortcut(&shortcut))
}
