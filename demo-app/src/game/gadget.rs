//! Shots, and the gadget that the player fires them with.

use std::f32::consts::TAU;

use camera_kit::glam::Vec3;
use hecs::Entity;
use rapier3d::prelude::{QueryFilter, Ray};

use super::damage::{Damage, Flash};
use super::sim::{STEP, Sim};

// Metres.
pub const RANGE: f32 = 80.0;
const IMPACT_RADIUS: f32 = 0.15;
const IMPACT_FLASH_SIZE: f32 = 0.25;
/// The damage is dealt this far short of the surface, so that a wall doesn't hide all from it.
const IMPACT_STANDOFF: f32 = 0.02;

#[derive(Clone, Copy)]
pub struct Shot {
    pub shooter: Entity,
    pub from: Vec3,
    pub toward: Vec3,
    /// The most degrees that it strays by.
    pub spread: f32,
    pub damage: f32,
}

/// Where a shot meets something.
#[derive(Clone, Copy)]
pub struct Impact {
    pub point: Vec3,
    is_scenery: bool,
}

impl Shot {
    /// Strikes at once. Returns whether it struck anything but scenery.
    pub fn fire(self, sim: &mut Sim) -> bool {
        let direction = self.random_direction(&mut sim.random);
        let impact = self.trace(sim, self.from, direction, RANGE);
        let end = impact.map_or(self.from + direction * RANGE, |impact| impact.point);
        self.land(sim, self.from, end, direction);
        impact.is_some_and(|impact| !impact.is_scenery)
    }

    /// What it meets within `reach` metres of `start`.
    pub fn trace(&self, sim: &Sim, start: Vec3, direction: Vec3, reach: f32) -> Option<Impact> {
        let ray = Ray::new(start, direction);
        let own_body = sim.body_of(self.shooter).unwrap_or_default();
        let filter = QueryFilter::new().exclude_rigid_body(own_body);
        let (collider, distance) = sim.physics.cast_ray(&ray, reach, true, filter)?;
        Some(Impact {
            point: ray.point_at(distance),
            is_scenery: sim.physics.colliders[collider].parent().is_none(),
        })
    }

    /// Deals its damage at `end`, with a streak from `start`.
    pub fn land(&self, sim: &mut Sim, start: Vec3, end: Vec3, direction: Vec3) {
        let flash = Flash::streak(start, end, IMPACT_FLASH_SIZE);
        sim.entities.spawn((flash,));
        let impact = end - direction * IMPACT_STANDOFF;
        let blow = Damage::blow(impact, IMPACT_RADIUS, self.damage, self.shooter);
        sim.entities.spawn((blow,));
    }

    /// Aims at a random point on a disc one metre ahead. The area within a radius grows with its
    /// square, so the square root spreads the points evenly.
    pub fn random_direction(&self, random: &mut fastrand::Rng) -> Vec3 {
        let ahead = (self.toward - self.from).normalize_or(Vec3::NEG_Z);
        let (across, up) = ahead.any_orthonormal_pair();
        let angle = random.f32() * TAU;
        let radius_fraction = random.f32().sqrt();
        let outward = across * angle.cos() + up * angle.sin();
        let disc_radius = self.spread.to_radians().tan();
        (ahead + outward * radius_fraction * disc_radius).normalize()
    }
}

pub struct Gadget {
    /// A fraction of a full charge.
    pub energy: f32,
    pub seconds_since_shot: f32,
}

impl Default for Gadget {
    fn default() -> Self {
        Self {
            energy: 1.0,
            seconds_since_shot: f32::MAX,
        }
    }
}

impl Gadget {
    pub const DAMAGE: f32 = 25.0;
    const ENERGY_PER_SHOT: f32 = 0.18;
    /// Energy a second.
    const RECHARGE_RATE: f32 = 0.3;
    /// Seconds after a shot before recharging starts.
    const RECHARGE_DELAY: f32 = 0.6;

    pub fn step(&mut self) {
        self.seconds_since_shot += STEP;
        if self.seconds_since_shot > Self::RECHARGE_DELAY {
            self.energy = (self.energy + Self::RECHARGE_RATE * STEP).min(1.0);
        }
    }

    /// Returns whether there was the energy for it.
    pub fn fire(&mut self, sim: &mut Sim, shot: Shot) -> bool {
        if self.energy < Self::ENERGY_PER_SHOT {
            return false;
        }
        self.energy -= Self::ENERGY_PER_SHOT;
        self.seconds_since_shot = 0.0;
        let hit = shot.fire(sim);
        sim.tally.add(if hit { "hits" } else { "misses" });
        true
    }
}
