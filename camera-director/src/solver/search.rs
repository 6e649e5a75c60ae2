//! The search around the ideal view for one that can see. Its loops nest in the order in which constraints are given up.

use std::f32::consts::PI;

use arrayvec::ArrayVec;
use camera_collision::clearance;
use camera_core::glam::Vec3;
use camera_core::{Probe, RenderCamera, wrap_angle};

use super::framing::WIDEST;
use super::ideal::OFF_THE_LINE;
use super::{Constraint, Problem, Setup, Solution};
use crate::sight::shows;

/// Degrees to raise the eye by,
const RISES: [f32; 3] = [0.0, 12.0, -12.0];
/// then to go round by, away from the line of action and toward it,
const SWINGS: [f32; 15] = [
    0.0, 8.0, -8.0, 17.0, -17.0, 28.0, -28.0, 42.0, -42.0, 60.0, -60.0, 85.0, -85.0, 120.0, -120.0,
];
/// then the share of the distance to come in to. Next is the trail,
const CLOSER: f32 = 0.7;
/// and only if the subject is still not seen, these shares, and then whatever room there is on that side of the line.
const CLOSEST: [f32; 2] = [0.45, 0.25];
/// Metres kept around the eye beyond what the lens needs: a little more than a boom keeps, so that it has nothing to do.
const MARGIN: f32 = 0.04;
/// Metres kept between the eye and anyone's body.
const PERSONAL_SPACE: f32 = 0.35;
/// The share of the subject's height kept between a body and the line of sight, so that a step doesn't hide the face.
const FIDGET: f32 = 0.07;

/// What a view that sees the subject fails to see. The lesser is the better.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Flaws {
    pub target: bool,
    /// The subject, once it has moved on.
    pub ahead: bool,
    pub company: u8,
}

pub(crate) struct Search<'a> {
    problem: &'a Problem<'a>,
    probe: &'a Probe<'a>,
    radius: f32,
    /// Where the eye's sphere fits, at the subject's core and its head.
    core: Vec3,
    head: Vec3,
    /// How far the subject can go of where it is heading.
    ahead: Vec3,
}

type Rule<'a> = &'a dyn Fn(&RenderCamera) -> bool;

impl<'a> Search<'a> {
    pub(crate) fn new(problem: &'a Problem, probe: &'a Probe) -> Self {
        let staging = &problem.staging;
        let widest = staging.lens.zoomed(if problem.shown().next().is_some() {
            WIDEST
        } else {
            1.0
        });
        let (radius, core) = (
            clearance(&widest) + MARGIN,
            staging.subject.core(staging.horizon.up()),
        );
        let core = probe.push_out(core, radius).unwrap_or(core);
        let head = probe.slide(core, problem.mark, radius);
        let moves = staging.ahead.length() > radius;
        let ahead = if moves {
            probe.reach(head, head + staging.ahead, radius) - head
        } else {
            Vec3::ZERO
        };
        Self {
            problem,
            probe,
            radius,
            core,
            head,
            ahead,
        }
    }

