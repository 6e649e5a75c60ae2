//! Seeded talks and fights in cluttered rooms. The benchmark plays them too.

use camera_kit::director::Cue;
use camera_kit::glam::Vec3;
use camera_kit::{Horizon, Role, Subject};
use fastrand::Rng;

use crate::support::{Stage, between};

/// How long a talk or a fight lasts, in seconds.
const SCENE_SECONDS: f32 = 15.0;
/// The chance that the next to speak is the listener. Otherwise anyone else may break in.
const ANSWER_CHANCE: f32 = 0.7;
/// The chance that a speaker addresses whoever spoke last.
const REPLY_CHANCE: f32 = 0.8;
/// A fight can be hand to hand when the enemy is nearer than this, in metres.
const CLOSE_FIGHT_RANGE: f32 = 3.0;
/// Actors who aren't fighting stay within this many metres of each other.
const EARSHOT: f32 = 5.0;
/// The speed of an actor who isn't fighting, in m/s.
const WALK_SPEED: f32 = 1.1;
/// How fast an actor turns, in radians a second.
const TURN_RATE: f32 = 6.0;

#[derive(Clone, Copy)]
struct Room {
    half_width: f32,
    height: f32,
    obstacles: usize,
}

const ROOMS: [Room; 3] = [
    Room {
        half_width: 12.0,
        height: 4.0,
        obstacles: 60,
    },
    Room {
        half_width: 7.0,
        height: 3.2,
        obstacles: 24,
    },
    Room {
        half_width: 4.0,
        height: 2.7,
        obstacles: 8,
    },
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Situation {
    Exploration,
    Talk,
    Fight,
}

/// What is going on in a frame.
#[derive(Clone, Debug)]
pub struct Moment {
    pub dt: f32,
    pub situation: Situation,
    /// In order of id, from 1. The first is the player.
    pub actors: Vec<Subject>,
    /// The index of the speaker or the player.
    pub subject: usize,
    /// The index of whom the subject addresses or fights.
    pub target: Option<usize>,
    pub cue: Option<Cue>,
}

impl Moment {
    /// Where the head of the actor with this index is.
    pub fn head(&self, index: usize) -> Vec3 {
        self.actors[index].head_or_default(Vec3::Y)
    }
}

pub struct Scene {
    pub stage: Stage,
    /// One for each frame.
    pub moments: Vec<Moment>,
}

/// A few seconds of exploration, and then a talk for two seeds in three, or else a fight.
pub fn scene(seed: u64) -> Scene {
    let mut random = Rng::with_seed(seed);
    let room = pick(&mut random, &ROOMS);
    let mut stage = Stage::default();
    stage.floor();
    stage.clutter(
        &mut random,
        room.half_width,
        room.height,
        room.obstacles,
        0.0,
    );

    let situation = if seed % 3 == 2 {
        Situation::Fight
    } else {
        Situation::Talk
    };
    let actors = gather(&stage, &mut random, room.half_width);
    let dt = 1.0 / pick(&mut random, &[30.0, 60.0, 60.0, 90.0]);
    let exploration_seconds = between(&mut random, 0.5, 3.0);
    let lines_are_timed = random.bool();
    let mut simulation = Simulation {
        stage: &stage,
        random,
        situation,
        lines_are_timed,
        next_cue_time: exploration_seconds,
        is_close_fight: false,
        velocities: vec![Vec3::ZERO; actors.len()],
        now: Moment {
            dt,
            situation: Situation::Exploration,
            actors,
            subject: 0,
            target: None,
            cue: None,
        },
    };

    let frames = ((exploration_seconds + SCENE_SECONDS) / dt) as usize;
    let moments = (0..frames)
        .map(|frame| simulation.step(frame as f32 * dt))
        .collect();
    Scene { stage, moments }
}

fn pick<T: Copy>(random: &mut Rng, choices: &[T]) -> T {
    choices[random.usize(..choices.len())]
}

fn random_heading(random: &mut Rng) -> Vec3 {
    Horizon::default().heading(between(random, -4.0, 4.0))
}

fn id_of(index: usize) -> u64 {
    index as u64 + 1
}

fn sees(stage: &Stage, a: &Subject, b: &Subject) -> bool {
    !stage.blocked(a.head_or_default(Vec3::Y), b.head_or_default(Vec3::Y))
}

/// Two to four actors of different heights, who have room to stand and can see each other.
fn gather(stage: &Stage, random: &mut Rng, half_width: f32) -> Vec<Subject> {
    let count = pick(random, &[2, 2, 3, 4]);
    loop {
        let x = between(random, -half_width, half_width);
        let z = between(random, -half_width, half_width);
        let centre = Vec3::new(x, 0.0, z);

        // If twenty tries around this centre aren't enough, start again around another.
        let mut actors = Vec::<Subject>::new();
        for _ in 0..20 {
            let feet = centre + random_heading(random) * between(random, 0.5, 2.0);
            let height = between(random, 1.6, 1.8);
            let role = if actors.is_empty() {
                Role::Player
            } else {
                Role::Actor
            };
            let actor = Subject::new(id_of(actors.len()), feet)
                .with_size(height, 0.3)
                .with_role(role);

            let in_room = feet.abs().max_element() < half_width;
            let suits =
                |other: &Subject| other.feet.distance(feet) > 1.1 && sees(stage, other, &actor);
            if in_room && stage.has_room(feet) && actors.iter().all(suits) {
                actors.push(actor);
            }
            if actors.len() == count {
                return actors;
            }
        }
    }
}

/// Gives the cues of a scene and moves its actors.
struct Simulation<'a> {
    stage: &'a Stage,
    random: Rng,
    /// What the scene becomes at its first cue.
    situation: Situation,
    /// Whether a cue to speak says how long the line is.
    lines_are_timed: bool,
    /// In seconds from the start.
    next_cue_time: f32,
    is_close_fight: bool,
    /// One for each actor.
    velocities: Vec<Vec3>,
    now: Moment,
}

