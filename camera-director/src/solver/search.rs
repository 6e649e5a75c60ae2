//! The search around the ideal view for one that can see.
//!
//! Setups are tried in the order in which constraints are given up: the height changes fastest, then the yaw, and the
//! distance last. A later setup wins only if it has fewer flaws.

use std::f32::consts::PI;

use arrayvec::ArrayVec;
use camera_core::glam::Vec3;
use camera_core::{Probe, ops, wrap_angle};

use super::constraints::Constraint;
use super::inspector::{Inspector, ViewFilter, any_view};
use super::problem::{LINE_MARGIN, Problem};
use super::setup::Setup;
use super::solution::{Flaws, Solution};

/// Degrees to raise the eye by.
const RISES: [f32; 3] = [0.0, 12.0, -12.0];
/// Degrees to go round by. Positive is away from the line of action.
const SWINGS: [f32; 15] = [
    0.0, 8.0, -8.0, 17.0, -17.0, 28.0, -28.0, 42.0, -42.0, 60.0, -60.0, 85.0, -85.0, 120.0, -120.0,
];
/// The fraction of its distance that the eye comes in to, if no direction is flawless at the whole distance.
const CLOSER: f32 = 0.7;
/// The fractions that it comes in to only if nothing else sees the subject.
const CLOSEST: [f32; 2] = [0.45, 0.25];
/// The bounds on a direction's distance over the ideal's. Keeping the target in place is worth no more change of size.
const MIN_DISTANCE_RATIO: f32 = 0.7;
const MAX_DISTANCE_RATIO: f32 = 2.0;
/// The least fraction of the ideal distance at which a point of the trail is used. Nearer ones crowd the subject.
const MIN_TRAIL_FRACTION: f32 = 0.35;
/// Metres. Less extra room than this, a hand's breadth, is no reason to give up more constraints.
const WORTHWHILE_ROOM: f32 = 0.1;
/// A zoom below this has changed the picture enough to count against the size and the position.
const NOTICEABLE_ZOOM: f32 = 0.995;
/// Radians of reframing above which the position on screen counts as given up.
const NOTICEABLE_TURN: f32 = 0.002;

/// A direction that has been sphere cast. One cast gives the room for every distance along it.
struct Direction {
    setup: Setup,
    /// Metres that are free along it.
    room: f32,
}

type Directions = ArrayVec<Direction, { SWINGS.len() * RISES.len() }>;

/// A setup that has room and sees the subject.
#[derive(Clone, Copy)]
struct Sighting {
    setup: Setup,
    flaws: Flaws,
}

/// Keeps the best of the setups that are offered to it.
struct Contest<'a> {
    inspector: &'a Inspector<'a>,
    allowed: ViewFilter<'a>,
    best: Option<Sighting>,
}

impl Contest<'_> {
    /// Offers a setup that has room. It should go on seeing a subject that makes `movement`.
    fn offer(&mut self, setup: Setup, movement: Vec3) {
        let to_beat = self.best.map(|best| best.flaws);
        let inspector = self.inspector;
        if let Some(flaws) = inspector.inspect(&setup, movement, to_beat, self.allowed) {
            self.best = Some(Sighting { setup, flaws });
        }
    }

    fn sees_subject(&self) -> bool {
        self.best.is_some()
    }

    fn is_flawless(&self) -> bool {
        self.best.is_some_and(|best| best.flaws == Flaws::NONE)
    }
}

/// Solves a problem among the world's walls.
pub(crate) struct Search<'a> {
    problem: &'a Problem<'a>,
    inspector: Inspector<'a>,
}

impl<'a> Search<'a> {
    pub(crate) fn new(problem: &'a Problem, probe: &'a Probe) -> Self {
        Self {
            problem,
            inspector: Inspector::new(problem, probe),
        }
    }

    /// The best view that `allowed` passes, or failing that, the one with most room.
    pub(crate) fn best(&self, allowed: ViewFilter) -> Solution {
        let ideal = self.problem.ideal();
        if !self.problem.wanted.visible {
            return self.solution(ideal, Some(Flaws::NONE));
        }

        let mut contest = Contest {
            inspector: &self.inspector,
            allowed,
            best: None,
        };
        let mut directions = Directions::new();
        self.try_directions(ideal, &mut directions, &mut contest);
        if !contest.is_flawless() {
            self.try_closer(&directions, &mut contest);
        }
        if !contest.is_flawless() {
            self.try_trail(ideal, &mut contest);
        }
        if !contest.sees_subject() {
            self.try_closest(&directions, &mut contest);
        }
        if !contest.sees_subject() {
            self.try_any_room(ideal, &mut contest);
        }
        match contest.best {
            Some(best) => self.solution(best.setup, Some(best.flaws)),
            None => self.solution(roomiest(&directions).unwrap_or(ideal), None),
        }
    }

    /// The view from a given eye.
    pub(crate) fn at(&self, eye: Vec3) -> Solution {
        let setup = self.problem.setup_of(eye);
        self.solution(setup, self.flaws_of(&setup))
    }

    /// What a given setup fails to see; `None` if it has no room or doesn't see the subject.
    pub(crate) fn flaws_of(&self, setup: &Setup) -> Option<Flaws> {
        let inspector = &self.inspector;
        if !inspector.has_room(setup) {
            return None;
        }
        inspector.inspect(setup, inspector.movement, None, &any_view)
    }

