use camera_core::glam::Vec2;
use camera_core::{AngleLimits, Angles, Lens, LookInput, Spring, Steering, wrap_angle};

use crate::comfort::Comfort;

/// The deflection from which the stick counts as held at its edge.
const AT_THE_EDGE: f32 = 0.95;
/// Seconds over which mouse movement is averaged, to foresee where it is going.
const MOUSE_RATE_TIME: f32 = 0.05;
/// Seconds in which a view that is outside new limits is brought within them.
const LIMIT_TIME: f32 = 0.15;
/// Stands for "never touched" in [`Steering::idle`]; finite, so that arithmetic on it is safe.
const LONG_AGO: f32 = 1e6;

camera_core::settings! {
    pub(crate) struct LookSettings {
        /// How fast it turns left and right at full stick.
        yaw_rate: f32 = 180.0, DegreesPerSecond, 0.0..=2000.0;
        /// How fast it turns up and down at full stick.
        pitch_rate: f32 = 90.0, DegreesPerSecond, 0.0..=2000.0;
        /// The share of the stick's travel that does nothing. It is round, and the rest is stretched to fill it.
        dead_zone: f32 = 0.15, Factor, 0.0..=0.9;
        /// The stick's deflection is raised to this power. Above 1 gives finer control near the centre.
        response: f32 = 1.0, Factor, 0.2..=5.0;
        /// How many times as fast it comes to turn while the stick is held at its edge.
        acceleration: f32 = 1.0, Factor, 1.0..=10.0;
        /// How long that takes to build up.
        acceleration_time: f32 = 0.5, Seconds, 0.01..=10.0;
        /// The turn for each count of the mouse.
        mouse_sensitivity: f32 = 0.12, Degrees, 0.0..=10.0;
        /// With a narrower view than this, turning slows so that the picture moves no faster.
        full_speed_fov: f32 = 60.0, Degrees, 1.0..=170.0;
        /// How long a weapon's recoil takes to kick.
        recoil_time: f32 = 0.02, Seconds, 0.005..=1.0;
        /// How long the aim takes to recover from it.
        recoil_recovery_time: f32 = 0.25, Seconds, 0.01..=10.0;
    }
}

/// Turns the player's input and the game's wishes into [`Steering`].
#[derive(Clone, Debug)]
pub(crate) struct Look {
    pub set: Option<Angles>,
    pub added: Angles,
    limits: AngleLimits,
    /// The yaw and pitch by which the view was outside new limits, easing to nothing.
    slack: Spring<Vec2>,
    last_set: Option<Angles>,
    at_edge_for: f32,
    idle: f32,
    delta_rate: Spring<Vec2>,
}

/// One frame's steering, before a camera's clock is applied to it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Controls {
    /// Holds what doesn't depend on the clock.
    base: Steering,
    stick_rate: Angles,
    mouse: Angles,
    /// The game, owning the angles, has turned them.
    turned_by_game: bool,
}

impl Controls {
    /// The stack's share and the mask's. A mask takes the player's input, and leaves the stack what the game asks.
    pub(crate) fn split(self, masked: bool) -> [Self; 2] {
        if !masked {
            return [self, Self::default()];
        }
        let (mut stack, mut mask) = (Self::default(), self);
        stack.base.turn = std::mem::take(&mut mask.base.turn);
        stack.base.set = mask.base.set.take();
        stack.base.limits = std::mem::take(&mut mask.base.limits);
        (stack.base.assists, stack.base.idle) = (
            self.base.assists,
            if stack.base.set.is_some() {
                0.0
            } else {
                LONG_AGO
            },
        );
        [stack, mask]
    }

    /// Whether the player is turning the view.
    pub(crate) fn is_turning(&self) -> bool {
        self.turned_by_game
            || self.stick_rate != Angles::default()
            || self.mouse != Angles::default()
    }

    /// The steering for a camera whose frame lasts `dt`. While its clock is stopped, the player can't move it.
    pub(crate) fn over(&self, dt: f32) -> Steering {
        let mut steering = self.base;
        if dt > 0.0 {
            steering.turn = steering.turn + self.stick_rate * dt + self.mouse;
        } else {
            (steering.zoom, steering.recentre) = (0.0, false);
        }
        steering
    }
}

