//! The ways in which a steered camera turns without the stick.

use std::f32::consts::FRAC_PI_2;

use camera_core::glam::Vec2;
use camera_core::parts::{Ability, Carry, Draft, Part, PartType, Stage};
use camera_core::{Angles, Context, Spring, ops, smoothstep, wrap_angle};

use super::{RATE_TIME, freedom_to_turn, rate_time};
use crate::tools::{to_angles, to_vector};

/// Level metres a second up to which the subject is standing.
const STANDING: f32 = 0.3;
/// Level metres a second from which it is travelling.
const TRAVELLING: f32 = 2.5;
/// Seconds over which a slope is averaged, so that a kerb isn't one.
const SLOPE_TIME: f32 = 0.4;
/// Added to the square of the speed in m/s, so that a subject that barely moves is on no slope.
const SLOPE_SOFTENING: f32 = 1.0;
/// Metres. A shorter arm is towed as if it were this long, or it would whip round.
const SHORTEST_TOW: f32 = 1.0;

camera_core::settings! {
    struct AssistSettings {
        /// Seconds after the player lets go before it turns by itself again.
        assist_delay: f32 = 0.5, Seconds, 0.0..=60.0;
        /// How much it turns to trail a subject that moves sideways: 1 is as if towed, 0 not at all.
        auto_turn: f32 = 0.9, Factor, 0.0..=4.0;
        /// The fastest that it turns toward free space while the subject moves.
        free_space_turn: f32 = 110.0, DegreesPerSecond, 0.0..=360.0;
        /// The furthest that it pitches toward free space.
        free_space_pitch: f32 = 15.0, Degrees, 0.0..=60.0;
        /// How much of a slope it pitches with.
        slope_pitch: f32 = 0.4, Factor, 0.0..=1.0;
        /// How long the pitch takes to drift back while the subject moves; 0 leaves it where it is.
        pitch_return_time: f32 = 1.0, Seconds, 0.0..=60.0;
        /// How strongly it turns to the preferred angle; 0 for no such angle.
        preferred_weight: f32 = 0.0, Factor, 0.0..=1.0;
        /// The preferred angle's yaw: 0 faces -Z and 90 faces -X.
        #[condition(Needs("preferred_weight"))]
        preferred_yaw: f32 = 0.0, Degrees, -360.0..=360.0, Step;
        /// The preferred angle's pitch.
        #[condition(Needs("preferred_weight"))]
        preferred_pitch: f32 = -15.0, Degrees, -89.0..=89.0, Step;
        /// How long it takes to turn to the preferred angle.
        preferred_time: f32 = 0.6, Seconds, 0.3..=60.0;
        /// It also swings behind a subject that has stood for this long with no input; 0 for never.
        idle_recentre: f32 = 0.0, Seconds, 0.0..=600.0;
    }
}

/// In traversal, turns by itself to follow.
pub fn assist() -> PartType {
    let doc = "In traversal, turns by itself: after the subject, toward free space, with slopes, and to a preferred angle.";
    PartType::new::<Assist>("assist", doc).with_ability(Ability::TurnsToPreferredAngle)
}

#[derive(Clone, Default)]
struct Assist {
    /// Yaw and pitch, in radians a second.
    rate: Spring<Vec2>,
    /// Radians that the way ahead rises by.
    slope: Spring<f32>,
    standing_for: f32,
}

impl Part for Assist {
    type Settings = AssistSettings;
    const STAGE: Stage = Stage::Heading;

    fn update(&mut self, settings: &AssistSettings, cx: &mut Context, draft: &mut Draft) {
        let velocity = cx.horizon.level(cx.motion.velocity);
        let travelling = smoothstep(STANDING, TRAVELLING, velocity.length());
        self.standing_for = if travelling > 0.0 {
            0.0
        } else {
            self.standing_for + cx.dt
        };

        // The gradient, climb over speed, times the cosine between the motion and the view.
        let ahead = velocity.dot(cx.horizon.heading(draft.angles.yaw));
        let slope = ops::atan2(
            draft.climb_rate * ahead,
            velocity.length_squared() + SLOPE_SOFTENING,
        );
        self.slope.seek(slope, SLOPE_TIME, cx.dt);

        let following = Angles::new(
            self.yaw_rate(settings, cx, draft, travelling),
            self.pitch_rate(settings, draft, travelling),
        );
        let freedom = freedom_to_turn(cx, settings.assist_delay);
        let wanted = with_preferred_angle(settings, following, draft.angles) * freedom;
        let turn = self
            .rate
            .seek_and_sum(to_vector(wanted), rate_time(freedom), cx.dt);
        draft.turn(to_angles(turn));
        draft.turn_rate = draft.turn_rate + to_angles(self.rate.value);
    }

    fn carry(&mut self, _: &Carry) {}
}

impl Assist {
    fn yaw_rate(
        &self,
        settings: &AssistSettings,
        cx: &Context,
        draft: &Draft,
        travelling: f32,
    ) -> f32 {
        // An eye that is towed turns by the subject's sideways speed over the arm's length.
        let leftward = cx
            .motion
            .velocity
            .dot(cx.horizon.heading(draft.angles.yaw + FRAC_PI_2));
        let towing = settings.auto_turn * leftward / draft.last.arm_length.max(SHORTEST_TOW);
        let to_room =
            settings.free_space_turn.to_radians() * draft.last.toward_room.yaw * travelling;
        let mut rate = towing + to_room;

        let idle = self.standing_for.min(cx.steering.idle);
        if settings.idle_recentre > 0.0 && idle > settings.idle_recentre {
            rate += wrap_angle(cx.facing_yaw() - draft.angles.yaw) / settings.preferred_time;
        }
        rate
    }

    fn pitch_rate(&self, settings: &AssistSettings, draft: &Draft, travelling: f32) -> f32 {
        if settings.pitch_return_time == 0.0 {
            return 0.0;
        }
        let with_slope = settings.slope_pitch * self.slope.value;
        let to_room = settings.free_space_pitch.to_radians() * draft.last.toward_room.pitch;
        let rest = draft.rest_pitch + with_slope + to_room;
        // Any quicker than this, and the damping of the rate would make it overshoot.
        let time = settings.pitch_return_time.max(2.0 * RATE_TIME);
        (rest - draft.angles.pitch) * travelling / time
    }
}

/// Mixes the rate of `following` with the rate that turns the view from `now` to the preferred angle.
fn with_preferred_angle(settings: &AssistSettings, following: Angles, now: Angles) -> Angles {
    let preferred = Angles::from_degrees(settings.preferred_yaw, settings.preferred_pitch);
    let gap = Angles::new(
        wrap_angle(preferred.yaw - now.yaw),
        preferred.pitch - now.pitch,
    );
    following * (1.0 - settings.preferred_weight)
        + gap * (settings.preferred_weight / settings.preferred_time)
}
