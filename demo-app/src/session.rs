//! The game with its files, its editor and its script. None of it needs a window.

use std::path::Path;

use anyhow::{Context, Result};
use camera_editor::Editor;
use camera_kit::{Level, Manager, Recorder, Settings, Track};

use crate::autoplay::Autoplay;
use crate::controls::Controls;
use crate::files::Files;
use crate::game::movers::Movers;
use crate::game::{FrameTime, Game};
use crate::judge::Judge;
use crate::options::Options;
use crate::scenes::{self, Scene};

/// Seconds. This covers the rounding of a time that was printed and then given to `--at`.
const TRACK_TIME_TOLERANCE: f64 = 5e-4;

pub struct Session {
    pub scene: &'static Scene,
    pub game: Game,
    pub editor: Editor,
    pub files: Files,
    /// A change that the renderer has yet to hear of.
    pub level_change: Option<LevelChange>,
    recorder: Option<Recorder>,
    /// How recording is going, or how it ended.
    pub recording_note: Option<String>,
    /// One for each player, or none.
    scripts: Vec<Autoplay>,
    pub judge: Option<Judge>,
}

pub struct LevelChange {
    /// `None` for a scene that is made of blocks.
    pub level: Option<Level>,
}

impl Session {
    pub fn new(options: &Options) -> Result<Self> {
        let files = Files::open(options)?;
        let scene = match options.scene.as_deref().and_then(scenes::named) {
            Some(scene) => scene,
            None if files.has_level() => &scenes::OWN_LEVEL,
            None => scenes::ALL[0],
        };
        let (level, rig) = files.assemble(scene)?;
        let level_name = match &options.level {
            Some(path) => path.display().to_string(),
            None => scene.name.to_string(),
        };
        let players = usize::from(options.players);
        let mut game =
            Game::new(&scene.setup(), level.as_ref(), &rig, players).context(level_name)?;
        for player in &mut game.players {
            player.filming.show_probes = options.probes;
            if let Some(camera) = &options.camera {
                player.filming.choose(camera)?;
            }
        }

        let mut editor = Editor::new(&files.rig_path, files.registry.clone());
        editor.fit_picture(true);
        let mut session = Self {
            scene,
            game,
            editor,
            files,
            level_change: Some(LevelChange { level }),
            recorder: None,
            recording_note: None,
            scripts: Vec::new(),
            judge: options.judge.then(Judge::default),
        };
        if let Some(path) = &options.track {
            session.play_track(path, options.at)?;
        }
        if options.autoplay {
            session.start_scripts();
        }
        Ok(session)
    }

    /// The first player's, which the editor and recordings work on.
    pub fn cameras(&self) -> &Manager {
        &self.game.players[0].filming.cameras
    }

    /// Plays a track into the editor's history, and pauses there.
    fn play_track(&mut self, path: &Path, stop_at: Option<f64>) -> Result<()> {
        let mut track = Track::open(path)?;
        let mut level = self.level_change.take().and_then(|change| change.level);
        let mut movers = None;
        let mut last_row = None;
        while let Some(row) = track.next() {
            let row = row?;
            let is_wanted = stop_at.is_none_or(|stop| row.time < stop + TRACK_TIME_TOLERANCE);
            if !is_wanted {
                break;
            }
            if let (Some(seconds), Some(level)) = (row.level_time, &level) {
                let movers = match &mut movers {
                    Some(movers) => movers,
                    None => movers.insert(Movers::split(level, &mut self.game)?),
                };
                movers.pose(seconds, &mut self.game);
            }
            let played = self
                .game
                .play_track_row(&row, &mut |cameras, frame, world| {
                    self.editor.record(cameras, frame, world);
                });
            played.map_err(|error| track.error(error))?;
            last_row = Some(row);
        }
        if let Some(row) = last_row {
            self.game.stop_at_track_row(&row)?;
        }
        if let Some(movers) = movers {
            level = Some(movers.join(&mut self.game)?);
        }
        self.level_change = Some(LevelChange { level });
        self.editor.pause();
        Ok(())
    }

    fn start_scripts(&mut self) {
        self.scripts.clear();
        for player in 0..self.game.players.len() {
            self.scripts.push(Autoplay::new(player, self.scene.tour));
        }
    }

    /// If the scene can't be played with the files as they are, that is shown and the present one
    /// goes on.
    pub fn switch_to(&mut self, scene: &'static Scene) {
        self.stop_recording();
        let outcome = self.start_scene(scene);
        self.files.note_outcome(outcome);
    }

