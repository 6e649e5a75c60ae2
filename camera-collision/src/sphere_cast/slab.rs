//! What the quick tests in single precision have in common.
//!
//! Each is a slab test. Along one axis, a point that starts at s and moves at v is between `low`
//! and `high` for t from (low - s) / v to (high - s) / v, in whichever order. It is inside several
//! slabs at once from the latest of their entries to the earliest of their exits, so it misses if
//! that entry comes after that exit. For a sphere, each slab is widened by the radius. That takes
//! in more than the sphere can touch, so the test may pass a miss but never rules out a hit.

use camera_core::glam::Vec4;

/// Stands for the inverse of 0, where infinity would give NaN for a start on a slab's face.
pub(crate) const MAX_INVERSE: f32 = 1e20;
/// Metres of padding for things of any size.
const MIN_PADDING: f32 = 1e-4;
/// Further padding for each metre of size: about eight roundings of an `f32`.
const PADDING_RATIO: f32 = 1e-6;

/// Metres that cover the rounding in a quick test of things whose coordinates reach `size`, so that
/// it never rules out a grazing hit.
#[inline]
pub(crate) fn padding(size: f32) -> f32 {
    MIN_PADDING + PADDING_RATIO * size
}

/// 1 / v for each lane, kept within [`MAX_INVERSE`].
#[inline]
pub(crate) fn finite_inverse(speeds: Vec4) -> Vec4 {
    speeds
        .recip()
        .max(Vec4::splat(-MAX_INVERSE))
        .min(Vec4::splat(MAX_INVERSE))
}
