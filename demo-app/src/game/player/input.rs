//! Turns a player's controls into what the character or the vehicle tries to do.

use anyhow::Result;
use camera_kit::glam::Vec3;

use super::Player;
use crate::controls::Controls;
use crate::game::car::Driver;
use crate::game::character::{Character, Gesture, Intent, yaw_toward};
use crate::game::plane::Pilot;
use crate::game::setup::Locomotion;
use crate::game::sim::Sim;
use crate::game::stance::Stance;

/// Seconds after a shot for which the character still faces it.
const FOLLOW_THROUGH: f32 = 0.7;

impl Player {
    /// Runs before the frame's steps.
    pub fn read_controls(&mut self, controls: &Controls, sim: &mut Sim) -> Result<()> {
        self.filming.read_toggles(controls);
        let controls = self.controls_in_effect(controls);
        if let Ok(driver) = sim.entities.query_one_mut::<&mut Driver>(self.entity) {
            driver.stick = controls.drive;
            driver.handbrake = controls.rise;
            return Ok(());
        }
        if let Ok(pilot) = sim.entities.query_one_mut::<&mut Pilot>(self.entity) {
            pilot.stick = controls.walk;
            pilot.boost = controls.sprint;
            return Ok(());
        }

        if self.stance.can_act() && controls.die {
            self.die(sim);
        } else if self.stance.can_act() && controls.punch {
            let character = sim.entities.get::<&Character>(self.entity)?;
            if let Some(punch) = Stance::punch(&character, sim) {
                self.stance = punch;
            }
        }
        self.read_aim_and_lock(&controls);

        let walk = match self.locomotion {
            Locomotion::Sideways => Vec3::X * controls.walk.x,
            _ => self.filming.cameras.move_direction(controls.walk),
        };
        self.intent = Intent {
            walk,
            face: self.yaw_to_face(),
            jump: self.intent.jump || controls.jump,
            sprint: controls.sprint,
            crouch: controls.crouch,
            ..Intent::default()
        };
        if self.has_gadget_raised() {
            self.intent.gesture = Gesture::Aim;
        }
        Ok(())
    }

    /// Leaves out whatever the player can't do at the moment, or in this scene.
    fn controls_in_effect(&self, controls: &Controls) -> Controls {
        if self.filming.has_the_controls() {
            return Controls::default();
        }
        match self.locomotion {
            Locomotion::Walking | Locomotion::Driving | Locomotion::Flying => *controls,
            Locomotion::Sideways | Locomotion::Swinging | Locomotion::Commanding => Controls {
                walk: controls.walk,
                jump: controls.jump,
                ..Controls::default()
            },
        }
    }

    fn read_aim_and_lock(&mut self, controls: &Controls) {
        // Under a director the view isn't the player's to aim with, so the gadget locks on by
        // itself.
        if self.filming.director.is_some() {
            self.aiming = false;
            if !self.targeting.is_active() {
                self.targeting.activate();
            }
            return;
        }
        self.aiming = controls.aim && self.stance.can_act();
        if controls.toggle_lock {
            if self.targeting.is_active() {
                self.targeting.deactivate();
            } else {
                self.targeting.activate();
            }
        }
    }

    fn has_gadget_raised(&self) -> bool {
        self.aiming || self.gadget.seconds_since_shot < FOLLOW_THROUGH
    }

    /// `None` lets the character face the way that it walks.
    fn yaw_to_face(&self) -> Option<f32> {
        let cameras = &self.filming.cameras;
        let to_lock = self.targeting.lock().and_then(|lock| lock.facing(Vec3::Y));
        let shoots_along_view = self.aiming || (self.has_gadget_raised() && to_lock.is_none());
        if shoots_along_view || cameras.active() == "first_person" {
            Some(cameras.angles().yaw)
        } else {
            to_lock.map(yaw_toward)
        }
    }
}
