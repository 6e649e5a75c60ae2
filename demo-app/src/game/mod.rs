//! The game itself. It knows nothing of the window or the devices.

pub mod car;
pub mod character;
pub mod damage;
pub mod enemies;
mod filming;
mod gadget;
mod gallery;
mod influence;
pub mod level;
mod player;
pub mod props;
pub mod sim;
pub mod squad;
pub mod stance;
mod story;
pub mod swing;
#[cfg(test)]
mod tests;
pub mod traffic;

use anyhow::Result;
use camera_kit::glam::Vec3;
use camera_kit::{
    Angles, FixedStep, Frame, Level, Manager, Rig, Role, Subject, TrackRow, Viewport, World,
};
use hecs::Entity;
use rapier3d::prelude::ColliderHandle;

use crate::controls::Controls;
use crate::scenes::{Plot, Scene};
use character::Character;
use filming::{Filming, Moment};
use gallery::Gallery;
use influence::{Asleep, Sphere};
pub use player::Player;
use props::Prop;
use sim::{STEP, Sim, id_of};
use stance::Stance;
use story::Story;

pub struct Game {
    pub scene: &'static Scene,
    pub sim: Sim,
    /// Each has its own part of the window, and its own camera manager.
    pub players: Vec<Player>,
    story: Option<Story>,
    gallery: Option<Gallery>,
    /// The first player has asked to move the story or the gallery on, and no step has seen that yet.
    skip: bool,
    clock: FixedStep,
    level: Option<ColliderHandle>,
    /// Whoever falls below this height is put back at the start.
    lowest: f32,
}

/// Is shown each frame of the first player's cameras.
pub type Watcher<'a> = &'a mut dyn FnMut(&Manager, &Frame, &dyn World);

impl Game {
    /// `rig` has the scene's and the level's markup.
    pub fn new(
        scene: &'static Scene,
        level: Option<&Level>,
        rig: &Rig,
        players: usize,
    ) -> Result<Self> {
        let (clock, lowest) = (FixedStep::new(STEP)?, -15.0);
        let (players_to_come, players) = (
            Viewport::split(players).zip([0.0, 1.2, -1.2, 2.4]),
            Vec::new(),
        );
        let mut game = Self {
            scene,
            sim: Sim::new(),
            players,
            story: None,
            gallery: None,
            skip: false,
            clock,
            level: None,
            lowest,
        };
        level.map(|level| game.set_level(level)).transpose()?;
        let start = level.map_or(Ok(scene.start.into()), |level| {
            level::start(&game.sim.physics, level, rig)
        })?;
        (scene.build)(&mut game.sim, rig);
        for (index, (viewport, aside)) in players_to_come.enumerate() {
            let filming = Filming::new(
                rig.clone(),
                scene.cameras,
                scene.plot == Plot::Story && index == 0,
                index as u64,
            )?;
            let start = start + Vec3::X * aside * scene.gait.width();
            game.players.push(Player::spawn(
                &mut game.sim,
                scene.gait,
                start,
                filming,
                viewport,
            ));
        }
        game.story =
            (scene.plot == Plot::Story).then(|| Story::new(&mut game.sim, game.players[0].entity));
        game.gallery = (scene.plot == Plot::Gallery).then(|| Gallery::new(&mut game.sim));
        game.sim.physics.step();
        Ok(game)
    }

    /// Puts a level from a file in place of the last, around the players where they stand.
    pub fn set_level(&mut self, level: &Level) -> Result<()> {
        let new = self.sim.physics.colliders.insert(level::collider(level)?);
        self.level
            .replace(new)
            .map(|old| self.sim.physics.remove_collider(old));
        self.lowest = level
            .vertices()
            .iter()
            .fold(f32::MAX, |lowest, point| lowest.min(point.y))
            - 15.0;
        self.sim.physics.step();
        Ok(())
    }

    /// `controls` are the players', in order. The game's time can stand still while real time passes. `aspect` is the
    /// whole window's.
    pub fn update(
        &mut self,
        controls: &[Controls],
        [dt, real_dt]: [f32; 2],
        aspect: f32,
        watcher: Watcher,
    ) -> Result<()> {
        for (player, controls) in self.players.iter_mut().zip(controls) {
            player.read(controls, &mut self.sim)?;
        }
        self.skip |= controls[0].skip || (self.gallery.is_some() && controls[0].next_camera);
        let dt = if self.players.iter().any(|player| player.filming.pauses()) {
            0.0
        } else {
            dt
        };
        for _ in 0..self.clock.advance(dt) {
            self.step();
        }

        // The cameras come last, and see the characters where they will be drawn.
        let blasts = std::mem::take(&mut self.sim.blasts);
        for (index, controls) in controls.iter().enumerate().take(self.players.len()) {
            let subjects = self.subjects_for(&self.players[index]);
            let player = &mut self.players[index];
            blasts
                .iter()
                .try_for_each(|blast| player.filming.cameras.impulse("shake", *blast, 1.0))?;
            let request = self
                .gallery
                .as_ref()
                .filter(|_| index == 0)
                .map(Gallery::request);
            // Otherwise a camera that follows one that looks straight down would go on doing so.
            let cameras = &mut player.filming.cameras;
            if request.is_some_and(|request| request.camera != cameras.active())
                && cameras.angles().pitch < -0.7
            {
                cameras.set_angles(Angles::new(cameras.angles().yaw, -0.2))?;
            }
            let frame = Frame::new(dt, &subjects)
                .with_real_dt(real_dt)
                .with_viewport(player.viewport, aspect);
            let moment = Moment {
                stance: Stance::Free,
                aiming: false,
                lock: None,
                request,
            };
            let frame = player.film(controls, frame, &self.sim, moment)?;
            if index == 0 {
                watcher(&player.filming.cameras, &frame, &self.sim.camera_world());
            }
            player.use_tools(controls, &mut self.sim)?;
        }
        Ok(())
    }

