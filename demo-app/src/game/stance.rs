//! The things that a player does besides running about, each of which has its own camera.

use camera_kit::glam::Vec3;
use camera_kit::{Angles, Horizon, Pose};
use hecs::Entity;
use rapier3d::prelude::{QueryFilter, Ray};

use super::character::{Character, Gesture, Intent, yaw_toward};
use super::enemies::{Enemy, EnemyState};
use super::sim::{STEP, Sim};

/// Seconds of a punch's animation.
const PUNCH_TIME: f32 = 1.25;
/// The fraction of the animation at which the punch lands.
const PUNCH_LANDS: f32 = 0.45;
/// Seconds for which the animation then freezes.
const HIT_STOP: f32 = 0.15;
/// Metres to the furthest target that a punch starts on.
const PUNCH_REACH: f32 = 2.5;
/// Metres above the feet at which a wall blocks a punch.
const PUNCH_HEIGHT: f32 = 1.3;
/// Seconds from dying to respawning.
pub const DEATH_TIME: f32 = 3.5;
/// The fraction of the stick's push that moves a character along a ledge.
const SHIMMY_PACE: f32 = 0.6;

/// A level ray that feels for a wall. Both lengths are in metres, and the height is above the feet.
#[derive(Clone, Copy)]
struct WallProbe {
    height: f32,
    reach: f32,
}

const ENTER_COVER: WallProbe = WallProbe {
    height: 0.5,
    reach: 0.9,
};
/// It reaches further, so that cover doesn't flicker at the limit.
const STAY_IN_COVER: WallProbe = WallProbe {
    height: 0.5,
    reach: 1.0,
};
/// A ledge is a wall at the first of these, with none at the second.
const BELOW_LEDGE: WallProbe = WallProbe {
    height: 1.6,
    reach: 0.6,
};
const ABOVE_LEDGE: WallProbe = WallProbe {
    height: 2.0,
    reach: 0.9,
};

impl WallProbe {
    /// An anchor at the feet that faces the wall, if there is one.
    fn cast(self, sim: &Sim, feet: Vec3, direction: Vec3) -> Option<Pose> {
        /// A surface that leans further than this sine, about 17 degrees, is not a wall.
        const MAX_NORMAL_Y: f32 = 0.3;

        let ray = Ray::new(feet + Vec3::Y * self.height, direction);
        let filter = QueryFilter::only_fixed();
        let (_, hit) = sim
            .physics
            .cast_ray_and_get_normal(&ray, self.reach, true, filter)?;
        if hit.normal.y.abs() < MAX_NORMAL_Y {
            Some(anchor_facing(feet, -hit.normal))
        } else {
            None
        }
    }
}

fn anchor_facing(feet: Vec3, direction: Vec3) -> Pose {
    let angles = Angles::new(yaw_toward(direction), 0.0);
    Pose::new(feet, Horizon::default().rotation(angles))
}

