//! Films a shot from frame to frame.

use camera_collision::{Arm, Boom, reachable};
use camera_core::glam::{Vec2, Vec3};
use camera_core::{
    Angles, Context, GameCamera, Handover, Pose, RenderCamera, Shot, Spring, Warp, soft_limit,
    wrap_angle,
};

use super::{Handling, Kind};
use crate::Staging;
use crate::solver::{Problem, Search, Setup};
use crate::trail::Trail;

/// Seconds between looks for a better place. A search costs more than a frame should.
const REVIEW_EVERY: f32 = 0.2;
/// Seconds of the subject's motion that a place must stay good for.
const FORESIGHT: f32 = 0.5;
/// Seconds over which the view turns and widens to keep others in frame.
const REFRAME_TIME: f32 = 0.15;
/// Seconds in which it sinks and rises with a subject that crouches.
const CROUCH_TIME: f32 = 0.12;
/// The aim trails the subject by at most this share of the view's half height.
const MOST_STRAY: f32 = 0.3;
/// The dead zone is at most this share of the distance, so that the subject never walks through the eye.
const MOST_SLACK: f32 = 0.45;

#[derive(Clone, Debug, Default)]
pub(super) struct Operator {
    kind: Kind,
    /// The side of the line of action, and the same eased.
    side: f32,
    leaning: Spring<f32>,
    /// The subject's, eased.
    height: Spring<f32>,
    /// From the ideal to the place that was chosen. Like `goal` and `place`, it is a yaw, an elevation and the logarithm
    /// of a distance.
    detour: Vec3,
    /// Metres that the scene has moved since then. In a still scene the eye stays where it is.
    stirred: f32,
    goal: Vec3,
    place: Spring<Vec3>,
    /// From the subject's feet: the edge of the dead zone, what the eye is placed from, and what it looks at.
    dragged: Vec3,
    base: Spring<Vec3>,
    gaze: Spring<Vec3>,
    /// Yaw, pitch and the logarithm of the zoom.
    reframing: Option<Spring<Vec3>>,
    arm: Option<Spring<Vec2>>,
    boom: Boom,
    trail: Trail,
    line: Vec3,
    until_review: f32,
}

fn packed(setup: Setup) -> Vec3 {
    Vec3::new(setup.yaw, setup.elevation, setup.distance.ln())
}

fn unpacked(place: Vec3) -> Setup {
    Setup::new(place.x, place.y, place.z.exp())
}

/// From one place to another, the short way round.
fn between(from: Vec3, to: Vec3) -> Vec3 {
    (to - from).with_x(wrap_angle(to.x - from.x))
}

fn limited(vector: Vec3, most: f32) -> Vec3 {
    let length = vector.length();
    if length > 0.0 {
        vector * (soft_limit(length, most / 1.5, most) / length)
    } else {
        vector
    }
}

fn staging<'a>(cx: &Context<'a>, trail: &'a Trail) -> Staging<'a> {
    let (target, everyone, horizon) = (cx.target, cx.frame.subjects, cx.horizon);
    let ahead = horizon.level(cx.motion.velocity) * FORESIGHT;
    Staging {
        target,
        everyone,
        horizon,
        ahead,
        trail: trail.points(),
        ..Staging::new(cx.subject, cx.screen_lens)
    }
}

impl Operator {
    pub(super) fn new(kind: Kind) -> Self {
        Self {
            kind,
            ..Self::default()
        }
    }

    /// Goes somewhere else if that sees more, and back to the ideal once the scene has moved and that sees as much.
    fn review(&mut self, cx: &Context, handling: &Handling, problem: &Problem, ideal: Vec3) {
        let search = Search::new(problem, &cx.probe);
        let stirred = self.stirred > cx.subject.height / 2.0 + 2.0 * handling.dead_zone;
        let here = search.flaws_of(&Setup::of(
            &cx.horizon,
            self.dragged + unpacked(self.goal).offset(&cx.horizon),
        ));
        if here == Some(Default::default()) && (self.detour == Vec3::ZERO || !stirred) {
            return;
        }
        // A shot that stands still is never worth wrecking to get elsewhere: the boom would dive at whatever is on the way.
        let from = problem.mark + self.dragged + unpacked(self.place.value).offset(&cx.horizon);
        let radius = cx.screen_lens.near_radius();
        let within_reach = |view: &RenderCamera| {
            let on_the_way = [0.25, 0.5, 0.75].map(|t| from.lerp(view.pose.position, t));
            on_the_way
                .iter()
                .all(|eye| cx.probe.is_clear(problem.mark, *eye, radius))
        };
        let best =
            search.best(&|view| !self.kind.stands_still() || here.is_none() || within_reach(view));
        let improves = |flaws| here.is_none_or(|here| flaws < here || (flaws == here && stirred));
        if best.flaws.is_some_and(improves) {
            (self.detour, self.stirred, self.dragged) =
                (between(ideal, packed(best.setup)), 0.0, Vec3::ZERO);
        } else if here.is_none() {
            // Nowhere will do, so it leaves the boom to make the best of the ideal.
            self.detour = Vec3::ZERO;
        }
    }