    fn start_scene(&mut self, scene: &'static Scene) -> Result<()> {
        let (level, mut rig) = self.files.assemble(scene)?;
        self.editor.reapply(&mut rig);
        let players = self.game.players.len();
        self.game = Game::new(&scene.setup(), level.as_ref(), &rig, players)?;
        self.scene = scene;
        self.editor.hide();
        self.editor.clear_history();
        self.level_change = Some(LevelChange { level });
        if !self.scripts.is_empty() {
            self.start_scripts();
        }
        Ok(())
    }

    /// Takes in any change to the files. The players stay where they are, and their cameras keep
    /// their views.
    pub fn reload(&mut self) {
        let has_new_rig_file = self.editor.has_saved() && self.files.adopt_rig();
        let changes = self.files.poll();
        if has_new_rig_file || changes.rig || changes.level {
            let outcome = self.apply_files(changes.level);
            self.files.note_outcome(outcome);
        }
    }

    fn apply_files(&mut self, level_changed: bool) -> Result<()> {
        let (level, mut rig) = self.files.assemble(self.scene)?;
        if level_changed && let Some(level) = level {
            self.game.set_level(&level).context("the level")?;
            self.level_change = Some(LevelChange { level: Some(level) });
        }
        self.editor.reapply(&mut rig);
        for player in &mut self.game.players {
            player.filming.set_rig(&rig)?;
        }
        Ok(())
    }

    pub fn apply_comfort(&mut self, comfort: &Settings) {
        for player in &mut self.game.players {
            player.filming.cameras.comfort_mut().copy_from(comfort);
        }
    }

    /// Runs a frame of `dt` seconds, or with `None`, lets the game wait.
    ///
    /// A game that waits, or that the editor has paused, still runs a frame of no length. It needs
    /// a view that fits the window, the player's options and any edits.
    pub fn advance(
        &mut self,
        mut controls: Vec<Controls>,
        dt: Option<f32>,
        aspect: f32,
        editing: bool,
    ) -> Result<()> {
        if !editing {
            self.editor.hide();
        }
        let real_dt = dt.unwrap_or(0.0);
        let game_dt = dt.and_then(|dt| self.editor.time_step(dt)).unwrap_or(0.0);
        let mut time = FrameTime {
            game: game_dt,
            real: game_dt,
        };
        if game_dt > 0.0 {
            for (controls, script) in controls.iter_mut().zip(&mut self.scripts) {
                *controls = script.next(&self.game);
            }
        } else {
            // The debug camera flies on in real time while the editor has paused the game.
            let is_flying = real_dt > 0.0 && self.cameras().mask().is_some();
            if is_flying {
                time.real = real_dt;
            }
            restrict_while_paused(&mut controls, is_flying);
        }

        self.game.players[0].filming.editing = editing;
        self.game
            .update(&controls, time, aspect, &mut |cameras, frame, world| {
                self.editor.record(cameras, frame, world);
            })?;
        if let Some(judge) = &mut self.judge
            && game_dt > 0.0
        {
            judge.watch(&self.game, &controls[0], game_dt);
        }
        self.write_recording();
        Ok(())
    }

    /// Starts to record the first player's cameras to a new file in the current folder, or stops.
    pub fn toggle_recording(&mut self) {
        if self.recorder.is_some() {
            self.stop_recording();
        } else {
            self.start_recording();
        }
    }

    fn start_recording(&mut self) {
        let path = unused_recording_path();
        match Recorder::start(&path, &mut self.game.players[0].filming.cameras) {
            Ok(recorder) => {
                self.recorder = Some(recorder);
                self.recording_note = Some(format!("Recording {path}. F9 stops."));
            }
            Err(error) => self.recording_note = Some(error.to_string()),
        }
    }

    fn write_recording(&mut self) {
        if let Some(recorder) = &mut self.recorder
            && let Err(error) = recorder.write(&mut self.game.players[0].filming.cameras)
        {
            self.recorder = None;
            self.recording_note = Some(error.to_string());
        }
    }

    fn stop_recording(&mut self) {
        let Some(recorder) = self.recorder.take() else {
            return;
        };
        let path = recorder.path().to_owned();
        let note = match recorder.finish(&mut self.game.players[0].filming.cameras) {
            Ok(()) => format!("Saved {}", path.display()),
            Err(error) => error.to_string(),
        };
        self.recording_note = Some(note);
    }
}

/// Leaves only the debug camera's switch, and for a first player who is flying, its controls.
fn restrict_while_paused(controls: &mut [Controls], first_is_flying: bool) {
    for (player, controls) in controls.iter_mut().enumerate() {
        *controls = if player == 0 && first_is_flying {
            controls.for_flying()
        } else {
            Controls {
                toggle_fly: controls.toggle_fly,
                ..Controls::default()
            }
        };
    }
}

fn unused_recording_path() -> String {
    (1..)
        .map(|number| format!("demo-{number}.camrec"))
        .find(|path| !Path::new(path).exists())
        .unwrap_or_default()
}
