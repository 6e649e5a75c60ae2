//! What a player aims through the camera: the gadget, the grapple and the squad's orders.

use anyhow::Result;
use camera_kit::glam::Vec2;
use camera_kit::{Aim, Angles};
use rapier3d::prelude::{QueryFilter, Ray};

use super::Player;
use crate::controls::Controls;
use crate::game::gadget::{Gadget, Shot};
use crate::game::setup::Locomotion;
use crate::game::sim::Sim;
use crate::game::squad;
use crate::game::swing::{self, Rope, Swinger};

// The most degrees that a shot strays by. Aimed by hand it is nearly true. A lock costs no skill,
// and so can miss.
const AIMED_SPREAD: f32 = 0.3;
const UNAIMED_SPREAD: f32 = 1.5;
const LOCKED_SPREAD: f32 = 2.5;
/// Degrees that a shot kicks the view up by.
const RECOIL_PITCH: f32 = 1.2;
/// Metres from the camera within which the pointer finds the ground.
const ORDER_RANGE: f32 = 1000.0;

impl Player {
    /// Runs after the cameras, since it goes by what they show.
    pub fn use_tools(&mut self, controls: &Controls, sim: &mut Sim) -> Result<()> {
        if self.filming.has_the_controls() || !self.stance.can_act() {
            return Ok(());
        }
        let reticle = match self.locomotion {
            Locomotion::Commanding => controls.look.cursor,
            _ => Vec2::ZERO,
        };
        let aim = self.filming.cameras.aim(&sim.camera_world(), reticle);
        match self.locomotion {
            Locomotion::Commanding if controls.shoot => self.order_squad(reticle, sim),
            Locomotion::Swinging => self.grapple(&aim, controls.grapple, sim)?,
            Locomotion::Walking if controls.shoot => self.shoot(&aim, sim)?,
            _ => {}
        }
        Ok(())
    }

    fn order_squad(&self, cursor: Vec2, sim: &mut Sim) {
        let pointed = self.filming.cameras.gameplay_view().screen_to_ray(cursor);
        let ray = Ray::new(pointed.origin, pointed.direction);
        let hit = sim
            .physics
            .cast_ray(&ray, ORDER_RANGE, true, QueryFilter::default());
        if let Some((_, distance)) = hit {
            squad::order(sim, pointed.at(distance));
        }
    }

    fn grapple(&mut self, aim: &Aim, held: bool, sim: &mut Sim) -> Result<()> {
        self.grapple_point = swing::grapple_point(sim, aim.ray, aim.muzzle);
        let swinger = sim.entities.query_one_mut::<&mut Swinger>(self.entity)?;
        if !held {
            swinger.rope = None;
        } else if swinger.rope.is_none()
            && let Some(anchor) = self.grapple_point
        {
            swinger.rope = Some(Rope {
                anchor,
                first_length: anchor.distance(aim.muzzle),
            });
            sim.tally.add("grapples");
        }
        Ok(())
    }

    fn shoot(&mut self, aim: &Aim, sim: &mut Sim) -> Result<()> {
        let mut shot = Shot {
            shooter: self.entity,
            from: aim.muzzle,
            toward: aim.point,
            spread: UNAIMED_SPREAD,
            damage: Gadget::DAMAGE,
        };
        if self.aiming {
            shot.spread = AIMED_SPREAD;
        } else if let Some(lock) = self.targeting.lock() {
            shot.toward = lock.to;
            shot.spread = LOCKED_SPREAD;
        }
        let fired = self.gadget.fire(sim, shot);
        if fired {
            let kick = Angles::from_degrees(0.0, RECOIL_PITCH);
            self.filming.cameras.recoil(kick)?;
        }
        Ok(())
    }
}
