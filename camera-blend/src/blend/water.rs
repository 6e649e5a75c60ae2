//! Keeps the eye on the subject's side of the water's surface, and takes it across with the subject.
//!
//! The surface is a wall that only the subject opens. The view never turns for it: the eye is moved
//! straight up or down, and in along its arm as far as keeps the subject on screen.

use camera_core::glam::Vec3;
use camera_core::{GuardPolicy, Shot, Subject, ops, soft_limit};

use crate::ease::Ease;

/// Seconds in which the eye crosses, and in which the surface takes hold and lets go.
const CROSSING_TIME: f32 = 0.45;
/// The subject has dived once its head is under by this fraction of its height. It has come up once
/// its head is out. So bobbing on a wave is neither.
const DIVE_DEPTH: f32 = 0.1;
/// The eye's gap to the surface, in radii of the near plane: at least, and where it starts to slow.
const LEAST_GAP: f32 = 1.1;
const CUSHIONED_GAP: f32 = 2.5;
/// The most half heights of the screen by which the subject is moved up or down.
const MOST_SHIFT: f32 = 0.55;
/// It may be moved by this fraction of its height besides, which is about half a head.
const SLACK: f32 = 0.07;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct WaterSide {
    /// The latest point on the surface. It is kept while the surface lets go.
    surface: Vec3,
    /// The weight of the surface's hold on the eye.
    hold: Ease,
    /// 0 with the subject above the surface, and 1 with it under.
    dive: Ease,
}

/// One frame, as the water needs it.
pub(super) struct WaterInput {
    pub surface: Option<Vec3>,
    pub subject: Subject,
    pub up: Vec3,
    /// The fraction of the view that comes from cameras which travel with the subject.
    pub weight: f32,
    pub dt: f32,
}

impl WaterSide {
    pub(super) fn is_holding(&self) -> bool {
        self.hold.value > 0.0
    }

    pub(super) fn apply(&mut self, shot: &mut Shot, input: &WaterInput) {
        self.follow_subject(input, shot.cut);
        let Some(pivot) = shot.pivot.filter(|_| shot.guard == GuardPolicy::Guarded) else {
            return;
        };
        let slack = SLACK * input.subject.height;
        let above = shift_to_side(shot, pivot, self.surface, input.up, slack);
        let under = shift_to_side(shot, pivot, self.surface, -input.up, slack);
        shot.pose.position += above.lerp(under, self.dive.value) * (self.hold.value * input.weight);
    }

    pub(super) fn shift_origin(&mut self, offset: Vec3) {
        self.surface += offset;
    }

    fn follow_subject(&mut self, input: &WaterInput, is_cut: bool) {
        self.surface = input.surface.unwrap_or(self.surface);
        let depth = (self.surface - input.subject.head_or_default(input.up)).dot(input.up);
        let was_under = self.dive.goal == 1.0 && self.is_holding();
        let least_depth = if was_under {
            0.0
        } else {
            DIVE_DEPTH * input.subject.height
        };
        self.dive
            .head_for(f32::from(depth > least_depth), CROSSING_TIME);
        self.hold
            .head_for(f32::from(input.surface.is_some()), CROSSING_TIME);
        if is_cut || !self.is_holding() {
            self.dive.finish();
        }
        if is_cut {
            self.hold.finish();
        }
        self.dive.advance(input.dt);
        self.hold.advance(input.dt);
    }
}

/// The move that puts the eye on the side of the surface that `normal` points to. The eye may be
/// lifted by `slack` metres however short its arm is.
///
/// Measure along the normal. The eye is `lacking` too low, the arm drops by `drop`, and so the pivot
/// has `room = drop - lacking`. Keeping the fraction `s` of the arm leaves a lift of `s drop - room` to
/// be made, and the screen allows `s most_lift + slack`. That asks for
///
/// ```text
/// s (lacking - most_lift + room) <= room + slack
/// ```
///
/// Meeting this exactly would start the slide with a jolt. The parabola `lacking² / (4 most_lift)` is
/// never under `lacking - most_lift`, and starts level, so it stands in for that.
fn shift_to_side(shot: &Shot, pivot: Vec3, surface: Vec3, normal: Vec3, slack: f32) -> Vec3 {
    let radius = shot.lens.near_radius();
    let cushion = (CUSHIONED_GAP - LEAST_GAP) * radius;
    let into_cushion = CUSHIONED_GAP * radius - (shot.pose.position - surface).dot(normal);
    if into_cushion <= 0.0 {
        return Vec3::ZERO;
    }
    let lacking = into_cushion - soft_limit(into_cushion, 0.0, cushion);

    let arm = shot.pose.position - pivot;
    let drop = -arm.dot(normal);
    let room = (drop - lacking).max(0.0);
    let most_lift = MOST_SHIFT * shot.lens.half_extents(arm.length().max(radius)).y;
    // Where the pivot is itself on the wrong side, a shorter arm is no help with that part.
    let excess = ops::squared(lacking.min(drop).max(0.0)) / (4.0 * most_lift);
    let shortening = excess / (room + slack + excess);
    normal * (lacking - shortening * drop).max(0.0) - arm * shortening
}
