//! A live camera editor for any game that can draw egui. It knows nothing of windows, graphics APIs or the game.
//!
//! ```
//! use camera_editor::Editor;
//! use camera_kit::{EmptyWorld, Frame, Manager, Subject};
//!
//! let mut cameras = Manager::new(camera_kit::default_rig());
//! let mut editor = Editor::new("rig.toml", camera_kit::stock_registry());
//! editor.fit_picture(true);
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
//! // Draw the game from `editor.view(&cameras)` into `editor.picture()`, then any `editor.preview()`, then `output`.
//! # output.textures_delta.clear();
//! # Ok::<(), camera_kit::Error>(())
//! ```

mod audition;
mod desk;
mod drawing;
mod edits;
mod gizmos;
mod history;
mod layout;
mod panels;
mod placement;
mod pointer;
mod preview;
mod selection;
mod style;
mod toolbar;
mod widgets;
mod zones;

use std::path::{Path, PathBuf};

use camera_kit::{
    Blend, Frame, Manager, Pose, Registry, RenderCamera, Request, Rig, Role, Screen, Tier, World,
};
use egui::{Rect, Ui};

pub use egui;
pub use widgets::edit_setting;

use audition::Audition;
use desk::{Desk, Surroundings, Work};
use edits::Kind;
use gizmos::Gizmos;
use history::History;
use preview::Preview;
use toolbar::Toolbar;

/// The editor of one screen's cameras.
///
/// Keep from the game whatever input egui wants, so that dragging a slider doesn't turn the view.
pub struct Editor {
    registry: Registry,
    stock: Rig,
    toolbar: Toolbar,
    work: Work,
    history: History,
    gizmos: Gizmos,
    preview: Preview,
    surroundings: Surroundings,
    /// The seconds of real time that the game last gave to [`Self::time_step`], until they have been used.
    elapsed: Option<f32>,
    /// The view as it was when a handle was grabbed. What is dragged may move the camera, and the handle
    /// would then run away from the pointer.
    held_view: Option<RenderCamera>,
    fits_picture: bool,
    picture: Option<Rect>,
}

impl std::fmt::Debug for Editor {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Editor")
            .field("path", &self.path())
            .finish_non_exhaustive()
    }
}

impl Editor {
    /// An editor that saves to the rig file at `path`, which need not be there yet. `registry` has the game's types.
    pub fn new(path: impl Into<PathBuf>, registry: Registry) -> Self {
        Self {
            registry,
            stock: camera_kit::default_rig(),
            toolbar: Toolbar::new(path.into()),
            work: Work::default(),
            history: History::default(),
            gizmos: Gizmos::default(),
            preview: Preview::default(),
            surroundings: Surroundings::default(),
            elapsed: None,
            held_view: None,
            fits_picture: false,
            picture: None,
        }
    }

    /// Says that the game draws its picture into [`picture`](Self::picture), where no panel covers it. Otherwise the
    /// game is taken to fill the `Ui` that it gives to [`show`](Self::show), with the panels on top.
    pub fn fit_picture(&mut self, fits: bool) {
        self.fits_picture = fits;
    }

    /// Where to draw the game, in egui's points, while the editor is shown and [fits the picture](Self::fit_picture).
    /// It has the aspect ratio of the view, so the cameras need know nothing of it.
    pub fn picture(&self) -> Option<Rect> {
        self.picture
    }

    /// The rig file.
    pub fn path(&self) -> &Path {
        &self.toolbar.path
    }

    /// The seconds by which to advance the game, given those that have passed; `None` while the editor has paused it.
    pub fn time_step(&mut self, elapsed: f32) -> Option<f32> {
        self.elapsed = Some(elapsed);
        if self
            .work
            .audition
            .as_ref()
            .is_some_and(Audition::holds_the_game)
        {
            return None;
        }
        self.history.time_step(elapsed)
    }

    /// Pauses the game to be studied: as the button does, and with the cameras' probes drawn.
    pub fn pause(&mut self) {
        self.gizmos.shows_probes = true;
        self.history.paused = true;
    }

    /// Takes note of a frame, after the manager's update. Call it while the editor is hidden too, to be able to scrub
    /// back to what made you open it.
    pub fn record(&mut self, cameras: &Manager, frame: &Frame, world: &dyn World) {
        self.surroundings.horizon = self.surroundings.horizon.tilted_to(frame.up);
        if let Some(player) = frame.subjects_in(Role::Player).next() {
            self.surroundings.feet = player.feet;
        }
        self.history.record(cameras, frame);
        self.preview.update(cameras, frame, world);
        if let Some(drawing) = &mut self.work.drawing {
            drawing.ask(world, self.surroundings);
        }
        let elapsed = self.elapsed.take().unwrap_or(frame.real_dt);
        let elapsed = if elapsed.is_finite() {
            elapsed.max(0.0)
        } else {
            0.0
        };
        self.work
            .audition
            .take_if(|audition| !audition.update(cameras, frame, world, elapsed));
    }

