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
        let (from, moved) = (self.target, target - self.target);
        self.target = target;
        let at_rest = self.value == target && from == target && self.velocity == T::default();
        if at_rest || dt <= 0.0 || dt.is_nan() {
            return self.value;
        }
        if time <= 0.0 || time.is_nan() {
            self.velocity = (target - self.value) * (1.0 / dt.max(f32::EPSILON));
            self.value = target;
            return target;
        }
        // In double precision, because for a short step the terms in `moved` are small differences of numbers near 1.
        let (rate, dt) = (2.0 / f64::from(time), f64::from(dt));
        let u = rate * dt;
        let decay = (-u).exp();
        let covered = if u < 1e-4 {
            u * u * (0.5 - u / 3.0)
        } else {
            1.0 - (1.0 + u) * decay
        };
        let (gap, velocity) = (self.value - from, self.velocity);
        self.value = target
            + gap * (1.0 - covered) as f32
            + velocity * (dt * decay) as f32
            + moved * (-2.0 * covered / u - decay) as f32;
        self.velocity = velocity * ((1.0 - u) * decay) as f32 - gap * (rate * u * decay) as f32
            + moved * (covered / dt) as f32;
        self.value
    }

    /// Advances by `dt` seconds toward a target that held for the whole step. Use this for anything that switches.
    pub fn seek(&mut self, target: T, time: f32, dt: f32) -> T {
        self.target = target;
        self.follow(target, time, dt)
    }

    /// [`seek`](Self::seek) for a spring that smooths a rate. Returns the exact integral of its value over the step.
    pub fn seek_and_sum(&mut self, target: T, time: f32, dt: f32) -> T {
        let before = *self;
        self.seek(target, time, dt);
        // The spring's own equation, integrated.
        target * dt
            - (self.value - before.value) * time
            - (self.velocity - before.velocity) * (time * time / 4.0)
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
