//! Films a shot from frame to frame.
//!
//! Each frame the operator finds the ideal setup, which needs no queries, and damps the eye toward it. A few times a
//! second it also searches for a place that sees more. A boom keeps the eye out of walls in between.

use camera_collision::{Arm, Boom, BoomSettings, reachable};
use camera_core::glam::Vec3;
use camera_core::{
    Angles, Context, GameCamera, Handover, Pose, RenderCamera, Shot, Spring, Warp, wrap_angle,
};

use super::kind::Kind;
use super::orbit::Orbit;
use super::settings::{Composition, Handling};
use super::tracking::{Tracked, Tracking};
use crate::componentwise::impl_componentwise_ops;
use crate::solver::{Flaws, LogSetup, Problem, Reframing, Search, Setup, Solution, any_view};
use crate::staging::{LEFT, RIGHT, Staging};
use crate::trail::Trail;

/// Seconds between looks for a better place. A search costs more than a frame should.
const REVIEW_INTERVAL: f32 = 0.2;
/// Seconds of the subject's motion that a place must stay good for.
const LOOK_AHEAD_TIME: f32 = 0.5;
/// Seconds over which the view turns and widens to keep others in frame.
const REFRAME_TIME: f32 = 0.15;
/// Seconds in which the eye sinks and rises with a subject that crouches.
const CROUCH_TIME: f32 = 0.12;
/// Seconds over which the boom's rate of turning is averaged.
const TURN_RATE_TIME: f32 = 0.05;
/// The sine of the angle by which the eye must be across the line before it changes side, so that it doesn't dither.
const SIDE_HYSTERESIS: f32 = 0.3;
/// The fractions of the way to another place at which the eye must have a clear line to the subject.
const PATH_SAMPLES: [f32; 3] = [0.25, 0.5, 0.75];

/// A [`Reframing`] in the form in which it is damped: radians, and the logarithm of the zoom.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct LogReframing {
    yaw: f32,
    pitch: f32,
    log_zoom: f32,
}

impl_componentwise_ops!(LogReframing {
    yaw,
    pitch,
    log_zoom
});

impl LogReframing {
    fn from_reframing(reframing: Reframing) -> Self {
        Self {
            yaw: reframing.turn.yaw,
            pitch: reframing.turn.pitch,
            log_zoom: reframing.zoom.ln(),
        }
    }

    fn to_reframing(self) -> Reframing {
        Reframing {
            turn: Angles::new(self.yaw, self.pitch),
            zoom: self.log_zoom.exp(),
        }
    }
}

/// The boom's direction in radians. Its yaw is not wrapped, so that it can be damped.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct ArmAngles {
    yaw: f32,
    pitch: f32,
}

impl_componentwise_ops!(ArmAngles { yaw, pitch });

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
    /// `None` until the first frame after an activation or a teleport.
    reframing: Option<Spring<LogReframing>>,
    /// Only its velocity is used. It is `None` when `reframing` is.
    arm_angles: Option<Spring<ArmAngles>>,
    boom: Boom,
    trail: Trail,
    /// The line of action in the last frame.
    last_line: Vec3,
    /// Seconds until the next look for a better place.
    until_review: f32,
}

impl GameCamera for Operator {
    /// Starts at the request's anchor if it has one, and otherwise on the side of the line that the view is on.
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        let trail = Trail::default();
        let staging = staging_of(cx, &trail);
        let composition: Composition = cx.settings.read();
        let side = self.starting_side(cx, from, staging, &composition);
        let problem = self.kind.analyse(staging, &composition, side, side);
        let setup = match cx.anchor {
            Some(anchor) => problem.setup_of(anchor.position),
            None => solve(cx, &problem).setup,
        };

        let ideal = LogSetup::from_setup(problem.ideal());
        *self = Self {
            kind: self.kind,
            side,
            damped_side: Spring::new(side),
            subject_height: Spring::new(cx.subject.height),
            orbit: Orbit::new(ideal, LogSetup::from_setup(setup)),
            tracking: Tracking::new(cx, problem.head, &cx.settings.read()),
            reframing: None,
            arm_angles: None,
            boom: Boom::extended_to(problem.eye_of(&setup)),
            trail: Trail::default(),
            last_line: staging.line(),
            until_review: REVIEW_INTERVAL,
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let handling: Handling = cx.settings.read();
        // The problem borrows the trail while the rest of the operator changes.
        let mut trail = std::mem::take(&mut self.trail);
        let head = cx.subject.head_or_default(cx.horizon.up());
        trail.shift(cx.subject.platform_velocity * cx.frame.dt);
        trail.extend(head, cx.subject.height);

        let problem = self.problem(cx, &handling, &trail);
        let tracked = self.place_eye(cx, &handling, &problem);
        let shot = self.collide_and_frame(cx, &problem, &tracked);
        self.trail = trail;
        shot
    }

