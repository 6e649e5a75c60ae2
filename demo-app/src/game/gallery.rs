//! Shows each camera type in turn, while the character strolls round a partner.

use camera_kit::glam::Vec3;
use camera_kit::{Blend, CameraType, Pose, Request, Role, Tier};
use hecs::Entity;

use super::character::{self, Character, Gesture, Intent};
use super::sim::{STEP, Sim, id_of};

/// Seconds for each type.
const SHOWING: f32 = 4.0;
/// Metres from the partner, who is at the origin, while strolling and while standing.
const ORBITS: [f32; 2] = [5.0, 1.7];
/// These are for someone who stands still.
const STILL: [&str; 7] = [
    "cover",
    "edge",
    "melee",
    "death",
    "over_shoulder",
    "close_shot",
    "close_fight",
];

pub struct Gallery {
    types: Vec<CameraType>,
    index: usize,
    time: f32,
    partner: Entity,
}

impl Gallery {
    pub fn new(sim: &mut Sim) -> Self {
        let partner = character::spawn(sim, Vec3::Y * 0.05, Role::Actor, [0.86, 0.62, 0.20]);
        Self {
            types: camera_kit::stock_registry().iter().cloned().collect(),
            index: 0,
            time: 0.0,
            partner,
        }
    }

    pub fn caption(&self) -> String {
        let shown = &self.types[self.index];
        format!(
            "{} of {}:  {}\n{}",
            self.index + 1,
            self.types.len(),
            shown.name(),
            shown.doc()
        )
    }

    pub fn request(&self) -> Request {
        let name = self.types[self.index].name();
        let request = Request::new(name)
            .with_target(id_of(self.partner))
            .with_priority(Tier::Special, 0);
        // These would otherwise stay wherever the last type had left the view.
        let placed = ["fixed", "pan", "pivot"]
            .contains(&name)
            .then(|| Pose::looking_at([5.0, 4.0, 8.0], Vec3::Y, Vec3::Y));
        placed
            .map_or(request, |anchor| request.with_anchor(anchor))
            .with_blend(Blend::new(0.8))
    }

    /// Seconds for which this type has been on show.
    pub fn time(&self) -> f32 {
        self.time
    }

    /// Moves on by a step. The character strolls unless the player is moving it.
    pub fn step(&mut self, sim: &mut Sim, player: Entity, skip: bool) {
        self.time += STEP;
        if self.time > SHOWING || skip {
            (self.index, self.time) = ((self.index + 1) % self.types.len(), 0.0);
        }
        sim.tally.at_least("types", self.index as u32 + 1);
        let Ok(character) = sim.entities.query_one_mut::<&mut Character>(player) else {
            return;
        };
        let ((outward, distance), stands) = (
            character.now.feet.with_y(0.0).normalize_and_length(),
            STILL.contains(&self.types[self.index].name()),
        );
        let inward = outward * (ORBITS[usize::from(stands)] - distance).clamp(-0.8, 0.8);
        // `pitfall` stays over the place where it began.
        if character.intent.walk == Vec3::ZERO && self.types[self.index].name() != "pitfall" {
            character.intent = match (stands, inward.length() < 0.15) {
                (true, true) => Intent {
                    gesture: Gesture::Speak(self.time),
                    ..Intent::facing(-outward)
                },
                (true, false) => Intent {
                    walk: inward,
                    ..character.intent
                },
                (false, _) => Intent {
                    walk: (Vec3::Y.cross(outward) + inward).normalize_or_zero() * 0.6,
                    ..character.intent
                },
            };
        }
        if let Ok(partner) = sim.entities.query_one_mut::<&mut Character>(self.partner) {
            partner.intent = Intent::facing(outward);
        }
    }
}
