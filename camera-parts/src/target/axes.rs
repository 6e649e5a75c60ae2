//! Damping and locking the target one axis at a time.

use camera_core::glam::{BVec3, Quat, Vec3};
use camera_core::parts::{Carry, Draft, Memory, Part, PartType, Stage};
use camera_core::{Angles, Context, Handover, Spring};

camera_core::choices! {
    enum Axes {
        View = "view",
        Subject = "subject",
        Level = "level",
    }
}

camera_core::settings! {
    struct AxisLagSettings {
        /// How far it trails the subject's motion along each axis: sideways, up and forward.
        #[axes("side", "up", "ahead")]
        axis_lag: Vec3 = Vec3::new(0.1, 0.2, 0.4), Seconds, 0.0..=10.0;
        /// Whose sideways and forward those are. The level's are its X and Z, if Y is up.
        lag_axes: Axes = Axes::View;
    }
}

camera_core::settings! {
    struct AxisLockSettings {
        /// Holds the target's X in the level.
        lock_x: bool = false;
        /// Holds its Y.
        lock_y: bool = false;
        /// Holds its Z.
        lock_z: bool = false;
        /// What they are held at. With `[]`, at where the target was when the camera started.
        lock_position: Option<Vec3> = None;
    }
}

/// Damps the subject's motion by a different time along each axis.
pub fn axis_lag() -> PartType {
    PartType::new::<AxisLag>(
        "axis_lag",
        "Damps the subject's motion by a different time along each axis.",
    )
}

/// Holds the target still along some of the level's axes.
pub fn axis_lock() -> PartType {
    PartType::new::<AxisLock>(
        "axis_lock",
        "Holds the target still along some of the level's axes.",
    )
}

#[derive(Clone, Default)]
struct AxisLag {
    /// From the subject to its damped stand-in, in the world's axes.
    trail: Spring<Vec3>,
}

impl AxisLagSettings {
    /// Turns X, Y and Z to the three axes.
    fn basis(&self, cx: &Context, draft: &Draft) -> Quat {
        let yaw = match self.lag_axes {
            Axes::View => draft.angles.yaw,
            Axes::Subject => cx.facing_yaw(),
            Axes::Level => 0.0,
        };
        cx.horizon.rotation(Angles::new(yaw, 0.0))
    }
}

impl Part for AxisLag {
    type Settings = AxisLagSettings;
    const STAGE: Stage = Stage::Target;

    fn start(
        &mut self,
        settings: &AxisLagSettings,
        cx: &Context,
        draft: &mut Draft,
        _: Option<&Handover>,
    ) {
        let basis = settings.basis(cx, draft);
        let along_axes = basis.conjugate() * cx.motion.velocity;
        self.trail.value = basis * (-along_axes * settings.axis_lag);
        self.trail.velocity = cx.motion.velocity;
    }

    fn update(&mut self, settings: &AxisLagSettings, cx: &mut Context, draft: &mut Draft) {
        let basis = settings.basis(cx, draft);
        let mut trail = Spring::<Vec3>::default();
        for (axis, lag) in Vec3::AXES.into_iter().zip(settings.axis_lag.to_array()) {
            let axis = basis * axis;
            let mut along = Spring::new(0.0);
            along.value = self.trail.value.dot(axis);
            along.velocity = self.trail.velocity.dot(axis);
            along.shift(-cx.motion.step.dot(axis));
            trail.value += axis * along.follow(0.0, lag, cx.dt);
            trail.velocity += axis * along.velocity;
        }
        self.trail = trail;
        if draft.follows_subject {
            draft.damp(trail.value);
        }
    }

    fn carry(&mut self, jump: &Carry) {
        self.trail.transform(|offset| jump.turned(offset));
    }
}

#[derive(Clone, Default)]
struct AxisLock {
    started_at: Vec3,
}

impl Part for AxisLock {
    type Settings = AxisLockSettings;
    const STAGE: Stage = Stage::Target;

    fn start(
        &mut self,
        _: &AxisLockSettings,
        _: &Context,
        draft: &mut Draft,
        _: Option<&Handover>,
    ) {
        self.started_at = draft.target;
    }

    fn update(&mut self, settings: &AxisLockSettings, cx: &mut Context, draft: &mut Draft) {
        let locked = BVec3::new(settings.lock_x, settings.lock_y, settings.lock_z);
        let held_at = settings
            .lock_position
            .map_or(self.started_at, |place| cx.in_world(place));
        draft.target = Vec3::select(locked, held_at, draft.target);
        draft.locked_axes |= locked;
        draft.damping = draft.unlocked(draft.damping);
        let climb = draft.unlocked(cx.horizon.up() * draft.climb_rate);
        draft.climb_rate = climb.dot(cx.horizon.up());
    }

    fn carry(&mut self, jump: &Carry) {
        jump.point(&mut self.started_at);
    }

    fn save(&self, memory: &mut Memory) {
        memory.set_place("axis_lock.place", self.started_at);
    }

    fn restore(&mut self, memory: &Memory) {
        self.started_at = memory.place("axis_lock.place").unwrap_or(self.started_at);
    }
}
