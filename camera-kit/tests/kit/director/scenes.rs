//! Seeded talks and fights in cluttered rooms. The benchmark plays them too.

use camera_kit::director::Cue;
use camera_kit::glam::Vec3;
use camera_kit::{Horizon, Role, Subject};
use fastrand::Rng;

use crate::support::{Stage, between};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Situation {
    Exploration,
    Talk,
    Fight,
}

/// What is going on in a frame. The actors are in order of id, from 1.
#[derive(Clone, Debug)]
pub struct Moment {
    pub dt: f32,
    pub situation: Situation,
    pub actors: Vec<Subject>,
    /// The indices of the speaker or player, and of whom it addresses or fights.
    pub subject: usize,
    pub target: Option<usize>,
    pub cue: Option<Cue>,
}

/// A few seconds of exploration, and then 15 of a talk for two seeds in three, or else of a fight.
pub fn scene(seed: u64) -> (Stage, Vec<Moment>) {
    let (mut random, mut stage) = (Rng::with_seed(seed), Stage::default());
    let (half, height, things) =
        [(12.0, 4.0, 60), (7.0, 3.2, 24), (4.0, 2.7, 8)][random.usize(..3)];
    stage.floor();
    stage.clutter(&mut random, half, height, things, 0.0);
    let situation = if seed % 3 == 2 {
        Situation::Fight
    } else {
        Situation::Talk
    };
    let actors = gather(&stage, &mut random, half);
    let dt = 1.0 / [30.0, 60.0, 60.0, 90.0][random.usize(..4)];
    let mut now = Moment {
        dt,
        situation: Situation::Exploration,
        actors,
        subject: 0,
        target: None,
        cue: None,
    };
    let (begins, timed) = (between(&mut random, 0.5, 3.0), random.bool());
    let (mut velocities, mut next_cue, mut closing) =
        (vec![Vec3::ZERO; now.actors.len()], begins, false);

    let moments = (0..((begins + 15.0) / dt) as usize).map(|frame| {
        now.cue = None;
        if frame as f32 * dt >= next_cue {
            let (count, first) = (now.actors.len(), now.situation == Situation::Exploration);
            let other_than =
                |random: &mut Rng, index: usize| (index + random.usize(1..count)) % count;
            let seconds = between(&mut random, 0.8, 5.0);
            (now.situation, next_cue) = (situation, next_cue + seconds);
            if situation == Situation::Talk {
                // Mostly the listener answers; sometimes another breaks in.
                let answers = now.target.filter(|_| random.f32() < 0.7);
                let speaker = answers.unwrap_or_else(|| other_than(&mut random, now.subject));
                let listener = if first || random.f32() < 0.8 {
                    now.subject
                } else {
                    other_than(&mut random, speaker)
                };
                let cue = Cue::speak(speaker as u64 + 1, listener as u64 + 1);
                (now.subject, now.target, now.cue) = (
                    speaker,
                    Some(listener),
                    Some(if timed { cue.lasting(seconds) } else { cue }),
                );
            } else {
                let enemy = other_than(&mut random, 0);
                closing =
                    now.actors[0].feet.distance(now.actors[enemy].feet) < 3.0 && random.bool();
                let cue = if closing {
                    Cue::close_fight
                } else {
                    Cue::gun_fight
                };
                (now.target, now.cue, next_cue) =
                    (Some(enemy), Some(cue(enemy as u64 + 1)), next_cue + 2.0);
            }
        }
        for (index, velocity) in velocities.iter_mut().enumerate() {
            act(&mut now, index, velocity, closing, &stage, &mut random);
        }
        now.clone()
    });
    let moments = moments.collect();
    (stage, moments)
}

/// Two to four actors of different heights, who have room to stand and can see each other.
fn gather(stage: &Stage, random: &mut Rng, half: f32) -> Vec<Subject> {
    let count = [2, 2, 3, 4][random.usize(..4)];
    loop {
        let centre = Vec3::new(
            between(random, -half, half),
            0.0,
            between(random, -half, half),
        );
        let mut actors = Vec::<Subject>::new();
        for _ in 0..20 {
            let feet = centre
                + Horizon::default().heading(between(random, -4.0, 4.0))
                    * between(random, 0.5, 2.0);
            let actor = Subject::new(actors.len() as u64 + 1, feet)
                .with_size(between(random, 1.6, 1.8), 0.3);
            let fits =
                |other: &Subject| other.feet.distance(feet) > 1.1 && sees(stage, other, &actor);
            if feet.abs().max_element() < half && stage.has_room(feet) && actors.iter().all(fits) {
                actors.push(actor.with_role(if actors.is_empty() {
                    Role::Player
                } else {
                    Role::Actor
                }));
            }
            if actors.len() == count {
                return actors;
            }
        }
    }
}

fn sees(stage: &Stage, a: &Subject, b: &Subject) -> bool {
    !stage.blocked(a.head_or_default(Vec3::Y), b.head_or_default(Vec3::Y))
}

/// Those who talk take a few steps now and then, and those who fight run about.
fn act(
    now: &mut Moment,
    index: usize,
    velocity: &mut Vec3,
    closing: bool,
    stage: &Stage,
    random: &mut Rng,
) {
    let (fights, actor) = (now.situation == Situation::Fight, now.actors[index]);
    let partner = now.actors[if index == now.subject {
        now.target.unwrap_or(1)
    } else {
        now.subject
    }];
    let wait = if fights {
        0.8
    } else if *velocity == Vec3::ZERO {
        9.0
    } else {
        1.2
    };
    if random.f32() < now.dt / wait {
        let speed = if fights {
            between(random, 0.0, 5.0)
        } else {
            1.1 * f32::from(*velocity == Vec3::ZERO)
        };
        let heading = Horizon::default().heading(between(random, -4.0, 4.0));
        let pull = if closing {
            (partner.feet - actor.feet) * 0.7
        } else {
            Vec3::ZERO
        };
        *velocity = (heading + pull).normalize_or_zero() * speed;
    }
    let mut moved = actor;
    moved.feet += *velocity * now.dt;
    let apart = |other: &Subject| {
        other.id == actor.id || other.feet.distance(moved.feet) > if fights { 0.7 } else { 1.0 }
    };
    let in_touch = fights
        || now
            .actors
            .iter()
            .all(|other| other.feet.distance(moved.feet) < 5.0 && sees(stage, other, &moved));
    if *velocity == Vec3::ZERO
        || !(in_touch && now.actors.iter().all(apart) && stage.has_room(moved.feet))
    {
        (*velocity, moved) = (Vec3::ZERO, actor);
    }
    let wanted = if *velocity == Vec3::ZERO || fights {
        partner.feet - actor.feet
    } else {
        *velocity
    };
    moved.facing = actor
        .facing
        .rotate_towards(wanted.normalize(), 6.0 * now.dt)
        .with_y(0.0)
        .normalize_or(Vec3::X);
    now.actors[index] = moved;
}
