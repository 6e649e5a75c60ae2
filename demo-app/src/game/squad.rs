//! Characters that go where they are told.

use camera_kit::glam::Vec3;

use super::character::{Character, Intent};
use super::damage::Flash;
use super::sim::Sim;

/// Metres from its goal within which a soldier has arrived.
const ARRIVAL_DISTANCE: f32 = 0.3;
/// Metres a second below which a soldier who is trying to walk counts as held up.
const STUCK_SPEED: f32 = 0.3;
/// Metres across the flash that marks an order.
const MARKER_SIZE: f32 = 1.5;

pub struct Soldier {
    /// Its offset in the formation.
    slot: Vec3,
    goal: Option<Vec3>,
}

impl Soldier {
    pub fn new(slot: Vec3) -> Self {
        Self { slot, goal: None }
    }
}

pub fn order(sim: &mut Sim, to: Vec3) {
    for soldier in sim.entities.query_mut::<&mut Soldier>() {
        soldier.goal = Some(to + soldier.slot);
    }
    sim.entities.spawn((Flash::burst(to, MARKER_SIZE),));
    sim.tally.add("orders");
}

pub fn march(sim: &mut Sim) {
    for (soldier, character) in sim.entities.query_mut::<(&mut Soldier, &mut Character)>() {
        let Some(goal) = soldier.goal else {
            character.intent = Intent::default();
            continue;
        };
        let to_goal = (goal - character.subject.feet).with_y(0.0);
        if to_goal.length() > ARRIVAL_DISTANCE {
            character.intent = Intent {
                walk: to_goal.clamp_length_max(1.0),
                // A hop gets it onto the next terrace.
                jump: is_stuck(character),
                ..Intent::default()
            };
        } else {
            character.intent = Intent::default();
            soldier.goal = None;
            sim.tally.add("arrivals");
        }
    }
}

fn is_stuck(character: &Character) -> bool {
    let Some(velocity) = character.subject.velocity else {
        return false;
    };
    character.intent.walk != Vec3::ZERO && velocity.length() < STUCK_SPEED
}
