use camera_collision::clearance;
use camera_core::glam::{Quat, Vec3};
use camera_core::{
    Angles, BlendPath, GuardPolicy, Horizon, Pose, Probe, Shot, Subject, smoothstep, wrap_angle,
};

use super::centre;

/// How a shot mixes with the blend of those below it. Every choice is made when it is pushed and then kept, so that
/// the path stays continuous however the two shots move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Link {
    /// Radians of yaw from the lower shot to the upper, counted on through ±180° so that one side is kept.
    turn: f32,
    /// From each shot's pivot to its eye, if it had a pivot at the start.
    arms: [Option<Vec3>; 2],
    /// One of those as it was at the start.
    lent_arm: Option<Vec3>,
    /// If the eye orbits: how many radians further than the view turns.
    extra_swing: Option<f32>,
    /// How far beyond each shot's pivot, or else its eye, their centre lines cross.
    held: Option<[f32; 2]>,
    /// How far the path is bent aside to get around an obstacle, and the weight at which it is furthest.
    bend: Vec3,
    bend_at: f32,
}

impl Link {
    pub(crate) fn new(
        horizon: &Horizon,
        shots: [&Shot; 2],
        path: BlendPath,
        aim_point: Option<Vec3>,
    ) -> Self {
        let turn = wrap_angle(split(horizon, shots[1]).0 - split(horizon, shots[0]).0);
        let arms = shots.map(|shot| shot.pivot.map(|pivot| shot.pose.position - pivot));
        let extra_swing = arms[0]
            .zip(arms[1])
            .filter(|_| path == BlendPath::Orbit)
            .map(|(a, b)| {
                // An eye that is over its pivot has no bearing, and goes by the view's.
                let has_bearing = smoothstep(
                    0.3,
                    1.0,
                    horizon.level(a).length().min(horizon.level(b).length()),
                );
                wrap_angle(horizon.angles_toward(b).yaw - horizon.angles_toward(a).yaw - turn)
                    * has_bearing
            });
        let held = centre::crossing(shots, aim_point)
            .map(|depths| [0, 1].map(|i| depths[i] - pivot_depth(shots[i], arms[i])));
        Self {
            turn,
            arms,
            lent_arm: arms[0].or(arms[1]),
            extra_swing,
            held,
            bend: Vec3::ZERO,
            bend_at: 0.5,
        }
    }

    /// Bends the path toward the subject until it is clear. Returns whether it is.
    pub(crate) fn avoid_obstacles(
        &mut self,
        probe: &Probe,
        horizon: &Horizon,
        shots: [&Shot; 2],
        subject: &Subject,
    ) -> bool {
        if shots.iter().any(|shot| shot.guard != GuardPolicy::Guarded) {
            return true;
        }
        let (radius, middle) = (
            clearance(&shots[1].lens) / 2.0,
            self.eye(horizon, shots, 0.5),
        );
        let core = subject.core(horizon.up());
        let overhead = || {
            probe.reach(
                core,
                core + horizon.up() * (2.0 * subject.radius),
                2.0 * radius,
            )
        };
        let clear = |via: &Vec3| {
            shots
                .iter()
                .all(|shot| probe.is_clear(shot.pose.position, *via, radius))
        };
        if clear(&middle) {
            return true;
        }
        let overhead = overhead();
        let via = [0.3, 0.6, 0.8, 1.0]
            .map(|share| middle.lerp(overhead, share))
            .into_iter()
            .chain([core])
            .find(clear);
        if let Some(via) = via {
            // The corner is passed when it is reached, or a path that ends near it would overshoot.
            let [before, after] = shots.map(|shot| shot.pose.position.distance(via));
            self.bend_at = (before / (before + after).max(f32::EPSILON)).clamp(0.2, 0.8);
            self.bend = via - self.eye(horizon, shots, self.bend_at);
        }
        via.is_some()
    }

    pub(crate) fn turn_with(&mut self, rotation: Quat) {
        self.bend = rotation * self.bend;
    }

