use crate::ops;
use std::ops::{Add, Mul, Sub};

/// What a [`Spring`] can smooth: `f32`, `Vec2`, `Vec3` and anything else that adds and scales.
pub trait SpringValue:
    Copy + Default + PartialEq + Add<Output = Self> + Sub<Output = Self> + Mul<f32, Output = Self>
{
}

impl<T: Copy + Default + PartialEq + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>>
    SpringValue for T
{
}

/// A critically damped spring, solved exactly, so that the size of the steps doesn't change its path.
///
/// Its stiffness is given as a `time` in seconds: how far it trails a target that moves steadily. After a jump of the
/// target it covers 59% of the way in that time, and 98% in three times that. A time of 0 is rigid.
///
/// Far from the origin, rounding adds up in a spring that holds a world position. Smooth an offset from the subject
/// instead, and [`shift`](Self::shift) it by the subject's step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spring<T> {
    /// Where it is.
    pub value: T,
    /// How fast it moves, per second.
    pub velocity: T,
    /// Where the target was at the end of the last step.
    target: T,
}

impl<T: SpringValue> Spring<T> {
    /// A spring at rest.
    pub fn new(value: T) -> Self {
        Self {
            value,
            velocity: T::default(),
            target: value,
        }
    }

    /// A spring that has long been following a target that is now at `target` and moves at `velocity`.
    pub fn trailing(target: T, velocity: T, time: f32) -> Self {
        Self {
            value: target - velocity * time,
            velocity,
            target,
        }
    }

    /// Advances by `dt` seconds after a target that moved in a straight line from where it last was. Use this for
    /// anything that travels.
    #[inline]
    pub fn follow(&mut self, target: T, time: f32, dt: f32) -> T {
        let old_target = self.target;
        self.target = target;
        let at_rest = self.value == target && old_target == target && self.velocity == T::default();
        if at_rest || dt <= 0.0 || dt.is_nan() {
            return self.value;
        }
        if time <= 0.0 || time.is_nan() {
            self.velocity = (target - self.value) * (1.0 / dt.max(f32::EPSILON));
            self.value = target;
            return target;
        }

        let response = Response::new(time, dt);
        let gap = self.value - old_target;
        let velocity = self.velocity;
        let moved = target - old_target;
        self.value = target
            + gap * response.value_per_gap
            + velocity * response.value_per_velocity
            + moved * response.value_per_move;
        self.velocity = velocity * response.velocity_per_velocity - gap * response.braking_per_gap
            + moved * response.velocity_per_move;
        self.value
    }

    /// Advances by `dt` seconds toward a target that held for the whole step. Use this for anything that switches.
    #[inline]
    pub fn seek(&mut self, target: T, time: f32, dt: f32) -> T {
        self.target = target;
        self.follow(target, time, dt)
    }

    /// [`seek`](Self::seek) for a spring that smooths a rate. Returns the exact integral of its value over the step.
    pub fn seek_and_sum(&mut self, target: T, time: f32, dt: f32) -> T {
        let before = *self;
        self.seek(target, time, dt);
        // The spring's equation (see `Response`) rearranges to x = target - time x' - (time² / 4) x''. Over the step,
        // x' integrates to the change in value, and x'' to the change in velocity.
        let value_change = self.value - before.value;
        let velocity_change = self.velocity - before.velocity;
        target * dt - value_change * time - velocity_change * (time * time / 4.0)
    }

    /// Moves the spring and its target together, as when the origin shifts.
    pub fn shift(&mut self, offset: T) {
        self.value = self.value + offset;
        self.target = self.target + offset;
    }

    /// Passes the value, velocity and target through a linear map, such as a rotation.
    pub fn transform(&mut self, map: impl Fn(T) -> T) {
        *self = Self {
            value: map(self.value),
            velocity: map(self.velocity),
            target: map(self.target),
        };
    }
}

/// How one step changes a spring. The new value and velocity are linear in three things: the `gap` from the old target
/// to the old value, the old `velocity`, and how far the target `moved`. These are the coefficients.
///
/// With `ω = 2 / time`, a critically damped spring at `x` follows a target `g` by
///
/// ```text
/// x'' = -ω² (x - g) - 2ω x'
/// ```
///
/// The target moves at the steady speed `s = moved / dt`. One solution is to trail it by `2s/ω`, which is `s time`.
/// The difference from that solution, `e = x - g + 2s/ω`, obeys `e'' + 2ω e' + ω² e = 0`, which has a double root:
///
/// ```text
/// e(t) = (e(0) + (e'(0) + ω e(0)) t) exp(-ωt)      e(0) = gap + 2s/ω      e'(0) = velocity - s
/// ```
///
/// Put `u = ω dt`, `decay = exp(-u)` and `covered = 1 - (1 + u) decay`, which is the fraction of a jump that a spring
/// at rest covers in the step. Taking `e` and `e'` at `dt`, and collecting terms:
///
/// ```text
/// x  = g + gap (1 - covered) + velocity dt decay      + moved (-2 covered / u - decay)
/// x' =   - gap ω u decay     + velocity (1 - u) decay + moved covered / dt
/// ```
struct Response {
    value_per_gap: f32,
    value_per_velocity: f32,
    value_per_move: f32,
    /// It is subtracted: a gap pulls the velocity the other way.
    braking_per_gap: f32,
    velocity_per_velocity: f32,
    velocity_per_move: f32,
}

impl Response {
    /// For a `u` under this, `covered` is too small a difference even for `f64`, and its Taylor series is used.
    const SERIES_BELOW: f64 = 1e-4;

    #[inline]
    fn new(time: f32, dt: f32) -> Self {
        // In double precision, because for a short step the terms in `moved` are small differences of numbers near 1.
        let omega = 2.0 / f64::from(time);
        let dt = f64::from(dt);
        let u = omega * dt;
        let decay = ops::exp_f64(-u);
        let covered = if u < Self::SERIES_BELOW {
            u * u * (0.5 - u / 3.0)
        } else {
            1.0 - (1.0 + u) * decay
        };
        Self {
            value_per_gap: (1.0 - covered) as f32,
            value_per_velocity: (dt * decay) as f32,
            value_per_move: (-2.0 * covered / u - decay) as f32,
            braking_per_gap: (omega * u * decay) as f32,
            velocity_per_velocity: ((1.0 - u) * decay) as f32,
            velocity_per_move: (covered / dt) as f32,
        }
    }
}
