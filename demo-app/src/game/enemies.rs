//! Enemies, each a small state machine.

use camera_kit::glam::Vec3;
use camera_kit::{Role, Subject};
use hecs::Entity;

use super::bolts;
use super::character::{self, Character, FLOOR_GAP, Gesture, Intent};
use super::damage::{Breaks, Damage, Health, Hurt};
use super::gadget::Shot;
use super::influence::{Asleep, Influenced};
use super::sim::{STEP, Sim};
use crate::palette::Colour;

const COAT: Colour = [0.80, 0.22, 0.18];
const BRAWLER_COAT: Colour = [0.55, 0.16, 0.30];
const MAX_HEALTH: f32 = 75.0;

// Metres.
/// A patrolling enemy notices a player that it can see within this.
const PATROL_SIGHT: f32 = 15.0;
/// Once it has, it sees further.
const ALERTED_SIGHT: f32 = 2.0 * PATROL_SIGHT;
const GUNNER_RANGE: f32 = 13.0;
const BRAWLER_RANGE: f32 = 1.4;
/// It turns round this near to the end of its patrol.
const ARRIVAL_DISTANCE: f32 = 0.3;
const INFLUENCE_RADIUS: f32 = 60.0;

// Seconds in each state.
const ALERT_TIME: f32 = 0.6;
/// Counted from when it last saw a player.
const CHASE_TIME: f32 = 4.0;
const WIND_UP_TIME: f32 = 0.7;
const RECOVER_TIME: f32 = 0.9;
const STUN_TIME: f32 = 0.45;

// Fractions of running speed.
const PATROL_PACE: f32 = 0.25;
const CHASE_PACE: f32 = 0.7;

