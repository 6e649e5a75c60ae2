//! The player's turn away from a camera's own angles, which comes back by itself.

use std::f32::consts::PI;

use camera_core::glam::Vec2;
use camera_core::parts::Draft;
use camera_core::{Angles, Context, Spring, wrap_angle};

use super::{to_angles, to_vector};

/// Seconds in which it comes back when the player asks.
const RECENTRE_TIME: f32 = 0.15;
/// Seconds in which a return stops when the player takes over.
const BRAKING_TIME: f32 = 0.15;
/// Degrees each way that leave the yaw unlimited.
const ALL_ROUND: f32 = 180.0;

camera_core::settings! {
    pub(crate) struct LookAroundSettings {
        /// The furthest that the player can turn it: left and right, and up and down.
        #[axes("yaw", "pitch")]
        look_range: Vec2 = Vec2::new(90.0, 45.0), Degrees, 0.0..=180.0;
        /// Seconds after the player lets go before it comes back.
        #[condition(Needs("look_return_time"))]
        look_return_delay: f32 = 1.0, Seconds, 0.0..=600.0;
        /// How long it takes to come back; 0 leaves it where the player put it.
        look_return_time: f32 = 0.4, Seconds, 0.0..=60.0;
    }
}

#[derive(Clone, Default)]
pub(crate) struct Looking {
    /// The player's yaw and pitch.
    turned: Spring<Vec2>,
    is_recentring: bool,
    /// `None` before the first frame.
    was_looking_back: Option<bool>,
}

impl Looking {
    /// Takes this frame's input, and returns the turn. Looking back is a cut each way, which it marks in
    /// the draft: a driver has no time for a swing.
    pub(crate) fn update(
        &mut self,
        settings: &LookAroundSettings,
        cx: &Context,
        draft: &mut Draft,
    ) -> Angles {
        let looks_back = cx.steering.look_back;
        if self.was_looking_back.replace(looks_back) == Some(!looks_back) {
            draft.shot.cut = true;
            self.turned = Spring::default();
        }
        if looks_back {
            return Angles::new(PI, 0.0);
        }

        match self.return_time(settings, cx) {
            Some(time) => _ = self.turned.seek(Vec2::ZERO, time, cx.dt),
            None => self.come_to_rest(cx.dt),
        }
        let mut turned = self.turned.value + to_vector(cx.steering.turn);
        if settings.look_range.x >= ALL_ROUND {
            turned.x = wrap_angle(turned.x);
        }
        let range = settings.look_range.map(f32::to_radians);
        self.turned.value = turned.clamp(-range, range);
        to_angles(self.turned.value)
    }

    /// Ends a return that the player has broken into. To stop it dead would jolt the view.
    fn come_to_rest(&mut self, dt: f32) {
        // Toward this point a critically damped spring only slows, and never turns back.
        let rest = self.turned.value + self.turned.velocity * BRAKING_TIME / 2.0;
        self.turned.seek(rest, BRAKING_TIME, dt);
    }

    /// How fast it is coming back, in radians a second.
    pub(crate) fn return_rate(&self) -> Angles {
        to_angles(self.turned.velocity)
    }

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
