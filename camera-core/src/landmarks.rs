//! Points that the game or the level shows to cameras.

use glam::Vec3;

use crate::Name;
use crate::math::in_range;

/// A point on a subject, such as a hand or a turret, that the `point` part can film by its name.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct NamedPoint {
    /// The subject's id.
    pub subject: u64,
    /// What rigs call it.
    pub name: Name,
    /// Where it is in the world.
    pub position: Vec3,
}

impl NamedPoint {
    /// A point from its fields.
    pub fn new(subject: u64, name: impl Into<Name>, position: impl Into<Vec3>) -> Self {
        Self {
            subject,
            name: name.into(),
            position: position.into(),
        }
    }

    /// Whether its position is finite. Cameras pass over one that isn't.
    pub fn is_valid(&self) -> bool {
        in_range(self.position)
    }
}

/// Something worth seeing, which draws the view of a camera that has the `interest` part.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct PointOfInterest {
    /// Where it is.
    pub position: Vec3,
    /// How strongly it draws the view from close by, from 0 to 1.
    pub weight: f32,
    /// Metres from the subject at which that has faded to nothing.
    pub range: f32,
}

impl PointOfInterest {
    /// A point of full weight that draws the view from `range` metres.
    pub fn new(position: impl Into<Vec3>, range: f32) -> Self {
        Self {
            position: position.into(),
            weight: 1.0,
            range,
        }
    }

    /// With another weight.
    #[must_use]
    pub fn with_weight(self, weight: f32) -> Self {
        Self { weight, ..self }
    }

    /// Whether it is finite, with a weight from 0 to 1 and a positive range. Cameras pass over one
    /// that isn't.
    pub fn is_valid(&self) -> bool {
        in_range(self.position)
            && (0.0..=1.0).contains(&self.weight)
            && self.range > 0.0
            && self.range.is_finite()
    }
}
