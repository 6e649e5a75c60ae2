use glam::{Quat, Vec3};

use crate::ignored::{IgnoredIds, OtherIds};
use crate::math::in_range;
use crate::{Horizon, Pose};

/// Metres.
const PERSON_HEIGHT: f32 = 1.8;

/// What a [`Subject`] is to the camera.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Role {
    /// The one that this screen follows. The first in the frame is the default subject of every request.
    #[default]
    Player,
    /// A threat, or something to aim at.
    Target,
    /// Anyone else worth filming.
    Actor,
}

/// Someone or something that cameras film, as it is in this frame. Any field but the id may change between frames.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Subject {
    /// Stays the same from frame to frame. Its cameras ignore whatever has this id in the [`World`](crate::World).
    pub id: u64,
    /// What it is to the camera.
    pub role: Role,
    /// The bottom of its body.
    pub feet: Vec3,
    /// The direction that it faces.
    pub facing: Vec3,
    /// Metres from feet to crown.
    pub height: f32,
    /// Metres from its axis to its side.
    pub radius: f32,
    /// Metres a second in the world, the platform's motion included. Without it, it is estimated from `feet`.
    pub velocity: Option<Vec3>,
    /// Whether it stands on something. Without it, cameras that care probe for the ground.
    pub grounded: Option<bool>,
    /// Metres a second of the lift or vehicle that carries it, at its feet. Cameras ride along without lag.
    pub platform_velocity: Vec3,
    /// How much it counts in a group shot: 0 leaves it out, and from 1 up it is kept wholly in frame.
    pub weight: f32,
    /// Where its eyes are, if not near the top of its body.
    pub head: Option<Vec3>,
    /// Where its shots come from, if not its chest.
    pub muzzle: Option<Vec3>,
    /// Radians a second at which its platform turns, anticlockwise from above. Cameras that the player steers turn
    /// with it.
    #[cfg_attr(feature = "serde", serde(default))]
    pub platform_turn_rate: f32,
    /// From where it is drawn to where physics has it, under a fixed step. [`lerp`](Self::lerp) sets it. Cameras
    /// work out from this how far its platform's colliders are from where they are drawn.
    #[cfg_attr(feature = "serde", serde(default))]
    pub to_colliders: Vec3,
    #[cfg_attr(feature = "serde", serde(default))]
    also_ignored: OtherIds,
    /// How a vehicle or a craft lies, roll included: it turns -Z to its nose and +Y to its roof.
    #[cfg_attr(feature = "serde", serde(default))]
    pub rotation: Option<Quat>,
}

impl Subject {
    /// A player 1.8 m tall and 0.35 m in radius who faces -Z.
    pub fn new(id: u64, feet: impl Into<Vec3>) -> Self {
        Self {
            id,
            role: Role::Player,
            feet: feet.into(),
            facing: Vec3::NEG_Z,
            height: PERSON_HEIGHT,
            radius: 0.35,
            velocity: None,
            grounded: None,
            platform_velocity: Vec3::ZERO,
            weight: 1.0,
            head: None,
            muzzle: None,
            platform_turn_rate: 0.0,
            to_colliders: Vec3::ZERO,
            also_ignored: OtherIds::default(),
            rotation: None,
        }
    }

    /// With another role.
    #[must_use]
    pub fn with_role(self, role: Role) -> Self {
        Self { role, ..self }
    }

    /// Facing another direction.
    #[must_use]
    pub fn with_facing(self, facing: impl Into<Vec3>) -> Self {
        Self {
            facing: facing.into(),
            ..self
        }
    }

    /// With its whole [`rotation`](Self::rotation), and facing where its nose points. Its feet stay straight below
    /// its middle, whichever way up it is.
    #[must_use]
    pub fn with_rotation(self, rotation: Quat) -> Self {
        Self {
            rotation: Some(rotation),
            facing: rotation * Vec3::NEG_Z,
            ..self
        }
    }

