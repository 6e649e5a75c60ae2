//! The level as the judge sees it: by ray casts, and with none of the cameras' sphere casts.

use camera_kit::Pose;
use camera_kit::glam::DVec3;

use super::solid::{RayHit, Solid};

/// Metres. A shorter segment has no reliable direction, and nothing blocks it.
const MIN_SEGMENT_LENGTH: f64 = 1e-9;

/// A stage with its doors and lifts where they are at one time.
#[derive(Clone)]
pub struct Moment<'a> {
    pub(super) still: Option<&'a Solid>,
    pub(super) movers: Vec<Placed<'a>>,
}

/// A door or a lift. A question about it is taken back to where it rests, and the answer brought forward.
#[derive(Clone, Copy)]
pub(super) struct Placed<'a> {
    pub solid: &'a Solid,
    pub displacement: Pose,
    /// The centre of a sphere around it, where it is now.
    centre: DVec3,
    radius: f64,
}

impl<'a> Placed<'a> {
    fn new(solid: &'a Solid, displacement: Pose) -> Self {
        let [min, max] = solid.bounds();
        Self {
            solid,
            displacement,
            centre: displacement.to_world(min.midpoint(max)).as_dvec3(),
            radius: f64::from(min.distance(max)) / 2.0,
        }
    }

    pub(super) fn may_be_within(&self, point: DVec3, distance: f64) -> bool {
        self.centre.distance(point) <= self.radius + distance
    }

    fn to_rest(self, point: DVec3) -> DVec3 {
        let Pose {
            position, rotation, ..
        } = self.displacement;
        rotation.as_dquat().conjugate() * (point - position.as_dvec3())
    }

    fn cast_ray(&self, from: DVec3, direction: DVec3, max_distance: f64) -> Option<RayHit> {
        if !self.may_be_within(from, max_distance) {
            return None;
        }
        let turn = self.displacement.rotation;
        let direction = turn.as_dquat().conjugate() * direction;
        let mut hit = self
            .solid
            .cast_ray(self.to_rest(from), direction, max_distance)?;
        hit.normal = turn * hit.normal;
        Some(hit)
    }
}

impl<'a> Moment<'a> {
    pub(super) fn new(
        still: Option<&'a Solid>,
        movers: impl IntoIterator<Item = (&'a Solid, Pose)>,
    ) -> Self {
        let movers = movers
            .into_iter()
            .map(|(solid, displacement)| Placed::new(solid, displacement));
        Self {
            still,
            movers: movers.collect(),
        }
    }

    /// `direction` is a unit vector.
    pub fn cast_ray(&self, from: DVec3, direction: DVec3, max_distance: f64) -> Option<RayHit> {
        let on_still = self
            .still
            .and_then(|solid| solid.cast_ray(from, direction, max_distance));
        let on_movers = self
            .movers
            .iter()
            .filter_map(|mover| mover.cast_ray(from, direction, max_distance));
        on_still
            .into_iter()
            .chain(on_movers)
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// Whether a surface lies between two points.
    pub fn blocks(&self, from: DVec3, to: DVec3) -> bool {
        let (direction, length) = (to - from).normalize_and_length();
        length > MIN_SEGMENT_LENGTH && self.cast_ray(from, direction, length).is_some()
    }

    /// Whether a point passed through a surface, or a surface through it, as it went from its place at
    /// an `earlier` moment of the same stage to its place in this one.
    pub fn is_crossed(&self, earlier: &Self, from: DVec3, to: DVec3) -> bool {
        let blocks = |solid, from, to| Moment::new(solid, []).blocks(from, to);
        let mut movers = earlier.movers.iter().zip(&self.movers);
        blocks(self.still, from, to)
            || movers
                .any(|(before, now)| blocks(Some(now.solid), before.to_rest(from), now.to_rest(to)))
    }

    /// Whether any surface is within `distance` of `point`.
    pub fn is_within(&self, point: DVec3, distance: f64) -> bool {
        let is_near = |mover: &Placed| {
            mover.may_be_within(point, distance)
                && mover.solid.is_within(mover.to_rest(point), distance)
        };
        self.still
            .is_some_and(|solid| solid.is_within(point, distance))
            || self.movers.iter().any(is_near)
    }
}
