//! Portals, each of which goes one way.

use camera_kit::Pose;
use camera_kit::glam::Vec3;
use hecs::Entity;

use super::character::Character;
use super::sim::Sim;

/// Metres from a portal's middle to its rim.
pub const RADIUS: f32 = 1.3;
/// Metres beyond its plane within which it takes whoever is going in. It is over a sprinter's step.
const DEPTH: f32 = 0.3;

/// Each end faces the way that one goes through it.
#[derive(Clone, Copy)]
pub struct Portal {
    pub entry: Pose,
    pub exit: Pose,
}

impl Portal {
    fn takes(&self, point: Vec3, velocity: Vec3) -> bool {
        let local = self.entry.to_local(point);
        let is_going_in = velocity.dot(self.entry.forward()) > 0.0;
        is_going_in && local.truncate().length() < RADIUS && (0.0..DEPTH).contains(&-local.z)
    }
}

/// Sends a character through any portal that it has stepped into, and returns that.
pub fn send_through(sim: &mut Sim, traveller: Entity) -> Option<Portal> {
    let mut character = sim.entities.get::<&mut Character>(traveller).ok()?;
    let subject = character.subject;
    let core = subject.core(Vec3::Y);
    let velocity = subject.velocity.unwrap_or_default();
    let mut portals = sim.entities.query::<&Portal>();
    let portal = *portals.iter().find(|portal| portal.takes(core, velocity))?;

    let new_core = portal.exit.to_world(portal.entry.to_local(core));
    character.turn_by(portal.exit.rotation * portal.entry.rotation.conjugate());
    character.put_at(new_core + subject.feet - core, &mut sim.physics);
    sim.tally.add("portals");
    Some(portal)
}
