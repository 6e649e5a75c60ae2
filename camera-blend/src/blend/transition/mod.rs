//! The path from one shot to another.

use std::f32::consts::TAU;

use camera_collision::clearance;
use camera_core::glam::{Quat, Vec3};
use camera_core::{
    Angles, BlendPath, GuardPolicy, Horizon, Pose, Probe, Shot, Subject, ops, smoothstep,
    wrap_angle,
};

use super::around::AroundSubject;
use super::centre;
use super::ends::Ends;

/// Level metres from its pivot within which an eye is overhead, and has no bearing of its own.
const OVERHEAD: f32 = 0.3;
/// Level metres from which its bearing counts in full.
const BESIDE: f32 = 1.0;
/// A bent path tries these fractions of the way from its middle to a point over the subject.
const BEND_TRIALS: [f32; 4] = [0.3, 0.6, 0.8, 1.0];
/// A bend's apex keeps this much weight from either end, or the eye would have to rush to it.
const EARLIEST_APEX: f32 = 0.2;
const LATEST_APEX: f32 = 0.8;

/// What a transition is between, in one frame.
pub(super) struct Scene<'a> {
    pub horizon: &'a Horizon,
    pub shots: Ends<&'a Shot>,
    /// Where the incoming camera's subject is.
    pub feet: Vec3,
}

/// How a shot mixes with the blend of those below it. Every choice is made when it is pushed and
/// then kept, so that the path stays continuous however the two shots move.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Transition {
    /// Radians of yaw from the one shot to the other, counted on through ±180° so that one side is
    /// kept.
    turn: f32,
    /// From each shot's pivot to its eye, if it had a pivot at the start.
    arms: Ends<Option<Vec3>>,
    /// One of those as it was at the start, for a shot that has no pivot.
    lent_arm: Option<Vec3>,
    /// If the eye orbits: how many radians further than the view turns.
    extra_swing: Option<f32>,
    /// How far beyond each shot's pivot, or else its eye, their centre lines cross.
    crossing: Option<Ends<f32>>,
    /// If it goes around the subject, in place of the orbit and the crossing.
    around: Option<AroundSubject>,
    bend: Bend,
}

/// A detour around an obstacle: two half parabolas that meet at its apex.
#[derive(Clone, Copy, Debug)]
struct Bend {
    /// From the unbent path to the apex.
    offset: Vec3,
    /// The weight at which the eye is there.
    apex: f32,
}

impl Default for Bend {
    fn default() -> Self {
        Self {
            offset: Vec3::ZERO,
            apex: 0.5,
        }
    }
}

impl Bend {
    fn at(&self, weight: f32) -> Vec3 {
        let half_span = if weight < self.apex {
            self.apex
        } else {
            1.0 - self.apex
        };
        let from_apex = (weight - self.apex) / half_span;
        self.offset * (1.0 - from_apex * from_apex)
    }
}

impl Transition {
    /// `aim_point` is where the incoming camera has been turned to look, if it has.
    pub(super) fn new(scene: &Scene, path: BlendPath, aim_point: Option<Vec3>) -> Self {
        let Scene { horizon, shots, .. } = *scene;
        let yaws = shots.map(|shot| YawAndTilt::of(horizon, shot).yaw);
        let turn = wrap_angle(yaws.to - yaws.from);
        let arms = shots.map(arm_of);
        let extra_swing = match arms.both() {
            Some(arms) if path == BlendPath::Orbit => Some(extra_swing(horizon, arms, turn)),
            _ => None,
        };
        let pivot_depths = pivot_depths(shots, arms);
        let crossing = centre::crossing(shots, aim_point)
            .map(|depths| depths.zip(pivot_depths).map(|(depth, pivot)| depth - pivot));
        Self {
            turn,
            arms,
            lent_arm: arms.from.or(arms.to),
            extra_swing,
            crossing,
            around: None,
            bend: Bend::default(),
        }
    }

    /// Makes it a blend in the subject's own space, if both shots show the subject. Returns whether
    /// they do.
    pub(super) fn go_around(&mut self, scene: &Scene, subject: &Subject) -> bool {
        self.around = AroundSubject::new(scene, subject);
        self.around.is_some()
    }

    /// Radians of yaw between its shots.
    pub(super) fn turn(&self) -> f32 {
        self.turn
    }

    /// This transition, turning the long way round.
    pub(super) fn the_other_way(mut self) -> Self {
        self.turn -= TAU.copysign(self.turn);
        self
    }

