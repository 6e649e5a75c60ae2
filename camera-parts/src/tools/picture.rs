//! Fitting several subjects into the picture from a given eye. It never asks the world.

use camera_core::glam::{Quat, Vec2, Vec3};
use camera_core::parts::Draft;
use camera_core::{AngleLimits, Angles, Context, Subject, ops, smoothstep, soft_limit};

/// Bodies are kept within this fraction of the screen. The rest is for the view's lag.
const SAFE_FRAME: f32 = 0.85;
/// Bodies move sideways most, so the view starts to turn for them at this fraction of that width.
const SIDE_FRACTION: f32 = 0.8;
/// Fractions of a body's height. The subject is kept in the picture from chest to eyes, and the
/// others from hips to eyes.
const HIPS: f32 = 0.5;
const CHEST: f32 = 0.72;
const EYES: f32 = 0.92;
/// Heights of the subject. From nearer than this its body fills any lens, so the picture is fitted
/// as if the eye were this far back.
const NEAREST_EYE: f32 = 0.45;
/// The cosine of 100°. Someone who is further than this from the subject, as seen from the eye,
/// begins to be given up, since no lens would hold both.
const FAR_APART: f32 = -0.17;
/// The cosine of 140°, at which they no longer count.
const HOPELESS: f32 = -0.77;
/// A point beside or behind the eye counts as this fraction of its distance ahead, which puts it
/// far off screen on its own side.
const LEAST_DEPTH_FRACTION: f32 = 0.15;
/// The least cosine of the pitch by which a turn across the screen is divided to give a yaw.
const LEAST_LEVEL: f32 = 0.5;

/// The subject and the others, as they lie around one eye.
pub(crate) struct Picture<'a, Others> {
    cx: &'a Context<'a>,
    /// Each has a weight from 0 to 1.
    others: Others,
    /// From the subject's feet, which keeps it precise far from the origin.
    eye: Vec3,
    /// The tangents of half the safe frame, before any widening.
    safe_frame: Vec2,
}

impl<'a, Others: Iterator<Item = Subject> + Clone> Picture<'a, Others> {
    /// `eye` is in the world, and `forward` is about the way that it looks.
    pub(crate) fn new(
        cx: &'a Context<'a>,
        others: Others,
        draft: &Draft,
        eye: Vec3,
        forward: Vec3,
    ) -> Self {
        let eye = eye - cx.subject.feet;
        let head = cx.horizon.up() * (EYES * cx.subject.height);
        let too_near_by = (NEAREST_EYE * cx.subject.height - eye.distance(head)).max(0.0);
        Self {
            cx,
            others,
            eye: eye - forward * too_near_by,
            safe_frame: draft.plain_lens.half_extents(1.0) * SAFE_FRAME,
        }
    }

    /// The nearest angles to `from` that hold everyone. Where a lens that is widened by
    /// `max_widening` can't, they hold the subject, and come as near to the others as that allows.
    pub(crate) fn angles(&self, from: Angles, limits: &AngleLimits, max_widening: f32) -> Angles {
        let widest = self.safe_frame * max_widening;
        let usual = self.safe_frame * Vec2::new(SIDE_FRACTION, 1.0);

        // Something overhead is not far to the side, even if it is a little behind the eye.
        let across = |point: Vec3| {
            let least_depth = point.y.abs() / 2.0 - point.x.abs();
            ops::atan2(point.x, (-point.z).max(least_depth))
        };
        let rightward = self.turn_along(from, across, usual.x, widest.x);
        let turned = from + Angles::new(yaw_for(rightward, from.pitch), 0.0);

        // Something that is off the side of the screen counts as at its edge, where it will come in.
        let upward =
            |point: Vec3| ops::atan2(point.y, depth_of(point).max(point.x.abs() / widest.x));
        let rise = self.turn_along(turned, upward, usual.y, widest.y);
        limits.clamp(turned + Angles::new(0.0, rise))
    }

    /// The ratio by which the lens must widen to hold everyone from these angles, apart from those
    /// who are given up. It is at least 1.
    pub(crate) fn widening(&self, angles: Angles) -> f32 {
        let points = self.subject_points().into_iter().chain(self.other_points());
        self.widening_for(points, angles)
    }

    /// The same with nobody given up, which tells whether an eye is any good.
    pub(crate) fn widening_for_all(&self, angles: Angles) -> f32 {
        let subject = self.toward_subject().normalize_or_zero();
        let heads = self.others.clone().map(|other| {
            let head = self.toward(&other, EYES).normalize_or_zero();
            subject.lerp(head, other.weight)
        });
        self.widening(angles).max(self.widening_for(heads, angles))
    }

