//! A rail or a guide, open or closed, measured in metres along it. Its points are given and taken in
//! the game's world, where they are precise.

use std::ptr;

use camera_core::glam::Vec3;
use camera_core::{Context, Spline};

/// Metres within which a closed path's last point is only its first again.
const SAME_POINT: f32 = 1e-3;
/// A path needs this many points to enclose anything.
const LEAST_CLOSED_POINTS: usize = 3;

#[derive(Clone, Debug)]
pub(super) struct Track {
    /// The path as it is in the settings.
    authored: Spline,
    closing_was_asked: bool,
    /// If it is closed: the path with a further point at each end from the other side of the seam,
    /// so that the seam is as smooth as the rest.
    wrapped: Option<Spline>,
    /// Metres along that at which the track starts.
    start: f32,
    length: f32,
}

impl Track {
    /// The track for a setting. `kept` saves closing it again in every frame.
    pub(super) fn of<'a>(kept: &'a mut Option<Self>, path: &Spline, closed: bool) -> &'a Self {
        // Clones of a path share their points.
        kept.take_if(|track| {
            !ptr::eq(track.authored.points(), path.points()) || track.closing_was_asked != closed
        });
        kept.get_or_insert_with(|| Self::new(path, closed))
    }

    fn new(path: &Spline, closed: bool) -> Self {
        let mut track = Self {
            authored: path.clone(),
            closing_was_asked: closed,
            wrapped: None,
            start: 0.0,
            length: path.length(),
        };
        if closed && let Some(wrapped) = wrap(path.points()) {
            let last_but_one = wrapped.points().len() - 2;
            track.start = wrapped.distance_to_point(1.0);
            track.length = wrapped.distance_to_point(last_but_one as f32) - track.start;
            track.wrapped = Some(wrapped);
        }
        track
    }

    pub(super) fn length(&self) -> f32 {
        self.length
    }

    pub(super) fn is_closed(&self) -> bool {
        self.wrapped.is_some()
    }

    pub(super) fn points(&self) -> &[Vec3] {
        self.path().points()
    }

    /// A distance brought onto the track: round it if it is closed, and held at its ends if not.
    pub(super) fn onto(&self, distance: f32) -> f32 {
        if self.is_closed() {
            distance.rem_euclid(self.length)
        } else {
            distance.clamp(0.0, self.length)
        }
    }

    /// Metres from one distance along it to another, the short way round if it is closed.
    pub(super) fn gap(&self, from: f32, to: f32) -> f32 {
        if !self.is_closed() {
            return to - from;
        }
        let half = self.length / 2.0;
        (to - from + half).rem_euclid(self.length) - half
    }

    pub(super) fn at(&self, cx: &Context, distance: f32) -> Vec3 {
        let along = self.start + self.onto(distance);
        self.path().at_shifted(along, cx.origin) + cx.origin_remainder
    }

    pub(super) fn direction(&self, distance: f32) -> Vec3 {
        self.path().direction(self.start + self.onto(distance))
    }

    /// How far along it comes closest to `point`.
    pub(super) fn closest(&self, cx: &Context, point: Vec3) -> f32 {
        self.closest_between(cx, point, 0.0, self.length)
    }

    /// The same, within `reach` metres either way of `around`.
    pub(super) fn closest_near(&self, cx: &Context, point: Vec3, around: f32, reach: f32) -> f32 {
        let low = around - reach;
        let high = around + reach;
        let this_side = self.closest_between(cx, point, low, high);
        let over_the_seam = if !self.is_closed() {
            return this_side;
        } else if low < 0.0 {
            self.closest_between(cx, point, low + self.length, self.length)
        } else if high > self.length {
            self.closest_between(cx, point, 0.0, high - self.length)
        } else {
            return this_side;
        };
        let miss = |distance: f32| point.distance(self.at(cx, distance));
        if miss(over_the_seam) < miss(this_side) {
            over_the_seam
        } else {
            this_side
        }
    }

    fn closest_between(&self, cx: &Context, point: Vec3, low: f32, high: f32) -> f32 {
        let within = self.start + low.max(0.0)..=self.start + high.min(self.length);
        let point = point - cx.origin_remainder;
        self.path().closest_shifted(point, cx.origin, within) - self.start
    }

    fn path(&self) -> &Spline {
        self.wrapped.as_ref().unwrap_or(&self.authored)
    }
}

/// Whether a path ends where it starts.
pub(super) fn ends_meet(points: &[Vec3]) -> bool {
    matches!(points, [first, .., last] if first.distance(*last) < SAME_POINT)
}

/// The last point, all of them, and the first two again; `None` if they are too few to close.
fn wrap(mut points: &[Vec3]) -> Option<Spline> {
    if ends_meet(points) {
        points = &points[..points.len() - 1];
    }
    if points.len() < LEAST_CLOSED_POINTS {
        return None;
    }
    let last = &points[points.len() - 1..];
    Spline::new([last, points, &points[..2]].concat()).ok()
}
