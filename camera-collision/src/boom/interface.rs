//! What a boom is given in a frame, and what it answers.

use camera_core::glam::Vec3;
use camera_core::{Angles, Motion};

/// Where a camera would put the eye if nothing were in the way, and how that is changing.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Arm {
    /// Where the eye is when pulled all the way in. It must be [`reachable`](crate::reachable).
    pub origin: Vec3,
    /// The view's angles.
    pub angles: Angles,
    /// From the origin to the eye, in the view's space: +Z is back and +X right.
    pub offset: Vec3,
    /// How fast the angles turn, in radians a second.
    pub turn_rate: Angles,
    /// Radians by which they can still pitch down. Looking ahead stops there.
    pub room_to_pitch_down: f32,
    /// The same, upward.
    pub room_to_pitch_up: f32,
    /// How fast the origin climbs, in metres a second. Its level motion is the subject's.
    pub climb_rate: f32,
    /// The player is flicking the view, so the boom snaps in where it would be left behind.
    pub is_flicked: bool,
    /// How the origin moves, if it doesn't go with the subject.
    pub motion: Option<Motion>,
}

impl Arm {
    /// An arm that neither turns nor climbs.
    pub fn new(origin: Vec3, angles: Angles, offset: Vec3) -> Self {
        Self {
            origin,
            angles,
            offset,
            turn_rate: Angles::default(),
            room_to_pitch_down: f32::INFINITY,
            room_to_pitch_up: f32::INFINITY,
            climb_rate: 0.0,
            is_flicked: false,
            motion: None,
        }
    }

    /// How far it will turn in `time` seconds.
    pub(super) fn turn_within(&self, time: f32) -> Angles {
        let lowest = -self.room_to_pitch_down.max(0.0);
        let highest = self.room_to_pitch_up.max(0.0);
        let turn = self.turn_rate * time;
        Angles::new(turn.yaw, turn.pitch.clamp(lowest, highest))
    }
}

/// Where a [`Boom`](crate::Boom) puts the eye, and what it saw.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Reach {
    /// The eye.
    pub eye: Vec3,
    /// The id of what shortens the boom most.
    pub obstacle: Option<u64>,
    /// The way to turn to find more room, from -1 to 1 on each axis.
    pub toward_room: Angles,
}
