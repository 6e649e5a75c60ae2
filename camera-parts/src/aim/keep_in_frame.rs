//! Framing from where the eye really is. `docs/internals/framing.md` has the idea.

use camera_collision::clearance;
use camera_core::glam::{Vec2, Vec3};
use camera_core::parts::{Carry, Draft, Part, PartType, Stage};
use camera_core::{AngleLimits, Angles, Context, Spring, wrap_angle};

use crate::tools::{FramingSettings, Picture, WideningSettings, over_top_rate, to_angles};

/// The eye is squeezed if the line to it has less than this fraction of the room that its lens needs.
const SQUEEZED_FRACTION: f32 = 0.5;
/// Seconds after that in which the guard may still be bringing the eye around an obstacle.
const SQUEEZE_TIME: f32 = 0.3;

camera_core::settings! {
    struct KeepSettings {
        /// How long it takes to turn, or to widen the view, for someone who is leaving the picture.
        framing_time: f32 = 0.15, Seconds, 0.0..=5.0;
        /// How long it takes to narrow the view again.
        narrowing_time: f32 = 0.6, Seconds, 0.0..=10.0;
    }
}

/// Turns and widens the view to keep the subject and the others in it, from where the eye really is.
pub fn keep_in_frame() -> PartType {
    let doc = "Turns the view, and failing that widens it, to keep the subject and the request's target in frame from where walls have left the eye. Where both can't fit, the subject wins.";
    PartType::new::<KeepInFrame>("keep_in_frame", doc)
}

#[derive(Clone, Default)]
struct KeepInFrame {
    /// The angles that the earlier parts gave in the last frame.
    last_given: Option<Angles>,
    /// Radians of yaw and pitch that it adds to those.
    turn: Option<Spring<Vec2>>,
    widening: Option<Spring<f32>>,
    /// Seconds for which the lens may not yet widen further.
    squeeze_left: f32,
}

impl KeepInFrame {
    /// How fast the earlier parts turn the view, in radians a second.
    fn given_rate(&mut self, given: Angles, dt: f32) -> Vec2 {
        match self.last_given.replace(given) {
            Some(last) if dt > 0.0 => turn_between(last, given) / dt,
            _ => Vec2::ZERO,
        }
    }

    /// Damps the ratio by which the lens is widened: quickly out, and slowly back.
    fn widen(&mut self, needed: f32, settings: &KeepSettings, cx: &Context, eye: Vec3) -> f32 {
        let widening = self.widening.get_or_insert(Spring::new(needed));
        self.squeeze_left = (self.squeeze_left - cx.dt).max(0.0);
        if needed <= widening.value {
            return widening.seek(needed, settings.narrowing_time, cx.dt);
        }
        // A wider lens needs more room, and could wedge the eye in a gap that it is passing through.
        let core = cx.subject.core(cx.horizon.up());
        let radius = SQUEEZED_FRACTION * clearance(&cx.screen_lens);
        if !cx.probe.is_clear(core, eye, radius) {
            self.squeeze_left = SQUEEZE_TIME;
        }
        if self.squeeze_left > 0.0 {
            *widening = Spring::new(widening.value);
            return widening.value;
        }
        widening.seek(needed, settings.framing_time, cx.dt)
    }
}

impl Part for KeepInFrame {
    type Settings = (KeepSettings, FramingSettings, WideningSettings);
    const STAGE: Stage = Stage::Aim;

    fn update(
        &mut self,
        (settings, framing, lens): &Self::Settings,
        cx: &mut Context,
        draft: &mut Draft,
    ) {
        let is_perspective = draft.shot.lens.fov_y() > 0.0 && cx.lens.fov_y() > 0.0;
        if !is_perspective {
            return;
        }
        let pose = draft.shot.pose;
        let picture = Picture::new(cx, framing.others(cx), draft, pose.position, pose.forward());
        let given = cx.horizon.angles_of(pose.rotation);
        let given_rate = self.given_rate(given, cx.dt);
        let limits = loosened_to_hold(&draft.limits, given);

        let may_turn = cx.steering.assists || !framing.framing_is_assist;
        if may_turn {
            let wanted = turn_between(given, picture.angles(given, &limits, lens.max_widening));
            let turn = self.turn.get_or_insert(Spring::new(wanted));
            let mut top_rate = framing.framing_turn_rate.to_radians();
            if framing.framing_is_assist {
                // It never holds the player back.
                top_rate = top_rate.max(given_rate.length());
            }
            let time = settings.framing_time;
            let excess = over_top_rate(wanted - turn.value, given_rate, time, top_rate);
            turn.seek(wanted - excess, time, cx.dt);
        }
        let mut angles = given + to_angles(self.turn.unwrap_or_default().value);

        let needed = picture.widening(angles).min(lens.max_widening);
        let widening = self.widen(needed, settings, cx, pose.position);
        let widening = widening.min(lens.max_widening);
        let widened_already = draft.shot.lens.half_extents(1.0).y / cx.lens.half_extents(1.0).y;
        let further = (widening / widened_already.max(1.0)).max(1.0);
        draft.shot.lens = draft.shot.lens.zoomed(1.0 / further);

        if may_turn {
            angles = picture.with_subject_on_screen(angles, widened_already * further);
        }
        if angles != given {
            let turned = cx.horizon.rotation(limits.clamp(angles));
            let roll = cx.horizon.rotation(given).conjugate() * pose.rotation;
            draft.shot.pose.rotation = turned * roll;
        }
    }

    fn carry(&mut self, jump: &Carry) {
        if let Some(last) = &mut self.last_given {
            last.yaw += jump.yaw();
        }
    }
}

/// Radians of yaw and pitch, the short way round.
fn turn_between(from: Angles, to: Angles) -> Vec2 {
    Vec2::new(wrap_angle(to.yaw - from.yaw), to.pitch - from.pitch)
}

/// `limits`, loosened if an earlier part has leaned the view beyond them.
fn loosened_to_hold(limits: &AngleLimits, angles: Angles) -> AngleLimits {
    limits.loosened(to_angles(turn_between(limits.clamp(angles), angles)))
}
