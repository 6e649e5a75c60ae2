//! Holds the point at the screen's centre, for any pair of cameras.
//!
//! A camera that the player steers is first turned so that it looks at that point. Then, if the two centre lines
//! cross, the blend keeps looking at the crossing, whatever way the eye takes.

use camera_core::glam::{Quat, Vec3};
use camera_core::{Angles, Context, GameCamera, Horizon, Pose, Ray, Shot, smoothstep, wrap_angle};

/// The nearest that a point can be to the eye and still be held, in metres.
const NEAREST: f32 = 0.5;
/// Two centre lines cross if they pass within this angle, in radians, as seen from the nearer eye.
const CROSSING: f32 = 0.05;

fn centre_line(shot: &Shot) -> Ray {
    Ray {
        origin: shot.pose.position,
        direction: shot.pose.forward(),
    }
}

/// The point at the centre of a shot.
pub(crate) fn point_of(shot: &Shot, cx: &Context) -> Vec3 {
    let line = centre_line(shot);
    shot.aim_point.unwrap_or_else(|| {
        cx.probe
            .point_seen(&line, shot.pivot.unwrap_or(line.origin))
    })
}

/// The angles at which `camera` has `point` at its centre; `None` if it can't be steered.
pub(crate) fn solve(
    camera: &dyn GameCamera,
    cx: &Context,
    from: &Shot,
    point: Vec3,
) -> Option<Angles> {
    /// Each round cuts the error by about the shoulder's offset over the point's distance.
    const ROUNDS: usize = 6;
    /// Radians. Nearer the vertical than this, a small parallax would be a large change of yaw.
    const STEEPEST: f32 = 1.45;
    let outgoing = cx.horizon.angles_of(from.pose.rotation);
    let core = cx.subject.core(cx.horizon.up());
    let (mut angles, mut eye) = (outgoing, camera.eye_at(cx, from, outgoing)?);
    // Turning to a point on the near side of the subject, or inside it, would swing the view right round.
    if centre_line(from).distance_abreast(point)
        < centre_line(from).distance_abreast(core) + NEAREST
    {
        return Some(outgoing);
    }
    for _ in 0..ROUNDS {
        // The place where the line passes the subject hardly moves as the camera turns, while the eye moves a lot.
        let line = Ray {
            origin: eye,
            direction: cx.horizon.rotation(angles) * Vec3::NEG_Z,
        };
        angles = cx
            .horizon
            .angles_toward(point - line.at(line.distance_abreast(core).max(0.0)));
        eye = camera.eye_at(cx, from, angles)?;
    }
    Some(
        if angles.is_finite() && angles.pitch.abs().max(outgoing.pitch.abs()) < STEEPEST {
            angles
        } else {
            outgoing
        },
    )
}

/// How far along each shot's centre line they meet, if they do. Where they run together, it is at `preferred`.
pub(super) fn crossing(shots: [&Shot; 2], preferred: Option<Vec3>) -> Option<[f32; 2]> {
    let [a, b] = shots.map(centre_line);
    let across = a.direction.cross(b.direction);
    let nearest =
        a.at((b.origin - a.origin).cross(b.direction).dot(across) / across.length_squared());
    // Lines that run almost together cross by chance, and the eye would swing as it passed such a point close by.
    let by_chance = across.length() < 0.2
        && a.direction.dot(b.direction) > 0.0
        && a.distance_abreast(nearest).min(b.distance_abreast(nearest))
            < 2.0 * a.origin.distance(b.origin);
    // So do the lines of a shot that says which of its points matters, anywhere else.
    let elsewhere = |shot: &&Shot| {
        shot.aim_point.is_some_and(|point| {
            point.distance(nearest) > 0.25 * point.distance(shot.pose.position)
        })
    };
    preferred
        .into_iter()
        .chain((!by_chance && !shots.iter().any(elsewhere)).then_some(nearest))
        .find_map(|point| {
            let depths = [a.distance_abreast(point), b.distance_abreast(point)];
            let nearer = depths[0].min(depths[1]);
            (nearer > NEAREST && a.at(depths[0]).distance(b.at(depths[1])) < CROSSING * nearer)
                .then_some(depths)
        })
}

/// The blended rotation, turned to look at the point `weight` of the way between the two shots' own `points`.
///
/// It lets go smoothly as those points drift apart, and as the eye passes close to them.
pub(super) fn hold(
    horizon: &Horizon,
    blended: &Pose,
    shots: [&Shot; 2],
    points: [Vec3; 2],
    weight: f32,
) -> Quat {
    let toward = (points[0] - blended.position).lerp(points[1] - blended.position, weight);
    let (forward, distance) = (blended.forward(), toward.length());
    let direction = toward.normalize_or(forward);
    let grip = smoothstep(
        0.6,
        0.2,
        points[0].distance(points[1]) / distance.max(NEAREST),
    ) * smoothstep(0.0, NEAREST, distance)
        * smoothstep(0.0, 0.7, direction.dot(forward));
    let direction = forward.lerp(direction, grip).normalize_or(forward);

    // It turns only in yaw and pitch, which adds no roll. Near the vertical a small miss would be a large change of
    // yaw, so a blend that goes there leaves the yaw alone.
    let (old, wanted) = (
        horizon.angles_of(blended.rotation),
        horizon.angles_toward(direction),
    );
    let pitches = shots
        .iter()
        .map(|shot| horizon.angles_of(shot.pose.rotation).pitch)
        .chain([wanted.pitch]);
    let level = smoothstep(1.5, 1.3, pitches.map(f32::abs).fold(0.0, f32::max));
    let yaw = old.yaw + wrap_angle(wanted.yaw - old.yaw) * level;
    let new = Angles::new(
        yaw,
        direction
            .dot(horizon.up())
            .atan2(direction.dot(horizon.heading(yaw))),
    );
    (horizon.rotation(new) * horizon.rotation(old).conjugate() * blended.rotation).normalize()
}
