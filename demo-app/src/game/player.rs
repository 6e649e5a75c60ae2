//! A person's character or car, and what their controls make it do.

use anyhow::Result;
use camera_kit::glam::{Vec2, Vec3};
use camera_kit::targeting::{Candidate, Situation, Targeting};
use camera_kit::{Angles, Frame, Horizon, Role, Viewport};
use hecs::Entity;

use super::Stance;
use super::car::{self, Driver};
use super::character::{self, Character, Gesture, Intent};
use super::damage::{Absorbs, GivesDamage};
use super::filming::{Filming, Moment};
use super::gadget::{Gadget, Shot};
use super::props::{Prop, Switch};
use super::sim::{STEP, Sim, id_of};
use super::squad::{self, Soldier};
use super::swing::{self, Rope, Swinger};
use crate::controls::Controls;
use crate::scenes::Gait;

const COAT: [f32; 3] = [0.10, 0.50, 0.72];
/// Seconds after a shot for which the character still faces it.
const FOLLOW_THROUGH: f32 = 0.7;

pub struct Player {
    pub entity: Entity,
    pub gait: Gait,
    pub viewport: Viewport,
    pub filming: Filming,
    pub targeting: Targeting,
    pub gadget: Gadget,
    pub stance: Stance,
    pub aiming: bool,
    /// Where a grapple would catch if it were shot now.
    pub catch: Option<Vec3>,
    start: Vec3,
    /// A jump stays in it until a step has seen it.
    intent: Intent,
}

impl Player {
    pub fn spawn(
        sim: &mut Sim,
        gait: Gait,
        start: Vec3,
        filming: Filming,
        viewport: Viewport,
    ) -> Self {
        let entity = if gait == Gait::Driving {
            car::spawn_driven(sim, start, COAT)
        } else {
            character::spawn(sim, start, Role::Player, COAT)
        };
        match gait {
            Gait::Swinging => swing::equip(sim, entity),
            Gait::Commanding => sim.add(
                entity,
                (Soldier {
                    slot: Vec3::ZERO,
                    goal: None,
                },),
            ),
            Gait::Walking => sim.add(entity, (Absorbs::new(100.0),)),
            Gait::Driving => {}
        }
        let (targeting, gadget, aiming, catch, intent) = Default::default();
        Self {
            entity,
            gait,
            viewport,
            filming,
            targeting,
            gadget,
            stance: Stance::Free,
            aiming,
            catch,
            start,
            intent,
        }
    }

    /// Before the frame's steps.
    pub fn read(&mut self, controls: &Controls, sim: &mut Sim) -> Result<()> {
        self.filming.read_switches(controls);
        let mut playing = if self.filming.has_the_controls() {
            Controls::default()
        } else {
            *controls
        };
        if let Ok(driver) = sim.entities.query_one_mut::<&mut Driver>(self.entity) {
            *driver = Driver {
                stick: playing.drive,
                handbrake: playing.rise,
            };
            return Ok(());
        }
        if self.gait != Gait::Walking {
            playing = Controls {
                walk: playing.walk,
                jump: playing.jump,
                ..Controls::default()
            };
        }
        if self.stance.can_act() && playing.die {
            self.die(sim);
        } else if self.stance.can_act() && playing.punch {
            let punch = Stance::punch(
                &*sim.entities.get::<&Character>(self.entity)?,
                &sim.entities,
                &sim.physics,
            );
            self.stance = punch.unwrap_or(self.stance);
        }
        // Under a director the view isn't the player's to aim with, so the gadget locks on by itself.
        let directed = self.filming.director.is_some();
        self.aiming = playing.aim && self.stance.can_act() && !directed;
        match (playing.toggle_lock || directed, self.targeting.is_active()) {
            (true, true) if !directed => self.targeting.deactivate(),
            (true, false) => self.targeting.activate(),
            _ => {}
        }
        let (cameras, lock) = (&mut self.filming.cameras, self.targeting.lock());
        let armed = self.aiming || self.gadget.rested < FOLLOW_THROUGH;
        let to_lock = lock
            .and_then(|lock| lock.facing(Vec3::Y))
            .map(|way| Horizon::default().angles_toward(way).yaw);
        let faces_the_view =
            self.aiming || (armed && to_lock.is_none()) || cameras.active() == "first_person";
        self.intent = Intent {
            walk: cameras.move_direction(playing.walk),
            face: faces_the_view.then(|| cameras.angles().yaw).or(to_lock),
            jump: self.intent.jump || playing.jump,
            sprint: playing.sprint,
            crouch: playing.crouch,
            gesture: if armed { Gesture::Aim } else { Gesture::None },
            ..Intent::default()
        };
        Ok(())
    }

