//! From the stick, the mouse and the game's wishes to [`Steering`].

use std::mem;

use camera_core::glam::Vec2;
use camera_core::{AngleLimits, Angles, Frame, Lens, LookInput, Spring, Steering, ops, wrap_angle};

use super::hit_stop::HeldMouse;
use crate::authored::LookSettings;
use crate::comfort::ComfortOptions;

/// The deflection from which the stick counts as held at its edge.
const AT_THE_EDGE: f32 = 0.95;
/// The deflection under which the stick counts as centred, as the response curve may blow up at 0.
const CENTRED: f32 = 1e-6;
/// Seconds over which mouse movement is averaged, to foresee where it is going.
const MOUSE_RATE_TIME: f32 = 0.05;
/// Seconds in which a view that is outside new limits is brought within them.
const LIMIT_TIME: f32 = 0.15;
/// Radians a second from which a turn is a flick.
const FLICK_RATE: f32 = 4.0;
/// Stands for "never touched" in [`Steering::idle`]; finite, so that arithmetic on it is safe.
const LONG_AGO: f32 = 1e6;

/// One frame's steering, before a camera's clock is applied to it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Controls {
    /// Holds what doesn't depend on the clock.
    base: Steering,
    stick_rate: Angles,
    mouse: Angles,
    /// What the mouse did during a hit-stop that has just ended.
    held_mouse: PerClock<Angles>,
    /// Turning against this cancels it, and doesn't reach the cameras.
    pub(super) recoil_to_recover: Angles,
    /// The game, owning the angles, has turned them.
    turned_by_game: bool,
}

#[derive(Clone, Copy, Debug, Default)]
struct PerClock<T> {
    game: T,
    real: T,
}

/// A frame as one camera has it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CameraClock {
    pub dt: f32,
    pub is_real_time: bool,
}

/// The controls, dealt out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RoutedControls {
    pub stack: Controls,
    pub mask: Controls,
}

impl Controls {
    /// All of it goes to the stack.
    pub(super) fn for_stack(self) -> RoutedControls {
        RoutedControls {
            stack: self,
            mask: Self::default(),
        }
    }

    /// A mask takes the player's input, and leaves the stack what the game asks.
    pub(super) fn for_mask(self) -> RoutedControls {
        let mut mask = self;
        let mut stack = Self::default();
        stack.base.turn = mem::take(&mut mask.base.turn);
        stack.base.set = mask.base.set.take();
        stack.base.limits = mem::take(&mut mask.base.limits);
        stack.base.assists = self.base.assists;
        stack.base.idle = if stack.base.set.is_some() {
            0.0
        } else {
            LONG_AGO
        };
        RoutedControls { stack, mask }
    }

    /// These controls with no steps of zoom, which a camera would keep.
    pub(crate) fn without_zoom(mut self) -> Self {
        self.base.zoom = 0.0;
        self.base.pinch = 0.0;
        self
    }

    /// Radians a second at which the stick and the mouse turn the view in a frame of `dt` seconds.
    pub(crate) fn players_rate(&self, dt: f32) -> f32 {
        let per_second = if dt > f32::EPSILON { 1.0 / dt } else { 0.0 };
        let rate = self.stick_rate + self.mouse * per_second;
        ops::hypot(rate.yaw, rate.pitch)
    }

    pub(crate) fn is_flick(&self) -> bool {
        self.base.is_flick
    }

    /// Whether the player is turning the view.
    pub(crate) fn is_turning(&self) -> bool {
        let still = Angles::default();
        self.turned_by_game || self.stick_rate != still || self.mouse != still
    }

    /// The part of the player's turn that pulls against recoil. It takes the place of the aim's own
    /// recovery, or the two together would overshoot.
    pub(crate) fn against_recoil(&self, clock: CameraClock) -> Angles {
        if clock.dt == 0.0 {
            return Angles::default();
        }
        let against = |turn: f32, kick: f32| turn.clamp((-kick).min(0.0), (-kick).max(0.0));
        let turn = self.players_turn(clock);
        let kick = self.recoil_to_recover;
        Angles::new(against(turn.yaw, kick.yaw), against(turn.pitch, kick.pitch))
    }

