//! The guard's states, what holds in each, and the answer that each gives.

use camera_core::glam::Vec3;
use camera_core::{Lens, Spring};

use super::interface::{GuardInput, Guarded};
use super::sphere::Sphere;

/// What the guard did in its last frame. It decides that frame's answer, and how the next begins.
///
/// In every state that has an [`Eye`], the eye's sphere overlaps nothing. In `Clear`, `Sliding` and
/// `GoingAround`, the eye also crossed no surface on its way there.
#[derive(Clone, Copy, Debug, Default)]
pub(super) enum State {
    /// No frame has been run. The tether is lost.
    #[default]
    New,
    /// The eye is exactly at the goal, and has no lag. The subject may still be hidden.
    Clear(Eye),
    /// The eye has lag, and headed straight for the goal: along an obstacle, or catching up once
    /// past it.
    Sliding(Eye),
    /// The eye has lag, and followed the tether, because the straight way was blocked.
    GoingAround(Eye),
    /// The eye jumped, and is at rest. It has lag only if it could not be put at the goal.
    Cut {
        eye: Eye,
        /// The value of [`Guarded::cut`].
        flagged: bool,
    },
    /// No sphere fits, so the eye is left at the goal, unguarded. The tether is lost.
    NoRoom {
        lens: Lens,
        /// The value of [`Guarded::cut`].
        flagged: bool,
    },
}

/// Where the guard has put the eye, and how that is moving.
#[derive(Clone, Copy, Debug)]
pub(super) struct Eye {
    pub sphere: Sphere,
    /// Metres a second, leaving out what a platform or a push has moved it by.
    pub velocity: Vec3,
    /// From the goal to the eye. It is damped toward zero.
    pub lag: Spring<Vec3>,
    /// Seconds for which the lag has been longer than the sphere's diameter.
    pub left_behind_for: f32,
}

impl Eye {
    /// Whether the lag is anything but zero and at rest.
    pub(super) fn has_lag(&self) -> bool {
        self.lag != Spring::default()
    }
}

impl State {
    pub(super) fn eye(&self) -> Option<&Eye> {
        match self {
            Self::Clear(eye)
            | Self::Sliding(eye)
            | Self::GoingAround(eye)
            | Self::Cut { eye, .. } => Some(eye),
            Self::New | Self::NoRoom { .. } => None,
        }
    }

    pub(super) fn shift(&mut self, offset: Vec3) {
        match self {
            Self::Clear(eye)
            | Self::Sliding(eye)
            | Self::GoingAround(eye)
            | Self::Cut { eye, .. } => eye.sphere.centre += offset,
            Self::New | Self::NoRoom { .. } => {}
        }
    }

    /// The answer for a frame that ended in this state.
    pub(super) fn answer(&self, input: &GuardInput) -> Guarded {
        let goal = input.goal();
        let untouched = Guarded {
            eye: goal,
            lens: input.lens,
            moved: Vec3::ZERO,
            cut: false,
            no_room: false,
        };
        let placed = |eye: &Eye| Guarded {
            eye: eye.sphere.centre,
            lens: eye.sphere.lens,
            moved: eye.sphere.centre - goal,
            ..untouched
        };
        match self {
            Self::New => untouched,
            Self::Clear(eye) => Guarded {
                moved: Vec3::ZERO,
                ..placed(eye)
            },
            Self::Sliding(eye) | Self::GoingAround(eye) => placed(eye),
            Self::Cut { eye, flagged } => Guarded {
                cut: *flagged,
                ..placed(eye)
            },
            Self::NoRoom { lens, flagged } => Guarded {
                lens: *lens,
                cut: *flagged,
                no_room: true,
                ..untouched
            },
        }
    }
}