impl Simulation<'_> {
    fn step(&mut self, time: f32) -> Moment {
        self.now.cue = None;
        if time >= self.next_cue_time {
            self.give_cue();
        }
        for index in 0..self.now.actors.len() {
            self.choose_velocity(index);
            self.move_actor(index);
        }
        self.now.clone()
    }

    fn give_cue(&mut self) {
        let seconds = between(&mut self.random, 0.8, 5.0);
        self.next_cue_time += seconds;
        if self.situation == Situation::Talk {
            self.start_line(seconds);
        } else {
            self.choose_enemy();
            // A bout lasts longer than a line.
            self.next_cue_time += 2.0;
        }
        self.now.situation = self.situation;
    }

    fn start_line(&mut self, seconds: f32) {
        let last_speaker = self.now.subject;
        let speaker = match self.now.target {
            Some(listener) if self.random.f32() < ANSWER_CHANCE => listener,
            _ => self.anyone_but(last_speaker),
        };
        let is_first_line = self.now.situation == Situation::Exploration;
        let listener = if is_first_line || self.random.f32() < REPLY_CHANCE {
            last_speaker
        } else {
            self.anyone_but(speaker)
        };

        let mut cue = Cue::speak(id_of(speaker), id_of(listener));
        if self.lines_are_timed {
            cue = cue.lasting(seconds);
        }
        self.now.subject = speaker;
        self.now.target = Some(listener);
        self.now.cue = Some(cue);
    }

    fn choose_enemy(&mut self) {
        let enemy = self.anyone_but(0);
        let actors = &self.now.actors;
        let range = actors[0].feet.distance(actors[enemy].feet);
        self.is_close_fight = range < CLOSE_FIGHT_RANGE && self.random.bool();
        let cue = if self.is_close_fight {
            Cue::close_fight(id_of(enemy))
        } else {
            Cue::gun_fight(id_of(enemy))
        };
        self.now.target = Some(enemy);
        self.now.cue = Some(cue);
    }

    fn anyone_but(&mut self, index: usize) -> usize {
        let count = self.now.actors.len();
        (index + self.random.usize(1..count)) % count
    }

    fn is_fight(&self) -> bool {
        self.now.situation == Situation::Fight
    }

    /// From an actor to whom it attends to: the subject to its target, and the rest to the subject.
    fn toward_partner(&self, index: usize) -> Vec3 {
        let now = &self.now;
        let partner = if index == now.subject {
            now.target.unwrap_or(1)
        } else {
            now.subject
        };
        now.actors[partner].feet - now.actors[index].feet
    }

    /// Those who talk take a few steps now and then, and those who fight run about.
    fn choose_velocity(&mut self, index: usize) {
        let is_standing = self.velocities[index] == Vec3::ZERO;
        let mean_seconds_between_changes = if self.is_fight() {
            0.8
        } else if is_standing {
            9.0
        } else {
            1.2
        };
        if self.random.f32() >= self.now.dt / mean_seconds_between_changes {
            return;
        }

        let speed = if self.is_fight() {
            between(&mut self.random, 0.0, 5.0)
        } else if is_standing {
            WALK_SPEED
        } else {
            0.0
        };
        let heading = random_heading(&mut self.random);
        let pull = if self.is_close_fight {
            self.toward_partner(index) * 0.7
        } else {
            Vec3::ZERO
        };
        self.velocities[index] = (heading + pull).normalize_or_zero() * speed;
    }

    /// Moves an actor, or stops it if it can't go on, and turns it.
    fn move_actor(&mut self, index: usize) {
        let dt = self.now.dt;
        let velocity = self.velocities[index];
        let mut actor = self.now.actors[index];
        let mut moved = actor;
        moved.feet += velocity * dt;
        let moves = velocity != Vec3::ZERO && self.can_stand(&moved);
        if moves {
            actor = moved;
        } else {
            self.velocities[index] = Vec3::ZERO;
        }

        let wanted_facing = if moves && !self.is_fight() {
            velocity
        } else {
            self.toward_partner(index)
        };
        let turned = actor
            .facing
            .rotate_towards(wanted_facing.normalize(), TURN_RATE * dt);
        actor.facing = turned.with_y(0.0).normalize_or(Vec3::X);
        self.now.actors[index] = actor;
    }

    /// Whether an actor would be clear of the level and of the others and, unless it fights, within
    /// sight and earshot of them all.
    fn can_stand(&self, actor: &Subject) -> bool {
        let least_gap = if self.is_fight() { 0.7 } else { 1.0 };
        let gap_to = |other: &Subject| other.feet.distance(actor.feet);
        let is_apart = |other: &Subject| other.id == actor.id || gap_to(other) > least_gap;
        let is_in_touch =
            |other: &Subject| gap_to(other) < EARSHOT && sees(self.stage, other, actor);

        let actors = &self.now.actors;
        (self.is_fight() || actors.iter().all(is_in_touch))
            && actors.iter().all(is_apart)
            && self.stage.has_room(actor.feet)
    }
}
