//! Lines of sight from the character to lock points.

use camera_core::glam::Vec3;
use camera_core::{Probe, Surface, Sweep, World};

use crate::candidate::LockPoint;
use crate::{Candidate, Lock, Situation};

/// The most lock points of one candidate that are tried after its most central one, to bound the rays.
const MAX_OTHER_POINTS: usize = 3;

/// Metres from where it sees within which a character's own body ends.
const BODY_REACH: f32 = 1.5;
/// Room for the ids of the candidate, the character, and all that its subject ignores.
const MAX_IGNORED: usize = 8;

/// A lock on one point of a candidate. It casts a ray, to find whether the point is in sight.
pub(crate) fn lock_on(
    situation: &Situation,
    world: &dyn World,
    candidate: &Candidate,
    point: LockPoint,
) -> Lock {
    let in_sight = is_in_sight(situation, world, candidate.id, point.position);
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

fn is_in_sight(situation: &Situation, world: &dyn World, candidate: u64, point: Vec3) -> bool {
    let of_subject = situation.subject.map(|subject| subject.ignored_ids());
    let own_ids = of_subject.as_deref().unwrap_or_default().iter();
    let mut ignored = [candidate; MAX_IGNORED];
    for (slot, id) in ignored[1..]
        .iter_mut()
        .zip(own_ids.chain(&situation.character_id))
    {
        *slot = *id;
    }
    let probe = Probe::new(world, &ignored).meeting(&[Surface::Solid]);
    let Some(first) = probe.sweep(&Sweep::between(situation.character, point, 0.0)) else {
        return true;
    };
    let knows_own_id = situation.character_id.is_some() || situation.subject.is_some();
    if knows_own_id || !first.started_inside {
        return false;
    }
    // The ray started in the character's own body. Ignoring that by its id would also ignore any
    // wall that shares the id, so a ray comes back from the far end, and must get as far as the body.
    let back = Sweep::between(point, situation.character, 0.0);
    let last = probe.sweep(&back);
    last.is_none_or(|hit| hit.id == first.id && back.distance - hit.distance < BODY_REACH)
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
