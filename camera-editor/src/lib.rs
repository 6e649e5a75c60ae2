//! A live camera editor for any game that can draw egui. It knows nothing of windows, graphics APIs or the game.
//!
//! ```
//! use camera_editor::Editor;
//! use camera_kit::{EmptyWorld, Frame, Manager, Subject};
//!
//! let mut cameras = Manager::new(camera_kit::default_rig());
//! let mut editor = Editor::new("rig.toml", camera_kit::stock_registry());
//! let context = egui::Context::default();
//!
//! // Each frame. While the editor has paused the game, the cameras run on with no time passing, so that edits show.
//! let dt = editor.time_step(1.0 / 60.0).unwrap_or(0.0);
//! let subjects = [Subject::new(1, [0.0, 0.0, 0.0])];
//! let frame = Frame::new(dt, &subjects);
//! cameras.request("follow")?;
//! cameras.update(&frame, &EmptyWorld);
//! editor.record(&cameras, &frame, &EmptyWorld);
//! let mut output = context.run_ui(Default::default(), |ui| {
//!     editor.show(ui, &mut cameras, &|id| format!("collider {id}"));
//! });
//! // Draw the game from `editor.view(&cameras)`, then any `editor.preview()`, then `output`.
//! # output.textures_delta.clear();
//! # Ok::<(), camera_kit::Error>(())
//! ```

mod edits;
mod gizmos;
mod history;
mod panels;
mod preview;
mod style;

use std::path::{Path, PathBuf};

use camera_kit::{Frame, Manager, Registry, RenderCamera, Rig, World};
use egui::{
    Button, Key, KeyboardShortcut, Label, Modifiers, Panel, Rect, RichText, ScrollArea, Ui,
};

pub use egui;
pub use panels::edit_setting;

use edits::Edits;
use gizmos::Gizmos;
use history::History;
use panels::Inspector;
use preview::Preview;

/// The panels are slightly see-through, so that the game shows behind them.
const PANEL_OPACITY: f32 = 0.93;

/// The editor of one screen's cameras.
///
/// Keep from the game whatever input egui wants, so that dragging a slider doesn't turn the view.
pub struct Editor {
    path: PathBuf,
    registry: Registry,
    edits: Edits,
    history: History,
    inspector: Inspector,
    gizmos: Gizmos,
    preview: Preview,
    /// How the last save went, or `None` if there has been none since the last edit.
    last_save: Option<Result<(), String>>,
}

impl std::fmt::Debug for Editor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Editor")
            .field("path", &self.path)
            .finish_non_exhaustive()
    }
}

impl Editor {
    /// An editor that saves to the rig file at `path`, which need not be there yet. `registry` has the game's types.
    pub fn new(path: impl Into<PathBuf>, registry: Registry) -> Self {
        Self {
            path: path.into(),
            registry,
            edits: Edits::default(),
            history: History::default(),
            inspector: Inspector::default(),
            gizmos: Gizmos::default(),
            preview: Preview::default(),
            last_save: None,
        }
    }

    /// The rig file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The seconds by which to advance the game, given those that have passed; `None` while the editor has paused it.
    pub fn time_step(&mut self, elapsed: f32) -> Option<f32> {
        self.history.time_step(elapsed)
    }

    /// Pauses the game, as the button does.
    pub fn pause(&mut self) {
        self.history.paused = true;
    }

    /// Takes note of a frame, after the manager's update. Call it while the editor is hidden too, to be able to scrub
    /// back to what made you open it.
    pub fn record(&mut self, cameras: &Manager, frame: &Frame, world: &dyn World) {
        self.history.record(cameras, frame);
        self.preview.update(cameras, frame, world);
    }

