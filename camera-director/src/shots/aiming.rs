//! The player's hold on the angles of a shot that can be aimed.
//!
//! Look input takes the angles as they are. From then on the view turns only as the hand asks, and the eye is placed
//! by the view. The shot takes them back once the player has let go and the target is out of the picture.

use std::ops::RangeInclusive;

use camera_core::glam::Vec3;
use camera_core::parts::Memory;
use camera_core::{Angles, Context, Handover, RenderCamera, Spring, Warp};

use super::settings::AimSettings;
use crate::sight::{SCREEN_EDGE, in_frame};
use crate::solver::Problem;

/// Seconds in which the eye slides from wherever the shot had it to behind the subject's shoulder.
const SLIDE_TIME: f32 = 0.25;
/// Seconds since the last look input within which the player is taken to be in the middle of aiming.
const HANDS_ON_TIME: f32 = 0.5;

/// Which way a view looks, and where its eye is wanted.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Bearing {
    pub angles: Angles,
    /// From the point that is framed as the subject's head to the eye, in world space.
    pub look_at_to_eye: Vec3,
}

impl Bearing {
    /// With these angles, and the subject in its place on screen at `distance`.
    pub(super) fn composed(problem: &Problem, angles: Angles, distance: f32) -> Self {
        let rotation = problem.staging.horizon.rotation(angles);
        Self {
            angles,
            look_at_to_eye: rotation * problem.head_to_eye_in_view(distance),
        }
    }

    pub(super) fn warp(&mut self, warp: &Warp) {
        self.angles.yaw += warp.yaw;
        self.look_at_to_eye = warp.rotation * self.look_at_to_eye;
    }
}

#[derive(Clone, Debug)]
pub(super) struct Aiming {
    angles: Angles,
    /// From the point that is framed as the subject's head to the eye, in view space.
    offset: Spring<Vec3>,
}

impl Aiming {
    /// Takes over a view as it is.
    pub(super) fn new(cx: &Context, view: Bearing) -> Self {
        let offset = cx.horizon.rotation(view.angles).conjugate() * view.look_at_to_eye;
        Self {
            angles: view.angles,
            offset: Spring::new(offset),
        }
    }

    pub(super) fn save(&self, memory: &mut Memory) {
        memory.set_angles("aiming.angles", self.angles);
        memory.set_vector("aiming.offset", self.offset.value);
    }

    /// `None` if the player wasn't aiming.
    pub(super) fn restored(memory: &Memory) -> Option<Self> {
        Some(Self {
            angles: memory.angles("aiming.angles")?,
            offset: Spring::new(memory.vector("aiming.offset")?),
        })
    }

    /// Whether the player or the game turns the view in this frame.
    pub(super) fn is_asked_for(cx: &Context) -> bool {
        let steering = &cx.steering;
        // The manager also turns a camera, with a platform or to line it up with another view. That is nobody's input.
        // A hit-stop holds the mouse's turn back, so it may come a little after the input.
        let is_turned = steering.turn != Angles::default() && steering.idle < HANDS_ON_TIME;
        is_turned || steering.set.is_some()
    }

    /// Whether the player was aiming the view that the shot takes over.
    pub(super) fn carries_over(cx: &Context, from: &Handover) -> bool {
        from.steered && cx.steering.idle < HANDS_ON_TIME
    }

    /// Whether the shot takes the angles back: the player has let go, and `view` has lost the target.
    pub(super) fn has_lapsed(cx: &Context, view: &RenderCamera) -> bool {
        let settings: AimSettings = cx.settings.read();
        let has_let_go = cx.steering.assists && cx.steering.idle > settings.aim_hold;
        let target_head = cx
            .target
            .map(|target| target.head_or_default(cx.horizon.up()));
        has_let_go && target_head.is_some_and(|head| !in_frame(view, head, SCREEN_EDGE))
    }

    /// Turns by this frame's input, and slides the eye toward its place at `distance`.
    pub(super) fn steer(&mut self, cx: &Context, problem: &Problem, distance: f32) -> Bearing {
        self.angles = cx.steering.apply(self.angles, self.pitches(cx));
        let wanted_offset = problem.head_to_eye_in_view(distance);
        let offset = self.offset.follow(wanted_offset, SLIDE_TIME, cx.dt);
        Bearing {
            angles: self.angles,
            look_at_to_eye: cx.horizon.rotation(self.angles) * offset,
        }
    }

    /// Turns about the vertical at once, as when the subject is teleported.
    pub(super) fn turn(&mut self, yaw: f32) {
        self.angles.yaw += yaw;
    }

    /// The range of pitch. It takes in a pitch that the shot had reached by itself, so that the view doesn't jump.
    fn pitches(&self, cx: &Context) -> RangeInclusive<f32> {
        let settings: AimSettings = cx.settings.read();
        let lowest = settings.min_pitch.to_radians().min(self.angles.pitch);
        let highest = settings.max_pitch.to_radians().max(self.angles.pitch);
        lowest..=highest
    }
}
