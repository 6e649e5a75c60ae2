//! The game with its files, its editor and its script. None of it needs a window.

use std::path::Path;

use anyhow::{Context, Result};
use camera_editor::Editor;
use camera_kit::{Level, Recorder, Track, Units};

use crate::Options;
use crate::autoplay::Autoplay;
use crate::controls::Controls;
use crate::files::Files;
use crate::game::Game;
use crate::scenes::{self, Scene};
use crate::ui::Menu;

pub struct Session {
    pub game: Game,
    pub editor: Editor,
    pub files: Files,
    /// The level has changed, to this one or to none, and the renderer has yet to hear of it.
    pub new_level: Option<Option<Level>>,
    recorder: Option<Recorder>,
    /// How recording is going, or how it ended.
    pub recording_note: Option<String>,
    /// One for each player, or none.
    scripts: Vec<Autoplay>,
}

impl Session {
    pub fn new(options: &Options) -> Result<Self> {
        let mut units = Units::default();
        (units.scale, units.z_up) = (options.scale, options.up.eq_ignore_ascii_case("z"));
        let files = Files::open(
            options.rig.as_deref(),
            !options.autoplay && options.track.is_none(),
            options.level.as_deref(),
            units,
        )?;
        let named = scenes::ALL
            .into_iter()
            .find(|scene| Some(scene.name) == options.scene.as_deref());
        let scene = named.unwrap_or(if files.has_level() {
            &scenes::OWN_LEVEL
        } else {
            scenes::ALL[0]
        });
        let ((level, rig), players) = (files.assemble(scene)?, options.players.into());
        let name = || {
            options
                .level
                .as_ref()
                .map_or(scene.name.into(), |path| path.display().to_string())
        };
        let mut game = Game::new(scene, level.as_ref(), &rig, players).with_context(name)?;
        for player in &mut game.players {
            player.filming.show_probes = options.probes;
            options
                .camera
                .iter()
                .try_for_each(|camera| player.filming.choose(camera))?;
        }
        let mut editor = Editor::new(&files.rig_path, files.registry.clone());
        if let Some(path) = &options.track {
            let mut track = Track::open(path)?;
            // Half a millisecond covers the rounding of a time that was printed.
            while let Some(row) = track
                .next()
                .transpose()?
                .filter(|row| options.at.is_none_or(|at| row.time < at + 5e-4))
            {
                game.act_out(&row, &mut |cameras, frame, world| {
                    editor.record(cameras, frame, world)
                })
                .map_err(|error| track.error(error))?;
            }
            editor.pause();
        }
        let scripts = (0..players)
            .filter(|_| options.autoplay)
            .map(Autoplay::new)
            .collect();
        Ok(Self {
            game,
            editor,
            files,
            new_level: Some(level),
            scripts,
            recorder: None,
            recording_note: None,
        })
    }

    /// If the scene can't be played with the files as they are, that is shown and the present one goes on.
    pub fn switch_to(&mut self, scene: &'static Scene) {
        if self.recorder.is_some() {
            self.toggle_recording();
        }
        let switched = self.files.assemble(scene).and_then(|(level, mut rig)| {
            self.editor.reapply(&mut rig);
            self.game = Game::new(scene, level.as_ref(), &rig, self.game.players.len())?;
            self.editor.hide();
            self.editor.clear_history();
            self.new_level = Some(level);
            self.scripts = (0..self.scripts.len()).map(Autoplay::new).collect();
            Ok(())
        });
        self.files.clash = switched.err().map(|error| format!("{error:#}"));
    }

    /// Takes in any change to the files. The players stay where they are, and their cameras keep their views.
    pub fn reload(&mut self) {
        let adopted = self.editor.has_saved() && self.files.adopt_rig();
        let (rig_changed, level_changed) = self.files.poll();
        if !(adopted || rig_changed || level_changed) {
            return;
        }
        let reloaded = self
            .files
            .assemble(self.game.scene)
            .and_then(|(level, mut rig)| {
                if let Some(level) = level.filter(|_| level_changed) {
                    self.game.set_level(&level).context("the level")?;
                    self.new_level = Some(Some(level));
                }
                self.editor.reapply(&mut rig);
                self.game
                    .players
                    .iter_mut()
                    .try_for_each(|player| player.filming.set_rig(&rig))
            });
        self.files.clash = reloaded.err().map(|error| format!("{error:#}"));
    }

    pub fn apply_comfort(&mut self, menu: &Menu) {
        let comfort = menu.comfort();
        self.game
            .players
            .iter_mut()
            .for_each(|player| player.filming.cameras.comfort_mut().copy_from(&comfort));
    }

    /// Runs a frame of `dt` seconds, or with `None`, lets the game wait.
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
        // A game that waits still needs a view, and one that fits the window, the player's options and any edits.
        let real_dt = dt.unwrap_or(0.0);
        let dt = dt.and_then(|dt| self.editor.time_step(dt)).unwrap_or(0.0);
        let flies = real_dt > 0.0 && self.game.players[0].filming.cameras.mask().is_some();
        for (index, controls) in controls.iter_mut().enumerate() {
            let scripted = self
                .scripts
                .get_mut(index)
                .filter(|_| dt > 0.0)
                .map(|script| script.next(&self.game));
            *controls = scripted.unwrap_or(match (dt > 0.0, flies && index == 0) {
                (true, _) => *controls,
                (false, true) => controls.for_flying(),
                (false, false) => Controls {
                    toggle_fly: controls.toggle_fly,
                    ..Controls::default()
                },
            });
        }
        let times = [dt, if dt == 0.0 && flies { real_dt } else { dt }];
        self.game.players[0].filming.editing = editing;
        self.game
            .update(&controls, times, aspect, &mut |cameras, frame, world| {
                self.editor.record(cameras, frame, world)
            })?;
        if let Some(Err(error)) = self
            .recorder
            .as_mut()
            .map(|recorder| recorder.write(&mut self.game.players[0].filming.cameras))
        {
            (self.recorder, self.recording_note) = (None, Some(error.to_string()));
        }
        Ok(())
    }

    /// Starts to record the first player's cameras to a new file in the current folder, or stops.
    pub fn toggle_recording(&mut self) {
        let cameras = &mut self.game.players[0].filming.cameras;
        let note = if let Some(recorder) = self.recorder.take() {
            let note = format!("Saved {}", recorder.path().display());
            recorder.finish(cameras).and(Ok(note))
        } else {
            let path = (1..)
                .map(|number| format!("demo-{number}.camrec"))
                .find(|path| !Path::new(path).exists())
                .unwrap_or_default();
            Recorder::start(&path, cameras)
                .map(|recorder| self.recorder = Some(recorder))
                .and(Ok(format!("Recording {path}. F9 stops.")))
        };
        self.recording_note = Some(note.unwrap_or_else(|error| error.to_string()));
    }
}
