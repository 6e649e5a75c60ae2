//! Asks the world what is wrong with a bearing. The costs are on the search's scale, where losing
//! sight of someone is 1.

use camera_collision::{clearance, reachable};
use camera_core::glam::Vec3;
use camera_core::parts::Draft;
use camera_core::{Angles, Context, Subject, Sweep, smoothstep, wrap_angle};

use super::orbit::Orbit;
use super::search::Faults;
use super::watchlist::{MOST_WATCHED, Watchlist};
use crate::tools::{FramingSettings, Picture};

/// Queries that are left for the boom, which comes next and matters more.
const BOOM_QUERIES: usize = 20;
/// Radians by which a bearing may be outside the camera's limits, for rounding.
const LIMIT_TOLERANCE: f32 = 1e-3;
/// Metres that its sweeps are wider than the guard's, which leaves room for a wider lens.
const WALL_MARGIN: f32 = 0.08;
/// Seconds ahead at which a bearing is also judged: about as long as a swing takes.
const FORESIGHT: f32 = 0.35;

/// The cost of losing the whole arm to a wall. It goes by the square of the fraction that is lost.
const SHORT_ARM_COST: f32 = 0.6;
/// The further cost of an eye that is against the subject. It is more than losing sight of another,
/// since the subject wins.
const CRAMPED_COST: f32 = 1.5;
/// The length of arm that has all of that cost, over the length that has none.
const CRAMPED_RATIO: f32 = 0.3;

/// Metres. A line of sight that passes nearer than this to an obstacle is about to be lost.
const SIGHT_MARGIN: f32 = 0.15;
/// The cost of such a line.
const GRAZING_COST: f32 = 0.4;
/// The weight of someone whom the subject can't see either. They may be about to appear.
const HIDDEN_WEIGHT: f32 = 0.3;
/// A picture counts as wholly lost if it needs this much more than the widest lens.
const LOST_RATIO: f32 = 1.3;

/// Heights of the subject: the length that walls may leave of an arm with little warning.
const PULLED_IN_LENGTH: f32 = 0.6;
/// The cost, at a run among walls, of a bearing that would lose someone from that near.
const FRAGILE_COST: f32 = 1.2;
/// The fraction of that which is paid standing still.
const STILL_FRACTION: f32 = 0.2;
/// Metres a second: up to a walk, it is as good as still.
const WALKING_SPEED: f32 = 1.0;
/// Metres a second that count as a run.
const RUNNING_SPEED: f32 = 5.0;

/// What a survey needs to know of its camera.
pub(super) struct SurveyInput<'a> {
    pub framing: &'a FramingSettings,
    pub draft: &'a Draft,
    pub orbit: Orbit,
    pub max_widening: f32,
    /// How lately walls have been in the way, from 0 to 1.
    pub clutter: f32,
    pub watchlist: Watchlist,
}

pub(super) struct Survey<'a> {
    cx: &'a Context<'a>,
    input: &'a SurveyInput<'a>,
    /// Metres: the radius of the sweeps for room.
    radius: f32,
    /// Where the arm starts.
    start: Vec3,
    /// Where it soon will, if the subject is moving.
    next_start: Option<Vec3>,
    /// Those whom the eye should see, each with the cost of not doing so as their weight.
    watched: [Option<Subject>; MOST_WATCHED],
}

impl<'a> Survey<'a> {
    /// Makes the queries that all bearings share.
    pub(super) fn new(cx: &'a Context<'a>, input: &'a SurveyInput<'a>) -> Self {
        let radius = clearance(&input.draft.plain_lens) + WALL_MARGIN;
        let mut survey = Self {
            cx,
            input,
            radius,
            start: input.orbit.centre,
            next_start: None,
            watched: [None; MOST_WATCHED],
        };
        if !survey.can_afford_more() {
            return survey;
        }
        let start = reachable(cx, input.orbit.centre, radius);
        survey.start = start;
        let ahead = cx.horizon.level(cx.motion.velocity) * FORESIGHT;
        if ahead.length() > radius {
            survey.next_start = Some(cx.probe.slide(start, start + ahead, radius));
        }
        for (index, mut other) in input.framing.others(cx).take(MOST_WATCHED).enumerate() {
            if !survey.sees(start, &other, 0.0) {
                other.weight *= HIDDEN_WEIGHT;
            }
            survey.watched[index] = Some(other);
        }
        survey
    }