    /// In place of [`update`](Self::update), puts the first player and its cameras through one frame of a track.
    pub fn act_out(&mut self, row: &TrackRow, watcher: Watcher) -> Result<()> {
        let (sim, player) = (&mut self.sim, &mut self.players[0]);
        sim.entities
            .query_one_mut::<&mut Character>(player.entity)?
            .place(row, &mut sim.physics);
        let world = sim.camera_world();
        player.filming.cameras.show_debug_shapes(true);
        Ok(row.play(
            &mut player.filming.cameras,
            &world,
            id_of(player.entity),
            |cameras, frame| {
                watcher(cameras, frame, &world);
            },
        )?)
    }

    /// The systems, in order.
    fn step(&mut self) {
        let bodies: Vec<_> = self
            .players
            .iter()
            .map(|player| {
                self.subject_of(player.entity, 0.0)
                    .map_or(Vec3::ZERO, |subject| subject.core(Vec3::Y))
            })
            .collect();
        let prey: Vec<_> = self
            .players
            .iter()
            .zip(&bodies)
            .filter(|(player, _)| player.is_alive())
            .map(|(_, body)| *body)
            .collect();
        let views = self
            .players
            .iter()
            .map(|player| player.filming.cameras.view().frustum())
            .collect();
        let (sim, sphere, skip) = (
            &mut self.sim,
            Sphere {
                centres: bodies,
                views,
            },
            std::mem::take(&mut self.skip),
        );
        traffic::recycle(sim, &sphere);
        influence::step(sim, &sphere);
        damage::step(sim);
        props::work_switches(sim);
        enemies::think(sim, &prey);
        self.players
            .iter_mut()
            .for_each(|player| player.step(sim, self.lowest));
        if let Some((story, director)) = self
            .story
            .as_mut()
            .zip(self.players[0].filming.director.as_mut())
        {
            // A screenplay from a rig file need not respond to every cue.
            story
                .step(sim, skip)
                .into_iter()
                .for_each(|cue| drop(director.cue(cue)));
        }
        self.gallery
            .iter_mut()
            .for_each(|gallery| gallery.step(sim, self.players[0].entity, skip));
        for system in [
            squad::march,
            character::walk,
            swing::push,
            car::drive,
            traffic::step,
        ] {
            system(sim);
        }
        sim.physics.step();
        [swing::settle, character::settle, props::settle]
            .into_iter()
            .for_each(|system| system(sim));
    }

    /// How many steps before the latest to draw the world at: under one, unless a replay or the editor looks further back.
    pub fn steps_back(&self, scrubbed_seconds: f32) -> f32 {
        let replayed = self
            .players
            .iter()
            .find_map(|player| player.filming.cameras.replay_time());
        // The gallery plays on under its replay.
        let since = self.gallery.as_ref().map_or(0.0, Gallery::time);
        (scrubbed_seconds + replayed.map_or(0.0, |seconds| seconds + since)) / STEP + 1.0
            - self.clock.fraction()
    }

    fn subject_of(&self, entity: Entity, steps_ago: f32) -> Option<Subject> {
        let character = self
            .sim
            .entities
            .get::<&Character>(entity)
            .map(|character| character.steps_ago(steps_ago));
        character
            .or_else(|_| {
                self.sim
                    .entities
                    .get::<&Prop>(entity)
                    .map(|prop| car::subject(entity, prop.steps_ago(steps_ago)))
            })
            .ok()
    }

    /// Everyone who is awake, between the last two steps, with `player` first and the only one in the player's role.
    pub fn subjects_for(&self, player: &Player) -> Vec<Subject> {
        let mut characters = self
            .sim
            .entities
            .query::<Entity>()
            .with::<&Character>()
            .without::<&Asleep>();
        let others = characters.iter().filter(|entity| *entity != player.entity);
        let subjects = [player.entity]
            .into_iter()
            .chain(others)
            .filter_map(|entity| self.subject_of(entity, 1.0 - self.clock.fraction()));
        let is_rival =
            |subject: &Subject| subject.role == Role::Player && subject.id != id_of(player.entity);
        subjects
            .map(|subject| {
                if is_rival(&subject) {
                    subject.with_role(Role::Actor)
                } else {
                    subject
                }
            })
            .collect()
    }

    /// Words for the bottom of the screen.
    pub fn caption(&self) -> Option<String> {
        self.story
            .as_ref()
            .and_then(Story::caption)
            .or(self.gallery.as_ref().map(Gallery::caption))
    }

    /// For scripts: a line for each player on how the play ended, and one of what happened.
    pub fn summary(&self) -> String {
        let line = |player: &Player| {
            let (filming, [x, y, z]) = (
                &player.filming,
                self.subjects_for(player)[0].feet.to_array(),
            );
            let (camera, yaw) = (
                filming.cameras.mask().unwrap_or(filming.cameras.active()),
                filming.cameras.angles().yaw.to_degrees(),
            );
            let seen: Vec<_> = filming
                .seen
                .iter()
                .map(|name| name.to_string().replace(' ', "_"))
                .collect();
            format!(
                "x={x:.2} y={y:.2} z={z:.2} yaw={yaw:.1} camera={camera} cuts={} seen={}\n",
                filming.cuts,
                seen.join(",")
            )
        };
        let tally: Vec<_> = self
            .sim
            .tally
            .iter()
            .map(|(what, count)| format!("{what}={count}"))
            .collect();
        format!(
            "{}{}\n",
            self.players.iter().map(line).collect::<String>(),
            tally.join(" ")
        )
    }
}
