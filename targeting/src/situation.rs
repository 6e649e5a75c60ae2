use camera_core::RenderCamera;
use camera_core::glam::{Vec2, Vec3};

use crate::Candidate;

/// What the game tells [`Targeting`](crate::Targeting) about one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Situation<'a> {
    /// Seconds since the last frame.
    pub dt: f32,
    /// The view, without shake.
    pub view: RenderCamera,
    /// Where the character sees and shoots from.
    pub character: Vec3,
    /// The character's id in the world, for lines of sight to ignore.
    pub character_id: Option<u64>,
    /// Everything that could be a target.
    pub candidates: &'a [Candidate<'a>],
    /// Only candidates whose kind has one of these bits count.
    pub kinds: u32,
    /// The look stick. A flick of it switches to the next target that way on screen.
    pub stick: Vec2,
}

impl<'a> Situation<'a> {
    /// A frame with the stick at rest, in which every kind counts.
    pub fn new(
        dt: f32,
        view: RenderCamera,
        character: impl Into<Vec3>,
        candidates: &'a [Candidate<'a>],
    ) -> Self {
        Self {
            dt,
            view,
            character: character.into(),
            character_id: None,
            candidates,
            kinds: u32::MAX,
            stick: Vec2::ZERO,
        }
    }

    /// With the stick that flicks from one target to the next.
    #[must_use]
    pub fn with_stick(self, stick: impl Into<Vec2>) -> Self {
        Self {
            stick: stick.into(),
            ..self
        }
    }

    pub(crate) fn is_valid(&self) -> bool {
        (0.0..=f32::MAX).contains(&self.dt)
            && self.view.pose.is_valid()
            && self.view.lens.is_valid()
            && self.character.length().is_finite()
    }

    /// Radians from the view's centre line.
    pub(crate) fn off_centre(&self, point: Vec3) -> f32 {
        let local = self.view.pose.to_local(point);
        local.truncate().length().atan2(-local.z)
    }
}
