//! A known way from the eye to the subject, kept up to date as both move.

use arrayvec::ArrayVec;
use camera_core::Probe;
use camera_core::glam::Vec3;

/// A way with more points than this is too long to take, and counts as lost.
const MAX_POINTS: usize = 24;
/// The fraction of the radius that must be clear along a leg that ends at a new corner. Such a leg
/// may graze the obstacle, which the eye will slide around.
const GRAZING_RADIUS_FRACTION: f32 = 0.5;
/// Steps of the search for a waypoint. Each costs a sweep, and four find it to a sixteenth of a
/// leg.
const BISECTIONS: usize = 4;

/// A rope from the eye to the subject that wraps around whatever comes between them: a way that is
/// known to be clear.
///
/// ```text
///   eye ------- points[0]
///       ######     |
///       ######  points[1], the subject
/// ```
#[derive(Clone, Debug, Default)]
pub(super) struct Tether {
    /// The corners from the eye's end, and last the subject. Empty when the way is lost.
    points: ArrayVec<Vec3, MAX_POINTS>,
}

/// The way along the tether, and on from the subject to where the eye should end up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Detour {
    /// The point of the way to head straight for.
    pub waypoint: Vec3,
    /// Metres from the eye to the end, by way of the waypoint.
    pub length: f32,
}

/// The tether could not follow one of its ends.
struct Lost;

impl Tether {
    pub(super) fn points(&self) -> &[Vec3] {
        &self.points
    }

    /// The subject's end, unless the way is lost.
    pub(super) fn subject(&self) -> Option<Vec3> {
        self.points.last().copied()
    }

    pub(super) fn is_lost(&self) -> bool {
        self.points.is_empty()
    }

    /// Whether it runs from the eye to the subject with no corner.
    pub(super) fn is_straight(&self) -> bool {
        self.points.len() == 1
    }

    pub(super) fn shift(&mut self, offset: Vec3) {
        for point in &mut self.points {
            *point += offset;
        }
    }

    /// Forgets the way, until the eye next sees the subject.
    pub(super) fn lose(&mut self) {
        self.points.clear();
    }

    /// Notes that nothing is between the eye and the subject.
    pub(super) fn straighten(&mut self, subject: Vec3) {
        self.points.clear();
        self.points.push(subject);
    }

    /// Follows both ends through a frame in which the eye went straight from `eye_before` to `eye`.
    pub(super) fn update(
        &mut self,
        probe: &Probe,
        eye_before: Vec3,
        eye: Vec3,
        subject: Vec3,
        radius: f32,
    ) {
        let Some(subject) = probe.push_out(subject, radius) else {
            self.lose();
            return;
        };
        let legs = LegTest { probe, radius };
        if legs.is_clear(subject, eye) {
            self.straighten(subject);
            return;
        }
        let followed = self
            .follow_subject(&legs, eye_before, subject)
            .and_then(|()| self.follow_eye(&legs, eye_before, eye));
        if followed.is_err() {
            self.lose();
        }
    }

    /// Moves the last point to `subject`. If the subject has gone out of sight of the point before,
    /// its old place becomes a corner.
    fn follow_subject(
        &mut self,
        legs: &LegTest,
        eye_before: Vec3,
        subject: Vec3,
    ) -> Result<(), Lost> {
        let subject_before = self.points.pop().ok_or(Lost)?;
        let last_corner = self.points.last().copied().unwrap_or(eye_before);
        if !legs.is_clear(last_corner, subject) {
            if !legs.at_most_grazes(subject_before, subject) {
                return Err(Lost);
            }
            self.points.push(subject_before);
        }
        self.points.try_push(subject).map_err(|_| Lost)
    }

    /// Drops the first corner if the eye sees past it. If the eye has instead lost sight of the
    /// first point, its old place becomes a corner.
    fn follow_eye(&mut self, legs: &LegTest, eye_before: Vec3, eye: Vec3) -> Result<(), Lost> {
        if self.points.len() > 1 && legs.is_clear(eye, self.points[1]) {
            self.points.remove(0);
            return Ok(());
        }
        let first = self.points[0];
        if legs.is_clear(eye, first) {
            return Ok(());
        }
        if !legs.at_most_grazes(eye_before, first) {
            return Err(Lost);
        }
        self.points.try_insert(0, eye_before).map_err(|_| Lost)
    }

    /// The way from `eye` along the tether, and on from the subject to `end`.
    ///
    /// The eye sees the first point. Bisecting the leg after it finds the furthest point there that
    /// the eye also sees, so that the eye rounds the corner instead of visiting it.
    pub(super) fn detour(&self, probe: &Probe, eye: Vec3, end: Vec3, radius: f32) -> Detour {
        let legs = LegTest { probe, radius };
        let mut ahead = self.points.iter().copied().chain([end]);
        let first = ahead.next().unwrap_or(end);
        let second = ahead.next().unwrap_or(end);

        // A leg that the sphere only grazes has no clear point further on, so the eye would stall on
        // it. It slides along such a leg instead.
        let legs = if legs.is_clear(first, second) {
            legs
        } else {
            let radius = radius * GRAZING_RADIUS_FRACTION;
            LegTest { probe, radius }
        };
        let mut seen = first;
        let mut unseen = second;
        for _ in 0..BISECTIONS {
            let middle = seen.midpoint(unseen);
            if legs.is_clear(eye, middle) {
                seen = middle;
            } else {
                unseen = middle;
            }
        }

        let mut length = eye.distance(seen) + seen.distance(second);
        let mut from = second;
        for to in ahead {
            length += from.distance(to);
            from = to;
        }
        Detour {
            waypoint: seen,
            length,
        }
    }
}

