use crate::Error;

/// Runs physics at a fixed rate under a display that has another, without stutter.
///
/// Each drawn frame, take as many steps as [`advance`](Self::advance) says, keeping the state before the last. Then
/// draw, and give the camera, the state that lies [`fraction`](Self::fraction) of the way between the two.
///
/// ```
/// # use camera_core::{FixedStep, Subject};
/// let mut clock = FixedStep::new(1.0 / 50.0)?;
/// let mut now = Subject::new(1, [0.0, 0.0, 0.0]);
/// let mut before = now;
/// for _ in 0..clock.advance(0.03) {
///     before = now;
///     now.feet.x += 5.0 * clock.step();
/// }
/// let drawn = before.lerp(&now, clock.fraction());
/// assert!((drawn.feet.x - 0.05).abs() < 1e-6);
/// # Ok::<(), camera_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct FixedStep {
    step: f32,
    /// Seconds that have passed and that no step has covered yet.
    left_over: f64,
}

impl FixedStep {
    /// The most seconds that one frame makes up for, so that slow physics can't fall ever further behind.
    const LONGEST_FRAME: f32 = 0.25;
    /// Seconds. It bounds the number of steps in the longest frame.
    const SHORTEST_STEP: f32 = 1e-4;
    /// Seconds. A longer step is likely to be a rate in hertz, given by mistake.
    const LONGEST_STEP: f32 = 1.0;

    /// A clock with steps of `step` seconds.
    pub fn new(step: f32) -> Result<Self, Error> {
        if !(Self::SHORTEST_STEP..=Self::LONGEST_STEP).contains(&step) {
            return Err(Error::invalid(
                "step",
                format!(
                    "must be from {} to {} s, not {step}",
                    Self::SHORTEST_STEP,
                    Self::LONGEST_STEP
                ),
            ));
        }
        Ok(Self {
            step,
            left_over: 0.0,
        })
    }

    /// Seconds in a step.
    pub fn step(&self) -> f32 {
        self.step
    }

    /// Lets `dt` seconds pass, at most a quarter of one, and returns the number of steps that are now due.
    pub fn advance(&mut self, dt: f32) -> u32 {
        if dt > 0.0 {
            self.left_over += f64::from(dt.min(Self::LONGEST_FRAME));
        }
        let steps = (self.left_over / f64::from(self.step)).floor();
        self.left_over -= steps * f64::from(self.step);
        steps as u32
    }

    /// How far the drawn frame is from the last step but one to the last, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        (self.left_over / f64::from(self.step)) as f32
    }
}
