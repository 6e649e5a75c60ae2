use std::ops::RangeInclusive;

use glam::Vec3;

use crate::{AngleLimits, Angles};

/// What the player and the game want of a camera's angles in one frame, with dead zones and sensitivity applied.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Steering {
    /// The turn over this frame.
    pub turn: Angles,
    /// The rate of turning that is likely to go on, in radians a second.
    pub rate: Angles,
    /// The game has set the angles, to which `turn` is then added.
    pub set: Option<Angles>,
    /// The game's limits.
    pub limits: AngleLimits,
    /// Seconds since the player or the game last turned the view.
    pub idle: f32,
    /// The camera may turn by itself. It may not while it is fading out, or with assists off.
    pub assists: bool,
    /// Steps of zoom in this frame; positive is closer.
    pub zoom: f32,
    /// The player is turning the view too fast for anything to ease after it.
    pub is_flick: bool,
    /// The player asks for the view behind the subject.
    pub recentre: bool,
    /// The free camera's movement along the view's right, up and back, where 1 is its usual speed.
    pub fly: Vec3,
    /// The player asks to look behind.
    pub look_back: bool,
    /// The player is dragging the scene along with the cursor.
    pub grab: bool,
    /// The logarithm of the magnification that a pinch asks for in this frame.
    pub pinch: f32,
    /// The wish to roll, from -1 to 1; positive leans to the left.
    pub roll: f32,
    /// The wish to pull focus, from -1 to 1; positive is further off.
    pub focus: f32,
}

impl Steering {
    /// `angles` after this frame's turn, within the game's limits and the camera's own range of pitch.
    pub fn apply(&self, angles: Angles, pitch: RangeInclusive<f32>) -> Angles {
        let start = self.set.unwrap_or(angles);
        self.clamp(start + self.turn, pitch)
    }

    /// `angles` within the game's limits and the camera's own range of pitch.
    pub fn clamp(&self, angles: Angles, pitch: RangeInclusive<f32>) -> Angles {
        self.limits.with_pitch(pitch).clamp(angles)
    }
}
