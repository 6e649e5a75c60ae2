//! Films a shot from frame to frame.
//!
//! ```text
//! ideal ──▶ orbit ──▶ tracking ──▶ crane ──────▶ reframer ─────────▶ turn limit ──▶ shot
//!             ▲       adds lag     pulls in      turns and widens
//!           scout                  for walls     to show the others
//! ```
//!
//! The ideal needs no queries, so it is found in every frame. Ten or fifteen times a second the scout looks for a place that sees
//! more. While the player aims the shot, the player's angles stand in for the orbit and for all turning.

use camera_core::glam::Vec3;
use camera_core::parts::Memory;
use camera_core::{
    Angles, Context, GameCamera, Handover, Pose, RenderCamera, Shot, Spring, Warp, wrap_angle,
};

use super::aiming::{Aiming, Bearing};
use super::crane::{Crane, Mount};
use super::kind::Kind;
use super::orbit::Orbit;
use super::reframer::Reframer;
use super::scout::{Scout, Survey};
use super::settings::{Composition, Handling};
use super::tracking::{Lags, Tracking};
use super::turn_limit::TurnLimit;
use crate::crowd::{self, Action, Heeded};
use crate::solver::{LogSetup, Problem, Search, Setup, Solution, any_view};
use crate::staging::{LEFT, RIGHT, Staging};
use crate::trail::Trail;

/// Seconds of the subject's motion that a starting place must stay good for.
const LOOK_AHEAD_TIME: f32 = 0.5;
/// Seconds of the target's motion that a fight's framing leaves room for.
const TARGET_LEAD_TIME: f32 = 0.25;
/// The fastest that the eye travels round the subject, in the subject's heights a second: 11 m/s for a person. Any
/// faster, and the boom couldn't get clear of what it comes upon.
const MAX_ORBIT_SPEED: f32 = 6.0;
/// Two eyes are the same if they are within this many of the subject's heights. The director's anchor is a frame old.
const SAME_EYE: f32 = 0.5;
/// Seconds in which the eye sinks and rises with a subject that crouches.
const CROUCH_TIME: f32 = 0.12;
/// The sine of the angle by which the eye must be across the line before it changes side, so that it doesn't dither.
const SIDE_HYSTERESIS: f32 = 0.3;

/// Where the eye wants to be and look, before collision.
struct Wish {
    /// In world space, as is the next.
    head_to_eye: Vec3,
    /// From the eye to the point that is framed as the subject's head.
    eye_to_look_at: Vec3,
    /// The view's angles, if they are the player's.
    aimed: Option<Angles>,
}

/// The camera behind every kind of shot.
#[derive(Clone, Debug, Default)]
pub(super) struct Operator {
    kind: Kind,
    /// The side of the line of action: [`LEFT`] or [`RIGHT`].
    side: f32,
    damped_side: Spring<f32>,
    subject_height: Spring<f32>,
    orbit: Orbit,
    tracking: Tracking,
    scout: Scout,
    reframer: Reframer,
    turn_limit: TurnLimit,
    /// `Some` while the player owns the angles.
    aiming: Option<Aiming>,
    /// The last frame's view, for the player to take over.
    last_bearing: Bearing,
    crane: Crane,
    trail: Trail,
}

impl GameCamera for Operator {
    /// Starts at the request's anchor if it has one, and otherwise on the side of the line that the view is on.
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        let trail = Trail::default();
        let mut heeded = Heeded::new();
        let eye = cx.anchor.map(|anchor| anchor.position);
        let staging = staging_of(cx, &trail, eye, &mut heeded);
        let composition: Composition = cx.settings.read();
        let handling: Handling = cx.settings.read();
        let side = self.starting_side(cx, from, staging, &composition);
        let problem = self.kind.analyse(staging, &composition, side, side);
        let ideal = problem.ideal();
        let setup = match cx.anchor {
            Some(anchor) => problem.setup_of(anchor.position),
            None => solve(cx, &problem).setup,
        };