    fn warp(&mut self, warp: &Warp) {
        self.orbit.turn(warp.yaw);
        self.tracking.rotate(warp.rotation);
        self.last_line = warp.rotation * self.last_line;
        self.trail = Trail::default();
        self.arm_angles = None;
        self.reframing = None;
        self.boom.warp(warp);
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.trail.shift(offset);
        self.boom.shift_origin(offset);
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

    /// This frame's problem, with the subject's height and the side of the line damped.
    fn problem<'a>(
        &mut self,
        cx: &Context<'a>,
        handling: &Handling,
        trail: &'a Trail,
    ) -> Problem<'a> {
        let mut staging = staging_of(cx, trail);
        staging.subject.height = self
            .subject_height
            .seek(cx.subject.height, CROUCH_TIME, cx.dt);
        if self.kind == Kind::CloseFight {
            self.keep_nearer_side(&staging);
        }
        let damped_side = self.damped_side.seek(self.side, handling.turn_time, cx.dt);
        let composition: Composition = cx.settings.read();
        self.kind
            .analyse(staging, &composition, self.side, damped_side)
    }

    /// Fighters who pass each other turn the line round. The eye stays, and so is on its other side.
    fn keep_nearer_side(&mut self, staging: &Staging) {
        let to_eye = staging.horizon.heading(self.orbit.goal().yaw);
        let toward_own_side = staging.left().dot(to_eye) * self.side;
        if toward_own_side < -SIDE_HYSTERESIS {
            self.side = -self.side;
            self.orbit.drop_detour();
        }
    }

    /// Moves the eye by a frame, as if there were no walls between it and the subject.
    fn place_eye(&mut self, cx: &Context, handling: &Handling, problem: &Problem) -> Tracked {
        let ideal = LogSetup::from_setup(problem.ideal());
        let step = cx.motion.step;
        let line = problem.staging.line();
        let scene_motion = step.length() + line.distance(self.last_line);
        self.orbit.add_scene_motion(ideal, scene_motion);
        self.last_line = line;

        let eye_distance = self.orbit.current().distance();
        self.tracking.drag_dead_zone(step, handling, eye_distance);

        self.until_review -= cx.dt;
        if self.until_review <= 0.0 {
            let until_next = self.until_review.rem_euclid(REVIEW_INTERVAL);
            self.until_review = until_next.max(f32::EPSILON);
            if !self.orbit.is_relocating() {
                self.review(cx, handling, problem, ideal);
            }
        }

        self.orbit.follow(ideal, handling, cx.dt);
        let setup = self.orbit.current().to_setup();
        self.tracking.follow(cx, problem, handling, setup)
    }

    /// Goes somewhere else if that sees more, and back to the ideal once the scene has moved and that sees as much.
    fn review(&mut self, cx: &Context, handling: &Handling, problem: &Problem, ideal: LogSetup) {
        let search = Search::new(problem, &cx.probe);
        let dead_zone_offset = self.tracking.dead_zone_offset();
        let head_to_goal = dead_zone_offset + self.orbit.goal().to_setup().offset(&cx.horizon);
        let flaws_here = search.flaws_of(&Setup::from_offset(&cx.horizon, head_to_goal));

        // Less motion than half a body and the width of the dead zone is only fidgeting.
        let fidgeting = cx.subject.height / 2.0 + 2.0 * handling.dead_zone;
        let scene_has_moved = self.orbit.scene_motion() > fidgeting;
        let ideal_is_worth_a_try = self.orbit.has_detour() && scene_has_moved;
        if flaws_here == Some(Flaws::NONE) && !ideal_is_worth_a_try {
            return;
        }

        // A shot that stands still is never worth wrecking to get elsewhere: the boom would dive at whatever is on the way.
        let needs_clear_path = self.kind.stands_still() && flaws_here.is_some();
        let orbit_centre = problem.head + dead_zone_offset;
        let eye = orbit_centre + self.orbit.current().to_setup().offset(&cx.horizon);
        let is_reachable = |view: &RenderCamera| {
            !needs_clear_path || stays_in_sight(cx, problem.head, eye, view.pose.position)
        };
        let best = search.best(&is_reachable);

        let is_improvement = |flaws: Flaws| match flaws_here {
            Some(here) => flaws < here || (flaws == here && scene_has_moved),
            None => true,
        };
        if best.flaws.is_some_and(is_improvement) {
            self.orbit.relocate(ideal, best.setup);
            self.tracking.recentre_dead_zone();
        } else if flaws_here.is_none() {
            // No place sees the subject, so the boom is left to make the best of the ideal.
            self.orbit.drop_detour();
        }
    }

    /// Pulls the eye in from walls, and frames the actors from where it ends up.
    fn collide_and_frame(
        &mut self,
        cx: &mut Context,
        problem: &Problem,
        tracked: &Tracked,
    ) -> Shot {
        let analysed_lens = problem.staging.lens;
        let analyser_zoom = cx.screen_lens.half_extents(1.0).y / analysed_lens.half_extents(1.0).y;

        // The boom takes the size of the near plane from the context. This frame's reframing depends on the boom, so
        // the last frame's zoom stands in for it.
        let last_zoom = self
            .reframing
            .map_or(1.0, |damped| damped.value.to_reframing().zoom);
        cx.screen_lens = analysed_lens.zoomed(last_zoom);
        let boom_settings: BoomSettings = cx.settings.read();
        let pivot = reachable(cx, problem.head, Boom::radius(cx, &boom_settings));
        let arm = self.arm(cx, pivot, problem.head + tracked.head_to_eye);
        let reach = self.boom.update(cx, &boom_settings, &arm);

        // The boom points at the head, so pulling in leaves that where it is on screen.
        let aim = problem.aim(tracked.eye_to_look_at);
        let wanted_reframing = problem.reframe(reach.eye, aim, tracked.eye_to_look_at);
        let reframing = self.damp_reframing(wanted_reframing, cx.dt);
        let pose = Pose::new(reach.eye, cx.horizon.rotation(aim + reframing.turn));

        // A shot is about its subject, whatever lies behind.
        let aim_point = pose.to_world(Vec3::NEG_Z * reach.eye.distance(pivot));
        Shot::new(pose, cx.lens.zoomed(analyser_zoom * reframing.zoom))
            .with_pivot(pivot)
            .with_aim_point(aim_point)
            .with_obstacle(reach.obstacle)
    }

    /// The boom's arm from `pivot` to `eye`, with how fast it turns.
    fn arm(&mut self, cx: &Context, pivot: Vec3, eye: Vec3) -> Arm {
        let angles = cx.horizon.angles_toward(pivot - eye);
        let mut latest = ArmAngles {
            yaw: angles.yaw,
            pitch: angles.pitch,
        };
        let damped = self.arm_angles.get_or_insert(Spring::new(latest));
        latest.yaw = damped.value.yaw + wrap_angle(angles.yaw - damped.value.yaw);
        damped.follow(latest, TURN_RATE_TIME, cx.dt);

        let mut arm = Arm::new(pivot, angles, Vec3::Z * pivot.distance(eye));
        arm.turn_rate = Angles::new(damped.velocity.yaw, damped.velocity.pitch);
        arm
    }

    fn damp_reframing(&mut self, wanted: Reframing, dt: f32) -> Reframing {
        let wanted = LogReframing::from_reframing(wanted);
        let damped = self.reframing.get_or_insert(Spring::new(wanted));
        damped.follow(wanted, REFRAME_TIME, dt).to_reframing()
    }
}

fn staging_of<'a>(cx: &Context<'a>, trail: &'a Trail) -> Staging<'a> {
    Staging {
        subject: cx.subject,
        target: cx.target,
        everyone: cx.frame.subjects,
        lens: cx.screen_lens,
        horizon: cx.horizon,
        ahead: cx.horizon.level(cx.motion.velocity) * LOOK_AHEAD_TIME,
        trail: trail.points(),
    }
}

fn solve(cx: &Context, problem: &Problem) -> Solution {
    Search::new(problem, &cx.probe).best(&any_view)
}

/// Whether an eye that goes straight from one place to another has a clear line to `head` on the way.
fn stays_in_sight(cx: &Context, head: Vec3, from: Vec3, to: Vec3) -> bool {
    let radius = cx.screen_lens.near_radius();
    PATH_SAMPLES
        .into_iter()
        .all(|fraction| cx.probe.is_clear(head, from.lerp(to, fraction), radius))
}
