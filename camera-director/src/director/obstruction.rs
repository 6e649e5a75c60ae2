//! Predicting that something is about to occlude the subject.
//!
//! The subject and the eye are taken to go on as they are. The line of sight between them then sweeps a volume, which
//! is covered by a few sphere casts.
//!
//! ```text
//!   head ●──●──●──●──●──▶
//!           │  │ ▓▓  │        ▓▓ blocks one of the four lines
//!    eye ○──○──○──○──○──▶
//! ```

use camera_core::{DebugRole, DebugShapes, Surface};

use super::situation::Situation;
use super::watch::Watch;

/// The fractions of the subject's coming movement at which the line of sight is cast.
const SAMPLES: [f32; 4] = [0.25, 0.5, 0.75, 1.0];
/// The fraction of the subject's radius that is cast ahead to find where a wall will stop it. It is less than the
/// whole, so that a wall which the subject only brushes doesn't count.
const HEAD_RADIUS_FRACTION: f32 = 0.6;
/// The lines of sight have at most this fraction of that sphere's radius, so that each starts in the clear.
const SIGHT_RADIUS_FRACTION: f32 = 0.6;
/// The blocked lines that count as an obstruction of someone who is speaking: a face must never be lost.
const BLOCKED_LINES_IF_SPEAKING: usize = 1;
/// The same for anyone else: a pole may pass in front of someone who walks.
const BLOCKED_LINES_OTHERWISE: usize = 3;

/// Whether the subject will be occluded within the setting `foresight`. The lines of sight are added to `shapes`.
pub(super) fn is_coming(
    situation: &Situation,
    watch: &Watch,
    is_speaking: bool,
    shapes: &mut DebugShapes,
) -> bool {
    let Some(eye) = watch.eye else {
        return false;
    };
    if watch.stood_for > 0.0 {
        return false;
    }
    let staging = &situation.staging;
    let solids = situation.probe.meeting(&[Surface::Solid]);
    let head = staging.subject_head();
    let head_radius = HEAD_RADIUS_FRACTION * staging.subject.radius;
    let destination = head + watch.velocity * situation.editing.foresight;
    let movement = solids.reach(head, destination, head_radius) - head;
    let seconds = movement.length() / watch.velocity.length().max(f32::EPSILON);

    // A radius of half their spacing fills the gaps between the lines.
    let half_spacing = movement.length() / (2 * SAMPLES.len()) as f32;
    let radius = half_spacing.min(SIGHT_RADIUS_FRACTION * head_radius);

    let mut blocked_lines = 0;
    for fraction in SAMPLES {
        let future_eye = eye.position + eye.velocity * seconds * fraction;
        let future_head = head + movement * fraction;
        if solids.is_clear(future_head, future_eye, radius) {
            shapes.line(future_eye, future_head, DebugRole::Predicted);
        } else {
            shapes.line(future_eye, future_head, DebugRole::Blocked);
            blocked_lines += 1;
        }
    }
    if is_speaking {
        blocked_lines >= BLOCKED_LINES_IF_SPEAKING
    } else {
        blocked_lines >= BLOCKED_LINES_OTHERWISE
    }
}
