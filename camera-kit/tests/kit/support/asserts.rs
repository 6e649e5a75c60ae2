//! Assertions on numbers, which show the number when they fail. NaN fails them all.

/// Asserts that the magnitude of `value` is at most `limit`.
#[track_caller]
pub fn assert_under(value: f32, limit: f32) {
    assert!(value.abs() <= limit, "{value} is over {limit}");
}

#[track_caller]
pub fn assert_over(value: f32, limit: f32) {
    assert!(value >= limit, "{value} is under {limit}");
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}