    fn players_turn(&self, clock: CameraClock) -> Angles {
        let held = if clock.is_real_time {
            self.held_mouse.real
        } else {
            self.held_mouse.game
        };
        self.stick_rate * clock.dt + self.mouse + held
    }

    /// The steering for one camera. While its clock is stopped, the player can't move it.
    pub(crate) fn over(&self, clock: CameraClock) -> Steering {
        let mut steering = self.base;
        if clock.dt > 0.0 {
            let turn = to_vector(self.players_turn(clock)) - to_vector(self.against_recoil(clock));
            steering.turn = steering.turn + to_angles(turn);
        } else {
            steering.zoom = 0.0;
            steering.pinch = 0.0;
            steering.recentre = false;
        }
        steering
    }
}

/// The state of the look controls. Its `Vec2`s are yaw and pitch, in radians.
#[derive(Clone, Debug)]
pub(crate) struct Look {
    /// The angles that the game has set for the next frame.
    pub set: Option<Angles>,
    /// The turn that the game has added for the next frame.
    pub added: Angles,
    limits: AngleLimits,
    /// By how much the view was outside new limits, easing to nothing.
    slack: Spring<Vec2>,
    last_set: Option<Angles>,
    /// Seconds for which the stick has been at its edge.
    at_edge_for: f32,
    /// Seconds since anyone turned the view.
    idle: f32,
    /// The averaged rate of the mouse, and of a game that sets the angles.
    delta_rate: Spring<Vec2>,
    held_mouse: PerClock<HeldMouse>,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            set: None,
            added: Angles::default(),
            limits: AngleLimits::default(),
            slack: Spring::default(),
            last_set: None,
            at_edge_for: 0.0,
            idle: LONG_AGO,
            delta_rate: Spring::default(),
            held_mouse: PerClock::default(),
        }
    }
}

impl Look {
    pub(crate) fn limits(&self) -> AngleLimits {
        self.limits
    }

    /// Takes new limits, which ease in if the view, which is at `now`, is outside them.
    pub(crate) fn limit(&mut self, limits: AngleLimits, now: Angles) {
        if limits != self.limits {
            self.limits = limits;
            self.slack.value = turn_between(limits.clamp(now), now).abs();
        }
    }

    pub(super) fn update(
        &mut self,
        settings: &LookSettings,
        comfort: &ComfortOptions,
        input: &LookInput,
        lens: &Lens,
        real_dt: f32,
    ) -> Controls {
        let scale = radians_per_degree(settings, comfort, lens);
        let full_rate = Vec2::new(settings.yaw_rate, settings.pitch_rate);
        let stick_rate = self.shape_stick(settings, input, real_dt) * full_rate * scale;
        let mouse = input.mouse * settings.mouse_sensitivity * scale;
        let set = self.set.take();
        let added = mem::take(&mut self.added);

        let by_player = stick_rate != Vec2::ZERO || mouse != Vec2::ZERO;
        let by_game = set.is_some() || added != Angles::default();
        self.idle = if by_player || by_game {
            0.0
        } else {
            (self.idle + real_dt).min(LONG_AGO)
        };

        // A game that owns the angles sets them every frame, which is as good as a mouse for
        // seeing ahead.
        let game_turn = match self.last_set.zip(set) {
            Some((before, now)) => turn_between(before, now),
            None => Vec2::ZERO,
        };
        self.last_set = set;
        if real_dt > f32::EPSILON {
            self.delta_rate
                .seek((mouse + game_turn) / real_dt, MOUSE_RATE_TIME, real_dt);
        }
        let slack = self.slack.seek(Vec2::ZERO, LIMIT_TIME, real_dt);

        let mut base = Steering::default();
        base.turn = added;
        base.rate = to_angles(stick_rate + self.delta_rate.value);
        base.set = set;
        base.limits = self.limits.loosened(to_angles(slack));
        let turn = mouse + game_turn + to_vector(added);
        base.is_flick = self.is_flick(stick_rate, turn, real_dt);
        base.idle = self.idle;
        base.assists = comfort.assists;
        base.zoom = input.zoom;
        base.recentre = input.recentre;
        base.fly = input.fly;
        base.look_back = input.look_back;
        base.grab = input.grab;
        base.pinch = input.pinch;
        base.roll = input.roll.clamp(-1.0, 1.0);
        base.focus = input.focus.clamp(-1.0, 1.0);
        Controls {
            base,
            stick_rate: to_angles(stick_rate),
            mouse: to_angles(mouse),
            turned_by_game: game_turn != Vec2::ZERO || added != Angles::default(),
            ..Controls::default()
        }
    }

