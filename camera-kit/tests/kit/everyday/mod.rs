//! What sets apart the cameras and features that most games need sooner or later.

mod blend_rules;
mod combined;
mod confining;
mod directing;
mod flat;
mod flight;
mod lock_points;
mod markers;
mod own_names;
mod photo;
mod portals;
mod vehicles;
mod viewer;
mod water;
mod zone_subjects;

use camera_kit::{parse_rig, stock_registry};

/// The message with which these lines of a rig file are refused.
#[track_caller]
fn refusal_of(lines: &str) -> String {
    let parsed = parse_rig(&format!("version = 1\n{lines}"), &stock_registry());
    parsed.expect_err("it was accepted").to_string()
}

#[track_caller]
fn assert_refused(lines: &str, cause: &str) {
    let message = refusal_of(lines);
    assert!(message.contains(cause), "{message}");
}
