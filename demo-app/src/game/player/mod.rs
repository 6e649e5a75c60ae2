//! A person's character or vehicle.
//!
//! Each frame, `input` reads the controls, the game takes its steps, [`Player::film`] runs the
//! cameras, and `tools` acts on what those show.

mod input;
mod tools;

use anyhow::Result;
use camera_kit::glam::Vec3;
use camera_kit::targeting::{Candidate, Situation, Targeting};
use camera_kit::{Frame, Request, Role, Viewport};
use hecs::Entity;

use super::character::{self, Character, Gesture, Intent};
use super::damage::{Damage, Health};
use super::filming::{Activity, Filming};
use super::gadget::Gadget;
use super::props::{Prop, Switch};
use super::setup::Locomotion;
use super::sim::{STEP, Sim, id_of};
use super::squad::Soldier;
use super::stance::Stance;
use super::swing::{self, Swinger};
use super::{car, plane, portals};
use crate::controls::Controls;
use crate::palette::Colour;

const COAT: Colour = [0.10, 0.50, 0.72];
const MAX_HEALTH: f32 = 100.0;
/// The fraction of full health that comes back in a second.
const HEALING_RATE: f32 = 0.02;

const PUNCH_DAMAGE: f32 = 40.0;
/// Metres. A punch hurts within a sphere of this radius, this far ahead of the chest.
const PUNCH_RADIUS: f32 = 0.9;
const PUNCH_AHEAD: f32 = 1.4;

pub struct Player {
    pub entity: Entity,
    pub locomotion: Locomotion,
    pub viewport: Viewport,
    pub filming: Filming,
    pub targeting: Targeting,
    pub gadget: Gadget,
    pub stance: Stance,
    pub aiming: bool,
    /// Where a grapple would catch if it were shot now.
    pub grapple_point: Option<Vec3>,
    start: Vec3,
    /// A jump stays in it until a step has seen it.
    intent: Intent,
}

impl Player {
    pub fn spawn(
        sim: &mut Sim,
        locomotion: Locomotion,
        start: Vec3,
        filming: Filming,
        viewport: Viewport,
    ) -> Self {
        let entity = match locomotion {
            Locomotion::Driving => car::spawn_driven(sim, start, COAT),
            Locomotion::Flying => plane::spawn(sim, start, COAT),
            _ => character::spawn(sim, start, Role::Player, COAT),
        };
        match locomotion {
            Locomotion::Walking => sim.add(entity, (Health::new(MAX_HEALTH),)),
            Locomotion::Swinging => swing::equip(sim, entity),
            Locomotion::Commanding => sim.add(entity, (Soldier::new(Vec3::ZERO),)),
            Locomotion::Sideways | Locomotion::Driving | Locomotion::Flying => {}
        }
        Self {
            entity,
            locomotion,
            viewport,
            filming,
            targeting: Targeting::default(),
            gadget: Gadget::default(),
            stance: Stance::Free,
            aiming: false,
            grapple_point: None,
            start,
            intent: Intent::default(),
        }
    }

    pub fn is_alive(&self) -> bool {
        !matches!(self.stance, Stance::Dead { .. })
    }

    pub fn has_reticle(&self) -> bool {
        self.aiming || self.locomotion == Locomotion::Swinging
    }

    pub fn points_with_cursor(&self) -> bool {
        self.locomotion == Locomotion::Commanding || self.filming.is_viewer()
    }

    /// A player who falls below `kill_height` is put back at the start.
    pub fn step(&mut self, sim: &mut Sim, kill_height: f32) {
        self.gadget.step();
        self.heal_or_die(sim);
        match self.locomotion {
            // A car has no character, and a commander's marches with the squad.
            Locomotion::Driving | Locomotion::Commanding => {}
            Locomotion::Flying if plane::is_lost(sim, self.entity) => self.respawn(sim),
            Locomotion::Flying => {}
            _ => self.step_on_foot(sim, kill_height),
        }
    }

    fn step_on_foot(&mut self, sim: &mut Sim, kill_height: f32) {
        if let Some(portal) = portals::send_through(sim, self.entity) {
            let cameras = &mut self.filming.cameras;
            let warped = cameras.warp_through(id_of(self.entity), portal.entry, portal.exit);
            warped.expect("a scene's portals have valid poses");
        }
        let was_dead = !self.is_alive();
        let punch_landed = self.control_character(sim);
        let revived = was_dead && self.is_alive();
        let fell = character::feet_of(sim, self.entity).is_some_and(|feet| feet.y < kill_height);
        if fell || revived {
            self.respawn(sim);
        }
        if punch_landed {
            self.land_punch(sim);
        }
    }

