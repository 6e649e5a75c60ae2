//! Swings a short arm toward free space, while the view keeps its angles.
//!
//! An arm that grazes a wall beside the subject has next to no free length, though a few degrees
//! to one side it has plenty. There the subject is off centre, but the eye isn't in its head.

use std::f32::consts::FRAC_PI_2;

use camera_core::{Context, Spring, ops, smoothstep};

use super::interface::Arm;
use super::readings::Readings;
use super::settings::BoomSettings;

/// Ratios of the boom's length to `comfort_distance`. It begins to step aside at the first, and
/// goes all the way at the second.
const ROOMY: f32 = 3.75;
const TIGHT: f32 = 1.25;
/// It goes all the way when one side has this fraction of the arm more free than the other.
const CLEAR_ADVANTAGE: f32 = 1.0 / 6.0;
/// Metres a second across the arm from which a subject is clearly going to one side.
const CROSSING_SPEED: f32 = 3.0;
/// Seconds in which it steps.
const TIME: f32 = 0.1;
/// Radians. Damping never quite ends, so a step that is smaller than this is over.
const CENTRED: f32 = 1e-6;
/// The subject gets no further toward the screen's side than this fraction of the angle.
const MOST_OF_SCREEN: f32 = 0.6;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sidestep {
    yaw: Spring<f32>,
    /// From -1 to 1, going by the last frame.
    wanted: f32,
}

impl Sidestep {
    /// The radians of yaw to add to the arm in this frame.
    pub(super) fn update(&mut self, cx: &Context, settings: &BoomSettings) -> f32 {
        let is_centred = self.yaw.value.abs() + TIME * self.yaw.velocity.abs() < CENTRED;
        if self.wanted == 0.0 && is_centred {
            self.yaw = Spring::default();
            return 0.0;
        }
        let half_width = ops::atan(cx.screen_lens.half_extents(1.0).x);
        let widest = settings.sidestep.to_radians();
        let widest = widest.min(MOST_OF_SCREEN * half_width);
        self.yaw.seek(self.wanted * widest, TIME, cx.dt)
    }

    /// Decides which way to step in the next frame.
    pub(super) fn observe(
        &mut self,
        cx: &Context,
        settings: &BoomSettings,
        arm: &Arm,
        readings: &Readings,
        toward_room: f32,
    ) {
        if settings.sidestep == 0.0 {
            self.wanted = 0.0;
            return;
        }
        let tightness = |length: f32| {
            let ratio = length / settings.comfort_distance.max(f32::EPSILON);
            smoothstep(ROOMY, TIGHT, ratio)
        };
        let roomier_side = (toward_room / CLEAR_ADVANTAGE).clamp(-1.0, 1.0);
        let now = roomier_side * tightness(readings.boom_length);

        // A subject that is about to round a corner leaves room on the side that it comes from.
        let predicted = readings.predictions.iter().chain(&readings.remembered);
        let blocked = predicted.filter(|prediction| prediction.free.obstacle.is_some());
        let shortest = blocked.fold(f32::MAX, |least, next| least.min(next.free.length));
        if tightness(shortest) == 0.0 {
            self.wanted = now;
            return;
        }
        let left = cx.horizon.heading(arm.angles.yaw + FRAC_PI_2);
        let leftward = arm.motion.unwrap_or(cx.motion).velocity.dot(left);
        let trail_side = (leftward / CROSSING_SPEED).clamp(-1.0, 1.0);
        let soon = trail_side * tightness(shortest);

        self.wanted = (now + soon).clamp(-1.0, 1.0);
    }
}
