//! The enemies' shots, which fly slowly enough to be dodged.

use camera_kit::glam::Vec3;
use hecs::Entity;

use super::gadget::{RANGE, Shot};
use super::sim::{STEP, Sim};

/// Metres a second. From a gunner's range that leaves nearly a second in which to step aside.
const SPEED: f32 = 14.0;

#[derive(Clone, Copy)]
pub struct Bolt {
    shot: Shot,
    pub direction: Vec3,
    /// Metres from the muzzle.
    flown: f32,
}

impl Bolt {
    /// Where it was, if it had been fired by then.
    pub fn steps_ago(&self, steps: f32) -> Option<Vec3> {
        let flown = self.flown - SPEED * STEP * steps;
        (flown >= 0.0).then(|| self.shot.from + self.direction * flown)
    }
}

pub fn launch(sim: &mut Sim, shot: Shot) {
    let bolt = Bolt {
        shot,
        direction: shot.random_direction(&mut sim.random),
        flown: 0.0,
    };
    sim.entities.spawn((bolt,));
}

pub fn fly(sim: &mut Sim) {
    let mut before_the_step = Vec::new();
    for (entity, bolt) in sim.entities.query_mut::<(Entity, &mut Bolt)>() {
        before_the_step.push((entity, *bolt));
        bolt.flown += SPEED * STEP;
    }
    for (entity, bolt) in before_the_step {
        let start = bolt.shot.from + bolt.direction * bolt.flown;
        let impact = bolt.shot.trace(sim, start, bolt.direction, SPEED * STEP);
        if let Some(impact) = impact {
            bolt.shot
                .land(sim, impact.point, impact.point, bolt.direction);
        }
        if impact.is_some() || bolt.flown > RANGE {
            sim.despawn(entity);
        }
    }
}