    /// Moves the goal after the ideal, and the place after the goal.
    fn follow(&mut self, cx: &Context, handling: &Handling, ideal: Vec3) {
        let mut way = between(self.goal, ideal + self.detour);
        // A place that was chosen to see from is gone to exactly.
        let slack = if self.stirred == 0.0 {
            0.0
        } else {
            handling.turn_slack.to_radians()
        };
        let most = handling.max_turn_rate.to_radians() * cx.dt;
        way.x = (way.x - way.x.clamp(-slack, slack)).clamp(-most, most);
        self.goal += way;
        self.place.follow(self.goal, handling.turn_time, cx.dt);
    }

    /// Fighters who pass each other turn the line round. The eye stays, and so is on its other side.
    fn keep_nearer_side(&mut self, staging: &Staging) {
        let across = staging
            .horizon
            .up()
            .cross(staging.line())
            .normalize_or_zero();
        if self.kind == Kind::CloseFight
            && across.dot(staging.horizon.heading(self.goal.x)) * self.side < -0.3
        {
            (self.side, self.detour) = (-self.side, Vec3::ZERO);
        }
    }

    /// The boom from `origin` to `eye`, with how fast it swings.
    fn arm(&mut self, cx: &Context, origin: Vec3, eye: Vec3) -> Arm {
        let angles = cx.horizon.angles_toward(origin - eye);
        let swing = self
            .arm
            .get_or_insert(Spring::new(Vec2::new(angles.yaw, angles.pitch)));
        swing.follow(
            Vec2::new(
                swing.value.x + wrap_angle(angles.yaw - swing.value.x),
                angles.pitch,
            ),
            0.05,
            cx.dt,
        );
        let mut arm = Arm::new(origin, angles, Vec3::Z * origin.distance(eye));
        arm.turn_rate = Angles::new(swing.velocity.x, swing.velocity.y);
        arm
    }
}

impl GameCamera for Operator {
    /// Starts at the request's anchor if it has one, and otherwise on the side of the line that the view is on.
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        let trail = Trail::default();
        let (staging, settings) = (staging(cx, &trail), cx.settings.read());
        let solve = |side: f32| {
            Search::new(
                &self.kind.analyse(staging, &settings, side, side),
                &cx.probe,
            )
            .best(&|_| true)
        };
        let known = cx
            .anchor
            .or(from.map(|from| from.shot.pose))
            .map(|pose| staging.side_of(pose.position));
        let side = known.unwrap_or_else(|| {
            if solve(1.0).relaxed < solve(-1.0).relaxed {
                1.0
            } else {
                -1.0
            }
        });
        let problem = self.kind.analyse(staging, &settings, side, side);
        let setup = cx.anchor.map_or_else(
            || solve(side).setup,
            |anchor| Setup::of(&cx.horizon, anchor.position - problem.mark),
        );

