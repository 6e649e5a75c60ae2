//! Turns a camera that the player steers, as it takes over, to the point at the screen's centre.
//! The blend stage then holds that point: see `docs/internals/blends.md`.

use camera_core::glam::Vec3;
use camera_core::{Angles, Context, GameCamera, Ray, Shot, Sweep, smoothstep, wrap_angle};

use super::scene::Scene;
use crate::shots::{NEAREST_HELD, centre_line};

/// Each round cuts the error by about the shoulder's offset over the point's distance.
const ROUNDS: usize = 6;
/// Radians, or a tenth of a pixel. A round that changes the angles by less is the last.
const CONVERGED: f32 = 1e-4;
/// Radians of pitch. Nearer the vertical than this, a small parallax would be a large change of yaw.
const STEEPEST: f32 = 1.45;

/// Radians a second of the player's turning up to which the centre is held in full: tracking
/// something that moves.
const TRACKING: f32 = 0.5;
/// From this rate it isn't held at all.
const FLICKING: f32 = 1.5;

/// Metres beyond the subject within which a surface is what it stands against.
const WITHIN_REACH: f32 = 1.5;
/// A surface whose normal is more than this much along up is ground: about 45°.
const GROUND_NORMAL: f32 = 0.7;
/// Metres from the subject's core within which an eye is cramped.
const CRAMPED: f32 = 1.0;

/// How much the point at the centre matters, from 0 to 1. A player who is flicking the view is only
/// passing over it, and turning to hold it would eat part of the flick.
pub(super) fn care_for_centre(scene: &Scene) -> f32 {
    let rate = scene.controls.players_rate(scene.tick.frame.real_dt);
    smoothstep(FLICKING, TRACKING, rate)
}

/// Whether the centre of a shot only happens to rest on something: the ground ahead, or what the
/// subject stands against. With no reticle that is nobody's aim, and turning to hold it would cost
/// the view ahead.
pub(super) fn is_incidental(shot: &Shot, cx: &Context) -> bool {
    let Some(pivot) = shot.pivot.filter(|_| shot.aim_point.is_none()) else {
        return false;
    };
    let line = centre_line(shot);
    let past_pivot = line.at(line.distance_abreast(pivot).max(0.0));
    let ahead = Sweep::new(past_pivot, line.direction, shot.lens.far, 0.0);
    cx.probe.sweep(&ahead).is_some_and(|hit| {
        hit.distance < WITHIN_REACH || hit.normal.dot(cx.horizon.up()) > GROUND_NORMAL
    })
}

/// The point that a shot is aimed at: the one that it names, or else the first thing seen past its
/// pivot.
pub(super) fn point_at_centre(shot: &Shot, cx: &Context) -> Vec3 {
    shot.aim_point.unwrap_or_else(|| {
        let line = centre_line(shot);
        cx.probe
            .point_seen(&line, shot.pivot.unwrap_or(line.origin))
    })
}

/// The angles at which `camera` has `point` at its centre; `None` if it can't be steered.
///
/// The eye depends on the angles, so this is a fixed-point iteration. Aiming from the eye would
/// converge slowly, as the eye swings a long way. The place where the centre line passes the
/// subject hardly moves, so each round aims from there.
pub(super) fn angles_for(
    camera: &dyn GameCamera,
    cx: &Context,
    from: &Shot,
    point: Vec3,
) -> Option<Angles> {
    let outgoing = cx.horizon.angles_of(from.pose.rotation);
    let core = cx.subject.core(cx.horizon.up());
    let mut eye = camera.eye_at(cx, from, outgoing)?;

    // Turning to a point on the near side of the subject, or inside it, would swing the view right
    // round.
    let old_line = centre_line(from);
    if old_line.distance_abreast(point) < old_line.distance_abreast(core) + NEAREST_HELD {
        return Some(outgoing);
    }

    let mut angles = outgoing;
    for _ in 0..ROUNDS {
        let line = Ray {
            origin: eye,
            direction: cx.horizon.rotation(angles) * Vec3::NEG_Z,
        };
        let beside_subject = line.at(line.distance_abreast(core).max(0.0));
        let before = angles;
        angles = cx.horizon.angles_toward(point - beside_subject);
        let change =
            wrap_angle(angles.yaw - before.yaw).abs() + (angles.pitch - before.pitch).abs();
        if change < CONVERGED {
            break;
        }
        eye = camera.eye_at(cx, from, angles)?;
    }
    let steepest = angles.pitch.abs().max(outgoing.pitch.abs());
    Some(if angles.is_finite() && steepest < STEEPEST {
        angles
    } else {
        outgoing
    })
}

/// `angles`, or if a wall would cramp `camera` there, and not behind the subject, the angles from
/// behind. It is for angles that the player didn't choose.
pub(super) fn with_room(
    camera: &dyn GameCamera,
    cx: &Context,
    from: &Shot,
    angles: Angles,
) -> Angles {
    let core = cx.subject.core(cx.horizon.up());
    let is_cramped = |angles| {
        let eye = camera.eye_at(cx, from, angles);
        eye.is_some_and(|eye| eye.distance(core) < CRAMPED)
    };
    let from_behind = Angles::new(cx.facing_yaw(), angles.pitch.min(0.0));
    if is_cramped(angles) && !is_cramped(from_behind) {
        from_behind
    } else {
        angles
    }
}