    /// The shot `weight` of the way from the first to the second.
    pub(crate) fn mix(&mut self, horizon: &Horizon, shots: [&Shot; 2], weight: f32) -> Shot {
        let [a, b] = shots;
        let ((yaw_a, tilt_a), (yaw_b, tilt_b)) = (split(horizon, a), split(horizon, b));
        self.turn += wrap_angle(yaw_b - yaw_a - self.turn);
        for (arm, shot) in self.arms.iter_mut().zip(shots) {
            *arm = arm.map(|last| shot.pivot.map_or(last, |pivot| shot.pose.position - pivot));
        }
        let rotation = horizon.rotation(Angles::new(yaw_a + self.turn * weight, 0.0))
            * tilt_a.slerp(tilt_b, weight);
        let mut shot = Shot::new(
            Pose::new(self.eye(horizon, shots, weight), rotation.normalize()),
            a.lens.lerp(b.lens, weight),
        );
        if let Some(held) = self.held {
            let point = |i: usize| {
                shots[i]
                    .pose
                    .to_world(Vec3::NEG_Z * (pivot_depth(shots[i], self.arms[i]) + held[i]))
            };
            shot.pose.rotation =
                centre::hold(horizon, &shot.pose, shots, [point(0), point(1)], weight);
        }
        // A shot with no pivot is lent one that is fixed to its eye, so that the pivot comes and goes smoothly.
        shot.pivot = self.lent_arm.map(|lent| {
            let [a, b] = [0, 1].map(|i| shots[i].pose.position - self.arms[i].unwrap_or(lent));
            a + (b - a) * weight
        });
        if let Some(pivot) = shot.pivot.filter(|_| {
            [a, b]
                .iter()
                .any(|shot| shot.lens.half_extents(0.0).y > 0.0)
        }) {
            // An orthographic eye can be any distance back, so left alone the subject would shrink and then grow again.
            let size = |shot: &Shot| {
                shot.lens
                    .half_extents(
                        shot.pose
                            .position
                            .distance(shot.pivot.unwrap_or(pivot))
                            .max(shot.lens.near),
                    )
                    .y
            };
            shot.lens = shot
                .lens
                .zoomed(size(&shot) / (size(a) + (size(b) - size(a)) * weight));
        }
        shot.guard = if a.guard == GuardPolicy::Guarded {
            b.guard
        } else {
            a.guard
        };
        (shot.cut, shot.obstacle) = (a.cut || b.cut, b.obstacle);
        shot
    }

    fn eye(&self, horizon: &Horizon, [a, b]: [&Shot; 2], weight: f32) -> Vec3 {
        let straight = (b.pose.position - a.pose.position) * weight;
        let orbit = self.extra_swing.zip(self.arms[0].zip(self.arms[1])).map_or(
            Vec3::ZERO,
            |(extra, (from, to))| {
                let swing =
                    |share: f32| Quat::from_axis_angle(horizon.up(), (self.turn + extra) * share);
                swing(weight) * from.lerp(swing(-1.0) * to, weight) - from.lerp(to, weight)
            },
        );
        let from_bend = (weight - self.bend_at)
            / if weight < self.bend_at {
                self.bend_at
            } else {
                1.0 - self.bend_at
            };
        a.pose.position + (straight + orbit + self.bend * (1.0 - from_bend * from_bend))
    }
}

/// A shot's yaw, and the rest of its rotation. Unlike Euler angles, this holds up when it looks straight down.
fn split(horizon: &Horizon, shot: &Shot) -> (f32, Quat) {
    let local = horizon.rotation(Angles::default()).conjugate() * shot.pose.rotation;
    let yaw = 2.0 * local.y.atan2(local.w);
    (yaw, Quat::from_rotation_y(-yaw) * local)
}

fn pivot_depth(shot: &Shot, arm: Option<Vec3>) -> f32 {
    arm.map_or(0.0, |arm| -arm.dot(shot.pose.forward()))
}
