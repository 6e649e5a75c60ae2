//! What several parts share, and what a game's own part can use likewise.

mod gaze;
mod placement;
mod playback;
mod screen;
mod slant;
mod speed;
mod trailing;
mod zoom;

use camera_core::glam::Vec2;
use camera_core::{Angles, Curve, Spring, wrap_angle};

pub use gaze::{Gaze, GazeInput, ReachSettings};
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