    /// Bends the path toward the subject until it is clear. Returns whether it is.
    pub(super) fn avoid_obstacles(
        &mut self,
        probe: &Probe,
        scene: &Scene,
        subject: &Subject,
    ) -> bool {
        let Scene { horizon, shots, .. } = *scene;
        if guard_of(shots) != GuardPolicy::Guarded {
            return true;
        }
        // Half the guard's radius will do, since the guard slides the eye past what it grazes.
        let radius = clearance(&shots.to.lens) / 2.0;
        let eyes = shots.map(|shot| shot.pose.position);
        let is_clear_by_way_of = |via: Vec3| {
            probe.is_clear(eyes.from, via, radius) && probe.is_clear(eyes.to, via, radius)
        };
        let middle = self.pose(scene, 0.5).position;
        if is_clear_by_way_of(middle) {
            return true;
        }

        let core = subject.core(horizon.up());
        let over_head = core + horizon.up() * (2.0 * subject.radius);
        let over_head = probe.reach(core, over_head, 2.0 * radius);
        let trials = BEND_TRIALS.map(|fraction| middle.lerp(over_head, fraction));
        let Some(via) = trials
            .into_iter()
            .chain([core])
            .find(|via| is_clear_by_way_of(*via))
        else {
            return false;
        };

        // The corner is passed when it is reached, or a path that ends near it would overshoot.
        let legs = eyes.map(|eye| eye.distance(via));
        let apex = legs.from / (legs.from + legs.to).max(f32::EPSILON);
        self.bend.apex = apex.clamp(EARLIEST_APEX, LATEST_APEX);
        self.bend.offset = via - self.pose(scene, self.bend.apex).position;
        true
    }

    /// Turns with a teleported subject.
    pub(super) fn turn_with(&mut self, rotation: Quat) {
        self.bend.offset = rotation * self.bend.offset;
    }

    /// The shot `weight` of the way from the one to the other.
    pub(super) fn mix(&mut self, scene: &Scene, weight: f32) -> Shot {
        let Scene { horizon, shots, .. } = *scene;
        self.follow_turn(scene);
        self.follow_arms(shots);
        let mut pose = self.pose(scene, weight);
        if self.around.is_none()
            && let Some(points) = self.held_points(shots)
        {
            pose.rotation = centre::hold(horizon, &pose, shots, points, weight);
        }

        let mut shot = Shot::new(pose, shots.from.lens.lerp(shots.to.lens, weight));
        shot.pivot = self.pivot(shots, weight);
        keep_size_even(&mut shot, shots, weight);
        shot.guard = guard_of(shots);
        shot.cut = shots.from.cut || shots.to.cut;
        shot.obstacle = shots.to.obstacle;
        shot
    }

    /// Counts the turn on as the shots move.
    fn follow_turn(&mut self, scene: &Scene) {
        let yaws = scene
            .shots
            .map(|shot| YawAndTilt::of(scene.horizon, shot).yaw);
        self.turn += wrap_angle(yaws.to - yaws.from - self.turn);
    }

    /// A shot that loses its pivot keeps its last arm, and one that gains a pivot gets none.
    fn follow_arms(&mut self, shots: Ends<&Shot>) {
        self.arms = self
            .arms
            .zip(shots)
            .map(|(last, shot)| last.map(|last| arm_of(shot).unwrap_or(last)));
    }

    /// The mixed rotation, and the eye: on its path around the subject, or else on the straight line
    /// plus what orbiting adds to that; and then bent.
    pub(super) fn pose(&self, scene: &Scene, weight: f32) -> Pose {
        let Scene { horizon, shots, .. } = *scene;
        let Ends { from, to } = shots.map(|shot| YawAndTilt::of(horizon, shot));
        let heading = horizon.rotation(Angles::new(from.yaw + self.turn * weight, 0.0));
        let rotation = (heading * from.tilt.slerp(to.tilt, weight)).normalize();

        let bend = self.bend.at(weight);
        let eye = if let Some(around) = &self.around {
            around.eye(scene, rotation, weight) + bend
        } else {
            let start = shots.from.pose.position;
            let straight = (shots.to.pose.position - start) * weight;
            start + (straight + self.orbit_offset(horizon, weight) + bend)
        };
        Pose::new(eye, rotation)
    }