        let head_to_eye = setup.offset(&cx.horizon);
        *self = Self {
            side,
            damped_side: Spring::new(side),
            subject_height: Spring::new(cx.subject.height),
            orbit: Orbit::new(LogSetup::from_setup(ideal), LogSetup::from_setup(setup)),
            tracking: Tracking::settled(cx, problem.head, &handling, setup.distance),
            scout: Scout::placed(staging.line()),
            last_bearing: Bearing {
                angles: problem.aim(-head_to_eye),
                look_at_to_eye: head_to_eye,
            },
            ..Self::new(self.kind)
        };
        // The director has judged the view from the anchor, so the first frame must have its eye there.
        if let Some(anchor) = cx.anchor {
            self.tracking = Tracking::abreast(cx, problem.head, &handling);
            self.crane = Crane::extended_to(anchor.position);
        }
        if let Some(from) = from {
            self.take_over(cx, from, &problem);
        }
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let handling: Handling = cx.settings.read();
        // The problem borrows the trail while the rest of the operator changes.
        let mut trail = std::mem::take(&mut self.trail);
        let head = cx.subject.head_or_default(cx.horizon.up());
        trail.shift(cx.subject.platform_velocity * cx.frame.dt);
        trail.extend(head, cx.subject.height);

        let mut heeded = Heeded::new();
        let last_eye = head + self.last_bearing.look_at_to_eye;
        let staging = staging_of(cx, &trail, Some(last_eye), &mut heeded);
        let (problem, ideal) = self.problem(cx, &handling, staging);
        let analysed_lens = problem.staging.lens;
        let analyser_zoom = cx.screen_lens.half_extents(1.0).y / analysed_lens.half_extents(1.0).y;
        // This frame's reframing depends on the boom, so the last frame's zoom stands in for it.
        let mount = Mount::fit(cx, analysed_lens.zoomed(self.reframer.zoom()), problem.head);

        let lags = self
            .tracking
            .follow(cx, &problem, &handling, self.orbit.current().distance);
        let survey = Survey {
            kind: self.kind,
            problem: &problem,
            handling: &handling,
            mount: &mount,
            ideal,
            side: self.side,
            eye_lag: lags.eye,
            velocity: cx.motion.velocity,
        };
        let wish = self
            .place_by_aim(cx, &survey, lags)
            .unwrap_or_else(|| self.place_by_orbit(cx, &survey, lags));

        let mut shot = self.collide_and_frame(cx, &problem, mount, &wish);
        shot.lens = shot.lens.zoomed(analyser_zoom);
        if mount.lens.near < analysed_lens.near {
            shot.lens.near = mount.lens.near;
        }
        if self.aiming.is_some()
            && Aiming::has_lapsed(cx, &RenderCamera::new(shot.pose, mount.lens))
        {
            self.aiming = None;
            self.scout = Scout::new(problem.staging.line());
        }
        self.trail = trail;
        shot
    }

    fn eye_at(&self, cx: &Context, from: &Shot, angles: Angles) -> Option<Vec3> {
        if !self.kind.can_be_aimed() {
            return None;
        }
        let trail = Trail::default();
        let eye = cx
            .anchor
            .map_or(from.pose.position, |anchor| anchor.position);
        let mut heeded = Heeded::new();
        let staging = staging_of(cx, &trail, Some(eye), &mut heeded);
        let side = staging.side_of(eye);
        let problem = self.kind.analyse(staging, &cx.settings.read(), side, side);
        let bearing = Bearing::composed(&problem, angles, problem.ideal().distance);
        Some(problem.head + bearing.look_at_to_eye)
    }

    fn warp(&mut self, warp: &Warp) {
        self.orbit.turn(warp.yaw);
        self.tracking.rotate(warp.rotation);
        self.scout.rotate(warp.rotation);
        if let Some(aiming) = &mut self.aiming {
            aiming.turn(warp.yaw);
        }
        self.last_bearing.warp(warp);
        self.trail = Trail::default();
        self.reframer = Reframer::default();
        self.turn_limit = TurnLimit::default();
        self.crane.warp(warp);
    }

    fn save(&self, memory: &mut Memory) {
        self.orbit.save(memory);
        self.tracking.save(memory);
        if let Some(aiming) = &self.aiming {
            aiming.save(memory);
        }
    }

    fn restore(&mut self, memory: &Memory) {
        self.orbit.restore(memory);
        self.tracking.restore(memory);
        self.aiming = Aiming::restored(memory);
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.trail.shift(offset);
        self.crane.shift_origin(offset);
    }
}

