//! Watches the actors, decides when to look for a better place, and sends the orbit there.

use camera_core::glam::{Quat, Vec3};
use camera_core::{Context, Motion, Spring, smoothstep};

use super::crane::Mount;
use super::kind::Kind;
use super::orbit::Orbit;
use super::outlook::{Movement, Outlook};
use super::planner::{LAST_RESORT_COST, Options, Plan, plan};
use super::settings::Handling;
use crate::solver::{BODY_MARGIN, LogSetup, Problem, Setup};

/// Seconds between looks for a better place. A look costs more than a frame should.
const REVIEW_INTERVAL: f32 = 0.1;
/// The same while the eye is dodging, when the next wall is never far.
const DODGING_INTERVAL: f32 = 1.0 / 15.0;
/// Seconds over which the target's velocity is averaged.
const VELOCITY_TIME: f32 = 0.04;
/// In a still scene the eye stays where it is, unless the loss there grows by this much, as when a door shuts.
const TOLERATED_LOSS: f32 = 0.1;
/// The eye starts to hurry to a place that loses less by the first of these, and is at its quickest by the second.
const SLIGHT_GAIN: f32 = 0.02;
const URGENT_GAIN: f32 = 0.3;
/// A place at less than this fraction of the eye's distance was chosen to get in front of something, which can't wait.
const DUCKING_IN: f32 = 0.8;
/// What crossing the line costs a shot of actors who move about. The audience sees it happen, and isn't confused.
const CROSSING_COST_IN_ACTION: f32 = 0.15;
/// The fraction of their height kept between a line of sight and such actors, who may step into it at any time.
const BODY_MARGIN_IN_ACTION: f32 = 0.2;
/// What it costs to film a fight from the target's end. From there, a few steps take the target behind the eye.
const FRONT_COST_IN_A_FIGHT: f32 = 0.7;
/// The same while the subject flees. It is more than losing the target for the moment that going round takes.
const FRONT_COST_IN_FLIGHT: f32 = 2.0;
/// Metres a second away from the target up to which the subject is only backing off, and from which it flees.
const BACKING_OFF: f32 = 2.5;
const FLEEING: f32 = 4.5;
/// A place that loses more than this is missing someone for about half of the time.
const POOR_LOSS: f32 = 0.45;
/// Seconds that it goes on looking for a way out of such a place, in a scene that is still.
const SEARCH_TIME: f32 = 2.0;

/// One frame of a shot, as the scout needs it.
pub(super) struct Survey<'a> {
    pub kind: Kind,
    pub problem: &'a Problem<'a>,
    pub handling: &'a Handling,
    pub mount: &'a Mount,
    pub ideal: LogSetup,
    /// The side of the line of action that the shot is on.
    pub side: f32,
    /// From the subject's head to the point that the eye is placed from.
    pub eye_lag: Vec3,
    /// The subject's.
    pub velocity: Vec3,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Scout {
    /// The line of action in the last frame.
    last_line: Vec3,
    /// How fast that changes: the target's velocity less the subject's.
    line_velocity: Spring<Vec3>,
    /// Seconds until the next look for a better place.
    until_review: f32,
    /// Metres that the scene has moved since the place was chosen.
    scene_motion: f32,
    /// The least loss that the place has had since then.
    accepted_loss: f32,
    /// Seconds that the place has been missing someone.
    endured: f32,
}

impl Scout {
    /// For a shot that looks for a better place at once.
    pub(super) fn new(line: Vec3) -> Self {
        Self {
            last_line: line,
            scene_motion: f32::INFINITY,
            ..Self::default()
        }
    }

    /// For a shot whose place has been chosen, and is kept until the scene moves.
    pub(super) fn placed(line: Vec3) -> Self {
        Self {
            last_line: line,
            accepted_loss: f32::INFINITY,
            ..Self::default()
        }
    }

    /// Takes in how the actors have moved in this frame.
    pub(super) fn watch(&mut self, cx: &Context, line: Vec3) {
        let line_step = line - self.last_line;
        self.last_line = line;
        self.scene_motion += cx.motion.step.length() + line_step.length();
        if cx.dt > f32::EPSILON && !Motion::is_teleport(line_step.length(), cx.dt) {
            self.line_velocity
                .seek(line_step / cx.dt, VELOCITY_TIME, cx.dt);
        }
    }

    /// The target's level velocity less the subject's.
    pub(super) fn line_velocity(&self) -> Vec3 {
        self.line_velocity.value
    }

    /// Counts down to the next review, and returns whether it is due.
    pub(super) fn is_due(&mut self, dt: f32, orbit: &Orbit) -> bool {
        self.until_review -= dt;
        let is_due = self.until_review <= 0.0;
        if is_due {
            let overdue = -self.until_review;
            let interval = if orbit.is_dodging() {
                DODGING_INTERVAL
            } else {
                REVIEW_INTERVAL
            };
            self.until_review = interval - overdue % interval;
        }
        is_due
    }

