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

use std::path::{Path, PathBuf};

use camera_kit::{Frame, Manager, Registry, RenderCamera, Rig, World};
use egui::{Key, KeyboardShortcut, Modifiers, Panel, Rect, ScrollArea, Ui};

pub use egui;
pub use panels::edit_setting;

use edits::Edits;
use gizmos::Gizmos;
use history::History;
use panels::Inspector;
use preview::Preview;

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
    /// How the last save went.
    saved: Option<Result<(), String>>,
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
        let (edits, history, inspector, gizmos, preview) = Default::default();
        Self {
            path: path.into(),
            registry,
            edits,
            history,
            inspector,
            gizmos,
            preview,
            saved: None,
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
        let (picture, fill) = (ui.max_rect(), ui.visuals().panel_fill.gamma_multiply(0.93));
        let frame = egui::Frame::side_top_panel(ui.style())
            .fill(fill)
            .inner_margin(8);
        cameras.show_debug_shapes(true);
        Panel::bottom("timeline")
            .frame(frame)
            .show(ui, |ui| panels::timeline(ui, &mut self.history));
        Panel::left("stack")
            .frame(frame)
            .default_size(210.0)
            .show(ui, |ui| {
                ScrollArea::vertical().show(ui, |ui| {
                    let chosen = panels::stack(ui, cameras, self.history.shown(), describe);
                    self.inspector.choose(chosen);
                    self.gizmos.switches(ui);
                });
            });
        Panel::right("settings")
            .frame(frame)
            .default_size(330.0)
            .show(ui, |ui| {
                self.commands(ui, cameras);
                self.inspector
                    .show(ui, cameras, &mut self.edits, &mut self.preview);
            });
        let (open, view) = (ui.available_rect_before_wrap(), self.view(cameras));
        let camera = self.inspector.camera(cameras);
        let scene = gizmos::Scene {
            picture,
            open,
            view,
            moment: self.history.shown(),
            previewed: self.preview.view(),
        };
        self.gizmos
            .show(ui, &scene, cameras, &camera, &mut self.edits);
        self.preview.show(ui, open, &camera);
        let changed = self
            .edits
            .end_frame(ui.input(|input| input.pointer.any_down()));
        if changed {
            self.saved = None;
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
        self.history
            .shown()
            .filter(|_| self.seconds_ago() > 0.0)
            .map_or(*cameras.view(), |moment| moment.view)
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
        self.saved == Some(Ok(()))
    }

    fn commands(&mut self, ui: &mut Ui, cameras: &mut Manager) {
        ui.horizontal(|ui| {
            let mut command = |label: &str, key: Key, possible: bool| {
                let keys = KeyboardShortcut::new(Modifiers::COMMAND, key);
                let button = ui
                    .add_enabled(possible, egui::Button::new(label))
                    .on_hover_text(ui.ctx().format_shortcut(&keys));
                possible
                    && (button.clicked() || ui.input_mut(|input| input.consume_shortcut(&keys)))
            };
            if command("Undo", Key::Z, self.edits.can_undo()) {
                self.edits.undo(cameras);
            }
            if command("Redo", Key::Y, self.edits.can_redo()) {
                self.edits.redo(cameras);
            }
            if command("Save", Key::S, self.has_unsaved_edits()) {
                let saved = self.edits.save(&self.path, cameras.rig(), &self.registry);
                self.saved = Some(saved.map_err(|error| error.to_string()));
            }
            let file = self.path.file_name().unwrap_or_default().display();
            let state = match (self.edits.unsaved().count(), &self.saved) {
                (0, Some(Ok(()))) => format!("saved to {file}"),
                (0, _) => file.to_string(),
                (count, _) => format!("{count} not yet in {file}"),
            };
            ui.add(egui::Label::new(egui::RichText::new(state).weak()).truncate());
        });
        let left_out = self.edits.unsaved().next().filter(|_| self.has_saved());
        let note = left_out
            .map(|(camera, _)| format!("`{camera}` can be saved only while its level is loaded"));
        if let Some(error) = self.saved.clone().and_then(Result::err).or(note) {
            ui.colored_label(ui.visuals().error_fg_color, error);
        }
    }
}
