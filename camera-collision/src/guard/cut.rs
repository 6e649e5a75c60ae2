//! The states in which the eye jumps, cut and no room: when to jump, and where to.

use camera_core::glam::Vec3;
use camera_core::{Probe, Spring};

use super::interface::GuardInput;
use super::sphere::{MARGIN, Sphere, clearance};
use super::state::{Eye, State};
use super::tether::Tether;

/// Seconds that the eye may be left behind before a cut, when it knows no way to the subject.
const TIMEOUT_WITHOUT_TETHER: f32 = 0.2;
/// The same when it knows a way, which it needs time to take.
const TIMEOUT_WITH_TETHER: f32 = 1.5;

/// The cut state: puts the eye at `destination`, at rest, and starts the tether afresh.
pub(super) fn jump(
    probe: &Probe,
    previous: &State,
    destination: Sphere,
    tether: &mut Tether,
    input: &GuardInput,
) -> State {
    let Sphere { centre, radius, .. } = destination;
    tether.lose();
    tether.update(probe, centre, centre, input.subject, radius);
    State::Cut {
        eye: Eye {
            sphere: destination,
            velocity: Vec3::ZERO,
            lag: Spring::new(centre - input.goal()),
            left_behind_for: 0.0,
        },
        flagged: is_flagged(previous, centre, input),
    }
}

/// The no-room state: leaves the eye at the goal, and forgets the tether.
pub(super) fn leave_unguarded(previous: &State, tether: &mut Tether, input: &GuardInput) -> State {
    tether.lose();
    State::NoRoom {
        lens: input.lens,
        flagged: is_flagged(previous, input.goal(), input),
    }
}

/// Whether a jump to `landing` is the guard's own doing, which it must tell its caller of.
fn is_flagged(previous: &State, landing: Vec3, input: &GuardInput) -> bool {
    if input.cut {
        return false;
    }
    // A guard with no last eye has nothing to jump from, but moving the eye that it is given is
    // still a jump.
    previous.eye().is_some() || landing.distance(input.goal()) > clearance(&input.lens)
}

/// Where the eye goes when it may jump. `None` if there is room neither there nor at the subject.
pub(super) fn destination(probe: &Probe, input: &GuardInput) -> Option<Sphere> {
    let in_place = || Sphere::fit(probe, input.eye, input.lens);
    let from_subject = || {
        let start = Sphere::fit(probe, input.subject, input.lens)?;
        Some(start.moved_to(probe.reach(start.centre, input.eye, start.radius)))
    };
    let unshaken = if input.leashed {
        from_subject().or_else(in_place)?
    } else {
        in_place().or_else(from_subject)?
    };
    let Sphere { centre, radius, .. } = unshaken;
    Some(unshaken.moved_to(probe.slide(centre, centre + input.shake, radius)))
}

/// Where to cut to, if the eye has been left behind for too long and a cut would help.
pub(super) fn destination_if_overdue(
    probe: &Probe,
    eye: &Eye,
    tether: &Tether,
    input: &GuardInput,
) -> Option<Sphere> {
    let timeout = if tether.is_lost() {
        TIMEOUT_WITHOUT_TETHER
    } else {
        TIMEOUT_WITH_TETHER
    };
    if input.avoid_cuts || eye.left_behind_for <= timeout {
        return None;
    }
    let destination = destination(probe, input)?;
    would_help(probe, eye, &destination).then_some(destination)
}

/// If the goal is inside a wall the eye can never reach it, and a cut would bring it no nearer. So
/// a cut helps only if it takes the eye somewhere that it can't travel to.
fn would_help(probe: &Probe, eye: &Eye, destination: &Sphere) -> bool {
    let here = &eye.sphere;
    // The eye can stick at the mouth of a gap that it would only just fit. The sweep below is a
    // little thinner than the eye, and would call that gap open.
    let is_stuck = eye.left_behind_for > TIMEOUT_WITH_TETHER
        && here.centre.distance(destination.centre) > here.diameter();
    let radius = destination.radius.max(here.radius) - MARGIN;
    is_stuck || !probe.is_clear(here.centre, destination.centre, radius)
}
