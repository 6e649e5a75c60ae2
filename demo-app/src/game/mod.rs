//! The game itself. It knows nothing of the window or the devices.

pub mod bolts;
pub mod car;
pub mod character;
pub mod damage;
pub mod enemies;
mod filming;
mod gadget;
mod gallery;
mod history;
mod influence;
pub mod level;
pub mod movers;
pub mod plane;
mod player;
pub mod portals;
pub mod props;
mod setup;
pub mod sim;
pub mod squad;
pub mod stance;
mod story;
mod summary;
pub mod swing;
#[cfg(test)]
mod tests;
pub mod traffic;

use anyhow::Result;
use camera_kit::glam::Vec3;
use camera_kit::{FixedStep, Frame, Level, Manager, Rig, Role, Subject, TrackRow, Viewport, World};
use hecs::Entity;
use rapier3d::prelude::{Collider, ColliderHandle};

use crate::controls::Controls;
use character::Character;
use filming::Filming;
use gallery::Gallery;
use influence::{Asleep, SphereOfInfluence};
pub use player::Player;
use props::{Prop, PropKind};
pub use setup::{Locomotion, Plot, Setup};
use sim::{STEP, Sim, id_of};
use story::Story;

/// Metres that a player may fall below the level before being put back at the start.
const FALL_LIMIT: f32 = 15.0;
/// Metres along X from the start to each player on foot, so that none starts inside another.
const START_OFFSETS: [f32; 4] = [0.0, 1.2, -1.2, 2.4];

pub struct Game {
    pub sim: Sim,
    /// Each has its own part of the window, and its own camera manager.
    pub players: Vec<Player>,
    story: Option<Story>,
    gallery: Option<Gallery>,
    /// The first player has asked to move the story or the gallery on, and no step has seen it yet.
    skip_pending: bool,
    clock: FixedStep,
    level_collider: Option<ColliderHandle>,
    /// Whoever falls below this height is put back at the start.
    kill_height: f32,
}

/// The seconds that a frame lasts. The game's time can stand still while real time passes.
#[derive(Clone, Copy)]
pub struct FrameTime {
    pub game: f32,
    pub real: f32,
}

/// Is called with each frame of the first player's cameras.
pub type Watcher<'a> = &'a mut dyn FnMut(&Manager, &Frame, &dyn World);

impl Game {
    /// `rig` has the scene's and the level's markup.
    pub fn new(setup: &Setup, level: Option<&Level>, rig: &Rig, players: usize) -> Result<Self> {
        let mut game = Self {
            sim: Sim::new(),
            players: Vec::new(),
            story: None,
            gallery: None,
            skip_pending: false,
            clock: FixedStep::new(STEP)?,
            level_collider: None,
            kill_height: -FALL_LIMIT,
        };
        let mut start = setup.start;
        if let Some(level) = level {
            game.set_level(level)?;
            start = level::find_start(&game.sim.physics, level, rig)?;
        }
        (setup.build)(&mut game.sim, rig);

        for (index, viewport) in Viewport::split(players).enumerate() {
            let directed = setup.plot == Plot::Story && index == 0;
            let filming = Filming::new(rig.clone(), setup.cameras, directed, index as u64)?;
            let feet = start + Vec3::X * START_OFFSETS[index] * setup.locomotion.width_ratio();
            let player = Player::spawn(&mut game.sim, setup.locomotion, feet, filming, viewport);
            game.players.push(player);
        }
        match setup.plot {
            Plot::Story => game.story = Some(Story::new(&mut game.sim, game.players[0].entity)),
            Plot::Gallery => game.gallery = Some(Gallery::new(&mut game.sim)),
            Plot::None => {}
        }
        game.sim.physics.step();
        Ok(game)
    }

