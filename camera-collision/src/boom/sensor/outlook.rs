//! How much the sweeps around the arm matter in this frame.

use camera_core::{Context, Probe};

use super::SensorInput;
use crate::boom::readings::Limit;
use crate::boom::settings::BoomSettings;

/// Metres. A sweep that allows the boom less than this beyond the arm's free length may soon be what limits it.
const NEAR_LIMIT: f32 = 0.5;
/// Metres by which the arm's free length must drop, within the boom, to show that the kept readings missed something.
const SURPRISE: f32 = 0.5;
/// Metres a second from which a person is dashing, and crosses a fan's width between two of its turns.
const DASH_SPEED: f32 = 10.0;
/// The ratio to `comfort_distance` of the length under which a boom is tight.
const TIGHT_RATIO: f32 = 2.0;
/// Seconds after which a reading that a budget has kept from being renewed counts as free.
pub(super) const STALE_TIME: f32 = 0.5;

/// What the sweep along the arm has shown, from which the other sweeps decide whether they are due.
pub(super) struct Outlook {
    /// Metres, as are the next three.
    pub arm_length: f32,
    pub boom_length: f32,
    /// Of the arm as it is.
    pub free_length: f32,
    /// Of the sweeps.
    pub radius: f32,
    /// Of the arm's origin, in m/s.
    pub speed: f32,
    /// The eye is close to the subject, so which side has room matters soon.
    pub is_tight: bool,
    /// So much has changed that no kept reading can be trusted.
    pub is_urgent: bool,
}

impl Outlook {
    /// `last_free_length` is the last frame's, if this one follows on from it.
    pub(super) fn new(
        cx: &Context,
        settings: &BoomSettings,
        input: &SensorInput,
        direct: Limit,
        last_free_length: Option<f32>,
    ) -> Self {
        let arm = input.arm;
        let arm_length = arm.offset.length().max(Probe::SKIN);
        let boom_length = input.fraction * arm_length;
        let speed = arm.motion.unwrap_or(cx.motion).velocity.length();
        let is_surprised =
            last_free_length.is_none_or(|last| direct.length < last.min(boom_length) - SURPRISE);
        let is_dashing = speed > DASH_SPEED * cx.subject.speed_scale();
        Self {
            arm_length,
            boom_length,
            free_length: direct.length,
            radius: input.radius,
            speed,
            is_tight: direct.obstacle.is_some()
                && boom_length < TIGHT_RATIO * settings.comfort_distance,
            is_urgent: is_surprised || is_dashing || arm.is_flicked,
        }
    }

    /// Whether a sweep that allows the boom this many metres may soon be what limits it.
    pub(super) fn is_near_limit(&self, allowed: f32) -> bool {
        allowed < self.free_length + NEAR_LIMIT
    }
}
