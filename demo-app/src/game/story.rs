//! The dialogue scene's plot. It tells the director what is happening, and never where to put the
//! camera.

use camera_kit::Role;
use camera_kit::director::Cue;
use camera_kit::glam::Vec3;
use hecs::Entity;

use super::character::{self, Character, Gesture, Intent, feet_of};
use super::damage::Health;
use super::enemies::{self, Enemy, EnemyKind, EnemyState};
use super::sim::{STEP, Sim, id_of};
use crate::palette::Colour;
use Person::{Keeper, Scout, You};

const KEEPER_START: Vec3 = Vec3::new(0.0, 0.05, 2.0);
const KEEPER_COAT: Colour = [0.86, 0.62, 0.20];
const SCOUT_START: Vec3 = Vec3::new(2.1, 0.05, 2.9);
const SCOUT_COAT: Colour = [0.25, 0.50, 0.32];
const GATE: [f32; 3] = [0.0, 0.0, -17.0];

// Metres.
/// The talk starts when the player is this near to either of the others.
const TALK_DISTANCE: f32 = 2.0;
/// The fight is hand to hand from when it is nearer than the first until it is beyond the second.
const CLOSE_FIGHT_STARTS: f32 = 3.0;
const CLOSE_FIGHT_ENDS: f32 = 5.0;

/// A line lasts this many seconds, and then as long as it takes to read.
const LINE_PAUSE: f32 = 1.2;
const LETTERS_PER_SECOND: f32 = 22.0;

/// Enough to last through both kinds of fight.
const RAIDER_HEALTH: f32 = 260.0;
/// Seconds after which the raider runs out of shots.
const GUN_FIGHT_TIME: f32 = 6.0;
/// The others get out of the way of the fight, for this many seconds and in this direction.
const RETREAT_TIME: f32 = 2.0;
const RETREAT: Vec3 = Vec3::new(0.9, 0.0, 0.3);

const LINES: [Line; 8] = [
    Line::new(
        Keeper,
        You,
        "You came by the south road? Nobody comes by the south road.",
    ),
    Line::new(You, Keeper, "The bridge was down. I walked the river."),
    Line::new(
        Keeper,
        You,
        "Then you'll have seen the smoke from the mill.",
    )
    .in_mood("intimacy"),
    Line::new(You, Keeper, "I saw it. Who is burning mills?"),
    Line::new(
        Scout,
        You,
        "One raider. He has followed you since the ford.",
    )
    .in_mood("unease"),
    Line::new(You, Scout, "Followed me? You might have started with that.").emphasised(),
    Line::new(Scout, You, "I am starting with it now. He is at the gate.").emphasised(),
    Line::new(Keeper, You, "Try not to break the fountain.").in_mood("power"),
];

#[derive(Clone, Copy, PartialEq)]
enum Person {
    You,
    Keeper,
    Scout,
}

impl Person {
    fn name(self) -> &'static str {
        match self {
            You => "You",
            Keeper => "Keeper",
            Scout => "Scout",
        }
    }
}

struct Line {
    speaker: Person,
    listener: Person,
    words: &'static str,
    emphasised: bool,
    /// The cue for it.
    mood: &'static str,
}

impl Line {
    const fn new(speaker: Person, listener: Person, words: &'static str) -> Self {
        Self {
            speaker,
            listener,
            words,
            emphasised: false,
            mood: "calm",
        }
    }

    const fn emphasised(mut self) -> Self {
        self.emphasised = true;
        self
    }

    const fn in_mood(mut self, mood: &'static str) -> Self {
        self.mood = mood;
        self
    }

