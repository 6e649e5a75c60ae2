//! The dialogue scene's plot. It tells the director what is happening, and never where to put the camera.

use camera_kit::director::Cue;
use camera_kit::glam::Vec3;
use camera_kit::{Role, Subject};
use hecs::Entity;

use super::character::{self, Character, Gesture, Intent};
use super::damage::Absorbs;
use super::enemies::{self, Enemy, Mind, Temper};
use super::sim::{STEP, Sim, id_of};

const NAMES: [&str; 3] = ["You", "Keeper", "Scout"];
/// The speaker, the listener, whether it is said with feeling, and the words.
const LINES: [(usize, usize, bool, &str); 8] = [
    (
        1,
        0,
        false,
        "You came by the south road? Nobody comes by the south road.",
    ),
    (0, 1, false, "The bridge was down. I walked the river."),
    (
        1,
        0,
        false,
        "Then you'll have seen the smoke from the mill.",
    ),
    (0, 1, false, "I saw it. Who is burning mills?"),
    (
        2,
        0,
        false,
        "One raider. He has followed you since the ford.",
    ),
    (0, 2, true, "Followed me? You might have started with that."),
    (2, 0, true, "I am starting with it now. He is at the gate."),
    (1, 0, false, "Try not to break the fountain."),
];
const GATE: [f32; 3] = [0.0, 0.0, -17.0];
/// Metres within which a talk starts, and within which a fight is hand to hand and beyond which it no longer is.
const EARSHOT: f32 = 2.0;
const AT_GRIPS: [f32; 2] = [3.0, 5.0];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Act {
    Arrival,
    Talk {
        line: usize,
        time: f32,
    },
    Fight {
        raider: Entity,
        close: bool,
        time: f32,
    },
    Aftermath,
}

pub struct Story {
    /// The player, the keeper and the scout.
    cast: [Entity; 3],
    act: Act,
}

fn seconds_of(line: usize) -> f32 {
    1.2 + LINES[line].3.len() as f32 / 22.0
}

impl Story {
    pub fn new(sim: &mut Sim, player: Entity) -> Self {
        let [keeper, scout] = [
            ([0.0, 0.05, 2.0], [0.86, 0.62, 0.20]),
            ([2.1, 0.05, 2.9], [0.25, 0.50, 0.32]),
        ]
        .map(|(feet, coat)| character::spawn(sim, feet.into(), Role::Actor, coat));
        Self {
            cast: [player, keeper, scout],
            act: Act::Arrival,
        }
    }

    pub fn caption(&self) -> Option<String> {
        match self.act {
            Act::Arrival => Some("Walk up to the two by the fountain.".into()),
            Act::Talk { line, .. } => Some(format!("{}:  {}", NAMES[LINES[line].0], LINES[line].3)),
            _ => None,
        }
    }

    /// Moves on by a step, after the player has set its character's intent. Returns what the director should know.
    pub fn step(&mut self, sim: &mut Sim, skip: bool) -> Vec<Cue> {
        let subject = |entity| {
            sim.entities
                .get::<&Character>(entity)
                .ok()
                .map(|character| character.now)
        };
        let [Some(player), Some(keeper), Some(scout)] = self.cast.map(subject) else {
            return Vec::new();
        };
        let before = self.act;
        self.act = match before {
            Act::Arrival
                if [keeper, scout]
                    .iter()
                    .any(|other| other.feet.distance(player.feet) < EARSHOT) =>
            {
                Act::Talk { line: 0, time: 0.0 }
            }
            Act::Talk { line, time } if time < seconds_of(line) && !skip => Act::Talk {
                line,
                time: time + STEP,
            },
            Act::Talk { line, .. } if line + 1 < LINES.len() => Act::Talk {
                line: line + 1,
                time: 0.0,
            },
            Act::Talk { .. } => {
                let raider = enemies::spawn(sim, Temper::Gunner, GATE, GATE);
                sim.add(raider, (Absorbs::new(260.0),));
                Act::Fight {
                    raider,
                    close: false,
                    time: 0.0,
                }
            }
            Act::Fight {
                raider,
                close,
                time,
            } => subject(raider).map_or(Act::Aftermath, |found| Act::Fight {
                raider,
                close: found.feet.distance(player.feet) < AT_GRIPS[usize::from(close)],
                time: time + STEP,
            }),
            act => act,
        };
        self.perform(sim, [player, keeper, scout]);
        self.cues(before)
    }

    fn perform(&self, sim: &mut Sim, cast: [Subject; 3]) {
        for (role, entity) in self.cast.into_iter().enumerate() {
            let Ok(mut character) = sim.entities.get::<&mut Character>(entity) else {
                continue;
            };
            let facing = |other: usize| Intent::facing(cast[other].feet - cast[role].feet);
            character.intent = match self.act {
                Act::Talk { line, time } if role == LINES[line].0 => Intent {
                    gesture: Gesture::Speak(time),
                    ..facing(LINES[line].1)
                },
                Act::Talk { line, .. } => facing(LINES[line].0),
                _ if role == 0 => continue,
                // They get out of the way.
                Act::Fight { time: ..2.0, .. } => Intent {
                    walk: Vec3::new(0.9, 0.0, 0.3),
                    ..Intent::default()
                },
                _ => facing(0),
            };
        }
        if let Act::Fight { raider, time, .. } = self.act
            && let Ok(enemy) = sim.entities.query_one_mut::<&mut Enemy>(raider)
        {
            // He knows where the player is, and after a while runs out of shots.
            enemy.mind = if enemy.mind == Mind::Patrol {
                Mind::Alert(0.0)
            } else {
                enemy.mind
            };
            enemy.temper = if time < 6.0 {
                Temper::Gunner
            } else {
                Temper::Brawler
            };
        }
    }

    fn cues(&self, before: Act) -> Vec<Cue> {
        match self.act {
            Act::Talk { line, time: 0.0 } => {
                let (speaker, listener, with_feeling, _) = LINES[line];
                let speak = Cue::speak(id_of(self.cast[speaker]), id_of(self.cast[listener]))
                    .lasting(seconds_of(line));
                [speak]
                    .into_iter()
                    .chain(with_feeling.then(|| "emphasis".into()))
                    .collect()
            }
            Act::Fight {
                raider,
                close: true,
                ..
            } => vec![Cue::close_fight(id_of(raider))],
            Act::Fight {
                raider,
                close: false,
                ..
            } => vec![Cue::gun_fight(id_of(raider))],
            Act::Aftermath if before != Act::Aftermath => vec![Cue::explore()],
            _ => Vec::new(),
        }
    }
}
