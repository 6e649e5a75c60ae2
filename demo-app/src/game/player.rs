//! A person's character, and what their controls make it do.

use anyhow::Result;
use camera_kit::glam::Vec3;
use camera_kit::targeting::{Candidate, Situation, Targeting};
use camera_kit::{Angles, Frame, Horizon, Rig, Role, Viewport, World};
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
    pub targeting: Targeting,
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
            targeting: Targeting::default(),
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
        match (playing.toggle_lock, self.targeting.is_active()) {
            (true, true) => self.targeting.deactivate(),
            (true, false) => self.targeting.activate(),
            _ => {}
        }
        let faces_the_view = self.aiming || self.filming.cameras.active() == "first_person";
        let to_lock = self
            .targeting
            .lock()
            .and_then(|lock| lock.facing(Vec3::Y))
            .map(|way| Horizon::default().angles_toward(way).yaw);
        self.intent = Intent {
            walk: self.filming.cameras.move_direction(playing.walk),
            face: faces_the_view.then(|| self.filming.cameras.angles().yaw).or(to_lock),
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

    /// Chooses a target, and runs the cameras. The first of the frame's subjects is this player.
    pub fn film(&mut self, controls: &Controls, frame: Frame, world: &dyn World) -> Result<()> {
        let candidates: Vec<_> =
            frame.subjects_in(Role::Target).map(|target| Candidate::new(target.id, target.core(Vec3::Y))).collect();
        let mut now = Situation::new(
            frame.dt,
            *self.filming.cameras.gameplay_view(),
            frame.subjects[0].core(Vec3::Y),
            &candidates,
        );
        now.stick = if self.aiming { Default::default() } else { controls.look.stick };
        self.targeting.update(&now, world);
        let controls = Controls {
            look: if self.aiming { self.targeting.assist(controls.look) } else { controls.look },
            ..*controls
        };
        self.filming.update(
            &controls,
            self.stance,
            self.aiming,
            self.targeting.lock().map(|lock| lock.id),
            frame,
            world,
        )
    }

    /// Shoots at the reticle, or while not aiming, at the lock. Returns where a blast went off, if one did.
    pub fn use_weapons(
        &mut self,
        controls: &Controls,
        entities: &mut hecs::World,
        world: &dyn World,
    ) -> Result<Option<Vec3>> {
        if self.filming.has_the_controls() || !self.stance.can_act() || !(controls.shoot || controls.blast) {
            return Ok(None);
        }
        let locked = self
            .targeting
            .lock()
            .filter(|_| !self.aiming)
            .and_then(|lock| self.filming.cameras.gameplay_view().world_to_screen(lock.to));
        let aim = self.filming.cameras.aim(world, locked.unwrap_or_default());
        self.hits += u32::from(shots::fire(entities, &aim));
        self.filming.cameras.recoil(Angles::from_degrees(0.0, 1.2))?;
        if controls.blast {
            entities.spawn((Tracer { from: aim.point, to: aim.point, life: 1.0, burst: 2.5 },));
        }
        Ok(controls.blast.then_some(aim.point))
    }
}
