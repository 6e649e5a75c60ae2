//! What the guard is asked in a frame, and what it answers.

use camera_core::Lens;
use camera_core::glam::Vec3;

/// What the [`Guard`](crate::Guard) is asked in one frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct GuardInput {
    /// Where the eye is wanted, before shake.
    pub eye: Vec3,
    /// What shake adds to that.
    pub shake: Vec3,
    /// The lens, which sets the radius.
    pub lens: Lens,
    /// A point in the open inside the subject, such as
    /// [`Subject::core`](camera_core::Subject::core).
    pub subject: Vec3,
    /// Seconds since the last frame.
    pub dt: f32,
    /// Metres that the subject's platform moved in this frame.
    pub carried: Vec3,
    /// Metres a second at which the subject moves over its platform. Limits on speed are relative to it.
    pub subject_velocity: Vec3,
    /// The [subject's](camera_core::Subject::speed_scale), which those limits are scaled by.
    pub speed_scale: f32,
    /// The view jumps in this frame anyway, so the eye needn't travel.
    pub cut: bool,
    /// The shot is arranged around the subject, so an eye that is wanted beyond a wall may come
    /// toward the subject.
    pub leashed: bool,
    /// The player is flicking the view, so the eye catches up as fast as it can.
    pub is_flicked: bool,
    /// Wait with the subject hidden rather than cut.
    pub avoid_cuts: bool,
}

impl GuardInput {
    /// A leashed eye with no shake, cut or platform.
    pub fn new(eye: Vec3, lens: Lens, subject: Vec3, dt: f32) -> Self {
        Self {
            eye,
            shake: Vec3::ZERO,
            lens,
            subject,
            dt,
            carried: Vec3::ZERO,
            subject_velocity: Vec3::ZERO,
            speed_scale: 1.0,
            cut: false,
            leashed: true,
            is_flicked: false,
            avoid_cuts: false,
        }
    }

    /// Where the eye is wanted, shake included.
    pub(super) fn goal(&self) -> Vec3 {
        self.eye + self.shake
    }
}

/// The [`Guard`](crate::Guard)'s answer.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guarded {
    /// Where to put the eye, shake included.
    pub eye: Vec3,
    /// The lens to use. It differs only where there is no room for the one given: its near plane is
    /// nearer, and its eyes closer together.
    pub lens: Lens,
    /// How far the guard moved the eye from where it was wanted.
    pub moved: Vec3,
    /// The guard found no way to travel, and made the eye jump.
    pub cut: bool,
    /// Not even a tenth of the lens fits at the eye or at the subject, so the view may be in a
    /// wall.
    pub no_room: bool,
}