    /// From the straight line to the orbit. The far arm is swung back onto the near one's bearing,
    /// the two are mixed there, and the result is swung forward by `weight` of the whole swing.
    fn orbit_offset(&self, horizon: &Horizon, weight: f32) -> Vec3 {
        let Some((extra, arms)) = self.extra_swing.zip(self.arms.both()) else {
            return Vec3::ZERO;
        };
        let swing =
            |fraction: f32| Quat::from_axis_angle(horizon.up(), (self.turn + extra) * fraction);
        let unswung = arms.from.lerp(swing(-1.0) * arms.to, weight);
        swing(weight) * unswung - arms.from.lerp(arms.to, weight)
    }

    /// Where each shot now has the point at which their centre lines crossed.
    fn held_points(&self, shots: Ends<&Shot>) -> Option<Ends<Vec3>> {
        let beyond_pivots = self.crossing?;
        let depths = pivot_depths(shots, self.arms)
            .zip(beyond_pivots)
            .map(|(pivot, beyond)| pivot + beyond);
        Some(
            shots
                .zip(depths)
                .map(|(shot, depth)| shot.pose.to_world(Vec3::NEG_Z * depth)),
        )
    }

    /// A shot with no pivot is lent one that is fixed to its eye, so that the pivot comes and goes
    /// smoothly.
    fn pivot(&self, shots: Ends<&Shot>, weight: f32) -> Option<Vec3> {
        let lent = self.lent_arm?;
        let pivots = shots
            .zip(self.arms)
            .map(|(shot, arm)| shot.pose.position - arm.unwrap_or(lent));
        Some(pivots.from + (pivots.to - pivots.from) * weight)
    }
}

/// A rotation as its yaw and the rest. Unlike Euler angles, this holds up when it looks straight
/// down.
struct YawAndTilt {
    yaw: f32,
    tilt: Quat,
}

impl YawAndTilt {
    /// The yaw is the rotation's twist about up: twice the angle of its (w, y).
    fn of(horizon: &Horizon, shot: &Shot) -> Self {
        let local = horizon.rotation(Angles::default()).conjugate() * shot.pose.rotation;
        let yaw = 2.0 * ops::atan2(local.y, local.w);
        Self {
            yaw,
            tilt: Quat::from_rotation_y(-yaw) * local,
        }
    }
}

/// From 0 at either end of a blend to 1 halfway.
pub(super) fn depth_in_swing(weight: f32) -> f32 {
    4.0 * weight * (1.0 - weight)
}

fn arm_of(shot: &Shot) -> Option<Vec3> {
    Some(shot.pose.position - shot.pivot?)
}

/// How far ahead of each eye its pivot is; 0 where it has none.
fn pivot_depths(shots: Ends<&Shot>, arms: Ends<Option<Vec3>>) -> Ends<f32> {
    shots
        .zip(arms)
        .map(|(shot, arm)| arm.map_or(0.0, |arm| -arm.dot(shot.pose.forward())))
}

/// How many radians further the arm swings than the view turns.
fn extra_swing(horizon: &Horizon, arms: Ends<Vec3>, turn: f32) -> f32 {
    let reaches = arms.map(|arm| horizon.level(arm).length());
    let has_bearing = smoothstep(OVERHEAD, BESIDE, reaches.from.min(reaches.to));
    let bearings = arms.map(|arm| horizon.angles_toward(arm).yaw);
    wrap_angle(bearings.to - bearings.from - turn) * has_bearing
}

/// A blend is guarded only if both its shots are.
pub(super) fn guard_of(shots: Ends<&Shot>) -> GuardPolicy {
    if shots.from.guard == GuardPolicy::Guarded {
        shots.to.guard
    } else {
        shots.from.guard
    }
}

/// Zooms a blend with an orthographic shot so that the view's height at the pivot changes evenly.
/// Such an eye can be any distance back, so left alone the subject would shrink and then grow again.
fn keep_size_even(mixed: &mut Shot, shots: Ends<&Shot>, weight: f32) {
    let is_orthographic = |shot: &Shot| shot.lens.half_extents(0.0).y > 0.0;
    let Some(pivot) = mixed.pivot else {
        return;
    };
    if !is_orthographic(shots.from) && !is_orthographic(shots.to) {
        return;
    }
    let half_height = |shot: &Shot| {
        let distance = shot.pose.position.distance(shot.pivot.unwrap_or(pivot));
        shot.lens.half_extents(distance.max(shot.lens.near)).y
    };
    let heights = shots.map(half_height);
    let wanted = heights.from + (heights.to - heights.from) * weight;
    mixed.lens = mixed.lens.zoomed(half_height(mixed) / wanted);
}

#[cfg(test)]
mod tests;
