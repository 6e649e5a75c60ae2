use camera_core::glam::{Vec2, Vec3};
use camera_core::{LookInput, RenderCamera, Subject, ops};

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
    /// The character's id in the world, for lines of sight to ignore. Without it, they ignore the collider that
    /// they start in.
    pub character_id: Option<u64>,
    /// Everything that could be a target.
    pub candidates: &'a [Candidate<'a>],
    /// Only candidates whose kind has one of these bits count.
    pub kinds: u32,
    /// The look stick. A flick of it switches to the next target that way on screen.
    pub stick: Vec2,
    /// Mouse counts since the last frame, with +Y up. A flick of the mouse switches as the stick's does.
    pub mouse: Vec2,
    /// The character as the cameras have it. Lines of sight ignore all that its cameras do, such as its mount.
    pub subject: Option<Subject>,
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
            mouse: Vec2::ZERO,
            subject: None,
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

    /// With the stick and the mouse that the cameras are given.
    #[must_use]
    pub fn with_look(self, look: LookInput) -> Self {
        Self {
            stick: look.stick + look.filtered_stick,
            mouse: look.mouse,
            ..self
        }
    }

    /// With the character as the cameras have it.
    #[must_use]
    pub fn with_subject(self, subject: Subject) -> Self {
        Self {
            subject: Some(subject),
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
        ops::atan2(local.truncate().length(), -local.z)
    }
}