    /// Moving at a known velocity, which otherwise is estimated.
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<Vec3>) -> Self {
        Self {
            velocity: Some(velocity.into()),
            ..self
        }
    }

    /// Known to be on the ground or off it, which otherwise is probed for.
    #[must_use]
    pub fn with_grounded(self, grounded: bool) -> Self {
        Self {
            grounded: Some(grounded),
            ..self
        }
    }

    /// With its head at a point in the world.
    #[must_use]
    pub fn with_head(self, head: impl Into<Vec3>) -> Self {
        Self {
            head: Some(head.into()),
            ..self
        }
    }

    /// With its muzzle at a point in the world.
    #[must_use]
    pub fn with_muzzle(self, muzzle: impl Into<Vec3>) -> Self {
        Self {
            muzzle: Some(muzzle.into()),
            ..self
        }
    }

    /// With another height and radius, in metres.
    #[must_use]
    pub fn with_size(self, height: f32, radius: f32) -> Self {
        Self {
            height,
            radius,
            ..self
        }
    }

    /// Its cameras and its aim also pass through whatever has these ids, such as its rider or its trailer. More than
    /// four don't compile; colliders can share an id.
    #[must_use]
    pub fn ignoring<const N: usize>(self, ids: [u64; N]) -> Self {
        Self {
            also_ignored: OtherIds::new(ids),
            ..self
        }
    }

    /// Its own id, and those that it is [`ignoring`](Self::ignoring).
    #[inline]
    pub fn ignored_ids(&self) -> IgnoredIds {
        self.also_ignored.with_own(self.id)
    }

    /// What limits on a camera's speed are scaled by: its height over a person's. A small subject doesn't slow its
    /// cameras, which may well be far off.
    #[inline]
    pub fn speed_scale(&self) -> f32 {
        (self.height / PERSON_HEIGHT).max(1.0)
    }

    /// The centre of the top of its capsule. The game's own collision keeps this point clear of walls, so every boom
    /// and every way around an obstacle starts here.
    #[inline]
    pub fn core(&self, up: Vec3) -> Vec3 {
        let above_feet = (self.height - self.radius).max(self.height / 2.0);
        self.feet + up * above_feet
    }

    /// [`head`](Self::head), or a point just under its crown.
    #[inline]
    pub fn head_or_default(&self, up: Vec3) -> Vec3 {
        /// How far up a person's eyes are, as a fraction of their height.
        const EYE_LEVEL: f32 = 0.92;
        self.head
            .unwrap_or(self.feet + up * (EYE_LEVEL * self.height))
    }

    /// [`rotation`](Self::rotation), or else the one that faces as it does, with no roll.
    pub fn rotation_or_default(&self, horizon: &Horizon) -> Quat {
        match self.rotation {
            Some(rotation) => rotation.normalize(),
            None => horizon.rotation(horizon.angles_toward(self.facing)),
        }
    }

    /// The subject `t` of the way to `next`: see [`FixedStep`](crate::FixedStep). What can't be mixed is `next`'s.
    #[must_use]
    pub fn lerp(&self, next: &Self, t: f32) -> Self {
        let mix = |from: Option<Vec3>, to: Option<Vec3>| match (from, to) {
            (Some(from), Some(to)) => Some(from + (to - from) * t),
            _ => to,
        };
        let rotation = match (self.rotation, next.rotation) {
            (Some(from), Some(to)) => Some(from.slerp(to, t)),
            (_, to) => to,
        };
        Self {
            rotation,
            feet: self.feet + (next.feet - self.feet) * t,
            facing: self.facing.lerp(next.facing, t).normalize_or(next.facing),
            height: self.height + (next.height - self.height) * t,
            radius: self.radius + (next.radius - self.radius) * t,
            velocity: mix(self.velocity, next.velocity),
            head: mix(self.head, next.head),
            muzzle: mix(self.muzzle, next.muzzle),
            to_colliders: (next.feet - self.feet) * (1.0 - t),
            ..*next
        }
    }

    /// Whether every number is finite and of a possible size, with a positive height and a unit rotation.
    pub fn is_valid(&self) -> bool {
        let sizes = Vec3::new(self.height, self.radius, self.weight);
        self.height > 0.0
            && self.radius >= 0.0
            && in_range(sizes)
            && in_range(self.feet)
            && in_range(self.facing)
            && in_range(self.platform_velocity)
            && in_range(Vec3::splat(self.platform_turn_rate))
            && in_range(self.to_colliders)
            && self.velocity.is_none_or(in_range)
            && self.head.is_none_or(in_range)
            && self.muzzle.is_none_or(in_range)
            && self
                .rotation
                .is_none_or(|rotation| Pose::new(self.feet, rotation).is_valid())
    }
}

/// How a subject is moving. Estimates are filtered, because positions far from the origin are noisy.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Motion {
    /// Metres that it moved in this frame, apart from teleports and what its platform did.
    pub step: Vec3,
    /// Metres a second, relative to its platform.
    pub velocity: Vec3,
    /// Metres a second squared.
    pub acceleration: Vec3,
}

impl Motion {
    /// Whether a step of so many metres in `dt` seconds is a teleport, though the game didn't say so: over 10 m, at over
    /// 150 m/s.
    pub fn is_teleport(metres: f32, dt: f32) -> bool {
        /// Metres a second: faster than what games usually have cameras follow.
        const LEAST_SPEED: f32 = 150.0;
        /// Metres. Without it, any step in a very short or paused frame would count.
        const LEAST_DISTANCE: f32 = 10.0;
        metres > (LEAST_SPEED * dt).max(LEAST_DISTANCE)
    }
}
