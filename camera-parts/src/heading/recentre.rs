use camera_core::glam::Vec2;
use camera_core::parts::{Carry, Draft, Part, PartType, Stage};
use camera_core::{Context, Spring, wrap_angle};

use crate::tools::to_angles;

/// Radians left at which the swing is over.
const ARRIVED: f32 = 1e-4;

camera_core::settings! {
    struct RecentreSettings {
        /// How long it takes to swing behind the subject when the player asks.
        recentre_time: f32 = 0.15, Seconds, 0.02..=10.0;
    }
}

/// Swings behind the subject when the player asks.
pub fn recentre() -> PartType {
    let doc =
        "Swings behind the subject when the player asks, also in combat and with assists off.";
    PartType::new::<Recentre>("recentre", doc)
}

#[derive(Clone, Default)]
struct Recentre {
    /// The yaw and pitch that are left of a swing.
    left: Option<Spring<Vec2>>,
}

impl Part for Recentre {
    type Settings = RecentreSettings;
    const STAGE: Stage = Stage::Heading;

    fn update(&mut self, settings: &RecentreSettings, cx: &mut Context, draft: &mut Draft) {
        if cx.steering.recentre {
            let yaw = wrap_angle(cx.facing_yaw() - draft.angles.yaw);
            let pitch = draft.rest_pitch - draft.angles.pitch;
            self.left.get_or_insert_default().value = Vec2::new(yaw, pitch);
        }
        let Some(left) = &mut self.left else {
            return;
        };
        if cx.steering.idle == 0.0 && !cx.steering.recentre {
            // The player has taken over: leave only enough to come to rest in.
            let braking = left.velocity.abs() * settings.recentre_time / 2.0;
            left.value = left.value.clamp(-braking, braking);
        }
        let before = left.value;
        left.seek(Vec2::ZERO, settings.recentre_time, cx.dt);
        draft.turn(to_angles(before - left.value));
        draft.turn_rate = draft.turn_rate + to_angles(-left.velocity);
        if left.value.abs().max_element() < ARRIVED {
            self.left = None;
        }
    }

    fn carry(&mut self, _: &Carry) {}
}
