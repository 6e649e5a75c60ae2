//! Turns a camera that the player steers, as it takes over, to the point at the screen's centre.
//! The blend stage then holds that point: see `docs/internals/blends.md`.

use camera_core::glam::Vec3;
use camera_core::{Angles, Context, GameCamera, Ray, Shot, smoothstep};

use super::scene::Scene;
use crate::shots::{NEAREST_HELD, centre_line};

/// Each round cuts the error by about the shoulder's offset over the point's distance.
const ROUNDS: usize = 6;
/// Radians of pitch. Nearer the vertical than this, a small parallax would be a large change of yaw.
const STEEPEST: f32 = 1.45;

/// Radians a second of the player's turning up to which the centre is held in full: tracking
/// something that moves.
const TRACKING: f32 = 0.5;
/// From this rate it isn't held at all.
const FLICKING: f32 = 1.5;

/// How much the point at the centre matters, from 0 to 1. A player who is flicking the view is only
/// passing over it, and turning to hold it would eat part of the flick.
pub(super) fn care_for_centre(scene: &Scene) -> f32 {
    let rate = scene.controls.players_rate(scene.tick.frame.real_dt);
    smoothstep(FLICKING, TRACKING, rate)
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
        angles = cx.horizon.angles_toward(point - beside_subject);
        eye = camera.eye_at(cx, from, angles)?;
    }
    let steepest = angles.pitch.abs().max(outgoing.pitch.abs());
    Some(if angles.is_finite() && steepest < STEEPEST {
        angles
    } else {
        outgoing
    })
}
