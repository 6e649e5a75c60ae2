//! Turning and widening the view to keep everyone in it.

use camera_core::glam::Vec3;
use camera_core::{Angles, Pose, RenderCamera, ops, smoothstep};

use super::problem::Problem;
use super::setup::Setup;

/// Heads are kept within this fraction of the way to the screen's edges.
pub(crate) const SAFE_AREA: f32 = 0.8;
/// The least that the lens is magnified by. A wider field of view would look like another camera.
pub(crate) const MIN_ZOOM: f32 = 0.6;
/// Radians from the subject within which someone has full weight in the framing.
const FULL_WEIGHT_ANGLE: f32 = 2.0;
/// Radians from the subject beyond which someone has no weight, as no lens could show them both.
const ZERO_WEIGHT_ANGLE: f32 = 2.8;
/// Radians. Half the angle to be covered is capped at this, short of a right angle, where its tangent has a pole.
const MAX_HALF_ANGLE: f32 = 1.4;
/// The least fraction of its distance that a point's depth is taken to be. The vertical angle of a point beside or
/// behind the eye would otherwise be extreme.
const MIN_DEPTH_FRACTION: f32 = 0.5;

/// A change to the aim that has the subject in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reframing {
    pub turn: Angles,
    /// The lens's magnification, from [`MIN_ZOOM`] to 1.
    pub zoom: f32,
}

#[derive(Clone, Copy)]
enum ScreenAxis {
    Horizontal,
    Vertical,
}

impl ScreenAxis {
    /// Radians from the screen's centre to a direction in view space. Positive is right or up.
    fn angle_of(self, in_view: Vec3) -> f32 {
        let depth = -in_view.z;
        match self {
            Self::Horizontal => ops::atan2(in_view.x, depth),
            Self::Vertical => {
                let least_depth = MIN_DEPTH_FRACTION * in_view.length();
                ops::atan2(in_view.y, depth.max(least_depth))
            }
        }
    }

    /// The turn that moves the screen's centre by `angle` along this axis.
    fn turn_by(self, angle: f32) -> Angles {
        match self {
            Self::Horizontal => Angles::new(-angle, 0.0),
            Self::Vertical => Angles::new(0.0, angle),
        }
    }
}

/// Where those who must be shown lie along one axis, in radians from the screen's centre.
struct Spread {
    subject: f32,
    lowest: f32,
    highest: f32,
}

impl Spread {
    /// The half extent, at a depth of 1, of a view that just covers everyone.
    fn half_extent(&self) -> f32 {
        let half_angle = (self.highest - self.lowest) / 2.0;
        ops::tan(half_angle.min(MAX_HALF_ANGLE))
    }

    /// The least turn that brings everyone within `half_fov` of the centre.
    fn least_turn(&self, half_fov: f32) -> f32 {
        let to_show_highest = (self.highest - half_fov).max(0.0);
        to_show_highest.min(self.lowest + half_fov)
    }

    /// As much of `turn` as doesn't push the subject beyond `half_fov`.
    fn keeping_subject(&self, turn: f32, half_fov: f32) -> f32 {
        let least = (self.subject - half_fov).min(0.0);
        let most = (self.subject + half_fov).max(0.0);
        turn.clamp(least, most)
    }
}

impl Problem<'_> {
    /// The view from a setup, and the reframing that is part of it.
    pub(super) fn view(&self, setup: &Setup) -> (RenderCamera, Reframing) {
        let horizon = &self.staging.horizon;
        let head_to_eye = setup.offset(horizon);
        let eye = self.head + head_to_eye;
        let aim = self.aim(-head_to_eye);
        let reframing = self.reframe(eye, aim, -head_to_eye);
        let pose = Pose::new(eye, horizon.rotation(aim + reframing.turn));
        let lens = self.staging.lens.zoomed(reframing.zoom);
        (RenderCamera::new(pose, lens), reframing)
    }

    /// The least change to `aim` that shows everyone from `eye`. If not all fit, the subject is the one who is kept.
    pub(crate) fn reframe(&self, eye: Vec3, aim: Angles, to_subject: Vec3) -> Reframing {
        let mut reframing = Reframing {
            turn: Angles::default(),
            zoom: 1.0,
        };
        // A group shot is centred even if the subject turns out to be alone.
        let is_group_shot = self.centres_everyone() && self.wanted.company > 0.0;
        if !self.shows_others() && !is_group_shot {
            return reframing;
        }

        let safe_half_extents = self.staging.lens.half_extents(1.0) * SAFE_AREA;
        // Horizontal first, because how high something appears depends on how far to the side it is.
        // And again last, because pitching moves things across the screen too.
        for (axis, safe_half_extent) in [
            (ScreenAxis::Horizontal, safe_half_extents.x),
            (ScreenAxis::Vertical, safe_half_extents.y),
            (ScreenAxis::Horizontal, safe_half_extents.x),
        ] {
            let spread = self.spread(axis, eye, aim + reframing.turn, to_subject);
            let zoom_to_fit = safe_half_extent / spread.half_extent();
            reframing.zoom = zoom_to_fit.min(reframing.zoom).max(MIN_ZOOM);

            let half_fov = ops::atan(safe_half_extent / reframing.zoom);
            let turn = if self.centres_everyone() {
                spread.lowest.midpoint(spread.highest)
            } else {
                spread.least_turn(half_fov)
            };
            let turn = spread.keeping_subject(turn, half_fov);
            reframing.turn = reframing.turn + axis.turn_by(turn);
        }
        reframing
    }

    /// With no position on screen given for anyone, those who are shown are centred, from head to foot.
    fn centres_everyone(&self) -> bool {
        self.wanted.position.is_none() && self.wanted.target_x.is_none()
    }

    fn spread(&self, axis: ScreenAxis, eye: Vec3, aim: Angles, to_subject: Vec3) -> Spread {
        let staging = &self.staging;
        let world_to_view = staging.horizon.rotation(aim).conjugate();
        let subject = axis.angle_of(world_to_view * to_subject);
        let mut spread = Spread {
            subject,
            lowest: subject,
            highest: subject,
        };
        let mut include = |point: Vec3| {
            let direction = (point - eye).normalize_or(to_subject);
            let separation = direction.angle_between(to_subject);
            let weight = smoothstep(ZERO_WEIGHT_ANGLE, FULL_WEIGHT_ANGLE, separation);
            let from_subject = axis.angle_of(world_to_view * direction) - subject;
            let angle = subject + from_subject * weight;
            spread.lowest = spread.lowest.min(angle);
            spread.highest = spread.highest.max(angle);
        };
        for other in self.others_shown() {
            include(staging.head_of(other));
        }
        if let Some(target) = self.shown_target() {
            include(staging.head_of(target) + self.target_lead);
        }
        if self.centres_everyone() {
            for other in self.others_shown() {
                include(other.feet);
            }
            include(staging.subject.feet);
        }
        spread
    }
}
