//! Composing by moving. `docs/internals/parts.md` derives it.

use camera_collision::damping_in_frame;
use camera_core::glam::{Quat, Vec2, Vec3};
use camera_core::parts::{ArmLayout, Carry, Draft, Memory};
use camera_core::{Context, Lens, Spring};

use super::screen::{ScreenSettings, project, unproject};

/// The aspect ratio that offsets in metres are taken to be tuned for.
const USUAL_ASPECT: f32 = 16.0 / 9.0;
/// The tangent of half the usual vertical field of view. A scope that is narrower than this is
/// meant to lose the subject.
const USUAL_SLOPE: f32 = 0.577_350_26;
/// On a narrower screen, an offset puts the subject at most this far toward the edge.
const NARROW_SCREEN_EDGE: f32 = 0.75;
/// Metres. Nearer than this, places on screen mean nothing.
const LEAST_DEPTH: f32 = 0.01;

/// The arm that a body wants, before it is slanted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ArmRequest {
    /// Metres straight back. This part is slanted.
    pub distance: f32,
    /// From the target to the arm's start, in the view's space.
    pub start: Vec3,
    /// From there to its elbow.
    pub shoulder: Vec3,
    /// Added to the rest of it.
    pub offset: Vec3,
}

impl ArmRequest {
    /// An arm that goes straight back from the target.
    pub fn new(distance: f32) -> Self {
        Self {
            distance,
            start: Vec3::ZERO,
            shoulder: Vec3::ZERO,
            offset: Vec3::ZERO,
        }
    }

    /// The ratio by which its offsets to the side shrink, so that the target stays on a screen that
    /// is narrower than usual.
    pub fn narrowing(&self, cx: &Context) -> f32 {
        let lens = &cx.screen_lens;
        let eye = self.start + self.shoulder + self.offset;
        if lens.aspect >= USUAL_ASPECT || eye.x == 0.0 {
            return 1.0;
        }
        let depth = (eye.z + self.distance).max(LEAST_DEPTH);
        let half_height = lens.half_extents(depth).y.max(USUAL_SLOPE * depth);
        let place = eye.x.abs() / (half_height * lens.aspect);
        let usual_place = eye.x.abs() / (half_height * USUAL_ASPECT);
        (usual_place.max(NARROW_SCREEN_EDGE) / place).min(1.0)
    }
}

/// Puts the eye on an arm that is slanted to hold the target at its place on screen.
///
/// The view never turns, so the player's aim is untouched. Every point of the arm sees the target
/// at the same place, so that holds when a wall shortens it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Slant {
    last_target: Option<LastTarget>,
    /// How far from its place the target is on screen, held to the dead zone.
    dragged: Vec2,
    /// The same, after lag.
    strayed: Spring<Vec2>,
}

/// Where the damped target was in the last frame.
#[derive(Clone, Copy, Debug)]
enum LastTarget {
    FromFeet(Vec3),
    InLevel(Vec3),
}

impl Slant {
    /// Lays the arm out in the draft, from the draft's damped target, which becomes the pivot.
    pub fn place(
        &mut self,
        cx: &Context,
        screen: &ScreenSettings,
        draft: &mut Draft,
        request: &ArmRequest,
    ) {
        let rotation = cx.horizon.rotation(draft.view_angles());
        let narrowing = Vec3::new(request.narrowing(cx), 1.0, 1.0);
        let lens = &cx.screen_lens;
        let home = screen.home();
        let length = request.distance + request.start.z + request.offset.z;
        let is_straight = home + lens.shift == Vec2::ZERO;
        let depth = if is_straight {
            length
        } else {
            length * foreshortening(lens, home)
        };
        let in_use = (depth * draft.last.boom_fraction).max(LEAST_DEPTH);

        let place = self.follow_target(cx, screen, draft, rotation, in_use);
        let damping = damping_in_frame(cx, draft.damping, in_use);
        let pivot = draft.target + limit_damping(cx, screen, damping, rotation, place, in_use);

        let mut arm = ArmLayout::new(
            pivot + rotation * (request.start * narrowing),
            request.offset * narrowing,
        );
        arm.shoulder = request.shoulder * narrowing;
        let aside = -unproject(lens, place, depth);
        arm.offset += aside.extend(request.distance + (depth - length));
        draft.put_on_arm(&cx.horizon, arm);
        draft.shot.pivot = Some(pivot);
        draft.is_composed = true;
    }

