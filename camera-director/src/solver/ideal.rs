//! The best view in open space: each closed form meets some of the constraints, and the one that gives up least wins.

use std::f32::consts::{PI, TAU};

use arrayvec::ArrayVec;
use camera_core::{ops, wrap_angle};

use super::constraints::Relaxed;
use super::problem::{LINE_MARGIN, Problem};
use super::residuals::ANGLE_TOLERANCE;
use super::setup::Setup;

/// Radians from the line of action where no constraint decides: a three-quarter view of the face.
const DEFAULT_LINE_ANGLE: f32 = 0.6;
/// The subject's size where no constraint decides: the whole figure.
const DEFAULT_SIZE: f32 = 0.6;
/// A distance that no constraint decides is at least this many times the rise to `level_at`, so the view isn't steep.
const MIN_DISTANCE_PER_RISE: f32 = 1.5;
/// Rounds of solving for the distance and the elevation in turn. Each depends on the other, but only a little.
const BACKING_ROUNDS: usize = 4;
/// Least squares finds only a local minimum, so it is also started from this many yaws around the subject.
const RESTART_YAWS: usize = 8;
/// Radians. Each of those yaws is tried from below the head and from above.
const RESTART_ELEVATIONS: [f32; 2] = [-0.4, 0.4];

/// The closed forms' setups: the direct one, one backed away, two by yaw and four toric.
type ClosedForms = ArrayVec<Setup, 8>;

/// A setup, with what it is ranked by.
struct Ranked {
    setup: Setup,
    unmet: Relaxed,
    /// Radians from the preferred yaw, which breaks ties.
    yaw_error: f32,
}

