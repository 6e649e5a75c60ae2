//! Holds the point at the screen's centre through a blend, for any pair of cameras.
//!
//! If the two shots' centre lines cross, the blend keeps looking at the crossing, whatever path the
//! eye takes.

use camera_core::glam::{Quat, Vec3};
use camera_core::{Angles, Horizon, Pose, Ray, Shot, ops, smoothstep, wrap_angle};

use super::ends::Ends;
use crate::shots::{NEAREST_HELD, centre_line, reaim};

/// Two centre lines cross if they pass within this angle, in radians, as seen from the nearer eye.
const CROSSING: f32 = 0.05;
/// The sine of the angle under which two lines run almost together.
const ALMOST_PARALLEL: f32 = 0.2;
/// Such lines cross by chance if they do so within this many times the distance between the eyes.
const CHANCE_RANGE: f32 = 2.0;
/// A crossing is a shot's own aim point if it is within this fraction of that point's distance.
const SAME_POINT: f32 = 0.25;

/// The hold is full while the two shots' points are this near each other, as a ratio to their
/// distance from the eye.
const POINTS_TOGETHER: f32 = 0.2;
/// By this ratio it has let go.
const POINTS_APART: f32 = 0.6;
/// The hold is full while the cosine of the turn that it needs is over this: about 45°. It has let
/// go by a right angle.
const IN_FRONT: f32 = 0.7;
/// Radians of pitch up to which the hold may change the yaw in full.
const LEVEL_ENOUGH: f32 = 1.3;
/// By this pitch it leaves the yaw alone.
const TOO_STEEP: f32 = 1.5;

/// How far along each shot's centre line they meet, if they do. `preferred` is tried first, since
/// lines that run together meet everywhere.
pub(super) fn crossing(shots: Ends<&Shot>, preferred: Option<Vec3>) -> Option<Ends<f32>> {
    let lines = shots.map(centre_line);
    let at_preferred = preferred.and_then(|point| depths_if_both_pass(lines, point));
    at_preferred.or_else(|| depths_if_both_pass(lines, closest_approach(shots, lines)?))
}

/// Where the first line comes nearest to the second, unless that means nothing.
///
/// With `n = a.direction × b.direction`, the plane through line `b` and along `n` meets line `a`
/// at `((b.origin - a.origin) × b.direction) · n / |n|²`.
fn closest_approach(shots: Ends<&Shot>, lines: Ends<Ray>) -> Option<Vec3> {
    let Ends { from: a, to: b } = lines;
    let normal = a.direction.cross(b.direction);
    let along = (b.origin - a.origin).cross(b.direction).dot(normal) / normal.length_squared();
    let point = a.at(along);

    // The eye would swing as it passed a chance crossing close by.
    let run_together = normal.length() < ALMOST_PARALLEL && a.direction.dot(b.direction) > 0.0;
    let nearer_depth = a.distance_abreast(point).min(b.distance_abreast(point));
    if run_together && nearer_depth < CHANCE_RANGE * a.origin.distance(b.origin) {
        return None;
    }

    // A shot that says which of its points matters has no use for another.
    let aims_elsewhere = |shot: &Shot| {
        shot.aim_point
            .is_some_and(|aim| aim.distance(point) > SAME_POINT * aim.distance(shot.pose.position))
    };
    if aims_elsewhere(shots.from) || aims_elsewhere(shots.to) {
        return None;
    }
    Some(point)
}

fn depths_if_both_pass(lines: Ends<Ray>, point: Vec3) -> Option<Ends<f32>> {
    let depths = lines.map(|line| line.distance_abreast(point));
    let nearer = depths.from.min(depths.to);
    let miss = lines.from.at(depths.from).distance(lines.to.at(depths.to));
    (nearer > NEAREST_HELD && miss < CROSSING * nearer).then_some(depths)
}

/// The blended rotation, turned to look at the point `weight` of the way between the two shots' own
/// `points`.
///
/// It lets go smoothly as those points drift apart, and as the eye passes close to them.
pub(super) fn hold(
    horizon: &Horizon,
    blended: &Pose,
    shots: Ends<&Shot>,
    points: Ends<Vec3>,
    weight: f32,
) -> Quat {
    let offsets = points.map(|point| point - blended.position);
    let to_point = offsets.from.lerp(offsets.to, weight);
    let distance = to_point.length();
    let forward = blended.forward();
    let toward = to_point.normalize_or(forward);

    let spread = points.from.distance(points.to) / distance.max(NEAREST_HELD);
    let together = smoothstep(POINTS_APART, POINTS_TOGETHER, spread);
    let far_enough = smoothstep(0.0, NEAREST_HELD, distance);
    let in_front = smoothstep(0.0, IN_FRONT, toward.dot(forward));
    let grip = together * far_enough * in_front;
    let direction = forward.lerp(toward, grip).normalize_or(forward);

    // It turns only in yaw and pitch, which adds no roll. Near the vertical a small miss would be a
    // large change of yaw, so a blend that goes there leaves the yaw alone.
    let old = horizon.angles_of(blended.rotation);
    let wanted = horizon.angles_toward(direction);
    let pitches = shots.map(|shot| horizon.angles_of(shot.pose.rotation).pitch.abs());
    let steepest = pitches.from.max(pitches.to).max(wanted.pitch.abs());
    let yaw_weight = smoothstep(TOO_STEEP, LEVEL_ENOUGH, steepest);
    let yaw = old.yaw + wrap_angle(wanted.yaw - old.yaw) * yaw_weight;
    let pitch = ops::atan2(
        direction.dot(horizon.up()),
        direction.dot(horizon.heading(yaw)),
    );
    reaim(horizon, blended.rotation, old, Angles::new(yaw, pitch))
}