    /// The best view that `allowed` passes, or failing that, the one with most room.
    pub(crate) fn best(&self, allowed: Rule) -> Solution {
        let ideal = self.problem.ideal();
        if !self.problem.wanted.visible {
            return self.solution(ideal, Some(Flaws::default()));
        }
        let mut best = None::<(Flaws, Setup)>;
        let mut offer = |setup: Setup, ahead: Vec3| {
            let to_beat = best.map(|(flaws, _)| flaws);
            if let Some(flaws) = self.inspect(&setup, ahead, to_beat, allowed) {
                best = Some((flaws, setup));
            }
            best.map(|(flaws, _)| flaws)
        };
        let perfect = Some(Flaws::default());
        // Each direction with its free length, which one sweep gives for every distance.
        let mut rooms = ArrayVec::<(Setup, f32), { SWINGS.len() * RISES.len() }>::new();
        let mut so_far = None;
        'search: {
            for setup in self.directions(ideal, self.problem.wanted.swing) {
                let room = self.room(&setup);
                rooms.push((setup, room));
                so_far = if room >= setup.distance {
                    offer(setup, self.ahead)
                } else {
                    so_far
                };
                if so_far == perfect {
                    break 'search;
                }
            }
            let closer = |share: f32| {
                let fitting = rooms
                    .iter()
                    .filter(move |(setup, room)| *room >= share * setup.distance);
                fitting.map(move |(setup, _)| {
                    (
                        Setup {
                            distance: share * setup.distance,
                            ..*setup
                        },
                        self.ahead,
                    )
                })
            };
            // An eye on the trail will follow it, so what lies ahead of the subject doesn't concern it.
            for (setup, ahead) in
                closer(CLOSER).chain(self.on_trail(ideal).map(|setup| (setup, Vec3::ZERO)))
            {
                so_far = offer(setup, ahead);
                if so_far == perfect {
                    break 'search;
                }
            }
            if so_far.is_none() {
                let squeezed = self.directions(ideal, PI).map(|setup| {
                    (
                        Setup {
                            distance: self.room(&setup),
                            ..setup
                        },
                        Vec3::ZERO,
                    )
                });
                CLOSEST
                    .into_iter()
                    .flat_map(closer)
                    .chain(squeezed)
                    .find(|(setup, ahead)| offer(*setup, *ahead).is_some());
            }
        }
        best.map(|(flaws, setup)| self.solution(setup, Some(flaws)))
            .unwrap_or_else(|| {
                // A hand's breadth more room is no reason to give up more.
                let roomiest = rooms
                    .iter()
                    .reduce(|best, other| if other.1 > best.1 + 0.1 { other } else { best });
                let setup = roomiest.map_or(ideal, |(setup, room)| {
                    Setup::new(setup.yaw, setup.elevation, *room)
                });
                self.solution(setup, None)
            })
    }

    /// The view from a given eye.
    pub(crate) fn at(&self, eye: Vec3) -> Solution {
        let setup = Setup::of(&self.problem.staging.horizon, eye - self.problem.mark);
        self.solution(setup, self.flaws_of(&setup))
    }

    /// What a given setup fails to see; `None` if it has no room or doesn't see the subject.
    pub(crate) fn flaws_of(&self, setup: &Setup) -> Option<Flaws> {
        (self.room(setup) >= setup.distance)
            .then(|| self.inspect(setup, self.ahead, None, &|_| true))?
    }

    /// The ideal, and then the other directions on its side of the line, each at the distance that keeps the framing.
    fn directions(&self, ideal: Setup, most: f32) -> impl Iterator<Item = Setup> {
        let (problem, angle) = (self.problem, wrap_angle(ideal.yaw - self.problem.line));
        let outward = angle.signum() * if angle.abs() < PI / 2.0 { 1.0 } else { -1.0 };
        let swings = SWINGS
            .into_iter()
            .map(move |swing| swing.to_radians() * outward)
            .filter(move |swing| {
                let on_side = (OFF_THE_LINE..=PI - OFF_THE_LINE)
                    .contains(&((angle + swing) * angle.signum()));
                *swing == 0.0 || (on_side && swing.abs() <= most)
            });
        swings.flat_map(move |swing| {
            RISES.map(|rise| {
                let (yaw, elevation) = (ideal.yaw + swing, ideal.elevation + rise.to_radians());
                let framed = problem
                    .distance_for_target(yaw, elevation)
                    .filter(|_| problem.wanted.size.is_none());
                let distance = framed
                    .filter(|_| swing != 0.0 || rise != 0.0)
                    .unwrap_or(ideal.distance);
                Setup::new(
                    yaw,
                    elevation,
                    distance.clamp(0.7 * ideal.distance, 2.0 * ideal.distance),
                )
            })
        })
    }

    /// The places on the trail that have room and are no further than the ideal, furthest first.
    fn on_trail(&self, ideal: Setup) -> impl Iterator<Item = Setup> {
        let staging = &self.problem.staging;
        let setups = staging
            .trail
            .iter()
            .map(|point| Setup::of(&staging.horizon, *point - self.problem.mark));
        let near =
            setups.filter(move |setup| (0.35..=1.0).contains(&(setup.distance / ideal.distance)));
        // The eye is raised if it can be, or the head would hide the way ahead.
        let raised = near.flat_map(move |setup| {
            [
                Setup {
                    elevation: setup.elevation + ideal.elevation,
                    ..setup
                },
                setup,
            ]
        });
        raised.filter(|setup| self.room(setup) >= setup.distance)
    }

    /// Metres that the eye can go out toward a setup.
    fn room(&self, setup: &Setup) -> f32 {
        let eye = self.problem.mark + setup.offset(&self.problem.staging.horizon);
        let reached = self.probe.reach(self.head, eye, self.radius);
        if reached == eye {
            setup.distance
        } else {
            reached.distance(self.head).min(0.99 * setup.distance)
        }
    }

    /// The flaws of a setup that has room, if it sees the subject, is allowed and is better than `to_beat`.
    fn inspect(
        &self,
        setup: &Setup,
        ahead: Vec3,
        to_beat: Option<Flaws>,
        allowed: Rule,
    ) -> Option<Flaws> {
        let (problem, staging) = (self.problem, &self.problem.staging);
        let eye = problem.mark + setup.offset(&staging.horizon);
        let apart = staging
            .bodies()
            .all(|body| staging.gap(body, eye, eye) > PERSONAL_SPACE.min(body.radius));
        (apart && staging.sees_past_bodies(eye, &staging.subject, FIDGET * staging.subject.height))
            .then_some(())?;

        let view = problem.view(setup).0;
        let misses = |someone| !shows(staging, self.probe, &view, someone);
        let better = |flaws: Flaws| {
            to_beat
                .is_none_or(|to_beat| flaws < to_beat)
                .then_some(flaws)
        };
        let target = problem.wanted.shows_target && staging.target.as_ref().is_some_and(misses);
        let mut flaws = better(Flaws {
            target,
            ..Flaws::default()
        })?;
        flaws.ahead = ahead != Vec3::ZERO
            && [0.5, 1.0].iter().any(|t| {
                !self
                    .probe
                    .is_clear(self.head + ahead * *t, eye + ahead * *t, self.radius / 2.0)
            });
        better(flaws)?;
        for other in staging.company(problem.wanted.company) {
            flaws.company += u8::from(misses(other));
            better(flaws)?;
        }
        // After a cut the guard comes out from the core, and would stop short of an eye that only the head can see.
        (allowed(&view) && self.probe.is_clear(self.core, eye, self.radius - MARGIN))
            .then_some(flaws)
    }

    fn solution(&self, setup: Setup, flaws: Option<Flaws>) -> Solution {
        let (wanted, (view, reframing)) = (&self.problem.wanted, self.problem.view(&setup));
        let mut relaxed = self.problem.misses(&setup);
        let (widened, turned) = (
            reframing.zoom < 0.995,
            reframing.turn.yaw.hypot(reframing.turn.pitch) > 0.002,
        );
        relaxed.add_if(Constraint::Size, widened && wanted.size.is_some());
        relaxed.add_if(
            Constraint::Position,
            (widened || turned) && wanted.position.is_some(),
        );
        relaxed.add_if(
            Constraint::Visibility,
            flaws.is_none_or(|flaws| flaws.target || flaws.company > 0),
        );
        Solution {
            view,
            relaxed,
            setup,
            flaws,
        }
    }
}