impl Problem<'_> {
    /// The setup that gives up least, with no regard to walls or bodies.
    pub(crate) fn ideal(&self) -> Setup {
        let yaw = self.preferred_yaw();
        let closed_forms = self.closed_forms(yaw);
        let Some(best) = self.least_relaxed(&closed_forms, yaw) else {
            return Setup::new(yaw, 0.0, 1.0);
        };
        if best.unmet.is_empty() || self.closed_forms_are_complete() {
            return best.setup;
        }
        let restarts = ring_of_starts(yaw, best.setup.distance);
        for start in closed_forms.into_iter().chain(restarts) {
            let polished = self.polish(start);
            if self.unmet(&polished).is_empty() {
                return polished;
            }
        }
        best.setup
    }

    fn least_relaxed(&self, setups: &[Setup], preferred_yaw: f32) -> Option<Ranked> {
        let ranked = setups.iter().map(|setup| Ranked {
            setup: *setup,
            unmet: self.unmet(setup),
            yaw_error: wrap_angle(setup.yaw - preferred_yaw).abs(),
        });
        ranked.min_by(|a, b| {
            let by_yaw = a.yaw_error.total_cmp(&b.yaw_error);
            a.unmet.cmp(&b.unmet).then(by_yaw)
        })
    }

    /// Whether the closed forms find every solution that there is. They do if the target has no place on screen, or if
    /// the elevation and one more coordinate are given.
    fn closed_forms_are_complete(&self) -> bool {
        let wanted = &self.wanted;
        let has_exact_facing = wanted.facing.is_some() && wanted.facing_slack == 0.0;
        let has_yaw = wanted.line_angle.is_some() || has_exact_facing;
        let has_size = wanted.size.is_some();
        wanted.target_x.is_none()
            || (wanted.height_angle.is_some() && (has_yaw || has_size))
            || (wanted.level_at.is_some() && has_size)
    }

    /// The yaw that the angle to the line gives, brought as near to the facing as its side of the line allows.
    fn preferred_yaw(&self) -> f32 {
        let wanted = &self.wanted;
        let Some(facing) = wanted.facing else {
            return self.line_yaw + wanted.line_angle.unwrap_or(DEFAULT_LINE_ANGLE);
        };
        let yaw_for_facing = self.facing_yaw + facing;
        let Some(line_angle) = wanted.line_angle.map(wrap_angle) else {
            return yaw_for_facing;
        };
        let yaw_for_line = self.line_yaw + line_angle;
        let facing_error = wrap_angle(yaw_for_line - yaw_for_facing);
        if facing_error.abs() <= wanted.facing_slack + ANGLE_TOLERANCE {
            return yaw_for_line;
        }
        // The two conflict, so the eye goes round to the nearer edge of the facing's slack, but not across the line.
        let angle_at_edge = line_angle - facing_error + wanted.facing_slack.copysign(facing_error);
        let from_line = angle_at_edge * line_angle.signum();
        let on_its_side = from_line.clamp(LINE_MARGIN, PI - LINE_MARGIN);
        self.line_yaw + on_its_side.copysign(line_angle)
    }

    /// The distance that the size gives, or else the level and the height angle together, or else a default.
    fn preferred_distance(&self) -> f32 {
        if let Some(size) = self.wanted.size {
            return self.distance_for_size(size);
        }
        let rise = self.rise_to_level();
        if let Some(rise) = rise
            && let Some(height_angle) = self.wanted.height_angle
        {
            let distance = rise / ops::sin(height_angle);
            if distance > 0.0 && distance.is_finite() {
                return distance;
            }
        }
        let least = MIN_DISTANCE_PER_RISE * rise.unwrap_or(0.0).abs();
        self.distance_for_size(DEFAULT_SIZE).max(least)
    }

    /// The height angle, or else the elevation that reaches `level_at` at this distance, or else level with the head.
    fn preferred_elevation(&self, distance: f32) -> f32 {
        if let Some(height_angle) = self.wanted.height_angle {
            height_angle
        } else if let Some(rise) = self.rise_to_level() {
            ops::asin((rise / distance).clamp(-1.0, 1.0))
        } else {
            0.0
        }
    }

    /// The preferred setup, then those that place the target by changing its distance, its yaw, or its whole direction.
    fn closed_forms(&self, yaw: f32) -> ClosedForms {
        let distance = self.preferred_distance();
        let elevation = self.preferred_elevation(distance);

        let mut setups = ClosedForms::new();
        setups.push(Setup::new(yaw, elevation, distance));
        if let Some(backed_away) = self.backed_away_for_target(yaw, distance) {
            setups.push(backed_away);
        }
        if let Some(yaws) = self.yaws_for_target(elevation, distance) {
            setups.extend(yaws.map(|yaw| Setup::new(yaw, elevation, distance)));
        }
        if let Some(toric) = self.toric_setups(distance) {
            setups.extend(toric);
        }
        setups.retain(|setup| setup.is_finite() && !self.crosses_line(setup));
        setups
    }

    /// The setup at `yaw` that has the target at `target_x`, starting from a guess at its `distance`.
    fn backed_away_for_target(&self, yaw: f32, mut distance: f32) -> Option<Setup> {
        for _ in 0..BACKING_ROUNDS {
            distance = self.distance_for_target(yaw, self.preferred_elevation(distance))?;
        }
        let elevation = self.preferred_elevation(distance);
        Some(Setup::new(yaw, elevation, distance))
    }

    /// Whether a setup is on the other side of the line of action from the one that `line_angle` asks for.
    fn crosses_line(&self, setup: &Setup) -> bool {
        let Some(wanted_angle) = self.wanted.line_angle else {
            return false;
        };
        let angle = setup.yaw - self.line_yaw;
        ops::sin(angle) * ops::sin(wanted_angle) < -f32::EPSILON
    }
}

/// Setups spread evenly around the subject, beginning at `first_yaw`.
fn ring_of_starts(first_yaw: f32, distance: f32) -> impl Iterator<Item = Setup> {
    (0..RESTART_YAWS).flat_map(move |index| {
        let yaw = first_yaw + index as f32 * TAU / RESTART_YAWS as f32;
        RESTART_ELEVATIONS.map(|elevation| Setup::new(yaw, elevation, distance))
    })
}