        let mut base = Spring::new(problem.mark - cx.subject.feet);
        let gaze = base;
        if cx.settings.read::<Handling>().dead_zone < cx.subject.height {
            base.velocity = cx.motion.velocity;
        }
        let detour = between(packed(problem.ideal()), packed(setup));
        *self = Self {
            side,
            leaning: Spring::new(side),
            height: Spring::new(cx.subject.height),
            detour: if detour.length() < 1e-3 {
                Vec3::ZERO
            } else {
                detour
            },
            stirred: f32::EPSILON,
            goal: packed(setup),
            place: Spring::new(packed(setup)),
            base,
            gaze,
            boom: Boom::extended_to(problem.mark + setup.offset(&cx.horizon)),
            line: staging.line(),
            until_review: REVIEW_EVERY,
            ..Self::new(self.kind)
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let (handling, step, lens): (Handling, _, _) =
            (cx.settings.read(), cx.motion.step, cx.screen_lens);
        let mut trail = std::mem::take(&mut self.trail);
        trail.shift(cx.subject.platform_velocity * cx.frame.dt);
        trail.extend(
            cx.subject.head_or_default(cx.horizon.up()),
            cx.subject.height,
        );
        let mut staging = staging(cx, &trail);
        staging.subject.height = self.height.seek(cx.subject.height, CROUCH_TIME, cx.dt);
        self.keep_nearer_side(&staging);
        let leaning = self.leaning.seek(self.side, handling.turn_time, cx.dt);
        let problem = self
            .kind
            .analyse(staging, &cx.settings.read(), self.side, leaning);
        let (ideal, stature) = (packed(problem.ideal()), problem.mark - cx.subject.feet);

        let arrived = between(self.goal, ideal + self.detour).x.abs() < 0.01;
        if self.stirred > 0.0 || arrived {
            self.stirred += step.length() + staging.line().distance(self.line) + f32::EPSILON;
        }
        (self.line, self.until_review) = (staging.line(), self.until_review - cx.dt);
        self.dragged = (self.dragged - step).clamp_length_max(
            handling
                .dead_zone
                .min(MOST_SLACK * self.place.value.z.exp()),
        );
        if self.until_review <= 0.0 {
            self.until_review = self.until_review.rem_euclid(REVIEW_EVERY).max(f32::EPSILON);
            if arrived || self.stirred > 0.0 {
                self.review(cx, &handling, &problem, ideal);
            }
        }
        self.follow(cx, &handling, ideal);
        self.base.shift(-step);
        self.gaze.shift(-step);
        let base = self
            .base
            .follow(stature + self.dragged, handling.lag, cx.dt)
            - stature;
        let place = unpacked(self.place.value);
        let offset = limited(base, 1.5 * MOST_SLACK * place.distance) + place.offset(&cx.horizon);
        let stray = self.gaze.follow(stature, handling.lag / 2.0, cx.dt) - stature;
        let toward = limited(
            stray,
            MOST_STRAY * problem.staging.lens.half_extents(offset.length()).y,
        ) - offset;

        let magnification = lens.half_extents(1.0).y / problem.staging.lens.half_extents(1.0).y;
        cx.screen_lens = problem
            .staging
            .lens
            .zoomed(self.reframing.map_or(1.0, |eased| eased.value.z.exp()));
        let boom = cx.settings.read();
        let origin = reachable(cx, problem.mark, Boom::radius(cx, &boom));
        let arm = self.arm(cx, origin, problem.mark + offset);
        let reach = self.boom.update(cx, &boom, &arm);

        // The boom points at the head, so pulling in leaves that where it is on screen.
        let aim = problem.aim(toward);
        let wanted = problem.reframe(reach.eye, aim, toward);
        let wanted = Vec3::new(wanted.turn.yaw, wanted.turn.pitch, wanted.zoom.ln());
        let eased =
            self.reframing
                .get_or_insert(Spring::new(wanted))
                .follow(wanted, REFRAME_TIME, cx.dt);
        let pose = Pose::new(
            reach.eye,
            cx.horizon.rotation(aim + Angles::new(eased.x, eased.y)),
        );
        self.trail = trail;
        // A shot is about its subject, whatever lies behind.
        let aim_point = pose.to_world(Vec3::NEG_Z * reach.eye.distance(origin));
        let shot = Shot::new(pose, cx.lens.zoomed(magnification * eased.z.exp()));
        shot.with_pivot(origin)
            .with_aim_point(aim_point)
            .with_obstacle(reach.obstacle)
    }

    fn warp(&mut self, warp: &Warp) {
        self.goal.x += warp.yaw;
        self.place.shift(Vec3::X * warp.yaw);
        for spring in [&mut self.base, &mut self.gaze] {
            spring.transform(|vector| warp.rotation * vector);
        }
        (self.dragged, self.line) = (warp.rotation * self.dragged, warp.rotation * self.line);
        (self.trail, self.arm, self.reframing) = Default::default();
        self.boom.warp(warp);
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.trail.shift(offset);
        self.boom.shift_origin(offset);
    }
}