impl Operator {
    pub(super) fn new(kind: Kind) -> Self {
        Self {
            kind,
            ..Self::default()
        }
    }

    /// The side that the anchor is on, or else the last view, or else the side on which the shot gives up less.
    fn starting_side(
        &self,
        cx: &Context,
        from: Option<&Handover>,
        staging: Staging,
        composition: &Composition,
    ) -> f32 {
        if let Some(anchor) = cx.anchor {
            return staging.side_of(anchor.position);
        }
        if let Some(from) = from {
            return staging.side_of(from.shot.pose.position);
        }
        let relaxed_on = |side: f32| {
            let problem = self.kind.analyse(staging, composition, side, side);
            solve(cx, &problem).relaxed
        };
        if relaxed_on(LEFT) < relaxed_on(RIGHT) {
            LEFT
        } else {
            RIGHT
        }
    }

    /// Carries on from the view before: with the player's aim, or in a fight, from the same eye.
    fn take_over(&mut self, cx: &Context, from: &Handover, problem: &Problem) {
        if self.kind.can_be_aimed() && Aiming::carries_over(cx, from) {
            let bearing = Bearing::composed(problem, from.angles, problem.ideal().distance);
            self.aiming = Some(Aiming::new(cx, bearing));
        }
        let view = from.shot.pose;
        let is_at_its_eye =
            |anchor: Pose| anchor.position.distance(view.position) < SAME_EYE * cx.subject.height;
        if self.kind.is_fight() && cx.anchor.is_some_and(is_at_its_eye) {
            self.scout = Scout::new(problem.staging.line());
            self.turn_limit = TurnLimit::easing_from(cx.horizon.angles_of(view.rotation));
        }
    }