    /// Lays out the editor over `ui`, which covers the game's picture, and applies what the designer does.
    /// `describe` names a thing in the [`World`] by its id. Returns whether the rig was changed.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cameras: &mut Manager,
        describe: &dyn Fn(u64) -> String,
    ) -> bool {
        let picture = ui.max_rect();
        cameras.show_debug_shapes(true);
        self.show_panels(ui, cameras, describe);
        self.show_overlays(ui, cameras, picture);

        let changed = self.edits.end_frame(is_dragging_or_typing(ui));
        if changed {
            self.last_save = None;
            self.preview.rig_changed();
        }
        changed
    }

    /// Call it when the game stops showing the editor. It lets the game run on, and ends the preview.
    pub fn hide(&mut self) {
        self.history.play();
        self.preview = Preview::default();
    }

    /// The view to draw: the manager's, or while scrubbing, an earlier one.
    pub fn view(&self, cameras: &Manager) -> RenderCamera {
        match self.history.shown() {
            Some(snapshot) if self.seconds_ago() > 0.0 => snapshot.view,
            _ => *cameras.view(),
        }
    }

    /// How far back the designer has scrubbed, in seconds of game time. Draw the world as it was then.
    pub fn seconds_ago(&self) -> f32 {
        self.history.seconds_ago()
    }

    /// A second manager whose view and fades are to be drawn, and where, in egui's points.
    pub fn preview(&self) -> Option<(&Manager, Rect)> {
        self.preview.picture()
    }

    /// Forgets what can be scrubbed back to. Call it when the game changes level.
    pub fn clear_history(&mut self) {
        self.history = History::default();
    }

    /// Makes the unsaved edits again, to a rig that has just been loaded, so that a reload doesn't lose them.
    pub fn reapply(&mut self, rig: &mut Rig) {
        self.edits.reapply(rig);
        self.preview.rig_changed();
    }

    /// Whether any edit has yet to be saved.
    pub fn has_unsaved_edits(&self) -> bool {
        self.edits.unsaved().next().is_some()
    }

    /// Whether the latest edit has been saved, so that the file is there to be watched.
    pub fn has_saved(&self) -> bool {
        self.last_save == Some(Ok(()))
    }

    fn show_panels(
        &mut self,
        ui: &mut Ui,
        cameras: &mut Manager,
        describe: &dyn Fn(u64) -> String,
    ) {
        let fill = ui.visuals().panel_fill.gamma_multiply(PANEL_OPACITY);
        let frame = egui::Frame::side_top_panel(ui.style())
            .fill(fill)
            .inner_margin(8);

        let bottom = Panel::bottom("timeline").frame(frame);
        bottom.show(ui, |ui| panels::timeline(ui, &mut self.history));

        let left = Panel::left("stack").frame(frame).default_size(210.0);
        left.show(ui, |ui| {
            ScrollArea::vertical().show(ui, |ui| {
                let clicked = panels::stack(ui, cameras, self.history.shown(), describe);
                if let Some(camera) = clicked {
                    self.inspector.choose(camera);
                }
                self.gizmos.switches(ui);
            });
        });

        let right = Panel::right("settings").frame(frame).default_size(330.0);
        right.show(ui, |ui| {
            ui.horizontal(|ui| self.show_toolbar(ui, cameras));
            if let Some(problem) = self.save_problem(cameras.rig()) {
                ui.colored_label(ui.visuals().error_fg_color, problem);
            }
            self.inspector
                .show(ui, cameras, &mut self.edits, &mut self.preview);
        });
    }

    /// Draws the gizmos and the preview in the part of `picture` that the panels have left.
    fn show_overlays(&mut self, ui: &Ui, cameras: &mut Manager, picture: Rect) {
        let uncovered = ui.available_rect_before_wrap();
        let camera = self.inspector.camera(cameras);
        let scene = gizmos::Scene {
            picture,
            uncovered,
            view: self.view(cameras),
            snapshot: self.history.shown(),
            previewed: self.preview.view(),
        };
        self.gizmos
            .show(ui, &scene, cameras, &camera, &mut self.edits);
        self.preview.show(ui, uncovered, &camera);
    }

    fn show_toolbar(&mut self, ui: &mut Ui, cameras: &mut Manager) {
        if command_button(ui, "Undo", Key::Z, self.edits.can_undo()) {
            self.edits.undo(cameras);
        }
        if command_button(ui, "Redo", Key::Y, self.edits.can_redo()) {
            self.edits.redo(cameras);
        }
        if command_button(ui, "Save", Key::S, self.has_unsaved_edits()) {
            let result = self.edits.save(&self.path, cameras.rig(), &self.registry);
            self.last_save = Some(result.map_err(|error| error.to_string()));
        }
        let status = RichText::new(self.save_status()).weak();
        ui.add(Label::new(status).truncate());
    }

    fn save_status(&self) -> String {
        let file = self.path.file_name().unwrap_or_default().display();
        let unsaved = self.edits.unsaved().count();
        if unsaved > 0 {
            format!("{unsaved} not yet in {file}")
        } else if self.has_saved() {
            format!("saved to {file}")
        } else {
            file.to_string()
        }
    }

    /// Why the last save failed, or left an edit out.
    fn save_problem(&self, rig: &Rig) -> Option<String> {
        if let Err(error) = self.last_save.as_ref()? {
            return Some(error.clone());
        }
        self.edits.why_one_waits(rig)
    }
}

fn is_dragging_or_typing(ui: &Ui) -> bool {
    let pointer_is_down = ui.input(|input| input.pointer.any_down());
    // A text field can keep the focus through a drag elsewhere, which still ends on release.
    let was_released = ui.input(|input| input.pointer.any_released());
    pointer_is_down || (ui.ctx().text_edit_focused() && !was_released)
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