impl Default for Look {
    fn default() -> Self {
        let (set, added, limits, slack, last_set, delta_rate) = Default::default();
        Self {
            set,
            added,
            limits,
            slack,
            last_set,
            at_edge_for: 0.0,
            idle: LONG_AGO,
            delta_rate,
        }
    }
}

impl Look {
    #[cfg(feature = "record")]
    pub(crate) fn limits(&self) -> AngleLimits {
        self.limits
    }
    pub(crate) fn limit(&mut self, limits: AngleLimits, now: Angles) {
        if limits != self.limits {
            let within = limits.clamp(now);
            (self.limits, self.slack.value) = (
                limits,
                Vec2::new(wrap_angle(now.yaw - within.yaw), now.pitch - within.pitch).abs(),
            );
        }
    }
    pub(crate) fn update(
        &mut self,
        settings: &LookSettings,
        comfort: &Comfort,
        input: &LookInput,
        lens: &Lens,
        real_dt: f32,
    ) -> Controls {
        let slope = lens.half_extents(1.0).y - lens.half_extents(0.0).y;
        let zoom = if slope > 0.0 {
            (slope / (settings.full_speed_fov.to_radians() / 2.0).tan()).min(1.0)
        } else {
            1.0
        };
        let sign = |inverted: bool| if inverted { -1.0 } else { 1.0 };
        let scale = Vec2::new(-sign(comfort.invert_x), sign(comfort.invert_y))
            * (zoom * comfort.sensitivity).to_radians();
        let rate = self.shape(settings, input, real_dt)
            * Vec2::new(settings.yaw_rate, settings.pitch_rate)
            * scale;
        let mouse = input.mouse * settings.mouse_sensitivity * scale;

        let (set, added) = (self.set.take(), std::mem::take(&mut self.added));
        let touched = rate != Vec2::ZERO
            || mouse != Vec2::ZERO
            || set.is_some()
            || added != Angles::default();
        self.idle = if touched {
            0.0
        } else {
            (self.idle + real_dt).min(LONG_AGO)
        };
        // A game that owns the angles sets them every frame, which is as good as a mouse for seeing ahead.
        let owned = std::mem::replace(&mut self.last_set, set).zip(set);
        let owned = owned.map_or(Vec2::ZERO, |(a, b)| {
            Vec2::new(wrap_angle(b.yaw - a.yaw), b.pitch - a.pitch)
        });
        if real_dt > f32::EPSILON {
            self.delta_rate
                .seek((mouse + owned) / real_dt, MOUSE_RATE_TIME, real_dt);
        }

        let angles = |turn: Vec2| Angles::new(turn.x, turn.y);
        let mut base = Steering::default();
        (base.turn, base.rate, base.set, base.limits) = (
            added,
            angles(rate + self.delta_rate.value),
            set,
            self.limits
                .loosened(angles(self.slack.seek(Vec2::ZERO, LIMIT_TIME, real_dt))),
        );
        (base.idle, base.assists) = (self.idle, comfort.assists);
        (base.zoom, base.recentre, base.fly) = (input.zoom, input.recentre, input.fly);
        Controls {
            base,
            stick_rate: angles(rate),
            mouse: angles(mouse),
            turned_by_game: owned != Vec2::ZERO || added != Angles::default(),
        }
    }

    /// The stick after its dead zone, response curve and acceleration.
    fn shape(&mut self, settings: &LookSettings, input: &LookInput, dt: f32) -> Vec2 {
        let live = ((input.stick.length() - settings.dead_zone) / (1.0 - settings.dead_zone))
            .clamp(0.0, 1.0);
        let stick = (input.stick.normalize_or_zero() * live + input.filtered_stick)
            .clamp(Vec2::NEG_ONE, Vec2::ONE);
        let deflection = stick.length().min(1.0);
        let before = self.at_edge_for;
        self.at_edge_for = if deflection >= AT_THE_EDGE {
            before + dt
        } else {
            0.0
        };
        let built_up = (before.min(self.at_edge_for).midpoint(self.at_edge_for)
            / settings.acceleration_time)
            .min(1.0);
        let curve = if deflection > 1e-6 {
            deflection.powf(settings.response - 1.0)
        } else {
            0.0
        };
        stick * curve * (1.0 + (settings.acceleration - 1.0) * built_up)
    }
}