/// Asks whether the guard's sphere can take a straight leg of the way.
struct LegTest<'a> {
    probe: &'a Probe<'a>,
    radius: f32,
}

impl LegTest<'_> {
    /// The sweep is a skin thinner than the sphere, so that an end may rest against a surface.
    fn is_clear(&self, from: Vec3, to: Vec3) -> bool {
        self.probe.is_clear(from, to, self.radius - Probe::SKIN)
    }

    fn at_most_grazes(&self, from: Vec3, to: Vec3) -> bool {
        let radius = self.radius * GRAZING_RADIUS_FRACTION;
        self.probe.is_clear(from, to, radius)
    }
}

#[cfg(test)]
mod tests {
    use camera_core::EmptyWorld;

    use super::*;
    use crate::test_world::{Blocks, at};

    const RADIUS: f32 = 0.2;

    /// A square pillar from -1 to 1.
    fn pillar() -> Blocks {
        Blocks::default().with_wall(-1.0..1.0, -1.0..1.0)
    }

    fn through(points: &[Vec3]) -> Tether {
        Tether {
            points: points.iter().copied().collect(),
        }
    }

    /// The tether's points after a frame beside the pillar.
    fn after_frame(points: &[Vec3], eye_before: Vec3, eye: Vec3, subject: Vec3) -> Vec<Vec3> {
        let mut tether = through(points);
        tether.update(&pillar().probe(), eye_before, eye, subject, RADIUS);
        tether.points().to_vec()
    }

    #[test]
    fn a_subject_in_sight_straightens_a_bent_or_lost_tether() {
        let eye = at(2.0, 2.0);
        let subject = at(2.0, -2.0);
        let bent = [at(5.0, 5.0), at(5.0, -5.0), subject];
        assert_eq!(after_frame(&bent, eye, eye, subject), [subject]);
        assert_eq!(after_frame(&[], eye, eye, subject), [subject]);
    }

    #[test]
    fn a_lost_tether_stays_lost_while_the_subject_is_hidden() {
        let eye = at(0.0, 2.0);
        assert!(after_frame(&[], eye, eye, at(0.0, -2.0)).is_empty());
    }

    #[test]
    fn a_subject_that_goes_around_a_corner_leaves_a_point_there() {
        let eye = at(2.0, 2.0);
        let corner = at(2.0, -2.0);
        let subject = at(0.0, -2.0);
        assert_eq!(after_frame(&[corner], eye, eye, subject), [corner, subject]);
    }

    #[test]
    fn an_eye_that_goes_around_a_corner_leaves_a_point_there() {
        let corner = at(2.0, 2.0);
        let subject = at(2.0, -2.0);
        let points = after_frame(&[subject], corner, at(0.0, 2.0), subject);
        assert_eq!(points, [corner, subject]);
    }

    #[test]
    fn a_corner_that_the_eye_sees_past_is_dropped() {
        let points = [at(2.0, 2.0), at(2.0, -2.0), at(0.0, -2.0)];
        let after = after_frame(&points, at(0.0, 2.0), at(1.8, 2.0), points[2]);
        assert_eq!(after, points[1..]);
    }

    #[test]
    fn a_subject_that_passes_through_a_wall_loses_the_tether() {
        let eye = at(0.0, 4.0);
        assert!(after_frame(&[at(0.0, 2.0)], eye, eye, at(0.0, -2.0)).is_empty());
    }

    #[test]
    fn a_wall_that_comes_down_across_the_first_leg_loses_the_tether() {
        let eye = at(0.0, 2.0);
        let points = [at(0.0, -2.0), at(0.0, -4.0)];
        assert!(after_frame(&points, eye, eye, points[1]).is_empty());
    }

    #[test]
    fn a_tether_is_lost_when_it_needs_one_point_too_many() {
        let points_after_a_lap = |corners: usize| {
            let lap = [at(2.0, 2.0), at(2.0, -2.0), at(-2.0, -2.0), at(-2.0, 2.0)];
            let eye = at(0.0, 1.5);
            let mut points: Vec<_> = lap.into_iter().cycle().take(corners - 2).collect();
            points.extend([at(2.0, 2.0), at(2.0, -2.0)]);
            after_frame(&points, eye, eye, at(0.0, -2.0)).len()
        };
        assert_eq!(points_after_a_lap(MAX_POINTS - 1), MAX_POINTS);
        assert_eq!(points_after_a_lap(MAX_POINTS), 0);
    }

    #[test]
    fn a_detour_heads_for_the_last_sixteenth_of_the_second_leg_that_is_in_sight() {
        // From (0, 2), the pillar's corner at (1, 1) hides the leg below z = 0.49.
        let tether = through(&[at(2.0, 2.0), at(2.0, -2.0)]);
        let detour = tether.detour(&pillar().probe(), at(0.0, 2.0), at(0.0, -2.0), RADIUS);
        assert_eq!(detour.waypoint, at(2.0, 0.5));
        let length = 2.5 + 2.5 + 2.0;
        assert!((detour.length - length).abs() < 1e-5, "{detour:?}");
    }

    #[test]
    fn a_detour_in_the_open_heads_almost_for_its_end() {
        let probe = Probe::new(&EmptyWorld, &[]);
        let detour = through(&[at(0.0, 0.0)]).detour(&probe, at(0.0, 0.0), at(16.0, 0.0), RADIUS);
        assert_eq!(detour.waypoint, at(15.0, 0.0));
        assert_eq!(detour.length, 16.0);
    }
}
