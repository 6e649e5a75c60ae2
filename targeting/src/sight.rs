//! Lines of sight from the character to lock points.

use camera_core::glam::Vec3;
use camera_core::{Probe, Surface, World};

use crate::candidate::LockPoint;
use crate::{Candidate, Lock, Situation};

/// The most lock points of one candidate that are tried after its most central one, to bound the rays.
const MAX_OTHER_POINTS: usize = 3;

/// A lock on one point of a candidate. It casts one ray, to find whether the point is in sight.
pub(crate) fn lock_on(
    situation: &Situation,
    world: &dyn World,
    candidate: &Candidate,
    point: LockPoint,
) -> Lock {
    let ignored = [candidate.id, situation.character_id.unwrap_or(candidate.id)];
    let probe = Probe::new(world, &ignored).meeting(&[Surface::Solid]);
    let in_sight = probe.is_clear(situation.character, point.position, 0.0);
    let velocity = if candidate.velocity.length().is_finite() {
        candidate.velocity
    } else {
        Vec3::ZERO
    };
    Lock {
        id: candidate.id,
        point: point.index,
        from: situation.character,
        to: point.position,
        velocity,
        in_sight,
    }
}

/// The candidate's lock point that is nearest to the screen's centre.
pub(crate) fn most_central_point(
    situation: &Situation,
    candidate: &Candidate,
) -> Option<LockPoint> {
    let angle = |point: &LockPoint| situation.off_centre(point.position);
    candidate
        .lock_points()
        .min_by(|a, b| angle(a).total_cmp(&angle(b)))
}

/// A lock on the `preferred` point if that is in sight, or else on the first of a few others that is.
pub(crate) fn lock_in_sight(
    situation: &Situation,
    world: &dyn World,
    candidate: &Candidate,
    preferred: LockPoint,
) -> Option<Lock> {
    let others = candidate
        .lock_points()
        .filter(|point| point.index != preferred.index)
        .take(MAX_OTHER_POINTS);
    std::iter::once(preferred)
        .chain(others)
        .map(|point| lock_on(situation, world, candidate, point))
        .find(|lock| lock.in_sight)
}
