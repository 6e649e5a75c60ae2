//! Gradient noise in one dimension.

use camera_core::glam::Vec3;

/// The least steepness of the noise where it crosses zero, so that no stretch of a short shake
/// happens to be flat.
const LEAST_SLOPE: f32 = 0.4;
/// The rest of the way to a steepness of 1.
const SLOPE_SPREAD: f32 = 0.6;
/// Cells by which each channel is ahead of the last, or all would pass through zero together.
const STAGGER: f64 = 0.37;

/// Three independent channels of noise, numbered from `first_channel`, at the position `x`.
pub(super) fn noise3(seed: u64, first_channel: u64, x: f64) -> Vec3 {
    let channel = |number: u64| {
        // An odd multiplier spreads neighbouring channels over all the bits.
        let seed = seed
            .wrapping_add(number)
            .wrapping_mul(0x2545_f491_4f6c_dd1d);
        noise(seed, x + number as f64 * STAGGER)
    };
    Vec3::new(
        channel(first_channel),
        channel(first_channel + 1),
        channel(first_channel + 2),
    )
}

/// Smooth noise from -1 to 1 that crosses zero at each whole `x`. Each seed gives another.
///
/// Each whole number has a line through it, of random slope, and the noise eases from one to the
/// next. That reaches at most a half, so it is doubled.
fn noise(seed: u64, x: f64) -> f32 {
    let cell = x.floor() as i64;
    let t = (x - x.floor()) as f32;
    let leaving = slope(seed, cell) * t;
    let arriving = slope(seed, cell.wrapping_add(1)) * (t - 1.0);
    let ease = t * t * t * (10.0 + t * (6.0 * t - 15.0));
    2.0 * (leaving + (arriving - leaving) * ease)
}

/// From -1 to 1, and never near 0.
fn slope(seed: u64, cell: i64) -> f32 {
    // SplitMix64's finaliser.
    let mut bits = seed ^ (cell as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    let top_24_bits = (bits >> 40) as f32;
    let signed = top_24_bits / (1 << 23) as f32 - 1.0;
    (LEAST_SLOPE + SLOPE_SPREAD * signed.abs()).copysign(signed)
}