    /// Tries each direction within `swing` at its whole distance, and records its room for the later steps.
    fn try_directions(&self, ideal: Setup, directions: &mut Directions, contest: &mut Contest) {
        for setup in self.setups_around(ideal, self.problem.wanted.swing) {
            let room = self.inspector.room(&setup);
            directions.push(Direction { setup, room });
            if room >= setup.distance {
                contest.offer(setup, self.inspector.movement);
            }
            if contest.is_flawless() {
                return;
            }
        }
    }

    fn try_closer(&self, directions: &[Direction], contest: &mut Contest) {
        for setup in pulled_in(directions, CLOSER) {
            contest.offer(setup, self.inspector.movement);
            if contest.is_flawless() {
                return;
            }
        }
    }

    /// Tries the points of the trail that are no further than the ideal, oldest first.
    fn try_trail(&self, ideal: Setup, contest: &mut Contest) {
        for point in self.problem.staging.trail {
            let on_trail = self.problem.setup_of(*point);
            let fraction = on_trail.distance / ideal.distance;
            if !(MIN_TRAIL_FRACTION..=1.0).contains(&fraction) {
                continue;
            }
            // The eye is raised if it can be, or the head would hide the way ahead.
            let raised = Setup {
                elevation: on_trail.elevation + ideal.elevation,
                ..on_trail
            };
            for setup in [raised, on_trail] {
                if self.inspector.has_room(&setup) {
                    // An eye on the trail will follow it, so what lies ahead of the subject doesn't concern it.
                    contest.offer(setup, Vec3::ZERO);
                }
                if contest.is_flawless() {
                    return;
                }
            }
        }
    }

    /// Comes in further, and takes the first setup that sees the subject, whatever its flaws.
    fn try_closest(&self, directions: &[Direction], contest: &mut Contest) {
        for fraction in CLOSEST {
            for setup in pulled_in(directions, fraction) {
                contest.offer(setup, self.inspector.movement);
                if contest.sees_subject() {
                    return;
                }
            }
        }
    }

    /// Tries every direction on the ideal's side of the line, whatever the `swing`, as far out as there is room.
    fn try_any_room(&self, ideal: Setup, contest: &mut Contest) {
        for setup in self.setups_around(ideal, PI) {
            let room = self.inspector.room(&setup);
            contest.offer(setup.with_distance(room), Vec3::ZERO);
            if contest.sees_subject() {
                return;
            }
        }
    }

    /// The ideal, and then the other directions on its side of the line that are within `max_swing` radians of it.
    fn setups_around(&self, ideal: Setup, max_swing: f32) -> impl Iterator<Item = Setup> {
        let line_angle = wrap_angle(ideal.yaw - self.problem.line_yaw);
        let side = line_angle.signum();
        let is_in_front = line_angle.abs() < PI / 2.0;
        let away_from_line = if is_in_front { side } else { -side };
        let is_allowed = move |swing: &f32| {
            let from_line = (line_angle + swing) * side;
            let keeps_side = (LINE_MARGIN..=PI - LINE_MARGIN).contains(&from_line);
            *swing == 0.0 || (keeps_side && swing.abs() <= max_swing)
        };
        SWINGS
            .into_iter()
            .map(move |degrees| degrees.to_radians() * away_from_line)
            .filter(is_allowed)
            .flat_map(move |swing| RISES.map(|rise| self.swung(ideal, swing, rise.to_radians())))
    }

    /// The ideal after going round by `swing` and up by `rise`, in radians, at the distance that keeps the framing.
    fn swung(&self, ideal: Setup, swing: f32, rise: f32) -> Setup {
        let yaw = ideal.yaw + swing;
        let elevation = ideal.elevation + rise;
        let has_moved = swing != 0.0 || rise != 0.0;
        let mut distance = ideal.distance;
        // With no size given, it is the target's place on screen that sets the distance.
        if has_moved
            && self.problem.wanted.size.is_none()
            && let Some(for_target) = self.problem.distance_for_target(yaw, elevation)
        {
            distance = for_target;
        }
        let nearest = MIN_DISTANCE_RATIO * ideal.distance;
        let furthest = MAX_DISTANCE_RATIO * ideal.distance;
        Setup::new(yaw, elevation, distance.clamp(nearest, furthest))
    }

    fn solution(&self, setup: Setup, flaws: Option<Flaws>) -> Solution {
        let wanted = &self.problem.wanted;
        let (view, reframing) = self.problem.view(&setup);
        let widened = reframing.zoom < NOTICEABLE_ZOOM;
        let turned = ops::hypot(reframing.turn.yaw, reframing.turn.pitch) > NOTICEABLE_TURN;

        let mut relaxed = self.problem.unmet(&setup);
        if widened && wanted.size.is_some() {
            relaxed.insert(Constraint::Size);
        }
        if (widened || turned) && wanted.position.is_some() {
            relaxed.insert(Constraint::Position);
        }
        if flaws.is_none_or(Flaws::misses_someone) {
            relaxed.insert(Constraint::Visibility);
        }
        Solution {
            view,
            relaxed,
            setup,
            flaws,
        }
    }
}

/// Each direction at a fraction of its distance, if it has room for that.
fn pulled_in(directions: &[Direction], fraction: f32) -> impl Iterator<Item = Setup> {
    directions.iter().filter_map(move |direction| {
        let distance = fraction * direction.setup.distance;
        (direction.room >= distance).then_some(direction.setup.with_distance(distance))
    })
}

/// The direction with most room, as far out as it goes. Earlier directions give up less, so they win near ties.
fn roomiest(directions: &[Direction]) -> Option<Setup> {
    let (mut best, others) = directions.split_first()?;
    for other in others {
        if other.room > best.room + WORTHWHILE_ROOM {
            best = other;
        }
    }
    Some(Setup::new(best.setup.yaw, best.setup.elevation, best.room))
}
