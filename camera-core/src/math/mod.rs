//! The maths that cameras need: springs, curves, splines, angles and a fixed-step clock.

pub(crate) mod angles;
pub(crate) mod curve;
pub(crate) mod fixed_step;
pub(crate) mod horizon;
pub(crate) mod limits;
pub mod ops;
pub(crate) mod polygon;
pub(crate) mod spline;
pub(crate) mod spring;

use glam::Vec3;

use spring::SpringValue;

/// The bound on any coordinate that is accepted. Squaring it can't overflow, and at this size `f32` steps by 64 m.
pub(crate) const MAX_MAGNITUDE: f32 = 1e9;

/// Whether a vector is finite, and within [`MAX_MAGNITUDE`] on each axis.
#[inline]
pub(crate) fn in_range(vector: Vec3) -> bool {
    glam::Vec3A::from(vector)
        .abs()
        .cmplt(glam::Vec3A::splat(MAX_MAGNITUDE))
        .all()
}

/// 0 up to `from`, 1 beyond `to`, and between them an S with level ends. `from` may be the larger; if they are equal
/// it is a step.
#[inline]
pub fn smoothstep(from: f32, to: f32, x: f32) -> f32 {
    if from == to {
        return f32::from(x >= to);
    }
    let t = ((x - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// `length` unchanged up to `knee`, and from there approaching `most` with no corner.
#[inline]
pub fn soft_limit(length: f32, knee: f32, most: f32) -> f32 {
    // tanh leaves 0 with a slope of 1, which matches the straight stretch, and tends to 1.
    if length <= knee {
        length
    } else {
        knee + (most - knee) * ops::tanh((length - knee) / (most - knee))
    }
}

/// The cubic that leaves `start` at `start_rate` and reaches `end` at `end_rate`, as `t` goes from 0 to 1.
///
/// Write it as `start + start_rate t + quadratic t² + cubic t³`, which has the right value and rate at 0. The value
/// and rate at 1 give two equations for the other two coefficients:
///
/// ```text
/// start_rate +   quadratic +   cubic = end - start
/// start_rate + 2 quadratic + 3 cubic = end_rate
/// ```
pub(crate) fn hermite<T: SpringValue>(start: T, start_rate: T, end: T, end_rate: T, t: f32) -> T {
    let span = end - start;
    let quadratic = span * 3.0 - start_rate * 2.0 - end_rate;
    let cubic = start_rate + end_rate - span * 2.0;
    start + (start_rate + (quadratic + cubic * t) * t) * t
}