    /// This frame's problem, with the subject's height and its side of the screen damped, and the ideal setup.
    fn problem<'a>(
        &mut self,
        cx: &Context,
        handling: &Handling,
        mut staging: Staging<'a>,
    ) -> (Problem<'a>, LogSetup) {
        staging.subject.height = self
            .subject_height
            .seek(cx.subject.height, CROUCH_TIME, cx.dt);
        if self.kind == Kind::CloseFight && !self.orbit.is_dodging() {
            self.keep_nearer_side(&staging);
        }
        let damped_side = self.damped_side.seek(self.side, handling.turn_time, cx.dt);
        let composition: Composition = cx.settings.read();
        self.scout.watch(cx, staging.line());

        // On its way across the screen the subject passes the target's place, and no setup has them both there.
        let at_rest = self
            .kind
            .analyse(staging, &composition, self.side, self.side);
        let mut problem = self
            .kind
            .analyse(staging, &composition, self.side, damped_side);
        if self.kind.is_fight() {
            problem.target_lead = self.scout.line_velocity() * TARGET_LEAD_TIME;
        }
        (problem, LogSetup::from_setup(at_rest.ideal()))
    }

    /// Fighters who pass each other turn the line round. The eye stays, and so is on its other side.
    fn keep_nearer_side(&mut self, staging: &Staging) {
        let to_eye = staging.horizon.heading(self.orbit.goal().yaw);
        let toward_own_side = staging.left().dot(to_eye) * self.side;
        if toward_own_side < -SIDE_HYSTERESIS {
            self.side = -self.side;
        }
    }

    /// Moves the eye round the subject by a frame, as if there were no walls between them.
    fn place_by_orbit(&mut self, cx: &Context, survey: &Survey, lags: Lags) -> Wish {
        if self.scout.is_due(cx.dt, &self.orbit) {
            self.side = self.scout.review(cx, survey, &mut self.orbit);
        }
        let boom_length = self.crane.extension() * self.orbit.current().distance;
        let dt = cx.dt * self.crane.pace(cx.subject.height);
        let max_travel = MAX_ORBIT_SPEED * cx.subject.height * dt;
        let max_step = max_travel / boom_length.max(f32::EPSILON);
        self.orbit
            .follow(survey.ideal, survey.handling, max_step, dt);

        let head_to_eye = lags.eye + self.orbit.current().offset(&cx.horizon);
        Wish {
            head_to_eye,
            eye_to_look_at: lags.aim - head_to_eye,
            aimed: None,
        }
    }

    /// Places the eye by the player's angles, if the player has them or takes them now.
    fn place_by_aim(&mut self, cx: &Context, survey: &Survey, lags: Lags) -> Option<Wish> {
        if self.aiming.is_none() && self.kind.can_be_aimed() && Aiming::is_asked_for(cx) {
            self.aiming = Some(Aiming::new(cx, self.last_bearing));
        }
        let aiming = self.aiming.as_mut()?;
        let bearing = aiming.steer(cx, survey.problem, survey.ideal.distance());
        let head_to_eye = lags.aim + bearing.look_at_to_eye;

        // The orbit goes along, so that the shot can carry on from here.
        let setup = Setup::from_offset(&cx.horizon, head_to_eye - lags.eye);
        self.orbit = Orbit::new(survey.ideal, LogSetup::from_setup(setup));
        Some(Wish {
            head_to_eye,
            eye_to_look_at: -bearing.look_at_to_eye,
            aimed: Some(bearing.angles),
        })
    }

    /// Pulls the eye in from walls, and frames the actors from where it ends up.
    fn collide_and_frame(
        &mut self,
        cx: &mut Context,
        problem: &Problem,
        mount: Mount,
        wish: &Wish,
    ) -> Shot {
        let steering = wish.aimed.map(|_| cx.steering);
        let placed = self
            .crane
            .extend(cx, mount, problem.head + wish.head_to_eye, steering);
        let angles = self.frame(problem, wish, placed.eye, cx.dt);
        self.last_bearing = Bearing {
            angles,
            look_at_to_eye: -wish.eye_to_look_at,
        };

        let pose = Pose::new(placed.eye, cx.horizon.rotation(angles));
        let shot = Shot::new(pose, cx.lens.zoomed(self.reframer.zoom()))
            .with_pivot(mount.pivot)
            .with_obstacle(placed.obstacle);
        if wish.aimed.is_some() {
            return shot;
        }
        // Unless it is aimed, a shot is about its subject, whatever lies behind.
        shot.with_aim_point(pose.to_world(Vec3::NEG_Z * placed.eye.distance(mount.pivot)))
    }

    /// Advances the reframing by a frame, and returns the view's angles.
    fn frame(&mut self, problem: &Problem, wish: &Wish, eye: Vec3, dt: f32) -> Angles {
        // The boom points at the head, so pulling in leaves that where it is on screen.
        let aim = problem.aim(wish.eye_to_look_at);
        if let Some(aimed) = wish.aimed {
            let turn = Angles::new(wrap_angle(aimed.yaw - aim.yaw), aimed.pitch - aim.pitch);
            self.reframer.yield_to(turn, dt);
            self.turn_limit = TurnLimit::easing_from(aimed);
            return aimed;
        }
        let wanted = problem.reframe(eye, aim, wish.eye_to_look_at);
        let turn = self.reframer.follow(wanted, dt);
        self.turn_limit.apply(aim + turn, dt)
    }
}

fn staging_of<'a>(
    cx: &Context<'a>,
    trail: &'a Trail,
    eye: Option<Vec3>,
    heeded: &'a mut Heeded,
) -> Staging<'a> {
    let action = Action {
        subject: cx.subject.feet,
        target: cx.target.map(|target| target.feet),
        eye,
    };
    Staging {
        subject: cx.subject,
        target: cx.target,
        everyone: crowd::nearest(cx.frame.subjects, action, heeded),
        lens: cx.screen_lens,
        horizon: cx.horizon,
        ahead: cx.horizon.level(cx.motion.velocity) * LOOK_AHEAD_TIME,
        trail: trail.points(),
    }
}

fn solve(cx: &Context, problem: &Problem) -> Solution {
    Search::new(problem, &cx.probe).best(&any_view)
}
