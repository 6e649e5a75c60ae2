use camera_core::Frame;

/// Seconds. After a longer frame everything has settled anyway, and this keeps products of it
/// finite.
const LONGEST_FRAME: f32 = 60.0;

/// Keeps the time of bad frames, so that the next good one makes up for it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Clock {
    skipped_game: f32,
    skipped_real: f32,
}

impl Clock {
    /// Notes a frame that isn't run.
    pub(super) fn skip(&mut self, frame: &Frame) {
        self.skipped_game = add_time(self.skipped_game, frame.dt);
        self.skipped_real = add_time(self.skipped_real, frame.real_dt);
    }

    /// A good frame, lengthened by the time that was skipped before it.
    pub(super) fn catch_up<'a>(&mut self, given: &Frame<'a>) -> Frame<'a> {
        let mut frame = *given;
        frame.dt = add_time(self.skipped_game, given.dt);
        frame.real_dt = add_time(self.skipped_real, given.real_dt);
        *self = Self::default();

        // The stick wasn't held through the frames that were skipped, for all we know.
        if frame.real_dt > 0.0 {
            let held_fraction = given.real_dt.min(LONGEST_FRAME) / frame.real_dt;
            frame.look.stick *= held_fraction;
            frame.look.filtered_stick *= held_fraction;
        }
        frame
    }
}

/// A step that makes no sense counts as none.
fn add_time(so_far: f32, dt: f32) -> f32 {
    let step = if dt.is_finite() { dt.max(0.0) } else { 0.0 };
    (so_far + step).min(LONGEST_FRAME)
}

#[cfg(test)]
mod tests {
    use camera_core::LookInput;

    use super::*;

    #[test]
    fn the_next_good_frame_makes_up_the_time_but_not_the_turn() {
        let mut clock = Clock::default();
        clock.skip(&Frame::new(0.75, &[]));
        clock.skip(&Frame::new(f32::NAN, &[]));
        let given = Frame::new(0.25, &[]).with_look(LookInput::from_stick([1.0, 0.0]));

        let frame = clock.catch_up(&given);
        assert_eq!(frame.dt, 1.0);
        assert_eq!(frame.look.stick.x, 0.25);
        assert_eq!(clock.catch_up(&given), given);
    }
}