    /// Whoever falls below `lowest` is put back at the start.
    pub fn step(&mut self, sim: &mut Sim, lowest: f32) {
        /// Its share of health that comes back in a second.
        const HEALING: f32 = 0.02;
        self.gadget.step();
        let spent = sim
            .entities
            .query_one_mut::<&mut Absorbs>(self.entity)
            .is_ok_and(|health| {
                health.left = if self.is_alive() {
                    health.left + HEALING * health.most * STEP
                } else {
                    health.most
                }
                .min(health.most);
                health.left <= 0.0
            });
        if spent {
            self.die(sim);
        }
        let Some(mut character) = sim
            .entities
            .get::<&mut Character>(self.entity)
            .ok()
            .filter(|_| self.gait != Gait::Commanding)
        else {
            return;
        };
        character.intent = self.intent;
        self.intent.jump = false;
        if sim
            .entities
            .get::<&Swinger>(self.entity)
            .is_ok_and(|swinger| swinger.rope.is_some())
        {
            character.intent.gesture = Gesture::Reach;
        }
        let was_alive = self.is_alive();
        let landed = self.gait == Gait::Walking
            && self
                .stance
                .step(&mut character, &sim.entities, &sim.physics, STEP);
        if character.now.feet.y < lowest || (!was_alive && self.is_alive()) {
            character.teleport(self.start, &mut sim.physics);
            self.filming.cameras.warp(id_of(self.entity));
            sim.tally.add("respawns");
            sim.entities
                .get::<&mut Swinger>(self.entity)
                .into_iter()
                .for_each(|mut swinger| swinger.rope = None);
        }
        let fist = character.now.core(Vec3::Y) + character.now.facing * 1.4;
        drop(character);
        if landed {
            sim.entities
                .spawn((GivesDamage::blow(fist, 0.9, 40.0, self.entity),));
            sim.tally.add("punches");
        }
    }

    pub fn is_alive(&self) -> bool {
        !matches!(self.stance, Stance::Dead { .. })
    }

    /// Chooses a target and runs the cameras, and returns the frame as they were given it. The first of its subjects is
    /// this player.
    pub fn film<'a>(
        &mut self,
        controls: &Controls,
        frame: Frame<'a>,
        sim: &Sim,
        moment: Moment,
    ) -> Result<Frame<'a>> {
        let enemies = frame
            .subjects_in(Role::Target)
            .map(|target| Candidate::new(target.id, target.core(Vec3::Y)));
        let mut switches = sim.entities.query::<(Entity, &Switch, &Prop)>();
        let switches = switches.iter().filter(|(_, switch, _)| !switch.on);
        let switches = switches
            .map(|(entity, _, prop)| Candidate::new(id_of(entity), prop.steps_ago(0.0).position));
        let (candidates, view): (Vec<_>, _) = (
            enemies.chain(switches).collect(),
            *self.filming.cameras.gameplay_view(),
        );
        let mut now = Situation::new(frame.dt, view, frame.subjects[0].core(Vec3::Y), &candidates);
        now.stick = if self.aiming {
            Vec2::ZERO
        } else {
            controls.look.stick
        };
        self.targeting.update(&now, &sim.camera_world());

        let look = if self.aiming {
            self.targeting.assist(controls.look)
        } else {
            controls.look
        };
        let lock = self
            .targeting
            .lock()
            .map(|lock| lock.id)
            .filter(|id| frame.subject(*id).is_some());
        let moment = Moment {
            stance: self.stance,
            aiming: self.aiming,
            lock,
            ..moment
        };
        self.filming.update(
            &Controls { look, ..*controls },
            moment,
            frame,
            &sim.camera_world(),
        )
    }

    /// After the cameras, since it goes by what they show.
    pub fn use_tools(&mut self, controls: &Controls, sim: &mut Sim) -> Result<()> {
        if self.filming.has_the_controls() || !self.stance.can_act() {
            return Ok(());
        }
        let reticle = if self.gait == Gait::Commanding {
            controls.look.cursor
        } else {
            Vec2::ZERO
        };
        let aim = self.filming.cameras.aim(&sim.camera_world(), reticle);
        match self.gait {
            Gait::Commanding if controls.shoot => {
                let ray = self.filming.cameras.gameplay_view().screen_to_ray(reticle);
                let ground = sim.physics.cast_ray(
                    &rapier3d::prelude::Ray::new(ray.origin, ray.direction),
                    1e3,
                    true,
                    Default::default(),
                );
                ground
                    .into_iter()
                    .for_each(|(_, distance)| squad::order(sim, ray.at(distance)));
            }
            Gait::Swinging => {
                self.catch = swing::catch(sim, aim.ray, aim.muzzle);
                let swinger = sim.entities.query_one_mut::<&mut Swinger>(self.entity)?;
                let caught = self
                    .catch
                    .filter(|_| controls.grapple && swinger.rope.is_none());
                let new = caught.map(|anchor| Rope {
                    anchor,
                    first_length: anchor.distance(aim.muzzle),
                });
                swinger.rope = new.or(swinger.rope).filter(|_| controls.grapple);
                caught.into_iter().for_each(|_| sim.tally.add("grapples"));
            }
            Gait::Walking if controls.shoot => {
                // Aimed by hand it is nearly true. A lock costs no skill, and so can miss.
                let (toward, spread) = match self.targeting.lock() {
                    _ if self.aiming => (aim.point, 0.3),
                    Some(lock) => (lock.to, 2.5),
                    None => (aim.point, 1.5),
                };
                if self.gadget.fire(
                    sim,
                    Shot {
                        shooter: self.entity,
                        from: aim.muzzle,
                        toward,
                        spread,
                        amount: Gadget::DAMAGE,
                    },
                ) {
                    self.filming
                        .cameras
                        .recoil(Angles::from_degrees(0.0, 1.2))?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn die(&mut self, sim: &mut Sim) {
        self.stance = Stance::DYING;
        self.targeting.deactivate();
        sim.tally.add("deaths");
    }
}
