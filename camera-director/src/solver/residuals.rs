//! How far a setup is from meeting each constraint.

use std::f32::consts::PI;

use camera_core::glam::{Vec2, Vec3};
use camera_core::{ops, wrap_angle};

use super::constraints::{Constraint, Relaxed};
use super::problem::Problem;
use super::setup::Setup;

/// Radians within which a constraint on an angle is met.
pub(super) const ANGLE_TOLERANCE: f32 = 0.5 * PI / 180.0;
/// Screen units within which a size or a position is met. The screen is 2 across.
const SCREEN_TOLERANCE: f32 = 0.005;
/// The screen position that stands for a point behind the eye: far off screen, but finite.
const BEHIND_THE_EYE: Vec2 = Vec2::splat(1e3);

/// The error of each constraint over its tolerance, so that from -1 to 1 it is met. One that isn't given has 0.
#[derive(Clone, Copy, Default)]
pub(super) struct Residuals {
    level_at: f32,
    height_angle: f32,
    line_angle: f32,
    facing: f32,
    size: f32,
    position: f32,
    target_x: f32,
    target_y: f32,
}

impl Residuals {
    /// As a column, for least squares.
    pub(super) fn to_array(self) -> [f32; 8] {
        self.by_constraint().map(|(_, residual)| residual)
    }

    pub(super) fn sum_of_squares(self) -> f32 {
        let residuals = self.to_array();
        residuals.iter().map(|residual| residual * residual).sum()
    }

    fn by_constraint(self) -> [(Constraint, f32); 8] {
        [
            (Constraint::LevelAt, self.level_at),
            (Constraint::HeightAngle, self.height_angle),
            (Constraint::LineAngle, self.line_angle),
            (Constraint::Facing, self.facing),
            (Constraint::Size, self.size),
            (Constraint::Position, self.position),
            (Constraint::Position, self.target_x),
            (Constraint::Position, self.target_y),
        ]
    }
}

impl Problem<'_> {
    /// The constraints that a setup doesn't meet, leaving visibility aside.
    pub(super) fn unmet(&self, setup: &Setup) -> Relaxed {
        let mut unmet = Relaxed::default();
        for (constraint, residual) in self.residuals(setup).by_constraint() {
            if !(-1.0..=1.0).contains(&residual) {
                unmet.insert(constraint);
            }
        }
        unmet
    }

    pub(super) fn residuals(&self, setup: &Setup) -> Residuals {
        let mut residuals = Residuals::default();
        self.measure_angles(setup, &mut residuals);
        self.measure_on_screen(setup, &mut residuals);
        residuals
    }

    fn measure_angles(&self, setup: &Setup, residuals: &mut Residuals) {
        let wanted = &self.wanted;
        if let Some(rise) = self.rise_to_level() {
            let error = ops::sin(setup.elevation) - rise / setup.distance;
            residuals.level_at = error / ANGLE_TOLERANCE;
        }
        if let Some(angle) = wanted.height_angle {
            residuals.height_angle = (setup.elevation - angle) / ANGLE_TOLERANCE;
        }
        if let Some(angle) = wanted.line_angle {
            let error = wrap_angle(setup.yaw - self.line_yaw - angle);
            residuals.line_angle = error / ANGLE_TOLERANCE;
        }
        if let Some(angle) = wanted.facing {
            let error = wrap_angle(setup.yaw - self.facing_yaw - angle);
            let beyond_slack = error - error.clamp(-wanted.facing_slack, wanted.facing_slack);
            residuals.facing = beyond_slack / ANGLE_TOLERANCE;
        }
    }

    fn measure_on_screen(&self, setup: &Setup, residuals: &mut Residuals) {
        let wanted = &self.wanted;
        let half_extents = self.staging.lens.half_extents(1.0);
        let world_to_view = self.rotation_at(setup.yaw, setup.elevation).conjugate();
        let head_to_eye = setup.offset(&self.staging.horizon);
        let project = |from_head: Vec3| {
            let in_view = world_to_view * (from_head - head_to_eye);
            if in_view.z < 0.0 {
                in_view.truncate() / (half_extents * -in_view.z)
            } else {
                BEHIND_THE_EYE
            }
        };

        if let Some(size) = wanted.size {
            // The subject should be `2 * size` screen units tall, and its size is inverse to its distance.
            let size_ratio = self.distance_for_size(size) / setup.distance;
            let error = 2.0 * size * (size_ratio - 1.0);
            residuals.size = error / SCREEN_TOLERANCE;
        }
        if let Some(position) = wanted.position {
            residuals.position = project(Vec3::ZERO).distance(position) / SCREEN_TOLERANCE;
        }
        let target = self.to_target.map_or(Vec2::ZERO, project);
        if let Some(x) = wanted.target_x {
            residuals.target_x = (target.x - x) / SCREEN_TOLERANCE;
        }
        if let Some(y) = wanted.target_y {
            residuals.target_y = (target.y - y) / SCREEN_TOLERANCE;
        }
    }
}
