use camera_core::glam::{Quat, Vec2};
use camera_core::parts::{Carry, Draft, Part, PartType, Stage};
use camera_core::{Context, Spring, wrap_angle};

use crate::tools::to_vector;

/// Seconds in which it comes back when the player asks.
const RECENTRE_TIME: f32 = 0.15;
/// Degrees each way that leave the yaw unlimited.
const ALL_ROUND: f32 = 180.0;

camera_core::settings! {
    struct LookAroundSettings {
        /// The furthest that the player can turn it: left and right, and up and down.
        look_range: Vec2 = Vec2::new(90.0, 45.0), Degrees, 0.0..=180.0;
        /// Seconds after the player lets go before it comes back.
        look_return_delay: f32 = 1.0, Seconds, 0.0..=600.0;
        /// How long it takes to come back; 0 leaves it where the player put it.
        look_return_time: f32 = 0.4, Seconds, 0.0..=60.0;
    }
}

/// Lets the player look around from where the view is, and brings it back.
pub fn look_around() -> PartType {
    let doc = "Lets the player turn the view away from where it looks, without moving the eye, and brings it back afterwards.";
    PartType::new::<LookAround>("look_around", doc)
}

#[derive(Clone, Default)]
struct LookAround {
    /// The player's yaw and pitch.
    turned: Spring<Vec2>,
    is_recentring: bool,
}

impl LookAround {
    /// Seconds in which to come back; `None` to stay.
    fn return_time(&mut self, settings: &LookAroundSettings, cx: &Context) -> Option<f32> {
        let is_steering = cx.steering.idle == 0.0;
        self.is_recentring = cx.steering.recentre || (self.is_recentring && !is_steering);
        if self.is_recentring {
            return Some(RECENTRE_TIME);
        }
        let has_let_go = cx.steering.idle > settings.look_return_delay;
        (has_let_go && cx.steering.assists && settings.look_return_time > 0.0)
            .then_some(settings.look_return_time)
    }
}

impl Part for LookAround {
    type Settings = LookAroundSettings;
    const STAGE: Stage = Stage::Aim;

    fn update(&mut self, settings: &LookAroundSettings, cx: &mut Context, draft: &mut Draft) {
        match self.return_time(settings, cx) {
            Some(time) => _ = self.turned.seek(Vec2::ZERO, time, cx.dt),
            None => self.turned.velocity = Vec2::ZERO,
        }
        let mut turned = self.turned.value + to_vector(cx.steering.turn);
        if settings.look_range.x >= ALL_ROUND {
            turned.x = wrap_angle(turned.x);
        }
        let range = settings.look_range.map(f32::to_radians);
        self.turned.value = turned.clamp(-range, range);

        // Yawing about up and pitching about the view's own right keeps the horizon as level as it
        // was, so long as the pitch stops at the vertical.
        let rotation = draft.shot.pose.rotation;
        let pitch = cx.horizon.angles_of(rotation).pitch;
        let vertical = std::f32::consts::FRAC_PI_2;
        let pitch_by = (pitch + self.turned.value.y).clamp(-vertical, vertical) - pitch;
        let yawed = Quat::from_axis_angle(cx.horizon.up(), self.turned.value.x) * rotation;
        draft.shot.pose.rotation = (yawed * Quat::from_rotation_x(pitch_by)).normalize();
    }

    fn carry(&mut self, _: &Carry) {}
}
