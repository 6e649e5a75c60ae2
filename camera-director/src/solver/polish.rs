//! Damped least squares, for the mixes of constraints that have no closed form.

use camera_core::glam::{Mat3, Vec3};

use super::{Problem, Setup};

const STEPS: usize = 30;
/// Radians, or the share of the distance, over which slopes are measured.
const NUDGE: f32 = 1e-3;
/// The longest step, in the same units. The errors are far from linear beyond it.
const LONGEST_STEP: f32 = 0.4;
/// The sum of squared errors, in tolerances, that is good enough.
const DONE: f32 = 0.01;

impl Problem<'_> {
    /// The setup near `start` that comes nearest to meeting everything.
    pub(super) fn polish(&self, start: Setup) -> Setup {
        let setup = |at: Vec3| Setup::new(at.x, at.y, at.z.exp());
        let cost = |errors: &[f32; 8]| errors.iter().map(|error| error * error).sum::<f32>();
        let mut at = Vec3::new(start.yaw, start.elevation, start.distance.ln());
        let (mut errors, mut damping) = (self.errors(&start), 10.0);
        for _ in 0..STEPS {
            if cost(&errors) < DONE {
                break;
            }
            let nudged = Vec3::AXES.map(|axis| self.errors(&setup(at + axis * NUDGE)));
            let (mut curvature, mut gradient) = (Mat3::IDENTITY * damping, Vec3::ZERO);
            for (i, error) in errors.into_iter().enumerate() {
                let slope = (Vec3::from(nudged.map(|errors| errors[i])) - error) / NUDGE;
                curvature += Mat3::from_cols(slope * slope.x, slope * slope.y, slope * slope.z);
                gradient += slope * error;
            }
            let next = at - (curvature.inverse() * gradient).clamp_length_max(LONGEST_STEP);
            match Some(next)
                .filter(|next| next.is_finite())
                .map(|next| self.errors(&setup(next)))
            {
                Some(better) if cost(&better) < cost(&errors) => {
                    (at, errors, damping) = (next, better, damping / 3.0)
                }
                _ => damping *= 10.0,
            }
        }
        setup(at)
    }
}
