//! The parts that cameras are made of.

pub(crate) mod curve;
pub(crate) mod fixed_step;
pub(crate) mod orbit;
pub(crate) mod spline;
pub(crate) mod spring;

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
    if length <= knee {
        length
    } else {
        knee + (most - knee) * ((length - knee) / (most - knee)).tanh()
    }
}

/// The cubic that leaves `a` at the rate `da` and reaches `b` at the rate `db`, as `t` goes from 0 to 1.
pub(crate) fn hermite<T: spring::SpringValue>(a: T, da: T, b: T, db: T, t: f32) -> T {
    let span = b - a;
    a + (da + (span * 3.0 - da * 2.0 - db + (da + db - span * 2.0) * t) * t) * t
}