    /// Judges a bearing that turns at `rate`, both as it is and as it soon will be. `None` if the
    /// camera's limits forbid it, or no queries are left.
    pub(super) fn faults(&self, bearing: Angles, rate: Angles) -> Option<Faults> {
        let view = self.input.orbit.view(bearing);
        if !self.is_allowed(view) || !self.can_afford_more() {
            return None;
        }
        let arm = self.free_arm(self.start, bearing);
        let next_bearing = bearing + rate * FORESIGHT;
        let next_arm = match self.next_start {
            None if next_bearing == bearing => arm,
            next_start => self.free_arm(next_start.unwrap_or(self.start), next_bearing),
        };
        let next_view = self.input.orbit.view(next_bearing);

        let room = self.room_cost(arm).midpoint(self.room_cost(next_arm));
        let misfit_now = self.misfit(arm, view, 0.0);
        let misfit = misfit_now.midpoint(self.misfit(next_arm, next_view, FORESIGHT));
        let unseen = self.occlusion_cost(self.start + arm).max(misfit);
        Some(Faults {
            room,
            sight: unseen + self.fragility_cost(arm, view),
        })
    }

    /// From `start` to as far out on a bearing as the eye gets.
    fn free_arm(&self, start: Vec3, bearing: Angles) -> Vec3 {
        let wanted = start + self.input.orbit.offset(bearing);
        self.cx.probe.reach(start, wanted, self.radius) - start
    }

    fn can_afford_more(&self) -> bool {
        self.cx.probe.spare_queries() > BOOM_QUERIES
    }

    fn is_allowed(&self, view: Angles) -> bool {
        let allowed = self.input.draft.limits.clamp(view);
        let yaw_excess = wrap_angle(allowed.yaw - view.yaw).abs();
        let pitch_excess = (allowed.pitch - view.pitch).abs();
        yaw_excess.max(pitch_excess) <= LIMIT_TOLERANCE
    }

    /// The cost of having room for only this much of the arm.
    fn room_cost(&self, arm: Vec3) -> f32 {
        let free = arm.length();
        let length = self.input.orbit.radius.max(f32::EPSILON);
        let lost_fraction = (1.0 - free / length).max(0.0);
        let roomy = self.cx.subject.height.min(length);
        let cramp = smoothstep(roomy, CRAMPED_RATIO * roomy, free);
        SHORT_ARM_COST * lost_fraction * lost_fraction + CRAMPED_COST * cramp
    }

    fn occlusion_cost(&self, eye: Vec3) -> f32 {
        let cost_of = |other: &Subject| {
            if self.sees(eye, other, SIGHT_MARGIN) {
                0.0
            } else if self.sees(eye, other, 0.0) {
                GRAZING_COST * other.weight
            } else {
                other.weight
            }
        };
        self.watched.iter().flatten().map(cost_of).sum()
    }

    /// From 0 if turning alone holds everyone from the end of `arm`, so many `seconds` from now, to
    /// 1 if no lens would.
    fn misfit(&self, arm: Vec3, view: Angles, seconds: f32) -> f32 {
        let input = self.input;
        let forward = self.cx.horizon.rotation(view) * Vec3::NEG_Z;
        let others = input.framing.others(self.cx);
        let others = others.map(|other| input.watchlist.foresee(other, seconds));
        let picture = Picture::new(self.cx, others, input.draft, self.start + arm, forward);
        let framed = picture.angles(view, &input.draft.limits, input.max_widening);
        let widening = picture.widening_for_all(framed);
        smoothstep(1.0, LOST_RATIO * input.max_widening, widening)
    }

    /// A boom pulls in toward the subject. From behind the subject the others stay in the picture
    /// at any length, but from the side or from beyond them they are soon lost. That matters as far
    /// as a sudden pull-in is likely.
    fn fragility_cost(&self, arm: Vec3, view: Angles) -> f32 {
        let speed = self.cx.motion.velocity.length();
        let haste = (STILL_FRACTION + smoothstep(WALKING_SPEED, RUNNING_SPEED, speed)).min(1.0);
        let short_length = PULLED_IN_LENGTH * self.cx.subject.height;
        let pulled_in = arm.clamp_length_max(short_length);
        FRAGILE_COST * self.input.clutter * haste * self.misfit(pulled_in, view, FORESIGHT)
    }

    /// Whether a sphere gets from `eye` to someone's core, or to their own collider.
    fn sees(&self, eye: Vec3, other: &Subject, radius: f32) -> bool {
        let line = Sweep::between(eye, other.core(self.cx.horizon.up()), radius);
        let hit = self.cx.probe.sweep(&line);
        hit.is_none_or(|hit| hit.id == other.id)
    }
}

/// The fraction of the wanted arm that nothing is in the way of.
pub(super) fn wanted_free_fraction(cx: &Context, orbit: &Orbit) -> f32 {
    let eye = orbit.centre + orbit.offset(orbit.wanted);
    let hit = cx.probe.sweep(&Sweep::between(orbit.centre, eye, 0.0));
    hit.map_or(1.0, |hit| hit.distance / orbit.radius.max(f32::EPSILON))
}