const SHOT_DAMAGE: f32 = 12.0;
/// The most degrees that a shot strays by.
const SHOT_SPREAD: f32 = 4.0;
const BLOW_DAMAGE: f32 = 18.0;
/// Metres. A blow hurts within a sphere of this radius, this far ahead of the hand.
const BLOW_RADIUS: f32 = 0.5;
const BLOW_AHEAD: f32 = 0.7;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EnemyKind {
    /// It only walks up and down to be shot at.
    Harmless,
    Gunner,
    Brawler,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum EnemyState {
    Patrol,
    /// It has seen someone, and takes a moment to react.
    Alert,
    /// It closes in, and gives up once it has seen nobody for a while.
    Chase,
    WindUp,
    Recover,
    Stunned,
}

pub struct Enemy {
    pub kind: EnemyKind,
    pub state: EnemyState,
    /// Until the state ends by itself.
    pub seconds_left: f32,
    patrol_from: Vec3,
    patrol_to: Vec3,
}

struct Attack {
    attacker: Entity,
    kind: EnemyKind,
    subject: Subject,
    toward: Vec3,
}

/// Spawns an enemy that patrols between two points on the ground.
pub fn spawn(sim: &mut Sim, kind: EnemyKind, from: [f32; 3], to: [f32; 3]) -> Entity {
    let coat = match kind {
        EnemyKind::Brawler => BRAWLER_COAT,
        _ => COAT,
    };
    let enemy = Enemy {
        kind,
        state: EnemyState::Patrol,
        seconds_left: 0.0,
        patrol_from: Vec3::from(from) + Vec3::Y * FLOOR_GAP,
        patrol_to: Vec3::from(to) + Vec3::Y * FLOOR_GAP,
    };
    let influenced = Influenced {
        radius: INFLUENCE_RADIUS,
    };
    let entity = character::spawn(sim, enemy.patrol_from, Role::Target, coat);
    sim.add(entity, (enemy, influenced));
    if kind != EnemyKind::Harmless {
        sim.add(entity, (Health::new(MAX_HEALTH), Breaks::Vanishing));
    }
    entity
}

/// `players` are the chests of the players who are alive.
pub fn think(sim: &mut Sim, players: &[Vec3]) {
    for attack in decide(sim, players) {
        attack.deliver(sim);
    }
}

/// Sets each enemy's state and intent. Returns the attacks of those whose wind-up has ended.
fn decide(sim: &Sim, players: &[Vec3]) -> Vec<Attack> {
    let mut attacks = Vec::new();
    let enemies = sim
        .entities
        .query::<(Entity, &mut Enemy, &mut Character, Option<&Hurt>)>();
    for (entity, enemy, character, hurt) in &mut enemies.without::<&Asleep>() {
        let eyes = character.subject.head_or_default(Vec3::Y);
        let nearest = nearest_to(eyes, players);
        let to_player = nearest.map_or(Vec3::ZERO, |player| (player - eyes).with_y(0.0));
        let sees_player = nearest.is_some_and(|player| enemy.can_see(sim, eyes, player));

        let was_winding_up = enemy.state == EnemyState::WindUp;
        if hurt.is_some() {
            enemy.enter(EnemyState::Stunned, STUN_TIME);
        } else {
            enemy.advance(sees_player, to_player.length());
        }
        character.intent = enemy.intent(character.subject.feet, to_player);

        let strikes = was_winding_up && enemy.state == EnemyState::Recover;
        if strikes && let Some(player) = nearest {
            attacks.push(Attack {
                attacker: entity,
                kind: enemy.kind,
                subject: character.subject,
                toward: player,
            });
        }
    }
    attacks
}

fn nearest_to(point: Vec3, others: &[Vec3]) -> Option<Vec3> {
    let by_distance = |a: &Vec3, b: &Vec3| a.distance(point).total_cmp(&b.distance(point));
    others.iter().copied().min_by(by_distance)
}

impl Attack {
    fn deliver(self, sim: &mut Sim) {
        sim.tally.add("attacks");
        let hand = self.subject.muzzle.unwrap_or(self.subject.feet);
        if self.kind == EnemyKind::Gunner {
            let shot = Shot {
                shooter: self.attacker,
                from: hand,
                toward: self.toward,
                spread: SHOT_SPREAD,
                damage: SHOT_DAMAGE,
            };
            bolts::launch(sim, shot);
        } else {
            let fist = hand + self.subject.facing * BLOW_AHEAD;
            let blow = Damage::blow(fist, BLOW_RADIUS, BLOW_DAMAGE, self.attacker);
            sim.entities.spawn((blow,));
        }
    }
}

impl Enemy {
    pub fn enter(&mut self, state: EnemyState, seconds: f32) {
        self.state = state;
        self.seconds_left = seconds;
    }

    fn can_see(&self, sim: &Sim, eyes: Vec3, player: Vec3) -> bool {
        let range = match self.state {
            EnemyState::Patrol => PATROL_SIGHT,
            _ => ALERTED_SIGHT,
        };
        self.kind != EnemyKind::Harmless
            && player.distance(eyes) < range
            && sim.is_in_sight(eyes, player)
    }

    fn attack_range(&self) -> f32 {
        match self.kind {
            EnemyKind::Gunner => GUNNER_RANGE,
            _ => BRAWLER_RANGE,
        }
    }

    /// Moves the state machine on by a step. `distance` is to the nearest player.
    fn advance(&mut self, sees_player: bool, distance: f32) {
        use EnemyState::*;
        let in_range = distance < self.attack_range();
        match self.state {
            Patrol if sees_player => self.enter(Alert, ALERT_TIME),
            Patrol => {}
            Chase if sees_player && in_range => self.enter(WindUp, WIND_UP_TIME),
            Chase if sees_player => self.enter(Chase, CHASE_TIME),
            _ if self.seconds_left >= STEP => self.seconds_left -= STEP,
            // From here on, the state's time has run out.
            WindUp => self.enter(Recover, RECOVER_TIME),
            Chase => self.enter(Patrol, 0.0),
            _ if self.kind == EnemyKind::Harmless => self.enter(Patrol, 0.0),
            Alert | Recover | Stunned => self.enter(Chase, CHASE_TIME),
        }
    }

    fn intent(&mut self, feet: Vec3, to_player: Vec3) -> Intent {
        use EnemyState::*;
        let facing = Intent::facing(to_player);
        match self.state {
            Patrol => self.patrol(feet),
            Chase => Intent::walking(to_player.normalize_or_zero() * CHASE_PACE),
            WindUp | Recover if self.kind == EnemyKind::Gunner => facing.with_gesture(Gesture::Aim),
            WindUp => {
                // The wind-up is the first half of the gesture.
                let phase = 0.5 - 0.5 * self.seconds_left / WIND_UP_TIME;
                facing.with_gesture(Gesture::Strike(phase))
            }
            Alert | Recover => facing,
            Stunned => Intent::default(),
        }
    }

    fn patrol(&mut self, feet: Vec3) -> Intent {
        let to_end = (self.patrol_to - feet).with_y(0.0);
        if to_end.length() < ARRIVAL_DISTANCE {
            std::mem::swap(&mut self.patrol_from, &mut self.patrol_to);
            return Intent::default();
        }
        Intent::walking(to_end.normalize() * PATROL_PACE)
    }
}
