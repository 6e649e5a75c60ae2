/// Smooth noise from -1 to 1 that crosses zero at each whole `x`. Each seed gives another.
pub(super) fn noise(seed: u64, x: f64) -> f32 {
    let (cell, t) = (x.floor() as i64, (x - x.floor()) as f32);
    let (leaving, arriving) = (
        slope(seed, cell) * t,
        slope(seed, cell.wrapping_add(1)) * (t - 1.0),
    );
    let ease = t * t * t * (10.0 + t * (6.0 * t - 15.0));
    2.0 * (leaving + (arriving - leaving) * ease)
}

/// From -1 to 1, and never near 0, so that no stretch of a short shake happens to be flat.
fn slope(seed: u64, cell: i64) -> f32 {
    // SplitMix64's finaliser.
    let mut bits = seed ^ (cell as u64).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    let signed = (bits >> 40) as f32 / (1 << 23) as f32 - 1.0;
    (0.4 + 0.6 * signed.abs()).copysign(signed)
}
