//! Shows each camera type in turn, and then some cameras that are only lists of parts, while the character strolls round a partner at the origin.

use anyhow::Result;
use camera_kit::glam::Vec3;
use camera_kit::{Angles, Manager, Pose, Request, Role, Tier};
use hecs::Entity;

use super::character::{self, Character, FLOOR_GAP, Gesture, Intent};
use super::sim::{STEP, Sim, id_of};
use crate::palette::Colour;

/// Seconds.
const TIME_PER_TYPE: f32 = 4.0;

// Metres from the partner.
const STROLLING_DISTANCE: f32 = 5.0;
const STANDING_DISTANCE: f32 = 1.7;
/// Metres from the standing distance within which the character stops.
const ARRIVAL_DISTANCE: f32 = 0.15;

// Fractions of running speed.
const STROLL_PACE: f32 = 0.6;
const APPROACH_PACE: f32 = 0.8;

/// Radians. A view that is pitched below the first is raised to the second for the next type.
const STEEP_PITCH: f32 = -0.7;
const LEVELLED_PITCH: f32 = -0.2;

const PARTNER_COAT: Colour = [0.86, 0.62, 0.20];

/// These types are for someone who stands still.
const STANDING_TYPES: [&str; 9] = [
    "cover",
    "edge",
    "melee",
    "death",
    "over_shoulder",
    "close_shot",
    "close_fight",
    "vertigo",
    "follow_2d",
];
/// These stay where they began, so the character stays there too.
const STAYING_TYPES: [&str; 3] = ["pitfall", "viewer", "photo"];
/// These get a position, or they would stay wherever the last type had left the view.
const PLACED_TYPES: [&str; 3] = ["fixed", "pan", "pivot"];
const PLACED_POSITION: Vec3 = Vec3::new(5.0, 4.0, 8.0);

/// The cameras of `assets/own-cameras.toml`.
const OWN_CAMERAS: [Exhibit; 3] = [
    Exhibit {
        name: "security",
        doc: "From parts, in a rig file: stays in a corner and frames on thirds.",
    },
    Exhibit {
        name: "tram",
        doc: "From parts, in a rig file: rides a closed rail. Look around as it goes.",
    },
    Exhibit {
        name: "vertigo",
        doc: "From parts, in a rig file: a dolly zoom.",
    },
];

#[derive(Clone, Copy)]
struct Exhibit {
    name: &'static str,
    doc: &'static str,
}

pub struct Gallery {
    exhibits: Vec<Exhibit>,
    index: usize,
    time: f32,
    partner: Entity,
    /// At the character's feet, facing the partner.
    toward_partner: Pose,
}

impl Gallery {
    pub fn new(sim: &mut Sim) -> Self {
        let registry = camera_kit::stock_registry();
        let types = registry.iter().map(|known| Exhibit {
            name: known.name(),
            doc: known.doc(),
        });
        Self {
            exhibits: types.chain(OWN_CAMERAS).collect(),
            index: 0,
            time: 0.0,
            partner: character::spawn(sim, Vec3::Y * FLOOR_GAP, Role::Actor, PARTNER_COAT),
            toward_partner: Pose::default(),
        }
    }

    fn shown(&self) -> &Exhibit {
        &self.exhibits[self.index]
    }

    /// Seconds for which this type has been on show.
    pub fn time(&self) -> f32 {
        self.time
    }

    pub fn caption(&self) -> String {
        let number = self.index + 1;
        let count = self.exhibits.len();
        let shown = self.shown();
        format!("{number} of {count}:  {}\n{}", shown.name, shown.doc)
    }

    /// It names no blend, so that the rig gives each the time that its turn and distance need.
    pub fn request(&self) -> Request {
        let name = self.shown().name;
        let request = Request::new(name)
            .with_target(id_of(self.partner))
            .with_priority(Tier::Special, 0);
        if PLACED_TYPES.contains(&name) {
            request.with_anchor(Pose::looking_at(PLACED_POSITION, Vec3::Y, Vec3::Y))
        } else if name == "edge" {
            // With no wall to face, it would spin as the character turns round.
            request.with_moving_anchor(self.toward_partner)
        } else {
            request
        }
    }

    /// A new camera inherits the view's angles, so without this, the type after one that looks
    /// straight down would go on doing so. `strategy` is left alone: it obeys the new angles, and
    /// would jump as it leaves the screen.
    pub fn level_the_view(&self, cameras: &mut Manager) -> Result<()> {
        let is_changing = cameras.active() != self.shown().name;
        let angles = cameras.angles();
        if is_changing && angles.pitch < STEEP_PITCH && cameras.active() != "strategy" {
            cameras.set_angles(Angles::new(angles.yaw, LEVELLED_PITCH))?;
        }
        Ok(())
    }

    /// Moves on by a step. The character strolls unless the player is moving it.
    pub fn step(&mut self, sim: &mut Sim, player: Entity, skip: bool) {
        self.time += STEP;
        if self.time > TIME_PER_TYPE || skip {
            self.index = (self.index + 1) % self.exhibits.len();
            self.time = 0.0;
        }
        sim.tally.raise_to("types", self.index as u32 + 1);

        let Ok(character) = sim.entities.query_one_mut::<&mut Character>(player) else {
            return;
        };
        let feet = character.subject.feet;
        let (outward, distance) = feet.with_y(0.0).normalize_and_length();
        self.toward_partner = Pose::looking_at(feet, feet - outward, Vec3::Y);
        if character.intent.walk == Vec3::ZERO && !STAYING_TYPES.contains(&self.shown().name) {
            self.steer(&mut character.intent, outward, distance);
        }
        if let Ok(partner) = sim.entities.query_one_mut::<&mut Character>(self.partner) {
            partner.intent = Intent::facing(outward);
        }
    }

    /// `outward` and `distance` are from the partner to the character.
    fn steer(&self, intent: &mut Intent, outward: Vec3, distance: f32) {
        let stands = STANDING_TYPES.contains(&self.shown().name);
        let goal_distance = if stands {
            STANDING_DISTANCE
        } else {
            STROLLING_DISTANCE
        };
        let approach = outward * (goal_distance - distance).clamp(-APPROACH_PACE, APPROACH_PACE);
        if !stands {
            let around = Vec3::Y.cross(outward);
            intent.walk = (around + approach).normalize_or_zero() * STROLL_PACE;
        } else if approach.length() < ARRIVAL_DISTANCE {
            *intent = Intent::facing(-outward).with_gesture(Gesture::Speak(self.time));
        } else {
            intent.walk = approach;
        }
    }
}