fn yaw_of(anchor: Pose) -> f32 {
    Horizon::default().angles_of(anchor.rotation).yaw
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stance {
    Free,
    /// Crouched against a wall. The anchor faces the wall.
    Cover {
        anchor: Pose,
    },
    /// Hanging from a ledge. The anchor faces the wall.
    Hanging {
        anchor: Pose,
    },
    Punching(Punch),
    Dead {
        time_left: f32,
    },
}

impl Stance {
    pub const DYING: Self = Self::Dead {
        time_left: DEATH_TIME,
    };

    pub fn can_act(&self) -> bool {
        matches!(self, Self::Free | Self::Cover { .. })
    }

    /// A punch at the nearest enemy, if that is in reach and not behind a wall.
    pub fn punch(character: &Character, sim: &Sim) -> Option<Self> {
        let feet = character.subject.feet;
        let mut enemies = sim
            .entities
            .query::<(Entity, &Character)>()
            .with::<&Enemy>();
        let (target, offset) = enemies
            .iter()
            .map(|(entity, enemy)| (entity, enemy.subject.feet - feet))
            .min_by(|(_, a), (_, b)| a.length().total_cmp(&b.length()))?;
        if offset.length() >= PUNCH_REACH {
            return None;
        }
        let probe = WallProbe {
            height: PUNCH_HEIGHT,
            reach: offset.length(),
        };
        if probe.cast(sim, feet, offset.normalize_or_zero()).is_some() {
            return None;
        }
        Some(Self::Punching(Punch {
            anchor: anchor_facing(feet, offset),
            target,
            time: 0.0,
        }))
    }

    /// Moves on by a step, and changes the character's intent to suit. Returns whether a punch
    /// landed.
    pub fn step(&mut self, character: &mut Character, sim: &Sim) -> bool {
        let feet = character.subject.feet;
        let facing = character.subject.facing;
        let intent = character.intent;
        let mut punch_landed = false;
        *self = match *self {
            Self::Free if intent.crouch && character.is_grounded() => {
                Self::cover_or_free(ENTER_COVER, sim, feet, facing)
            }
            Self::Free if !intent.crouch && character.is_falling() => {
                Self::hanging_or_free(sim, feet, facing)
            }
            Self::Cover { anchor } if intent.crouch => {
                Self::cover_or_free(STAY_IN_COVER, sim, feet, anchor.forward())
            }
            Self::Hanging { anchor } if intent.jump => {
                character.intent.walk = anchor.forward();
                character.intent.climb = true;
                Self::Free
            }
            Self::Hanging { anchor } if !intent.crouch => {
                character.intent = shimmy(anchor, intent.walk);
                Self::hanging_or_free(sim, feet, anchor.forward())
            }
            Self::Punching(mut punch) if !punch.is_over() => {
                character.intent = punch.intent();
                punch_landed = punch.step(sim);
                Self::Punching(punch)
            }
            Self::Dead { time_left } if time_left > 0.0 => {
                character.intent = Intent::default();
                Self::Dead {
                    time_left: time_left - STEP,
                }
            }
            _ => Self::Free,
        };
        punch_landed
    }

    fn cover_or_free(probe: WallProbe, sim: &Sim, feet: Vec3, direction: Vec3) -> Self {
        match probe.cast(sim, feet, direction) {
            Some(anchor) => Self::Cover { anchor },
            None => Self::Free,
        }
    }

    fn hanging_or_free(sim: &Sim, feet: Vec3, direction: Vec3) -> Self {
        if let Some(anchor) = BELOW_LEDGE.cast(sim, feet, direction)
            && ABOVE_LEDGE.cast(sim, feet, direction).is_none()
        {
            Self::Hanging { anchor }
        } else {
            Self::Free
        }
    }
}

/// Hanging, and moving only along the ledge.
fn shimmy(anchor: Pose, walk: Vec3) -> Intent {
    Intent {
        walk: walk.project_onto(anchor.right()) * SHIMMY_PACE,
        face: Some(yaw_of(anchor)),
        hang: true,
        gesture: Gesture::Reach,
        ..Intent::default()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Punch {
    /// Where the punch began, facing the target.
    pub anchor: Pose,
    pub target: Entity,
    /// Seconds since it began, including the hit stop.
    time: f32,
}

impl Punch {
    /// The fraction of its animation that has played.
    pub fn phase(&self) -> f32 {
        let frozen = (self.time - PUNCH_LANDS * PUNCH_TIME).clamp(0.0, HIT_STOP);
        ((self.time - frozen) / PUNCH_TIME).min(1.0)
    }

    fn has_landed(&self) -> bool {
        /// The phase freezes at `PUNCH_LANDS`, so the blow must count from just before that.
        const PHASE_TOLERANCE: f32 = 0.01;
        self.phase() > PUNCH_LANDS - PHASE_TOLERANCE
    }

    fn is_over(&self) -> bool {
        self.time >= PUNCH_TIME + HIT_STOP
    }

    fn intent(&self) -> Intent {
        Intent {
            face: Some(yaw_of(self.anchor)),
            gesture: Gesture::Strike(0.5 * self.phase() / PUNCH_LANDS),
            ..Intent::default()
        }
    }

    /// Returns whether it landed in this step.
    fn step(&mut self, sim: &Sim) -> bool {
        let had_landed = self.has_landed();
        self.time += STEP;
        if had_landed {
            return false;
        }
        // The target stands its ground until the blow.
        if let Ok(mut target) = sim.entities.get::<&mut Enemy>(self.target) {
            target.enter(EnemyState::Stunned, 2.0 * STEP);
        }
        self.has_landed()
    }
}
