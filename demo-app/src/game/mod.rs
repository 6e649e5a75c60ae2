//! The game itself. It knows nothing of the window or the devices.

mod character;
mod courtyard;
mod filming;
mod level;
mod player;
mod shots;
mod stance;
mod targets;

use anyhow::Result;
use camera_kit::glam::Vec3;
use camera_kit::rapier_0_36::RapierWorld;
use camera_kit::{Aim, FixedStep, Frame, Level, Role, Subject, Viewport};
use hecs::Entity;
use rapier3d::prelude::{Group, PhysicsWorld};

use crate::controls::Controls;
use crate::scene::Scene;
pub use character::Character;
pub use courtyard::platformer_zones;
pub use level::Block;
pub use player::Player;
pub use shots::Tracer;
pub use stance::Stance;
pub use targets::Target;

/// Seconds in a step of physics.
const STEP: f32 = 1.0 / 60.0;
/// The collision group of everything that the camera passes through.
const SEE_THROUGH: Group = Group::GROUP_2;

pub struct Game {
    pub entities: hecs::World,
    /// Each has its own part of the window, and its own camera manager.
    pub players: Vec<Player>,
    pub show_help: bool,
    physics: PhysicsWorld,
    clock: FixedStep,
    /// Whoever falls below this height is put back at the start.
    lowest: f32,
}

/// An entity's id for the cameras, which is also its collider's `user_data`.
pub fn id_of(entity: Entity) -> u64 {
    entity.to_bits().get()
}

fn camera_world(physics: &PhysicsWorld) -> RapierWorld<'_> {
    RapierWorld::new(physics.query_pipeline()).with_see_through(SEE_THROUGH)
}

impl Game {
    pub fn new(scene: &Scene, players: usize) -> Result<Self> {
        let (mut entities, mut physics) = (hecs::World::new(), PhysicsWorld::new());
        let start = match &scene.level {
            Some(level) => level::load(&mut entities, &mut physics, level, &scene.rig)?,
            None => courtyard::build(&mut entities, &mut physics),
        };
        let lowest =
            scene.level.iter().flat_map(Level::vertices).fold(start.y, |lowest, point| lowest.min(point.y)) - 15.0;
        let players = Viewport::split(players).zip([0.0, 1.2, -1.2, 2.4]).map(|(viewport, aside)| {
            Player::spawn(&mut entities, &mut physics, &scene.rig, start + Vec3::X * aside, viewport)
        });
        let players = players.collect();
        physics.integration_parameters.dt = STEP;
        physics.step();
        Ok(Self { entities, players, show_help: true, physics, clock: FixedStep::new(STEP)?, lowest })
    }

    /// `controls` are the players', in order. `aspect` is the whole window's.
    pub fn update(&mut self, controls: &[Controls], real_dt: f32, aspect: f32) -> Result<()> {
        for (player, controls) in self.players.iter_mut().zip(controls) {
            self.show_help ^= controls.toggle_help;
            player.read(controls, &self.entities, &self.physics)?;
        }
        let dt = if self.players.iter().any(|player| player.filming.pauses()) { 0.0 } else { real_dt };
        for _ in 0..self.clock.advance(dt) {
            for player in &mut self.players {
                player.step(&self.entities, &self.physics, self.lowest, STEP)?;
            }
            targets::patrol(&mut self.entities, STEP);
            character::step(&mut self.entities, &mut self.physics, STEP);
            self.physics.step();
        }
        shots::age(&mut self.entities, dt);

        // The cameras come last, and see the characters where they will be drawn.
        let (world, mut blasts) = (camera_world(&self.physics), Vec::new());
        for (index, controls) in controls.iter().enumerate().take(self.players.len()) {
            let subjects = self.subjects_for(&self.players[index]);
            let player = &mut self.players[index];
            let frame = Frame::new(dt, &subjects).with_real_dt(real_dt).with_viewport(player.viewport, aspect);
            player.film(controls, frame, &world)?;
            blasts.extend(player.use_weapons(controls, &mut self.entities, &world)?);
        }
        for player in &mut self.players {
            blasts.iter().try_for_each(|blast| player.filming.cameras.impulse("shake", *blast, 1.0))?;
        }
        Ok(())
    }

    /// A character as it is drawn in this frame.
    pub fn drawn(&self, character: &Character) -> Subject {
        character.before.lerp(&character.now, self.clock.fraction())
    }

    /// The same, or in a replay, as it was at the moment that the camera is showing.
    pub fn shown(&self, character: &Character) -> Subject {
        let ago = self.players.iter().find_map(|player| player.filming.cameras.replay_time());
        ago.and_then(|seconds| character.steps_ago(seconds / STEP + 1.0 - self.clock.fraction()))
            .unwrap_or(self.drawn(character))
    }

    /// Everyone, with `player` as the only one in the player's role, and first.
    pub fn subjects_for(&self, player: &Player) -> Vec<Subject> {
        let is_other = |subject: &Subject| subject.id != id_of(player.entity);
        let cast = |subject: Subject| {
            if subject.role == Role::Player && is_other(&subject) { subject.with_role(Role::Actor) } else { subject }
        };
        let mut subjects: Vec<_> =
            self.entities.query::<&Character>().iter().map(|character| cast(self.drawn(character))).collect();
        subjects.sort_by_key(is_other);
        subjects
    }

    /// Whether there is something to stand on within a jump's height of this place.
    pub fn has_ground(&self, feet: Vec3) -> bool {
        let ray = rapier3d::prelude::Ray::new(feet + Vec3::Y * 1.5, Vec3::NEG_Y);
        self.physics.cast_ray(&ray, 3.5, true, Default::default()).is_some()
    }

    /// What is under a player's reticle.
    pub fn aim(&self, player: &Player) -> Aim {
        player.filming.cameras.aim(&camera_world(&self.physics), [0.0, 0.0])
    }

    /// A line for each player on how the play ended, for scripts.
    pub fn summary(&self) -> String {
        let line = |player: &Player| {
            let (filming, [x, y, z]) = (&player.filming, self.subjects_for(player)[0].feet.to_array());
            let (camera, yaw) =
                (filming.cameras.mask().unwrap_or(filming.cameras.active()), filming.cameras.angles().yaw.to_degrees());
            let seen: Vec<_> = filming.seen.iter().map(ToString::to_string).collect();
            format!(
                "x={x:.2} y={y:.2} z={z:.2} yaw={yaw:.1} camera={camera} hits={} cuts={} seen={}\n",
                player.hits,
                filming.cuts,
                seen.join(",")
            )
        };
        self.players.iter().map(line).collect()
    }
}
