//! The vocabulary and the maths, through the public API.

mod math;
mod name;
mod setting_kinds;
mod settings;
mod view;

#[track_caller]
fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}