    /// Puts a level from a file in place of the last, around the players where they stand.
    pub fn set_level(&mut self, level: &Level) -> Result<()> {
        let new = self.sim.physics.colliders.insert(level::collider(level)?);
        if let Some(old) = self.level_collider.replace(new) {
            self.sim.physics.remove_collider(old);
        }
        let heights = level.vertices().iter().map(|vertex| vertex.y);
        self.kill_height = heights.fold(f32::MAX, f32::min) - FALL_LIMIT;
        self.sim.physics.step();
        Ok(())
    }

    /// The triangles of the level from a file, if there is one.
    pub fn level_collider(&self) -> Option<&Collider> {
        self.sim.physics.colliders.get(self.level_collider?)
    }

    /// Runs one frame. `controls` are the players', in order. `aspect` is the whole window's.
    pub fn update(
        &mut self,
        controls: &[Controls],
        mut time: FrameTime,
        aspect: f32,
        watcher: Watcher,
    ) -> Result<()> {
        for (player, controls) in self.players.iter_mut().zip(controls) {
            player.read_controls(controls, &mut self.sim)?;
        }
        if controls[0].skip || (self.gallery.is_some() && controls[0].next_camera) {
            self.skip_pending = true;
        }
        if self.players.iter().any(|player| player.filming.pauses()) {
            time.game = 0.0;
        }
        for _ in 0..self.clock.advance(time.game) {
            self.step();
        }
        // The cameras come last, and see the characters where they will be drawn.
        self.film(controls, time, aspect, watcher)
    }

    /// Runs each player's cameras, and then the tools that are aimed with them.
    fn film(
        &mut self,
        controls: &[Controls],
        time: FrameTime,
        aspect: f32,
        watcher: Watcher,
    ) -> Result<()> {
        let blasts = std::mem::take(&mut self.sim.blasts);
        for (index, controls) in controls.iter().enumerate().take(self.players.len()) {
            let subjects = self.subjects_for(&self.players[index]);
            let player = &mut self.players[index];
            player.filming.shake_for(&blasts)?;
            let scene_request = match &self.gallery {
                Some(gallery) if index == 0 => {
                    gallery.level_the_view(&mut player.filming.cameras)?;
                    Some(gallery.request())
                }
                _ => None,
            };
            let mut frame = Frame::new(time.game, &subjects)
                .with_real_dt(time.real)
                .with_viewport(player.viewport, aspect);
            frame.water = self.sim.water;
            let frame = player.film(controls, frame, &self.sim, scene_request)?;
            if index == 0 {
                watcher(&player.filming.cameras, &frame, &self.sim.camera_world());
            }
            player.use_tools(controls, &mut self.sim)?;
        }
        Ok(())
    }

    /// In place of [`update`](Self::update), puts the first player and its cameras through one
    /// frame of a track.
    pub fn play_track_row(&mut self, row: &TrackRow, watcher: Watcher) -> Result<()> {
        let sim = &mut self.sim;
        let player = &mut self.players[0];
        let character = sim
            .entities
            .query_one_mut::<&mut Character>(player.entity)?;
        character.place(row, &mut sim.physics);

        let world = sim.camera_world();
        let cameras = &mut player.filming.cameras;
        cameras.show_debug_shapes(true);
        row.play(cameras, &world, id_of(player.entity), |cameras, frame| {
            watcher(cameras, frame, &world);
        })?;
        Ok(())
    }

    /// Leaves the game as a track's last row has it, with that camera chosen and any second actor standing there.
    pub fn stop_at_track_row(&mut self, row: &TrackRow) -> Result<()> {
        if let Some(feet) = row.other {
            character::spawn(&mut self.sim, feet, Role::Target, crate::palette::CLAY);
        }
        let filming = &mut self.players[0].filming;
        let has_camera = filming.cameras.rig().camera(row.request.as_str());
        if has_camera.is_ok_and(|camera| !camera.camera_type().masks()) {
            filming.choose(&row.request)?;
        }
        Ok(())
    }

