//! The best view in open space: each closed form meets some of the constraints, and the one that gives up least wins.

use std::f32::consts::PI;

use arrayvec::ArrayVec;
use camera_core::glam::{Vec2, Vec3};
use camera_core::wrap_angle;

use super::{Constraint, Problem, Relaxed, Setup};

/// A constraint is met to within this many radians,
const ANGLE_TOLERANCE: f32 = 0.5 * PI / 180.0;
/// or this much of the screen, which is 2 across.
const SCREEN_TOLERANCE: f32 = 0.005;
/// Radians that an eye which has left its angle keeps from the line of action, so that its side is never in doubt.
pub(super) const OFF_THE_LINE: f32 = 5.0 * PI / 180.0;
/// Where nothing decides: three-quarter face, and the whole figure.
const USUAL_ANGLE: f32 = 0.6;
const USUAL_SIZE: f32 = 0.6;

/// The constraint that each of [`Problem::errors`] belongs to.
const KINDS: [Constraint; 8] = [
    Constraint::LevelAt,
    Constraint::HeightAngle,
    Constraint::LineAngle,
    Constraint::Facing,
    Constraint::Size,
    Constraint::Position,
    Constraint::Position,
    Constraint::Position,
];

impl Problem<'_> {
    pub(crate) fn ideal(&self) -> Setup {
        let (yaw, candidates) = (self.preferred_yaw(), self.closed_forms());
        let judged = candidates.iter().map(|setup| {
            (
                self.misses(setup),
                wrap_angle(setup.yaw - yaw).abs(),
                *setup,
            )
        });
        let (missed, _, best) = judged
            .min_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)))
            .unwrap_or((Relaxed::default(), 0.0, Setup::new(yaw, 0.0, 1.0)));
        // With the elevation and one more thing given, the closed forms have found all that there is.
        let wanted = &self.wanted;
        let has_yaw =
            wanted.line_angle.is_some() || (wanted.facing.is_some() && wanted.facing_slack == 0.0);
        let has_size = wanted.size.is_some();
        let settled = (wanted.height_angle.is_some() && (has_yaw || has_size))
            || (wanted.level_at.is_some() && has_size);
        if missed.is_empty() || settled || wanted.target_x.is_none() {
            return best;
        }
        let around = (0..8).flat_map(|i| {
            [-0.4, 0.4].map(|up| Setup::new(yaw + i as f32 * PI / 4.0, up, best.distance))
        });
        let mut polished = candidates
            .into_iter()
            .chain(around)
            .map(|start| self.polish(start));
        polished
            .find(|setup| self.misses(setup).is_empty())
            .unwrap_or(best)
    }

    pub(super) fn misses(&self, setup: &Setup) -> Relaxed {
        let mut missed = Relaxed::default();
        for (kind, error) in KINDS.into_iter().zip(self.errors(setup)) {
            missed.add_if(kind, !(-1.0..=1.0).contains(&error));
        }
        missed
    }

    /// How far each constraint is from being met, in tolerances.
    pub(super) fn errors(&self, setup: &Setup) -> [f32; 8] {
        let (wanted, half) = (&self.wanted, self.staging.lens.half_extents(1.0));
        let to_view = self.rotation_at(setup.yaw, setup.elevation).conjugate();
        let offset = setup.offset(&self.staging.horizon);
        let on_screen = |point: Vec3| {
            let local = to_view * (point - offset);
            if local.z < 0.0 {
                local.truncate() / (half * -local.z)
            } else {
                Vec2::splat(1e3)
            }
        };
        let target = self.span.map_or(Vec2::ZERO, on_screen);
        let turned = |from: f32, angle: f32| wrap_angle(setup.yaw - from - angle);
        let beyond_slack = |off: f32| off - off.clamp(-wanted.facing_slack, wanted.facing_slack);
        let angles = [
            self.rise_to_level()
                .map(|rise| setup.elevation.sin() - rise / setup.distance),
            wanted.height_angle.map(|angle| setup.elevation - angle),
            wanted.line_angle.map(|angle| turned(self.line, angle)),
            wanted
                .facing
                .map(|angle| beyond_slack(turned(self.facing, angle))),
        ];
        let screens = [
            wanted
                .size
                .map(|size| 2.0 * size * (self.distance_for_size(size) / setup.distance - 1.0)),
            wanted
                .position
                .map(|position| on_screen(Vec3::ZERO).distance(position)),
            wanted.target_x.map(|x| target.x - x),
            wanted.target_y.map(|y| target.y - y),
        ];
        let scaled =
            |errors: [Option<f32>; 4], unit: f32| errors.map(|error| error.unwrap_or(0.0) / unit);
        let both = [
            scaled(angles, ANGLE_TOLERANCE),
            scaled(screens, SCREEN_TOLERANCE),
        ];
        std::array::from_fn(|i| both[i / 4][i % 4])
    }

    /// The yaw that the angle to the line gives, brought as near to the facing as its side of the line allows.
    fn preferred_yaw(&self) -> f32 {
        let wanted = &self.wanted;
        let Some(facing) = wanted.facing.map(|angle| self.facing + angle) else {
            return self.line + wanted.line_angle.unwrap_or(USUAL_ANGLE);
        };
        let Some(angle) = wanted.line_angle.map(wrap_angle) else {
            return facing;
        };
        let off = wrap_angle(self.line + angle - facing);
        if off.abs() <= wanted.facing_slack + ANGLE_TOLERANCE {
            return self.line + angle;
        }
        let turned = (angle - off + wanted.facing_slack.copysign(off)) * angle.signum();
        self.line
            + turned
                .clamp(OFF_THE_LINE, PI - OFF_THE_LINE)
                .copysign(angle)
    }

    fn closed_forms(&self) -> ArrayVec<Setup, 16> {
        let (wanted, yaw, rise) = (&self.wanted, self.preferred_yaw(), self.rise_to_level());
        let by_level = rise
            .zip(wanted.height_angle)
            .map(|(rise, angle)| rise / angle.sin());
        let given = wanted.size.map(|size| self.distance_for_size(size));
        let given = given.or(by_level.filter(|distance| *distance > 0.0 && distance.is_finite()));
        let usual = self
            .distance_for_size(USUAL_SIZE)
            .max(1.5 * rise.unwrap_or(0.0).abs());
        let distance = given.unwrap_or(usual);
        let elevation_at = |distance: f32| {
            wanted
                .height_angle
                .or(rise.map(|rise| (rise / distance).clamp(-1.0, 1.0).asin()))
                .unwrap_or(0.0)
        };
        let elevation = elevation_at(distance);

        let mut found = ArrayVec::<Setup, 16>::new();
        found.push(Setup::new(yaw, elevation, distance));
        // A level depends on the distance, and the distance a little on the elevation.
        let backed_away = (0..4).try_fold(distance, |last, _| {
            self.distance_for_target(yaw, elevation_at(last))
        });
        found.extend(backed_away.map(|distance| Setup::new(yaw, elevation_at(distance), distance)));
        let yaws = self
            .yaws_for_target(elevation, distance)
            .into_iter()
            .flatten();
        found.extend(yaws.map(|yaw| Setup::new(yaw, elevation, distance)));
        found.extend(self.toric(distance).into_iter().flatten());
        let crosses = |setup: &Setup| {
            wanted
                .line_angle
                .is_some_and(|angle| (setup.yaw - self.line).sin() * angle.sin() < -f32::EPSILON)
        };
        found.retain(|setup| setup.is_finite() && !crosses(setup));
        found
    }
}
