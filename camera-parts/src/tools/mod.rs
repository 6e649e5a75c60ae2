//! What several parts share, and what a game's own part can use likewise.

mod confinement;
mod fence;
mod framing;
mod gaze;
mod looking;
mod outline;
mod picture;
mod placement;
mod playback;
mod screen;
mod slant;
mod speed;
mod trailing;
mod zoom;

use camera_core::glam::Vec2;
use camera_core::parts::Draft;
use camera_core::{Angles, Context, Curve, Lens, Spring, wrap_angle};

pub(crate) use confinement::ConfineSettings;
pub(crate) use fence::{Fence, FenceInput};
pub use framing::FramingSettings;
pub(crate) use framing::WideningSettings;
pub use gaze::{Gaze, GazeInput, ReachSettings};
pub(crate) use looking::{LookAroundSettings, Looking};
pub(crate) use outline::Outline;
pub(crate) use picture::Picture;
pub use placement::PlacementSettings;
pub use playback::{ClipSettings, Playback, at_anchor};
pub use screen::ScreenSettings;
pub use slant::{ArmRequest, Slant};
pub use speed::{SpeedEffect, SpeedSettings};
pub use trailing::{CourseSettings, PairSettings};
pub use zoom::{PlayerZoom, ZoomSettings};

/// `yaw`, plus or minus whole turns, as near as it can be to where `spring` is. A spring that is
/// sent there goes the short way round.
pub fn nearest_yaw(spring: &Spring<f32>, yaw: f32) -> f32 {
    spring.value + wrap_angle(yaw - spring.value)
}

/// How far short of its target a spring must aim, for the whole motion to keep to `top_rate`. The
/// target is `gap` ahead, and the spring rides on something that moves at `carried_rate`.
///
/// A spring whose target stays a distance ahead moves at that distance over its `time`.
pub(crate) fn over_top_rate(gap: Vec2, carried_rate: Vec2, time: f32, top_rate: f32) -> Vec2 {
    if time <= 0.0 {
        return Vec2::ZERO;
    }
    let whole_gap = gap + carried_rate * time;
    whole_gap - whole_gap.clamp_length_max(top_rate * time)
}

/// The draft's lens as it is so far, the way that it will be drawn. The context's `screen_lens` is a
/// frame behind in what parts do to it.
pub(crate) fn drawn_lens(cx: &Context, draft: &Draft) -> Lens {
    let magnification = cx.lens.half_extents(1.0).y / draft.plain_lens.half_extents(1.0).y;
    let mut lens = draft.shot.lens.zoomed(magnification);
    lens.aspect = draft.plain_lens.aspect;
    lens
}

/// A curve through keys that are written in code, and so known to be sound.
pub(crate) fn curve(keys: &[[f32; 2]]) -> Curve {
    Curve::new(keys).unwrap_or_else(|_| Curve::constant(0.0))
}

/// Yaw and pitch as a vector, for a spring.
pub(crate) fn to_vector(angles: Angles) -> Vec2 {
    Vec2::new(angles.yaw, angles.pitch)
}

pub(crate) fn to_angles(vector: Vec2) -> Angles {
    Angles::new(vector.x, vector.y)
}
