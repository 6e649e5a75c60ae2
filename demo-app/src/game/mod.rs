//! The game itself. It knows nothing of the window or the devices.

mod character;
mod courtyard;
pub mod filming;
mod level;
mod shots;
mod targets;

use anyhow::Result;
use camera_kit::glam::Vec3;
use camera_kit::rapier_0_36::RapierWorld;
use camera_kit::{Aim, FixedStep, Level, Rig, Role, Subject};
use hecs::Entity;
use rapier3d::prelude::{Group, PhysicsWorld};

use crate::controls::Controls;
pub use character::Character;
use character::Intent;
use filming::Filming;
pub use level::Block;
pub use shots::Tracer;
pub use targets::Target;

/// Seconds in a step of physics.
const STEP: f32 = 1.0 / 60.0;
/// The collision group of everything that the camera passes through.
const SEE_THROUGH: Group = Group::GROUP_2;

pub struct Game {
    pub entities: hecs::World,
    pub filming: Filming,
    pub aiming: bool,
    pub show_help: bool,
    pub hits: u32,
    physics: PhysicsWorld,
    clock: FixedStep,
    player: Entity,
    start: Vec3,
    /// The player is put back at the start on falling below this height.
    lowest: f32,
    /// A jump that was pressed since the last step.
    jump: bool,
}

/// An entity's id for the cameras, which is also its collider's `user_data`.
pub fn id_of(entity: Entity) -> u64 {
    entity.to_bits().get()
}

fn camera_world(physics: &PhysicsWorld) -> RapierWorld<'_> {
    RapierWorld::new(physics.query_pipeline()).with_see_through(SEE_THROUGH)
}

impl Game {
    pub fn new(rig: Rig, level: Option<&Level>) -> Result<Self> {
        let (mut entities, mut physics) = (hecs::World::new(), PhysicsWorld::new());
        let start = match level {
            Some(level) => level::load(&mut physics, level)?,
            None => courtyard::build(&mut entities, &mut physics),
        };
        let lowest =
            level.into_iter().flat_map(Level::vertices).fold(start.y, |lowest, point| lowest.min(point.y)) - 15.0;
        let player = character::spawn(&mut entities, &mut physics, start, Role::Player);
        physics.integration_parameters.dt = STEP;
        physics.step();
        let (filming, clock) = (Filming::new(rig), FixedStep::new(STEP)?);
        Ok(Self {
            entities,
            filming,
            aiming: false,
            show_help: true,
            hits: 0,
            physics,
            clock,
            player,
            start,
            lowest,
            jump: false,
        })
    }

    pub fn update(&mut self, controls: &Controls, dt: f32, aspect: f32) -> Result<()> {
        self.show_help ^= controls.toggle_help;
        self.filming.read_switches(controls);
        let playing = if self.filming.flying { Controls::default() } else { *controls };
        (self.aiming, self.jump) = (playing.aim, self.jump || playing.jump);

        let walk = self.filming.cameras.move_direction(playing.walk);
        let face = self.aiming.then(|| self.filming.cameras.angles().yaw);
        for _ in 0..self.clock.advance(dt) {
            let jump = std::mem::take(&mut self.jump);
            self.step(Intent { walk, face, jump, sprint: playing.sprint, crouch: playing.crouch })?;
        }
        shots::age(&mut self.entities, dt);

        // The cameras come last, and see the characters where they will be drawn.
        let subjects: Vec<_> = self.subjects().collect();
        self.filming.update(controls, &subjects, &camera_world(&self.physics), dt, aspect)?;
        if playing.shoot {
            let aim = self.aim();
            self.hits += u32::from(shots::fire(&mut self.entities, &aim));
            self.filming.cameras.shake("shake", 0.35)?;
        }
        Ok(())
    }

    fn step(&mut self, intent: Intent) -> Result<()> {
        self.entities.get::<&mut Character>(self.player)?.intent = intent;
        targets::patrol(&mut self.entities, STEP);
        character::step(&mut self.entities, &mut self.physics, STEP);
        let mut player = self.entities.get::<&mut Character>(self.player)?;
        if player.now.feet.y < self.lowest {
            player.teleport(self.start);
            self.filming.cameras.warp(id_of(self.player));
        }
        self.physics.step();
        Ok(())
    }

    /// A character as it is drawn in this frame.
    pub fn drawn(&self, character: &Character) -> Subject {
        character.before.lerp(&character.now, self.clock.fraction())
    }

    fn subjects(&self) -> impl Iterator<Item = Subject> {
        self.entities
            .query::<&Character>()
            .iter()
            .map(|character| self.drawn(character))
            .collect::<Vec<_>>()
            .into_iter()
    }

    pub fn player(&self) -> Subject {
        self.subjects().find(|subject| subject.role == Role::Player).unwrap_or(Subject::new(0, self.start))
    }

    pub fn targets(&self) -> impl Iterator<Item = Subject> {
        self.subjects().filter(|subject| subject.role == Role::Target)
    }

    /// Whether there is something to stand on within a jump's height of this place.
    pub fn has_ground(&self, feet: Vec3) -> bool {
        let ray = rapier3d::prelude::Ray::new(feet + Vec3::Y * 1.5, Vec3::NEG_Y);
        self.physics.cast_ray(&ray, 3.5, true, Default::default()).is_some()
    }

    /// What is under the reticle.
    pub fn aim(&self) -> Aim {
        self.filming.cameras.aim(&camera_world(&self.physics), [0.0, 0.0])
    }

    /// One line on how the play ended, for scripts.
    pub fn summary(&self) -> String {
        let (cameras, [x, y, z]) = (&self.filming.cameras, self.player().feet.to_array());
        let (camera, yaw) = (cameras.mask().unwrap_or(cameras.active()), cameras.angles().yaw.to_degrees());
        format!("x={x:.2} y={y:.2} z={z:.2} yaw={yaw:.1} camera={camera} hits={} cuts={}", self.hits, self.filming.cuts)
    }
}
