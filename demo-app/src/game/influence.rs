//! The sphere of influence: only what is near a player is simulated.

use camera_kit::Frustum;
use camera_kit::glam::Vec3;
use hecs::Entity;

use super::sim::{Body, Sim};

/// The ratio of the distance at which something falls asleep to that at which it wakes. It keeps
/// something at the edge from waking and sleeping by turns.
const HYSTERESIS: f32 = 1.05;

/// An entity that sleeps while it is further than this many metres from every player.
pub struct Influenced {
    pub radius: f32,
}

/// Marks an entity that systems pass over, and whose body is out of the physics.
pub struct Asleep;

/// Where the players are, and what they see.
#[derive(Default)]
pub struct SphereOfInfluence {
    pub centres: Vec<Vec3>,
    pub views: Vec<Frustum>,
}

impl SphereOfInfluence {
    /// Metres to the nearest player.
    pub fn distance(&self, point: Vec3) -> f32 {
        let distances = self.centres.iter().map(|centre| centre.distance(point));
        distances.fold(f32::MAX, f32::min)
    }

    /// Whether something the size of a car could be on any screen.
    pub fn could_see(&self, point: Vec3) -> bool {
        /// Metres: a sphere that holds a car with room to spare.
        const CAR_RADIUS: f32 = 4.0;
        self.views
            .iter()
            .any(|view| view.touches_sphere(point, CAR_RADIUS))
    }
}

struct Change {
    entity: Entity,
    falls_asleep: bool,
}

pub fn step(sim: &mut Sim, sphere: &SphereOfInfluence) {
    let mut changes = Vec::new();
    let entities = sim
        .entities
        .query_mut::<(Entity, &Body, &Influenced, Option<&Asleep>)>();
    for (entity, Body(body), influenced, asleep) in entities {
        let body = &mut sim.physics.bodies[*body];
        let is_asleep = asleep.is_some();
        let limit = if is_asleep {
            influenced.radius
        } else {
            influenced.radius * HYSTERESIS
        };
        let is_far = sphere.distance(body.translation()) > limit;
        if is_far != is_asleep {
            body.set_enabled(!is_far);
            changes.push(Change {
                entity,
                falls_asleep: is_far,
            });
        }
    }
    for change in changes {
        if change.falls_asleep {
            sim.add(change.entity, (Asleep,));
            sim.tally.add("slept");
        } else {
            let _ = sim.entities.remove_one::<Asleep>(change.entity);
        }
    }
}
