use glam::Vec3;

use crate::{Blend, Name, Pose};

/// A band of priorities. Any request in a higher tier beats every request in a lower one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Tier {
    /// Cameras that game code asks for as the character moves: follow, cover.
    #[default]
    Game,
    /// Cameras that designers place.
    Designer,
    /// Cameras that must not be overruled by the level: aim, death.
    Special,
    /// Cut-scenes. While one wins, look input is muted.
    Cinematic,
}

/// Asks for a camera. A name alone converts into one.
///
/// The subject, the target, the anchor, the clip and the take are its arguments: when one of them changes, the view
/// blends to a new instance of the same camera.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Request {
    /// A camera in the rig.
    pub camera: Name,
    /// Whom to film; the player if `None`.
    pub subject: Option<u64>,
    /// A second subject, for cameras that film two.
    pub target: Option<u64>,
    /// A place in the world, for cameras that work relative to one.
    pub anchor: Option<Pose>,
    /// The anchor rides on something, so a change in it is no new argument.
    pub anchor_moves: bool,
    /// A clip in the rig, for cameras that play one.
    pub clip: Option<Name>,
    /// How far through the clip to be, from 0 to 1. Give it each frame to keep the camera in step with an animation.
    pub phase: Option<f32>,
    /// Change this to start the same request afresh.
    pub take: u32,
    /// How to get there; the rig's table decides if `None`.
    pub blend: Option<Blend>,
    /// The tier; that of the camera's type if `None`.
    pub tier: Option<Tier>,
    /// The rank within the tier; higher wins.
    pub priority: i32,
    /// Whether it masks the stack, as a debug camera does; as the camera's type has it if `None`.
    pub mask: Option<bool>,
    /// When the eye has no safe way to go, wait with the subject hidden rather than cut.
    pub avoid_cuts: bool,
    /// The place on the target to film, as it is in this frame. It is free to move. With this, the target needn't be
    /// among the frame's subjects.
    #[cfg_attr(feature = "serde", serde(default))]
    pub target_point: Option<Vec3>,
}

impl Request {
    /// A request with nothing but the camera's name.
    pub fn new(camera: impl Into<Name>) -> Self {
        Self {
            camera: camera.into(),
            subject: None,
            target: None,
            anchor: None,
            anchor_moves: false,
            clip: None,
            phase: None,
            take: 0,
            blend: None,
            tier: None,
            priority: 0,
            mask: None,
            avoid_cuts: false,
            target_point: None,
        }
    }

    /// Filming the subject with this id.
    #[must_use]
    pub fn with_subject(self, id: u64) -> Self {
        Self {
            subject: Some(id),
            ..self
        }
    }

    /// With a second subject.
    #[must_use]
    pub fn with_target(self, id: u64) -> Self {
        Self {
            target: Some(id),
            ..self
        }
    }

    /// Filming one point in the world in place of the whole target.
    #[must_use]
    pub fn with_target_point(self, point: impl Into<Vec3>) -> Self {
        Self {
            target_point: Some(point.into()),
            ..self
        }
    }

    /// Relative to a place in the world.
    #[must_use]
    pub fn with_anchor(self, anchor: Pose) -> Self {
        Self {
            anchor: Some(anchor),
            ..self
        }
    }

    /// Relative to a place that moves from frame to frame.
    #[must_use]
    pub fn with_moving_anchor(self, anchor: Pose) -> Self {
        Self {
            anchor: Some(anchor),
            anchor_moves: true,
            ..self
        }
    }

    /// Playing a clip.
    #[must_use]
    pub fn with_clip(self, clip: impl Into<Name>) -> Self {
        Self {
            clip: Some(clip.into()),
            ..self
        }
    }

    /// At a point in the clip, from 0 to 1.
    #[must_use]
    pub fn with_phase(self, phase: f32) -> Self {
        Self {
            phase: Some(phase),
            ..self
        }
    }

    /// As another take.
    #[must_use]
    pub fn with_take(self, take: u32) -> Self {
        Self { take, ..self }
    }

    /// With a blend of its own.
    #[must_use]
    pub fn with_blend(self, blend: Blend) -> Self {
        Self {
            blend: Some(blend),
            ..self
        }
    }

    /// In a tier of its own.
    #[must_use]
    pub fn with_tier(self, tier: Tier) -> Self {
        Self {
            tier: Some(tier),
            ..self
        }
    }

    /// With a priority of its own.
    #[must_use]
    pub fn with_priority(self, tier: Tier, priority: i32) -> Self {
        Self {
            tier: Some(tier),
            priority,
            ..self
        }
    }

    /// As a mask over the stack or as part of it, whatever the camera's type.
    #[must_use]
    pub fn with_mask(self, mask: bool) -> Self {
        Self {
            mask: Some(mask),
            ..self
        }
    }

    /// Ranking a hidden subject above a cut.
    #[must_use]
    pub fn avoiding_cuts(self) -> Self {
        Self {
            avoid_cuts: true,
            ..self
        }
    }
}

impl From<Name> for Request {
    fn from(camera: Name) -> Self {
        Self::new(camera)
    }
}

impl From<&str> for Request {
    fn from(camera: &str) -> Self {
        Self::new(camera)
    }
}

impl From<&String> for Request {
    fn from(camera: &String) -> Self {
        Self::new(camera)
    }
}
