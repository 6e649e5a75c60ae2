//! The things that a player does besides running about, each of which has its own camera.

use camera_kit::glam::Vec3;
use camera_kit::{Angles, Horizon, Pose};
use hecs::Entity;
use rapier3d::prelude::{PhysicsWorld, QueryFilter, Ray};

use super::character::{Character, Gesture, Intent};
use super::enemies::{Enemy, Mind};
use super::sim::id_of;

/// Seconds of a punch, and the share of it at which it lands and everything freezes for `HIT_STOP` seconds.
const PUNCH_TIME: f32 = 1.25;
const PUNCH_LANDS: f32 = 0.45;
const HIT_STOP: f32 = 0.15;
pub const DEATH_TIME: f32 = 3.5;
/// Metres.
const PUNCH_REACH: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stance {
    Free,
    /// Crouched against a wall. The anchor faces the wall.
    Cover {
        anchor: Pose,
    },
    /// Hanging from a ledge, likewise.
    Hanging {
        anchor: Pose,
    },
    /// The anchor is where the punch began, facing the target.
    Punching {
        anchor: Pose,
        target: Entity,
        time: f32,
    },
    Dead {
        time_left: f32,
    },
}

fn facing(feet: Vec3, direction: Vec3) -> Pose {
    let horizon = Horizon::default();
    Pose::new(
        feet,
        horizon.rotation(Angles::new(horizon.angles_toward(direction).yaw, 0.0)),
    )
}

/// An anchor that faces the wall that is within `reach` in a direction, at a height above the feet.
fn wall(
    physics: &PhysicsWorld,
    feet: Vec3,
    height: f32,
    direction: Vec3,
    reach: f32,
) -> Option<Pose> {
    let (_, hit) = physics.cast_ray_and_get_normal(
        &Ray::new(feet + Vec3::Y * height, direction),
        reach,
        true,
        QueryFilter::only_fixed(),
    )?;
    (hit.normal.y.abs() < 0.3).then(|| facing(feet, -hit.normal))
}

impl Stance {
    pub const DYING: Self = Self::Dead {
        time_left: DEATH_TIME,
    };

    pub fn can_act(&self) -> bool {
        matches!(self, Self::Free | Self::Cover { .. })
    }

    /// At the nearest target, if one is in reach and not behind a wall.
    pub fn punch(
        character: &Character,
        entities: &hecs::World,
        physics: &PhysicsWorld,
    ) -> Option<Self> {
        let (feet, mut targets) = (
            character.now.feet,
            entities.query::<(Entity, &Character)>().with::<&Enemy>(),
        );
        let ways = targets
            .iter()
            .map(|(entity, target)| (entity, target.now.feet - feet));
        let (target, way) = ways.min_by(|a, b| a.1.length().total_cmp(&b.1.length()))?;
        let can_reach = way.length() < PUNCH_REACH
            && wall(physics, feet, 1.3, way.normalize_or_zero(), way.length()).is_none();
        can_reach.then(|| Self::Punching {
            anchor: facing(feet, way),
            target,
            time: 0.0,
        })
    }

    /// How far through its animation a punch is, and at whom.
    pub fn punch_phase(&self) -> Option<(f32, u64)> {
        let Self::Punching { time, target, .. } = *self else {
            return None;
        };
        let frozen = (time - PUNCH_LANDS * PUNCH_TIME).clamp(0.0, HIT_STOP);
        Some((((time - frozen) / PUNCH_TIME).min(1.0), id_of(target)))
    }

    /// Moves on by a step, and bends the character's intent to suit. Returns whether a punch landed.
    pub fn step(
        &mut self,
        character: &mut Character,
        entities: &hecs::World,
        physics: &PhysicsWorld,
        dt: f32,
    ) -> bool {
        let (feet, grounded, intent) = (
            character.now.feet,
            character.now.grounded == Some(true),
            &mut character.intent,
        );
        let ledge = |way: Vec3| {
            wall(physics, feet, 1.6, way, 0.6)
                .filter(|_| wall(physics, feet, 2.0, way, 0.9).is_none())
        };
        let falling = character
            .now
            .velocity
            .is_some_and(|velocity| velocity.y < 0.0);
        let yaw_of = |anchor: &Pose| Some(Horizon::default().angles_of(anchor.rotation).yaw);
        let (phase_before, mut landed) = (self.punch_phase(), false);
        *self = match *self {
            Self::Free if intent.crouch && grounded => {
                wall(physics, feet, 0.5, character.now.facing, 0.9)
                    .map_or(Self::Free, |anchor| Self::Cover { anchor })
            }
            Self::Free if !grounded && falling && !intent.crouch => {
                ledge(character.now.facing).map_or(Self::Free, |anchor| Self::Hanging { anchor })
            }
            Self::Cover { anchor } if intent.crouch => {
                wall(physics, feet, 0.5, anchor.forward(), 1.0)
                    .map_or(Self::Free, |anchor| Self::Cover { anchor })
            }
            Self::Hanging { anchor } if intent.jump => {
                *intent = Intent {
                    walk: anchor.forward(),
                    climbs: true,
                    ..*intent
                };
                Self::Free
            }
            Self::Hanging { anchor } if !intent.crouch => {
                *intent = Intent {
                    walk: intent.walk.project_onto(anchor.right()) * 0.6,
                    face: yaw_of(&anchor),
                    hangs: true,
                    gesture: Gesture::Reach,
                    ..Intent::default()
                };
                ledge(anchor.forward()).map_or(Self::Free, |anchor| Self::Hanging { anchor })
            }
            Self::Punching {
                anchor,
                target,
                time,
            } if time < PUNCH_TIME + HIT_STOP => {
                let gesture = Gesture::Strike(
                    phase_before.map_or(0.0, |(phase, _)| 0.5 * phase / PUNCH_LANDS),
                );
                *intent = Intent {
                    face: yaw_of(&anchor),
                    gesture,
                    ..Intent::default()
                };
                let next = Self::Punching {
                    anchor,
                    target,
                    time: time + dt,
                };
                let has_landed = |phase: Option<(f32, u64)>| {
                    phase.is_some_and(|(phase, _)| phase > PUNCH_LANDS - 0.01)
                };
                landed = has_landed(next.punch_phase()) && !has_landed(phase_before);
                if let Some(mut target) = entities
                    .get::<&mut Enemy>(target)
                    .ok()
                    .filter(|_| !has_landed(phase_before))
                {
                    // It stands its ground until the blow.
                    target.mind = Mind::Stunned(2.0 * dt);
                }
                next
            }
            Self::Dead { time_left } if time_left > 0.0 => {
                *intent = Intent::default();
                Self::Dead {
                    time_left: time_left - dt,
                }
            }
            _ => Self::Free,
        };
        landed
    }
}
