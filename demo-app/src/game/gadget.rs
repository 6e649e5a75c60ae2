//! Shots, and the gadget that the player fires them with.

use camera_kit::glam::Vec3;
use hecs::Entity;
use rapier3d::prelude::{QueryFilter, Ray};

use super::damage::{Flash, GivesDamage};
use super::sim::{STEP, Sim};

/// Metres.
const RANGE: f32 = 80.0;

#[derive(Clone, Copy)]
pub struct Shot {
    pub shooter: Entity,
    pub from: Vec3,
    pub toward: Vec3,
    /// The most degrees that it strays by.
    pub spread: f32,
    pub amount: f32,
}

impl Shot {
    /// Returns whether it struck anything but scenery.
    pub fn fire(self, sim: &mut Sim) -> bool {
        let way = (self.toward - self.from).normalize_or(Vec3::NEG_Z);
        let ((across, up), turn) = (
            way.any_orthonormal_pair(),
            sim.random.f32() * std::f32::consts::TAU,
        );
        let stray = (across * turn.cos() + up * turn.sin())
            * sim.random.f32().sqrt()
            * self.spread.to_radians().tan();
        let ray = Ray::new(self.from, (way + stray).normalize());
        let filter =
            QueryFilter::new().exclude_rigid_body(sim.body_of(self.shooter).unwrap_or_default());
        let hit = sim.physics.cast_ray(&ray, RANGE, true, filter);
        let to = ray.point_at(hit.map_or(RANGE, |(_, distance)| distance));
        sim.entities.spawn((Flash {
            from: self.from,
            to,
            life: 1.0,
            burst: 0.25,
        },));
        sim.entities.spawn((GivesDamage::blow(
            to - ray.dir * 0.02,
            0.15,
            self.amount,
            self.shooter,
        ),));
        hit.is_some_and(|(collider, _)| sim.physics.colliders[collider].parent().is_some())
    }
}

pub struct Gadget {
    /// From 0 to 1.
    pub energy: f32,
    /// Seconds since its last shot.
    pub rested: f32,
}

impl Default for Gadget {
    fn default() -> Self {
        Self {
            energy: 1.0,
            rested: f32::MAX,
        }
    }
}

impl Gadget {
    const COST: f32 = 0.18;
    /// Energy a second, once it has rested this many seconds.
    const RECHARGE: (f32, f32) = (0.3, 0.6);
    pub const DAMAGE: f32 = 25.0;

    pub fn step(&mut self) {
        self.rested += STEP;
        if self.rested > Self::RECHARGE.1 {
            self.energy = (self.energy + Self::RECHARGE.0 * STEP).min(1.0);
        }
    }

    /// Returns whether there was the energy for it.
    pub fn fire(&mut self, sim: &mut Sim, shot: Shot) -> bool {
        if self.energy < Self::COST {
            return false;
        }
        (self.energy, self.rested) = (self.energy - Self::COST, 0.0);
        let outcome = if shot.fire(sim) { "hits" } else { "misses" };
        sim.tally.add(outcome);
        true
    }
}