    /// Sends the orbit to the best place. Returns the side of the line of action that the shot is then on.
    pub(super) fn review(&mut self, cx: &Context, survey: &Survey, orbit: &mut Orbit) -> f32 {
        if cx.probe.spare_queries() == 0 {
            return survey.side;
        }
        let movement = self.movement(cx, survey);
        let outlook = Outlook::new(survey.problem, cx.probe, survey.mount, movement);
        let chosen = orbit.destination(survey.ideal, survey.handling).to_setup();
        let is_searching = self.endured > 0.0 && self.endured < SEARCH_TIME;
        if !is_searching
            && self.scene_is_still(survey)
            && self.still_accepts(outlook.along(chosen).loss)
        {
            return survey.side;
        }

        let options = options(survey, orbit, chosen, &outlook, self.endured);
        let look = |setup| outlook.has_spare_queries().then(|| outlook.along(setup));
        let Some(plan) = plan(&options, &look) else {
            return survey.side;
        };
        let Plan { place, prospect } = plan;
        let fixed_yaw = (!place.is_home).then_some(place.yaw);
        orbit.relocate(fixed_yaw, place.rise(), prospect.closeness);
        orbit.hurry(urgency(&options, &plan));
        self.accept(prospect.loss);
        if place.crosses_line {
            -survey.side
        } else {
            survey.side
        }
    }

    pub(super) fn rotate(&mut self, rotation: Quat) {
        self.last_line = rotation * self.last_line;
        self.line_velocity.transform(|vector| rotation * vector);
    }

    /// Outside a fight, less motion than half a body and the width of the dead zone is only fidgeting.
    fn scene_is_still(&self, survey: &Survey) -> bool {
        let fidgeting = if survey.kind.is_fight() {
            0.0
        } else {
            survey.problem.staging.subject.height / 2.0 + 2.0 * survey.handling.dead_zone
        };
        self.scene_motion <= fidgeting
    }

    /// Notes that a place with this loss has just been chosen, until the next review.
    fn accept(&mut self, loss: f32) {
        self.scene_motion = 0.0;
        self.accepted_loss = loss;
        let seconds = self.until_review;
        let change = if loss > POOR_LOSS { seconds } else { -seconds };
        self.endured = (self.endured + change).clamp(0.0, SEARCH_TIME);
    }

    /// Whether the chosen place, which now has this loss, is about as good as it has ever been.
    fn still_accepts(&mut self, loss: f32) -> bool {
        self.accepted_loss = self.accepted_loss.min(loss);
        loss <= self.accepted_loss + TOLERATED_LOSS
    }

    fn movement(&self, cx: &Context, survey: &Survey) -> Movement {
        let subject_velocity = cx.horizon.level(cx.motion.velocity);
        let target_velocity = match cx.target {
            Some(_) => subject_velocity + self.line_velocity(),
            None => Vec3::ZERO,
        };
        Movement {
            subject_velocity,
            target_velocity,
            eye_lag: survey.eye_lag,
            body_margin: if survey.kind.stands_still() {
                BODY_MARGIN
            } else {
                BODY_MARGIN_IN_ACTION
            },
        }
    }
}

fn options(
    survey: &Survey,
    orbit: &Orbit,
    chosen: Setup,
    outlook: &Outlook,
    endured: f32,
) -> Options {
    let problem = survey.problem;
    let home = orbit.home(survey.ideal, survey.handling).to_setup();
    let eye = orbit.current();
    let crossing_cost = if survey.kind.stands_still() {
        LAST_RESORT_COST
    } else {
        CROSSING_COST_IN_ACTION
    };
    Options {
        home,
        line_yaw: problem.line_yaw,
        side: survey.side,
        mirrored_yaw: 2.0 * problem.line_yaw - survey.ideal.yaw,
        crossing_cost,
        swing: problem.wanted.swing,
        trail_yaw: trail_yaw(problem, home.distance),
        eye,
        loss_at_eye: outlook.along(eye.with_distance(home.distance)).loss,
        chosen,
        endured,
        front_cost: front_cost(survey),
        turn_rate: survey.handling.max_turn_rate.to_radians(),
    }
}

/// A subject that flees takes the eye round corners, and one that is behind the pursuer loses the pursuer at each.
fn front_cost(survey: &Survey) -> f32 {
    if !survey.kind.is_fight() {
        return 0.0;
    }
    let away = -survey.problem.staging.line().normalize_or_zero();
    let fleeing = smoothstep(BACKING_OFF, FLEEING, survey.velocity.dot(away));
    FRONT_COST_IN_A_FIGHT + (FRONT_COST_IN_FLIGHT - FRONT_COST_IN_A_FIGHT) * fleeing
}

/// The yaw of the point where the subject's trail, followed back, is last within `distance`.
fn trail_yaw(problem: &Problem, distance: f32) -> Option<f32> {
    let newest_first = problem.staging.trail.iter().rev();
    let setups = newest_first.map(|point| problem.setup_of(*point));
    let furthest = setups
        .take_while(|setup| setup.distance <= distance)
        .last()?;
    Some(furthest.yaw)
}

/// From 0 if the eye may take its time to get to a place, to 1 if it should be there already.
fn urgency(options: &Options, plan: &Plan) -> f32 {
    let distance = plan.prospect.closeness * options.home.distance;
    if plan.prospect.closeness < 1.0 && distance < DUCKING_IN * options.eye.distance {
        return 1.0;
    }
    smoothstep(
        SLIGHT_GAIN,
        URGENT_GAIN,
        options.loss_at_eye - plan.prospect.loss,
    )
}