    /// The systems, in order.
    fn step(&mut self) {
        let sphere = self.sphere_of_influence();
        let living_players = self.chests_of_living_players();
        let skip = std::mem::take(&mut self.skip_pending);
        let sim = &mut self.sim;

        traffic::recycle(sim, &sphere);
        influence::step(sim, &sphere);
        damage::step(sim);
        props::work_switches(sim);

        enemies::think(sim, &living_players);
        for player in &mut self.players {
            player.step(sim, self.kill_height);
        }
        if let Some(story) = &mut self.story
            && let Some(director) = &mut self.players[0].filming.director
        {
            for cue in story.step(sim, skip) {
                // A screenplay from a rig file need not respond to every cue.
                let _ = director.cue(cue);
            }
        }
        if let Some(gallery) = &mut self.gallery {
            gallery.step(sim, self.players[0].entity, skip);
        }
        squad::march(sim);

        character::walk(sim);
        swing::push(sim);
        car::drive(sim);
        plane::fly(sim);
        bolts::fly(sim);
        traffic::step(sim);
        sim.physics.step();

        swing::after_physics(sim);
        character::after_physics(sim);
        props::after_physics(sim);
    }

    fn sphere_of_influence(&self) -> SphereOfInfluence {
        let mut sphere = SphereOfInfluence::default();
        for player in &self.players {
            sphere.centres.push(self.chest_of(player));
            sphere.views.push(player.filming.cameras.view().frustum());
        }
        sphere
    }

    fn chests_of_living_players(&self) -> Vec<Vec3> {
        let living = self.players.iter().filter(|player| player.is_alive());
        living.map(|player| self.chest_of(player)).collect()
    }

    fn chest_of(&self, player: &Player) -> Vec3 {
        let subject = self.subject_of(player.entity, 0.0);
        subject.map_or(Vec3::ZERO, |subject| subject.core(Vec3::Y))
    }

    /// How many steps before the latest to draw the world at: under one, unless a replay or the
    /// editor looks further back.
    pub fn steps_back(&self, scrubbed_seconds: f32) -> f32 {
        let seconds_back = scrubbed_seconds + self.replayed_seconds_back();
        seconds_back / STEP + 1.0 - self.clock.fraction()
    }

    fn replayed_seconds_back(&self) -> f32 {
        for player in &self.players {
            if let Some(seconds) = player.filming.cameras.replay_time() {
                // The gallery plays on under its replay.
                return seconds + self.gallery.as_ref().map_or(0.0, Gallery::time);
            }
        }
        0.0
    }

    /// A character or a vehicle, as the cameras know it.
    pub fn subject_of(&self, entity: Entity, steps_ago: f32) -> Option<Subject> {
        if let Ok(character) = self.sim.entities.get::<&Character>(entity) {
            return Some(character.steps_ago(steps_ago));
        }
        let prop = self.sim.entities.get::<&Prop>(entity).ok()?;
        let pose = prop.steps_ago(steps_ago);
        Some(match prop.kind {
            PropKind::Plane { .. } => plane::subject(entity, pose),
            _ => car::subject(entity, pose),
        })
    }

    /// Everyone who is awake, between the last two steps. `player` is first, and is the only one in
    /// the player's role.
    pub fn subjects_for(&self, player: &Player) -> Vec<Subject> {
        let steps_ago = 1.0 - self.clock.fraction();
        let mut subjects = Vec::new();
        subjects.extend(self.subject_of(player.entity, steps_ago));

        let characters = self.sim.entities.query::<(Entity, &Character)>();
        for (entity, character) in &mut characters.without::<&Asleep>() {
            if entity == player.entity {
                continue;
            }
            let mut subject = character.steps_ago(steps_ago);
            if subject.role == Role::Player {
                subject.role = Role::Actor;
            }
            subjects.push(subject);
        }
        subjects
    }

    /// Words for the bottom of the screen.
    pub fn caption(&self) -> Option<String> {
        if let Some(story) = &self.story {
            return story.caption();
        }
        self.gallery.as_ref().map(Gallery::caption)
    }
}
