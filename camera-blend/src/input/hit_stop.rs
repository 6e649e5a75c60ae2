//! Keeps the mouse's movement through a hit-stop, in which the view can't turn.

use std::mem;

use camera_core::glam::Vec2;

/// Seconds. A clock that stands for longer is paused, and the mouse is busy with a menu.
const LONGEST_HIT_STOP: f32 = 0.5;
/// Seconds that a frame counts for if the game gives it no real time either.
const USUAL_FRAME: f32 = 1.0 / 60.0;

/// What the mouse has done while one clock stood still.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct HeldMouse {
    turn: Vec2,
    stopped_for: f32,
}

impl HeldMouse {
    /// Takes a frame in which the clock moves on by `dt`. Returns the turn that was held, once the
    /// clock runs again.
    pub(super) fn update(&mut self, turn: Vec2, dt: f32, real_dt: f32) -> Vec2 {
        if dt > 0.0 {
            return mem::take(self).turn;
        }
        self.stopped_for += if real_dt > 0.0 { real_dt } else { USUAL_FRAME };
        self.turn = if self.stopped_for <= LONGEST_HIT_STOP {
            self.turn + turn
        } else {
            Vec2::ZERO
        };
        Vec2::ZERO
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after_stop(frames: u8, real_dt: f32) -> Vec2 {
        let mut held = HeldMouse::default();
        for _ in 0..frames {
            assert_eq!(held.update(Vec2::X, 0.0, real_dt), Vec2::ZERO);
        }
        let released = held.update(Vec2::Y, 0.125, 0.125);
        assert_eq!(held.update(Vec2::Y, 0.125, 0.125), Vec2::ZERO);
        released
    }

    #[test]
    fn a_short_stop_gives_its_movement_back_once() {
        assert_eq!(after_stop(4, 0.125), Vec2::X * 4.0);
    }

    #[test]
    fn a_pause_gives_nothing_back_with_or_without_real_time() {
        assert_eq!(after_stop(5, 0.125), Vec2::ZERO);
        assert_eq!(after_stop(60, 0.0), Vec2::ZERO);
    }
}
