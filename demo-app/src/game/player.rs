//! A person's character, and what their controls make it do.

use anyhow::Result;
use camera_kit::glam::Vec3;
use camera_kit::{Angles, Rig, Role, Viewport, World};
use hecs::Entity;
use rapier3d::prelude::PhysicsWorld;

use super::character::{self, Character, Intent};
use super::filming::Filming;
use super::{Stance, Tracer, id_of, shots};
use crate::controls::Controls;

pub struct Player {
    pub entity: Entity,
    pub viewport: Viewport,
    pub filming: Filming,
    pub stance: Stance,
    pub aiming: bool,
    pub hits: u32,
    start: Vec3,
    /// A jump stays in it until a step has seen it.
    intent: Intent,
}

impl Player {
    pub fn spawn(
        entities: &mut hecs::World,
        physics: &mut PhysicsWorld,
        rig: &Rig,
        start: Vec3,
        viewport: Viewport,
    ) -> Self {
        let entity = character::spawn(entities, physics, start, Role::Player);
        let filming = Filming::new(rig.clone(), id_of(entity));
        Self {
            entity,
            viewport,
            filming,
            stance: Stance::Free,
            aiming: false,
            hits: 0,
            start,
            intent: Intent::default(),
        }
    }

    pub fn read(&mut self, controls: &Controls, entities: &hecs::World, physics: &PhysicsWorld) -> Result<()> {
        self.filming.read_switches(controls)?;
        let playing = if self.filming.has_the_controls() { Controls::default() } else { *controls };
        if self.stance.can_act() && playing.die {
            self.stance = Stance::DYING;
        } else if self.stance.can_act() && playing.punch {
            self.stance =
                Stance::punch(&*entities.get::<&Character>(self.entity)?, entities, physics).unwrap_or(self.stance);
        }
        self.aiming = playing.aim && self.stance.can_act();
        self.intent = Intent {
            walk: self.filming.cameras.move_direction(playing.walk),
            face: self.aiming.then(|| self.filming.cameras.angles().yaw),
            jump: self.intent.jump || playing.jump,
            sprint: playing.sprint,
            crouch: playing.crouch,
            ..Intent::default()
        };
        Ok(())
    }

    pub fn step(&mut self, entities: &hecs::World, physics: &PhysicsWorld, lowest: f32, dt: f32) -> Result<()> {
        let mut character = entities.get::<&mut Character>(self.entity)?;
        character.intent = self.intent;
        self.intent.jump = false;
        let was_dead = matches!(self.stance, Stance::Dead { .. });
        self.hits += u32::from(self.stance.step(&mut character, entities, physics, dt));
        if character.now.feet.y < lowest || (was_dead && self.stance.can_act()) {
            character.teleport(self.start);
            self.filming.cameras.warp(id_of(self.entity));
        }
        Ok(())
    }

    /// Shoots at the reticle. Returns where a blast went off, if one did.
    pub fn use_weapons(
        &mut self,
        controls: &Controls,
        entities: &mut hecs::World,
        world: &dyn World,
    ) -> Result<Option<Vec3>> {
        if self.filming.has_the_controls() || !self.stance.can_act() || !(controls.shoot || controls.blast) {
            return Ok(None);
        }
        let aim = self.filming.cameras.aim(world, [0.0, 0.0]);
        self.hits += u32::from(shots::fire(entities, &aim));
        self.filming.cameras.recoil(Angles::from_degrees(0.0, 1.2))?;
        if controls.blast {
            entities.spawn((Tracer { from: aim.point, to: aim.point, life: 1.0, burst: 2.5 },));
        }
        Ok(controls.blast.then_some(aim.point))
    }
}
