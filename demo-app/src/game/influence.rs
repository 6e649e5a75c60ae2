//! The sphere of influence: only what is near a player is simulated.

use camera_kit::Frustum;
use camera_kit::glam::Vec3;
use hecs::Entity;

use super::sim::{Body, Sim};

/// It sleeps while it is further than this many metres from every player.
pub struct Influenced {
    pub radius: f32,
}

/// Systems pass it over, and its body is out of the physics.
pub struct Asleep;

/// Where the players are, and what they see.
#[derive(Default)]
pub struct Sphere {
    pub centres: Vec<Vec3>,
    pub views: Vec<Frustum>,
}

impl Sphere {
    /// Metres to the nearest player.
    pub fn distance(&self, point: Vec3) -> f32 {
        self.centres
            .iter()
            .map(|centre| centre.distance(point))
            .fold(f32::MAX, f32::min)
    }

    /// Whether something the size of a car could be on any screen.
    pub fn could_see(&self, point: Vec3) -> bool {
        self.views
            .iter()
            .any(|view| view.touches_sphere(point, 4.0))
    }
}

pub fn step(sim: &mut Sim, sphere: &Sphere) {
    /// Keeps something at the edge from waking and sleeping by turns.
    const SLACK: f32 = 1.05;
    let mut changes = Vec::new();
    for (entity, Body(body), influenced, asleep) in
        sim.entities
            .query_mut::<(Entity, &Body, &Influenced, Option<&Asleep>)>()
    {
        let body = &mut sim.physics.bodies[*body];
        let sleeps = sphere.distance(body.translation())
            > influenced.radius * if asleep.is_some() { 1.0 } else { SLACK };
        if sleeps != asleep.is_some() {
            body.set_enabled(!sleeps);
            changes.push((entity, sleeps));
        }
    }
    for (entity, sleeps) in changes {
        if sleeps {
            sim.add(entity, (Asleep,));
            sim.tally.add("slept");
        } else {
            let _ = sim.entities.remove_one::<Asleep>(entity);
        }
    }
}
