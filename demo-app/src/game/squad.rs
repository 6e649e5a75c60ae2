//! Characters that go where they are told.

use camera_kit::glam::Vec3;

use super::character::{Character, Intent};
use super::damage::Flash;
use super::sim::Sim;

pub struct Soldier {
    /// Its place in the formation.
    pub slot: Vec3,
    pub goal: Option<Vec3>,
}

pub fn order(sim: &mut Sim, to: Vec3) {
    sim.entities
        .query_mut::<&mut Soldier>()
        .into_iter()
        .for_each(|soldier| soldier.goal = Some(to + soldier.slot));
    sim.entities.spawn((Flash::burst(to, 1.5),));
    sim.tally.add("orders");
}

pub fn march(sim: &mut Sim) {
    for (soldier, character) in sim.entities.query_mut::<(&mut Soldier, &mut Character)>() {
        let way = soldier
            .goal
            .map(|goal| (goal - character.now.feet).with_y(0.0))
            .filter(|way| way.length() > 0.3);
        // One that is held up hops, which gets it onto the next terrace.
        let stuck = way.is_some()
            && character.intent.walk != Vec3::ZERO
            && character
                .now
                .velocity
                .is_some_and(|velocity| velocity.length() < 0.3);
        character.intent = Intent {
            walk: way.unwrap_or_default().clamp_length_max(1.0),
            jump: stuck,
            ..Intent::default()
        };
        if way.is_none() && soldier.goal.take().is_some() {
            sim.tally.add("arrivals");
        }
    }
}