    fn seconds(&self) -> f32 {
        LINE_PAUSE + self.words.len() as f32 / LETTERS_PER_SECOND
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Chapter {
    Arrival,
    Talk { line: usize },
    Fight { raider: Entity, is_close: bool },
    Aftermath,
}

pub struct Story {
    player: Entity,
    keeper: Entity,
    scout: Entity,
    chapter: Chapter,
    /// Seconds since the line or the fight began.
    time: f32,
}

impl Story {
    pub fn new(sim: &mut Sim, player: Entity) -> Self {
        Self {
            player,
            keeper: character::spawn(sim, KEEPER_START, Role::Actor, KEEPER_COAT),
            scout: character::spawn(sim, SCOUT_START, Role::Actor, SCOUT_COAT),
            chapter: Chapter::Arrival,
            time: 0.0,
        }
    }

    pub fn caption(&self) -> Option<String> {
        match self.chapter {
            Chapter::Arrival => Some("Walk up to the two by the fountain.".into()),
            Chapter::Talk { line } => {
                let line = &LINES[line];
                Some(format!("{}:  {}", line.speaker.name(), line.words))
            }
            _ => None,
        }
    }

    /// Moves on by a step, after the player has set its character's intent. Returns what the
    /// director should know.
    pub fn step(&mut self, sim: &mut Sim, skip: bool) -> Vec<Cue> {
        let before = self.chapter;
        self.advance(sim, skip);
        self.move_the_cast(sim);
        self.move_the_raider(sim);
        self.cues(self.chapter != before)
    }

    fn advance(&mut self, sim: &mut Sim, skip: bool) {
        match self.chapter {
            Chapter::Arrival => {
                let is_near = |other| self.offset(sim, You, other).length() < TALK_DISTANCE;
                if is_near(Keeper) || is_near(Scout) {
                    self.begin(Chapter::Talk { line: 0 });
                }
            }
            Chapter::Talk { line } => {
                if self.time < LINES[line].seconds() && !skip {
                    self.time += STEP;
                } else if line + 1 < LINES.len() {
                    self.begin(Chapter::Talk { line: line + 1 });
                } else {
                    self.begin_fight(sim);
                }
            }
            Chapter::Fight { raider, is_close } => {
                let Some(raider_feet) = feet_of(sim, raider) else {
                    self.begin(Chapter::Aftermath);
                    return;
                };
                let limit = if is_close {
                    CLOSE_FIGHT_ENDS
                } else {
                    CLOSE_FIGHT_STARTS
                };
                let is_close = raider_feet.distance(self.feet(sim, You)) < limit;
                self.chapter = Chapter::Fight { raider, is_close };
                self.time += STEP;
            }
            Chapter::Aftermath => {}
        }
    }

    fn begin(&mut self, chapter: Chapter) {
        self.chapter = chapter;
        self.time = 0.0;
    }

    fn begin_fight(&mut self, sim: &mut Sim) {
        let raider = enemies::spawn(sim, EnemyKind::Gunner, GATE, GATE);
        sim.add(raider, (Health::new(RAIDER_HEALTH),));
        self.begin(Chapter::Fight {
            raider,
            is_close: false,
        });
    }

    fn move_the_cast(&self, sim: &Sim) {
        for person in [You, Keeper, Scout] {
            if let Some(intent) = self.intent_of(sim, person)
                && let Ok(mut character) = sim.entities.get::<&mut Character>(self.entity(person))
            {
                character.intent = intent;
            }
        }
    }

    /// `None` leaves the player in control.
    fn intent_of(&self, sim: &Sim, person: Person) -> Option<Intent> {
        let facing = |other| Intent::facing(self.offset(sim, person, other));
        match self.chapter {
            Chapter::Talk { line } if person == LINES[line].speaker => {
                Some(facing(LINES[line].listener).with_gesture(Gesture::Speak(self.time)))
            }
            Chapter::Talk { line } => Some(facing(LINES[line].speaker)),
            _ if person == You => None,
            Chapter::Fight { .. } if self.time < RETREAT_TIME => Some(Intent::walking(RETREAT)),
            _ => Some(facing(You)),
        }
    }

    fn move_the_raider(&self, sim: &mut Sim) {
        let Chapter::Fight { raider, .. } = self.chapter else {
            return;
        };
        let Ok(raider) = sim.entities.query_one_mut::<&mut Enemy>(raider) else {
            return;
        };
        // He knows where the player is, so he never goes back to patrolling.
        if raider.state == EnemyState::Patrol {
            raider.enter(EnemyState::Alert, 0.0);
        }
        if self.time >= GUN_FIGHT_TIME {
            raider.kind = EnemyKind::Brawler;
        }
    }

    fn cues(&self, has_just_begun: bool) -> Vec<Cue> {
        match self.chapter {
            Chapter::Talk { line } if has_just_begun => self.cues_for_line(&LINES[line]),
            Chapter::Fight { raider, is_close } if is_close => {
                vec![Cue::close_fight(id_of(raider))]
            }
            Chapter::Fight { raider, .. } => vec![Cue::gun_fight(id_of(raider))],
            Chapter::Aftermath if has_just_begun => vec![Cue::explore(), Cue::from("calm")],
            _ => Vec::new(),
        }
    }

    fn cues_for_line(&self, line: &Line) -> Vec<Cue> {
        let speaker = id_of(self.entity(line.speaker));
        let listener = id_of(self.entity(line.listener));
        let speech = Cue::speak(speaker, listener).lasting(line.seconds());
        let mut cues = vec![speech, Cue::from(line.mood)];
        if line.emphasised {
            cues.push(Cue::from("emphasis"));
        }
        cues
    }

    fn entity(&self, person: Person) -> Entity {
        match person {
            You => self.player,
            Keeper => self.keeper,
            Scout => self.scout,
        }
    }

    /// None of the three can break, so each is always there.
    fn feet(&self, sim: &Sim, person: Person) -> Vec3 {
        feet_of(sim, self.entity(person)).unwrap_or_default()
    }

    fn offset(&self, sim: &Sim, from: Person, to: Person) -> Vec3 {
        self.feet(sim, to) - self.feet(sim, from)
    }
}