    /// Lays out the editor in `ui`, and applies what the designer does. `describe` names a thing in the [`World`] by
    /// its id. Returns whether the rig was changed, which may have added, renamed or removed a camera.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cameras: &mut Manager,
        describe: &dyn Fn(u64) -> String,
    ) -> bool {
        cameras.show_debug_shapes(true);
        if ui.input(|input| input.pointer.any_pressed()) {
            self.work.edits.end_gesture();
        }
        self.lay_out(ui, cameras, describe);
        if !is_dragging_or_typing(ui) {
            self.work.edits.end_gesture();
        }
        self.look_through(cameras);

        let changed = self.work.edits.take_changed();
        if changed {
            self.toolbar.forget_last_save();
            self.rig_changed();
        }
        changed
    }

    /// Call it when the game stops showing the editor. It lets the game run on, and ends any preview or audition.
    pub fn hide(&mut self) {
        self.history.play();
        self.preview = Preview::default();
        self.work.audition = None;
        self.work.drawing = None;
        self.work.is_looking_through = false;
        self.held_view = None;
        self.picture = None;
    }

    /// The view to draw: the manager's, unless the designer is scrubbing, auditioning or dragging a handle.
    pub fn view(&self, cameras: &Manager) -> RenderCamera {
        if let Some(held) = self.held_view {
            return held;
        }
        if let Some(auditioned) = self.audition() {
            return *auditioned.view();
        }
        match self.history.shown() {
            Some(snapshot) if self.seconds_ago() > 0.0 => snapshot.view,
            _ => *cameras.view(),
        }
    }

    /// The manager that [`view`](Self::view) is from while a blend, a shake or a sequence is auditioned. Draw its
    /// fades in place of the game's.
    pub fn audition(&self) -> Option<&Manager> {
        self.work.audition.as_ref()?.cameras()
    }

    /// How far back the designer has scrubbed, in seconds of game time. Draw the world as it was then.
    pub fn seconds_ago(&self) -> f32 {
        if self.audition().is_some() {
            return 0.0;
        }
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
        self.work.edits.reapply(rig);
        self.rig_changed();
    }

    /// Whether any edit has yet to be saved.
    pub fn has_unsaved_edits(&self) -> bool {
        self.work.edits.unsaved_count() > 0
    }

    /// Whether the latest edit has been saved, so that the file is there to be watched.
    pub fn has_saved(&self) -> bool {
        self.toolbar.has_saved()
    }

    fn rig_changed(&mut self) {
        self.preview.rig_changed();
        if let Some(audition) = &mut self.work.audition {
            audition.rig_changed();
        }
    }

    fn lay_out(&mut self, ui: &mut Ui, cameras: &mut Manager, describe: &dyn Fn(u64) -> String) {
        let whole = ui.max_rect();
        let view = self.view(cameras);
        let origin = cameras.origin();
        let mut desk = Desk {
            cameras,
            work: &mut self.work,
            registry: &self.registry,
            stock: &self.stock,
            horizon: self.surroundings.horizon,
            feet: self.surroundings.feet - origin,
            view: Pose::new(view.pose.position - origin, view.pose.rotation),
        };

        let frame = layout::panel_frame(ui, self.fits_picture);
        layout::side_panel(ui, frame, |ui| {
            self.toolbar.show(ui, &mut desk);
            panels::side(ui, &mut desk, &mut self.preview);
        });
        layout::top_panel(ui, frame, |ui| {
            panels::tools(ui, &mut desk, &mut self.gizmos);
        });
        layout::bottom_panel(ui, frame, |ui| {
            panels::bottom(ui, &mut desk, &mut self.history, describe);
        });

        let between_panels = ui.available_rect_before_wrap();
        self.picture = self
            .fits_picture
            .then(|| layout::letterbox(ui, between_panels, view.lens.aspect));
        let uncovered = self.picture.unwrap_or(between_panels);
        let scene = gizmos::Scene {
            picture: self.picture.unwrap_or(whole),
            uncovered,
            view,
            snapshot: self.history.shown(),
            previewed: self.preview.view(),
        };
        let has_grabbed = self.gizmos.show(ui, &scene, &mut desk);
        self.held_view = has_grabbed.then(|| RenderCamera::new(view.pose, view.lens));
        let camera = desk.selected(Kind::Camera).unwrap_or_default();
        self.preview.show(ui, uncovered, &camera);
    }

    /// Asks for the selected camera in the next frame only, so that nothing is left behind if the editor closes.
    fn look_through(&self, cameras: &mut Manager) {
        if self.work.is_looking_through
            && let Some(camera) = self.work.selection.name(Kind::Camera, cameras)
        {
            // Below cut-scenes, whose tier would mute the player's look input.
            let request = Request::new(&camera).with_priority(Tier::Special, i32::MAX);
            // The rig has it, or it wouldn't be selected.
            let _ = cameras.request(request.with_blend(Blend::CUT));
        }
    }
}

fn is_dragging_or_typing(ui: &Ui) -> bool {
    let pointer_is_down = ui.input(|input| input.pointer.any_down());
    // A text field can keep the focus through a drag elsewhere, which still ends on release.
    let was_released = ui.input(|input| input.pointer.any_released());
    pointer_is_down || (ui.ctx().text_edit_focused() && !was_released)
}