    /// Writes where the target is in its dead zone, for a save game.
    pub fn save(&self, memory: &mut Memory) {
        if self.dragged != Vec2::ZERO {
            memory.set_vector("slant.dragged", self.dragged.extend(0.0));
        }
    }

    /// Has the target there again.
    pub fn restore(&mut self, memory: &Memory) {
        self.dragged = memory
            .vector("slant.dragged")
            .unwrap_or_default()
            .truncate();
        self.strayed = Spring::new(self.dragged);
    }

    /// Carries it through a teleport or a shift of the origin.
    pub fn carry(&mut self, jump: &Carry) {
        match &mut self.last_target {
            Some(LastTarget::FromFeet(offset)) => *offset = jump.turned(*offset),
            Some(LastTarget::InLevel(place)) => jump.place(place),
            None => {}
        }
    }

    /// Where on screen the target is let be, after the dead zone, the lag and the limit.
    fn follow_target(
        &mut self,
        cx: &Context,
        screen: &ScreenSettings,
        draft: &Draft,
        rotation: Quat,
        depth: f32,
    ) -> Vec2 {
        let home = screen.home();
        if screen.screen_dead_zone == Vec2::ZERO && screen.screen_lag == 0.0 {
            *self = Self::default();
            return home;
        }
        let step = self.target_step(cx, draft);
        let drift = (rotation.conjugate() * step).truncate() / cx.screen_lens.half_extents(depth);
        self.dragged = screen.in_dead_zone(home + self.dragged + drift) - home;
        self.strayed.shift(drift);
        self.strayed.follow(self.dragged, screen.screen_lag, cx.dt);
        screen.limited(home + self.strayed.value)
    }

    /// How far the damped target has moved in this frame, apart from what a platform did.
    fn target_step(&mut self, cx: &Context, draft: &Draft) -> Vec3 {
        let target = draft.damped_target() - draft.turning_offset;
        let now = if draft.follows_subject {
            LastTarget::FromFeet(target - cx.subject.feet)
        } else {
            LastTarget::InLevel(target)
        };
        match (self.last_target.replace(now), now) {
            (Some(LastTarget::FromFeet(last)), LastTarget::FromFeet(now)) => {
                cx.motion.step + now - last
            }
            (Some(LastTarget::InLevel(last)), LastTarget::InLevel(now)) => now - last,
            _ => Vec3::ZERO,
        }
    }
}

/// The ratio of the target's depth to the length of an arm that holds it at `home`.
///
/// It goes by where the target is meant to be and not by where it has strayed to, or the eye would
/// creep along the view while the target moved within the dead zone.
fn foreshortening(lens: &Lens, home: Vec2) -> f32 {
    let is_perspective = lens.fov_y() > 0.0;
    if is_perspective {
        unproject(lens, home, 1.0).extend(1.0).length_recip()
    } else {
        1.0
    }
}

/// `damping`, shortened if it would take the real target past the limit on screen. The damped
/// target is at `place`, `depth` metres ahead.
fn limit_damping(
    cx: &Context,
    screen: &ScreenSettings,
    damping: Vec3,
    rotation: Quat,
    place: Vec2,
    depth: f32,
) -> Vec3 {
    if damping == Vec3::ZERO {
        return damping;
    }
    let lens = &cx.screen_lens;
    let target = unproject(lens, place, depth).extend(-depth) - rotation.conjugate() * damping;
    let seen_at = project(lens, target);
    let limited = screen.limited(seen_at);
    if limited == seen_at {
        return damping;
    }
    let excess = target.truncate() - unproject(lens, limited, (-target.z).max(LEAST_DEPTH));
    damping + rotation * excess.extend(0.0)
}
