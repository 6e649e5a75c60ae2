use glam::Vec3;

use crate::Warp;

/// A jump that a [`Part`](crate::parts::Part)'s state must be carried through.
///
/// Pass each stored position, direction and yaw to the method that describes it, and both kinds of
/// jump are handled.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Carry {
    /// The subject was teleported.
    Teleport(Warp),
    /// The game has moved its origin, adding this to every position.
    OriginShift(Vec3),
}

impl Carry {
    /// Carries a position that is fixed in the level.
    pub fn place(&self, place: &mut Vec3) {
        if let Self::OriginShift(offset) = self {
            *place += *offset;
        }
    }

    /// Carries a position that travels with the subject.
    pub fn point(&self, point: &mut Vec3) {
        match self {
            Self::Teleport(warp) => *point = warp.point(*point),
            Self::OriginShift(offset) => *point += *offset,
        }
    }

    /// An offset or a velocity that turns with the subject, after the jump.
    pub fn turned(&self, vector: Vec3) -> Vec3 {
        match self {
            Self::Teleport(warp) => warp.rotation * vector,
            Self::OriginShift(_) => vector,
        }
    }

    /// The radians to add to a yaw that turns with the subject.
    pub fn yaw(&self) -> f32 {
        match self {
            Self::Teleport(warp) => warp.yaw,
            Self::OriginShift(_) => 0.0,
        }
    }

    /// Whether the subject has jumped relative to the level.
    pub fn is_teleport(&self) -> bool {
        matches!(self, Self::Teleport(_))
    }
}
