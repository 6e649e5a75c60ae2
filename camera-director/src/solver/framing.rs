//! Turning and widening the view to keep everyone in it.

use camera_core::glam::{Vec2, Vec3};
use camera_core::{Angles, smoothstep};

use super::Problem;

/// Heads are kept within this share of the way to the screen's edges.
const SAFE: f32 = 0.8;
/// The least that the lens is magnified by. Wider than this would look like another camera.
pub(super) const WIDEST: f32 = 0.6;
/// Radians from the subject, between which someone goes from counting fully to being out of the question.
const GIVE_UP: [f32; 2] = [1.6, 2.4];

/// A change to the aim that has the subject in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Reframing {
    pub turn: Angles,
    pub zoom: f32,
}

impl Problem<'_> {
    /// The least change to `aim` that shows everyone from `eye`. The subject, which lies `toward`, comes first.
    pub(crate) fn reframe(&self, eye: Vec3, aim: Angles, toward: Vec3) -> Reframing {
        let centres = self.wanted.position.is_none() && self.wanted.target_x.is_none();
        let mut reframing = Reframing {
            turn: Angles::default(),
            zoom: 1.0,
        };
        if self.shown().next().is_none() && !(centres && self.wanted.company > 0.0) {
            return reframing;
        }
        let (staging, half) = (&self.staging, self.staging.lens.half_extents(1.0) * SAFE);
        // Across first, because how high something appears depends on how far to the side it is.
        for axis in 0..2 {
            let to_view = staging.horizon.rotation(aim + reframing.turn).conjugate();
            let angle_of = |way: Vec3| {
                let local = to_view * way;
                Vec2::new(
                    local.x.atan2(-local.z),
                    local.y.atan2((-local.z).max(0.5 * local.length())),
                )[axis]
            };
            let subject = angle_of(toward);
            let heads = self.shown().map(|other| staging.head_of(other));
            let feet = self
                .shown()
                .chain([&staging.subject])
                .map(|other| other.feet)
                .filter(|_| centres);
            let (low, high) = heads
                .chain(feet)
                .fold((subject, subject), |(low, high), point| {
                    let way = (point - eye).normalize_or(toward);
                    let angle = subject
                        + (angle_of(way) - subject)
                            * smoothstep(GIVE_UP[1], GIVE_UP[0], way.angle_between(toward));
                    (low.min(angle), high.max(angle))
                });
            let needed = ((high - low) / 2.0).min(1.4).tan();
            reframing.zoom = (half[axis] / needed).min(reframing.zoom).max(WIDEST);
            let reach = (half[axis] / reframing.zoom).atan();
            let shift = if centres {
                low.midpoint(high)
            } else {
                (high - reach).max(0.0).min(low + reach)
            };
            let shift = shift.clamp((subject - reach).min(0.0), (subject + reach).max(0.0));
            reframing.turn =
                reframing.turn + [Angles::new(-shift, 0.0), Angles::new(0.0, shift)][axis];
        }
        reframing
    }
}