    /// `angles`, turned further if they would let the subject off the screen of a lens that is
    /// widened by `widening`.
    pub(crate) fn with_subject_on_screen(&self, angles: Angles, widening: f32) -> Angles {
        let subject = self.to_view(angles) * self.toward_subject();
        let depth = (-subject.z).max(0.0);
        let knee = self.safe_frame * widening;
        let excess = |aside: f32, knee_slope: f32| {
            let angle = ops::atan2(aside, depth);
            let edge = ops::atan(knee_slope / SAFE_FRAME);
            angle - soft_limit(angle.abs(), ops::atan(knee_slope), edge).copysign(angle)
        };
        let yaw = yaw_for(excess(subject.x, knee.x), angles.pitch);
        angles + Angles::new(yaw, excess(subject.y, knee.y))
    }

    fn widening_for(&self, points: impl Iterator<Item = Vec3>, angles: Angles) -> f32 {
        let to_view = self.to_view(angles);
        let mut widening = 1f32;
        for point in points {
            let point = to_view * point;
            let place = point.truncate().abs() / (self.safe_frame * depth_of(point));
            widening = widening.max(place.max_element());
        }
        widening
    }

    /// Radians to turn along one axis of the screen. `angle_of` gives the angle along it of a point
    /// in the view's space. The slopes are the tangents of half the frame, as it is and at its widest.
    fn turn_along(
        &self,
        from: Angles,
        angle_of: impl Fn(Vec3) -> f32,
        usual_slope: f32,
        widest_slope: f32,
    ) -> f32 {
        let to_view = self.to_view(from);
        let angle_in_view = |point: Vec3| angle_of(to_view * point);
        let subject = Span::NOTHING.with(self.subject_points().map(angle_in_view));
        let everyone = subject.with(self.other_points().map(angle_in_view));
        // Turning comes first, so the lens is only taken to be as wide as the span needs.
        let needed = everyone.half_width().max(ops::atan(usual_slope));
        let half_view = needed.min(ops::atan(widest_slope));
        let for_everyone = everyone.nearest_centre(0.0, half_view);
        subject.nearest_centre(for_everyone, half_view)
    }

    fn to_view(&self, angles: Angles) -> Quat {
        self.cx.horizon.rotation(angles).conjugate()
    }

    /// From the eye to the middle of what is kept of the subject.
    fn toward_subject(&self) -> Vec3 {
        let [low, high] = self.subject_points();
        low.midpoint(high)
    }

    fn subject_points(&self) -> [Vec3; 2] {
        [CHEST, EYES].map(|fraction| self.toward(&self.cx.subject, fraction))
    }

    /// Directions to the others. One that counts less is drawn toward the subject, so that it can
    /// be faded in and out.
    fn other_points(&self) -> impl Iterator<Item = Vec3> {
        let subject = self.toward_subject().normalize_or_zero();
        self.others.clone().flat_map(move |other| {
            [HIPS, EYES].map(|fraction| {
                let direction = self.toward(&other, fraction).normalize_or_zero();
                let hope = smoothstep(HOPELESS, FAR_APART, direction.dot(subject));
                subject.lerp(direction, other.weight * hope)
            })
        })
    }

    /// From the eye to the point at a fraction of someone's height.
    fn toward(&self, one: &Subject, fraction: f32) -> Vec3 {
        let feet = one.feet - self.cx.subject.feet;
        feet + self.cx.horizon.up() * (fraction * one.height) - self.eye
    }
}

/// The radians of yaw that turn a view at `pitch` to the right by `rightward` radians on screen.
fn yaw_for(rightward: f32, pitch: f32) -> f32 {
    -rightward / ops::cos(pitch).max(LEAST_LEVEL)
}

/// How far ahead a point in the view's space is taken to be.
fn depth_of(point: Vec3) -> f32 {
    let least = (LEAST_DEPTH_FRACTION * point.length()).max(f32::EPSILON);
    (-point.z).max(least)
}

/// A range of angles along one axis of the screen, in radians.
#[derive(Clone, Copy)]
struct Span {
    low: f32,
    high: f32,
}

impl Span {
    const NOTHING: Self = Self {
        low: f32::INFINITY,
        high: f32::NEG_INFINITY,
    };

    fn with(mut self, angles: impl IntoIterator<Item = f32>) -> Self {
        for angle in angles {
            self.low = self.low.min(angle);
            self.high = self.high.max(angle);
        }
        self
    }

    fn half_width(self) -> f32 {
        (self.high - self.low) / 2.0
    }

    /// The nearest centre to `wanted` for a view that holds this span, or the span's middle if none
    /// does.
    fn nearest_centre(self, wanted: f32, half_view: f32) -> f32 {
        let middle = self.low.midpoint(self.high);
        let slack = (half_view - self.half_width()).max(0.0);
        wanted.max(middle - slack).min(middle + slack)
    }
}
