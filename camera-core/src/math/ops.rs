//! The functions that systems round in different ways. Use these in a part of your own, in place of `f32`'s methods.
//!
//! IEEE 754 fixes the result of `+`, `-`, `*`, `/` and the square root, but not that of a sine or a logarithm. With the
//! feature `deterministic`, these are worked out from those five operations by the `libm` crate, and so give the same
//! bits everywhere. Without it they are the system's.

/// Defines each function as `f32`'s method of that name, or else as the `libm` function after the `=`.
macro_rules! functions {
    ($($(#[$doc:meta])* fn $name:ident($($argument:ident),+) -> $result:ty = $portable:ident;)*) => {$(
        $(#[$doc])*
        #[inline]
        #[allow(clippy::disallowed_methods)]
        pub fn $name($($argument: f32),+) -> $result {
            #[cfg(feature = "deterministic")]
            return libm::$portable($($argument),+);
            #[cfg(not(feature = "deterministic"))]
            return f32::$name($($argument),+);
        }
    )*};
}

functions! {
    /// The sine of an angle in radians.
    fn sin(angle) -> f32 = sinf;
    /// The cosine of an angle in radians.
    fn cos(angle) -> f32 = cosf;
    /// The sine and the cosine of an angle in radians.
    fn sin_cos(angle) -> (f32, f32) = sincosf;
    /// The tangent of an angle in radians.
    fn tan(angle) -> f32 = tanf;
    /// The radians that have this sine.
    fn asin(sine) -> f32 = asinf;
    /// The radians that have this cosine.
    fn acos(cosine) -> f32 = acosf;
    /// The radians that have this tangent.
    fn atan(tangent) -> f32 = atanf;
    /// The radians from +X to the point (x, y).
    fn atan2(y, x) -> f32 = atan2f;
    /// The hyperbolic tangent.
    fn tanh(x) -> f32 = tanhf;
    /// e to the power `x`.
    fn exp(x) -> f32 = expf;
    /// 2 to the power `x`.
    fn exp2(x) -> f32 = exp2f;
    /// `exp(x) - 1`, with no loss of precision near 0.
    fn exp_m1(x) -> f32 = expm1f;
    /// The natural logarithm.
    fn ln(x) -> f32 = logf;
    /// `base` to the power `exponent`.
    fn powf(base, exponent) -> f32 = powf;
    /// The length of the vector (x, y).
    fn hypot(x, y) -> f32 = hypotf;
}

/// [`exp`] in double precision.
#[inline]
#[allow(clippy::disallowed_methods)]
pub fn exp_f64(x: f64) -> f64 {
    #[cfg(feature = "deterministic")]
    return libm::exp(x);
    #[cfg(not(feature = "deterministic"))]
    return x.exp();
}

/// `x * x`. Rust leaves the rounding of `powi` open.
#[inline]
pub fn squared(x: f32) -> f32 {
    x * x
}