    /// Holds the mouse's movement while a clock stands still, and adds it to `controls` afterwards.
    pub(super) fn bridge_hit_stop(&mut self, controls: &mut Controls, frame: &Frame) {
        let mouse = to_vector(controls.mouse);
        let game = self.held_mouse.game.update(mouse, frame.dt, frame.real_dt);
        let real = self
            .held_mouse
            .real
            .update(mouse, frame.real_dt, frame.real_dt);
        controls.held_mouse = PerClock {
            game: to_angles(game),
            real: to_angles(real),
        };
        controls.base.is_flick |= game.length() > FLICK_RATE * frame.real_dt;
    }

    pub(super) fn forget_hit_stop(&mut self) {
        self.held_mouse = PerClock::default();
    }

    /// Whether a frame in which the mouse and the game turn the view by `turn`, on top of the stick,
    /// is part of a flick. Its own rate has a flick start on time, and the average makes it outlast
    /// its last frame.
    fn is_flick(&self, stick_rate: Vec2, turn: Vec2, dt: f32) -> bool {
        let is_fast_now = dt > f32::EPSILON && (stick_rate + turn / dt).length() > FLICK_RATE;
        is_fast_now || self.delta_rate.value.length() > FLICK_RATE
    }

    /// The stick after its dead zone, response curve and acceleration.
    fn shape_stick(&mut self, settings: &LookSettings, input: &LookInput, dt: f32) -> Vec2 {
        let past_dead_zone = input.stick.length() - settings.dead_zone;
        let travel = (past_dead_zone / (1.0 - settings.dead_zone)).clamp(0.0, 1.0);
        let both_sticks = input.stick.normalize_or_zero() * travel + input.filtered_stick;
        let stick = both_sticks.clamp(Vec2::NEG_ONE, Vec2::ONE);
        let deflection = stick.length().min(1.0);

        // The time at the middle of the frame gives the same turn at any frame rate.
        let at_edge_before = self.at_edge_for;
        self.at_edge_for = if deflection >= AT_THE_EDGE {
            at_edge_before + dt
        } else {
            0.0
        };
        let at_edge_for = at_edge_before
            .min(self.at_edge_for)
            .midpoint(self.at_edge_for);
        let built_up = (at_edge_for / settings.acceleration_time).min(1.0);
        let acceleration = 1.0 + (settings.acceleration - 1.0) * built_up;

        let response = if deflection > CENTRED {
            ops::powf(deflection, settings.response - 1.0)
        } else {
            0.0
        };
        stick * response * acceleration
    }
}

/// The yaw and pitch for a degree of input to the right and up, after the player's options and
/// the slowing that goes with a narrow lens.
fn radians_per_degree(settings: &LookSettings, comfort: &ComfortOptions, lens: &Lens) -> Vec2 {
    let slope = lens.half_extents(1.0).y - lens.half_extents(0.0).y;
    let full_speed_slope = ops::tan(settings.full_speed_fov.to_radians() / 2.0);
    let is_perspective = slope > 0.0;
    let slowing = if is_perspective {
        (slope / full_speed_slope).min(1.0)
    } else {
        1.0
    };

    let sign = |inverted: bool| if inverted { -1.0 } else { 1.0 };
    // Positive yaw is to the left.
    let signs = Vec2::new(-sign(comfort.invert_x), sign(comfort.invert_y));
    signs * (slowing * comfort.sensitivity).to_radians()
}

fn turn_between(from: Angles, to: Angles) -> Vec2 {
    Vec2::new(wrap_angle(to.yaw - from.yaw), to.pitch - from.pitch)
}

fn to_vector(angles: Angles) -> Vec2 {
    Vec2::new(angles.yaw, angles.pitch)
}

fn to_angles(turn: Vec2) -> Angles {
    Angles::new(turn.x, turn.y)
}
