//! Measures how far a character turns while its player holds the move stick still.

use camera_kit::glam::Vec2;
use camera_kit::{TrackRow, wrap_angle};

#[derive(Default)]
pub struct HeldStick {
    stick: Vec2,
    /// The yaw that the character had when the hold began, in radians.
    first_facing: f32,
}

impl HeldStick {
    /// Degrees that the character has turned in this hold. `None` with the stick at rest.
    pub fn update(&mut self, row: &TrackRow) -> Option<f64> {
        let turns_view = row.look != Vec2::ZERO || row.mouse != Vec2::ZERO;
        if row.move_stick != self.stick || turns_view || row.event == "warp" {
            self.stick = row.move_stick;
            self.first_facing = row.facing;
        }
        let turned = wrap_angle(row.facing - self.first_facing).abs();
        (self.stick != Vec2::ZERO).then(|| turned.to_degrees().into())
    }
}