    fn heal_or_die(&mut self, sim: &mut Sim) {
        let Ok(health) = sim.entities.query_one_mut::<&mut Health>(self.entity) else {
            return;
        };
        if self.is_alive() {
            let healed = health.left + HEALING_RATE * health.max * STEP;
            health.left = healed.min(health.max);
        } else {
            health.left = health.max;
        }
        if health.left <= 0.0 {
            self.die(sim);
        }
    }

    fn die(&mut self, sim: &mut Sim) {
        self.stance = Stance::DYING;
        self.targeting.deactivate();
        sim.tally.add("deaths");
    }

    /// Hands the player's intent to the character. Returns whether a punch landed.
    fn control_character(&mut self, sim: &Sim) -> bool {
        let Ok(mut character) = sim.entities.get::<&mut Character>(self.entity) else {
            return false;
        };
        character.intent = self.intent;
        self.intent.jump = false;
        if swing::rope_of(sim, self.entity).is_some() {
            character.intent.gesture = Gesture::Reach;
        }
        if self.locomotion == Locomotion::Sideways {
            character.intent.climb = character.intent.jump && character.is_grounded();
        }
        if self.locomotion != Locomotion::Walking {
            return false;
        }
        self.stance.step(&mut character, sim)
    }

    fn respawn(&mut self, sim: &mut Sim) {
        if let Ok(character) = sim.entities.query_one_mut::<&mut Character>(self.entity) {
            character.teleport(self.start, &mut sim.physics);
        }
        if let Ok(swinger) = sim.entities.query_one_mut::<&mut Swinger>(self.entity) {
            swinger.rope = None;
        }
        plane::restart(sim, self.entity, self.start);
        self.filming.cameras.warp(id_of(self.entity));
        sim.tally.add("respawns");
    }

    fn land_punch(&self, sim: &mut Sim) {
        let Ok(character) = sim.entities.query_one_mut::<&Character>(self.entity) else {
            return;
        };
        let fist = character.subject.core(Vec3::Y) + character.subject.facing * PUNCH_AHEAD;
        let blow = Damage::blow(fist, PUNCH_RADIUS, PUNCH_DAMAGE, self.entity);
        sim.entities.spawn((blow,));
        sim.tally.add("punches");
    }

    /// Chooses a target and runs the cameras. The first of the frame's subjects is this player.
    /// Returns the frame as the cameras were given it.
    pub fn film<'a>(
        &mut self,
        controls: &Controls,
        frame: Frame<'a>,
        sim: &Sim,
        scene_request: Option<Request>,
    ) -> Result<Frame<'a>> {
        self.update_targeting(controls, &frame, sim);

        let mut controls = *controls;
        if self.aiming {
            controls.look = self.targeting.assist(controls.look);
        }
        controls.look.look_back = self.locomotion == Locomotion::Driving && controls.crouch;
        let activity = Activity {
            stance: self.stance,
            aiming: self.aiming,
            lock: self.targeting.lock(),
            locomotion: self.locomotion,
            scene_request,
        };
        self.filming
            .update(&controls, activity, frame, &sim.camera_world())
    }

    fn update_targeting(&mut self, controls: &Controls, frame: &Frame, sim: &Sim) {
        let mut candidates = Vec::new();
        for enemy in frame.subjects_in(Role::Target) {
            candidates.push(Candidate::new(enemy.id, enemy.core(Vec3::Y)));
        }
        for (entity, switch, prop) in &mut sim.entities.query::<(Entity, &Switch, &Prop)>() {
            if !switch.on {
                candidates.push(Candidate::new(id_of(entity), prop.steps_ago(0.0).position));
            }
        }

        let view = *self.filming.cameras.gameplay_view();
        let chest = frame.subjects[0].core(Vec3::Y);
        let mut situation = Situation::new(frame.dt, view, chest, &candidates);
        // Looking switches targets, unless it is being used to aim.
        if !self.aiming {
            situation = situation.with_look(controls.look);
        }
        self.targeting.update(&situation, &sim.camera_world());
    }
}
