//! Damped least squares (Levenberg-Marquardt), for the mixes of constraints that have no closed form.
//!
//! The unknowns are the three numbers of a [`LogSetup`], as a vector.

use camera_core::glam::{Mat3, Vec3};

use super::problem::Problem;
use super::residuals::Residuals;
use super::setup::{LogSetup, Setup};

/// Bounds the cost of a start that doesn't converge.
const MAX_ITERATIONS: usize = 30;
/// The finite difference over which slopes are measured, in radians or as a fraction of the distance.
const DIFFERENCE: f32 = 1e-3;
/// The longest step, in the same units. The residuals are far from linear beyond it.
const MAX_STEP: f32 = 0.4;
/// The sum of squared residuals that is good enough: every error is then within a tenth of its tolerance.
const CONVERGED: f32 = 0.01;
/// The damping to start with, which keeps the first step finite in directions that no constraint fixes.
const INITIAL_DAMPING: f32 = 10.0;
/// The damping is divided by this after a step that helps, so that steps lengthen while the linear model holds.
const DAMPING_DECREASE: f32 = 3.0;
/// The damping is multiplied by this after a step that doesn't, so that the next try is shorter.
const DAMPING_INCREASE: f32 = 10.0;

fn setup_at(unknowns: Vec3) -> Setup {
    LogSetup::from_vector(unknowns).to_setup()
}

impl Problem<'_> {
    /// The setup near `start` that comes nearest to meeting everything.
    pub(super) fn polish(&self, start: Setup) -> Setup {
        let mut unknowns = LogSetup::from_setup(start).to_vector();
        let mut residuals = self.residuals(&start);
        let mut damping = INITIAL_DAMPING;
        for _ in 0..MAX_ITERATIONS {
            let cost = residuals.sum_of_squares();
            if cost < CONVERGED {
                break;
            }
            let trial = unknowns - self.correction(unknowns, residuals, damping);
            if let Some(improved) = self.residuals_if_below(trial, cost) {
                unknowns = trial;
                residuals = improved;
                damping /= DAMPING_DECREASE;
            } else {
                damping *= DAMPING_INCREASE;
            }
        }
        setup_at(unknowns)
    }

    /// What to subtract from the unknowns: `(JᵀJ + damping · I)⁻¹ Jᵀe`, where `e` is the residuals and `J` is their
    /// Jacobian by forward differences. Both products are summed one row of `J` at a time.
    fn correction(&self, unknowns: Vec3, residuals: Residuals, damping: f32) -> Vec3 {
        let nudged_by_axis = Vec3::AXES.map(|axis| {
            let nudged = setup_at(unknowns + axis * DIFFERENCE);
            self.residuals(&nudged).to_array()
        });
        let mut curvature = Mat3::IDENTITY * damping;
        let mut gradient = Vec3::ZERO;
        for (row, residual) in residuals.to_array().into_iter().enumerate() {
            let nudged = Vec3::from(nudged_by_axis.map(|column| column[row]));
            let slope = (nudged - residual) / DIFFERENCE;
            curvature += Mat3::from_cols(slope * slope.x, slope * slope.y, slope * slope.z);
            gradient += slope * residual;
        }
        (curvature.inverse() * gradient).clamp_length_max(MAX_STEP)
    }

    /// The residuals at `unknowns`, if their sum of squares is below `cost`.
    fn residuals_if_below(&self, unknowns: Vec3, cost: f32) -> Option<Residuals> {
        if !unknowns.is_finite() {
            return None;
        }
        let residuals = self.residuals(&setup_at(unknowns));
        (residuals.sum_of_squares() < cost).then_some(residuals)
    }
}
