//! Enemies, each a small state machine.

use camera_kit::Role;
use camera_kit::glam::Vec3;
use hecs::Entity;

use super::character::{self, Character, Gesture, Intent};
use super::damage::{Absorbs, Breaks, GivesDamage, Hurt};
use super::gadget::Shot;
use super::influence::{Asleep, Influenced};
use super::sim::{STEP, Sim};

/// Metres within which it notices a player that it can see.
const SIGHT: f32 = 15.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Temper {
    /// It only walks up and down to be shot at.
    Harmless,
    Gunner,
    Brawler,
}

/// Each state has its seconds left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mind {
    Patrol,
    /// It has seen someone, and takes a moment to believe it.
    Alert(f32),
    /// It closes in, and gives up once it has seen nobody for this long.
    Chase(f32),
    WindUp(f32),
    Recover(f32),
    Stunned(f32),
}

pub struct Enemy {
    pub temper: Temper,
    pub mind: Mind,
    /// It patrols to the first, and then they swap.
    ends: [Vec3; 2],
}

const WIND_UP: f32 = 0.7;
const PATIENCE: f32 = 4.0;

pub fn spawn(sim: &mut Sim, temper: Temper, from: [f32; 3], to: [f32; 3]) -> Entity {
    let coat = if temper == Temper::Brawler {
        [0.55, 0.16, 0.30]
    } else {
        [0.80, 0.22, 0.18]
    };
    let [from, to] = [from, to].map(|end| Vec3::from(end) + Vec3::Y * 0.05);
    let entity = character::spawn(sim, from, Role::Target, coat);
    sim.add(
        entity,
        (
            Enemy {
                temper,
                mind: Mind::Patrol,
                ends: [to, from],
            },
            Influenced { radius: 60.0 },
        ),
    );
    if temper != Temper::Harmless {
        sim.add(entity, (Absorbs::new(75.0), Breaks::Vanishing));
    }
    entity
}

/// `prey` are the chests of the players who are alive.
pub fn think(sim: &mut Sim, prey: &[Vec3]) {
    let mut attacks = Vec::new();
    for (entity, enemy, character, hurt) in &mut sim
        .entities
        .query::<(Entity, &mut Enemy, &mut Character, Option<&Hurt>)>()
        .without::<&Asleep>()
    {
        let eyes = character.now.head_or_default(Vec3::Y);
        let nearest = prey
            .iter()
            .copied()
            .min_by(|a, b| a.distance(eyes).total_cmp(&b.distance(eyes)));
        let range = if enemy.mind == Mind::Patrol {
            SIGHT
        } else {
            2.0 * SIGHT
        };
        let seen = nearest.filter(|prey| {
            enemy.temper != Temper::Harmless
                && prey.distance(eyes) < range
                && sim.is_in_sight(eyes, *prey)
        });
        let way = nearest.map_or(Vec3::ZERO, |prey| (prey - eyes).with_y(0.0));
        let before = enemy.mind;
        enemy.mind = if hurt.is_some() {
            Mind::Stunned(0.45)
        } else {
            enemy.next(seen.map(|_| way.length()))
        };
        character.intent = enemy.intent(character.now.feet, way);
        if let (Mind::WindUp(_), Mind::Recover(_), Some(prey)) = (before, enemy.mind, nearest) {
            attacks.push((entity, enemy.temper, character.now, prey));
        }
    }
    for (shooter, temper, subject, toward) in attacks {
        sim.tally.add("attacks");
        let from = subject.muzzle.unwrap_or(subject.feet);
        if temper == Temper::Gunner {
            Shot {
                shooter,
                from,
                toward,
                spread: 4.0,
                amount: 12.0,
            }
            .fire(sim);
        } else {
            sim.entities.spawn((GivesDamage::blow(
                from + subject.facing * 0.7,
                0.5,
                18.0,
                shooter,
            ),));
        }
    }
}

impl Enemy {
    /// `seen` is how far off a player is, if it sees one.
    fn next(&self, seen: Option<f32>) -> Mind {
        let reach = if self.temper == Temper::Gunner {
            13.0
        } else {
            1.4
        };
        match self.mind {
            Mind::Patrol if seen.is_some() => Mind::Alert(0.6),
            Mind::Chase(_) if seen.is_some_and(|distance| distance < reach) => {
                Mind::WindUp(WIND_UP)
            }
            Mind::Chase(_) if seen.is_some() => Mind::Chase(PATIENCE),
            Mind::Alert(left @ STEP..) => Mind::Alert(left - STEP),
            Mind::Chase(left @ STEP..) => Mind::Chase(left - STEP),
            Mind::WindUp(left @ STEP..) => Mind::WindUp(left - STEP),
            Mind::Recover(left @ STEP..) => Mind::Recover(left - STEP),
            Mind::Stunned(left @ STEP..) => Mind::Stunned(left - STEP),
            Mind::WindUp(_) => Mind::Recover(0.9),
            Mind::Patrol | Mind::Chase(_) => Mind::Patrol,
            _ if self.temper == Temper::Harmless => Mind::Patrol,
            _ => Mind::Chase(PATIENCE),
        }
    }

    fn intent(&mut self, feet: Vec3, to_prey: Vec3) -> Intent {
        let facing = Intent::facing(to_prey);
        match self.mind {
            Mind::Patrol => {
                let way = (self.ends[0] - feet).with_y(0.0);
                if way.length() < 0.3 {
                    self.ends.reverse();
                    return Intent::default();
                }
                Intent {
                    walk: way.normalize() * 0.25,
                    ..Intent::default()
                }
            }
            Mind::Chase(_) => Intent {
                walk: to_prey.normalize_or_zero() * 0.7,
                ..Intent::default()
            },
            Mind::WindUp(_) | Mind::Recover(_) if self.temper == Temper::Gunner => Intent {
                gesture: Gesture::Aim,
                ..facing
            },
            Mind::WindUp(left) => Intent {
                gesture: Gesture::Strike(0.5 - 0.5 * left / WIND_UP),
                ..facing
            },
            Mind::Alert(_) | Mind::Recover(_) => facing,
            Mind::Stunned(_) => Intent::default(),
        }
    }
}
