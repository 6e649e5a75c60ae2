//! Composing by turning. `docs/internals/parts.md` derives it.

use camera_core::glam::{Vec2, Vec3};
use camera_core::parts::Memory;
use camera_core::{AngleLimits, Angles, Context, Spring, ops, smoothstep, wrap_angle};

use super::screen::{ScreenSettings, project, unproject};
use super::{to_angles, to_vector};

/// Radians of pitch. Any steeper and the yaw would be unsteady.
const STEEPEST: f32 = 1.55;
/// Radians of pitch up to which the yaw follows the target at once.
const STEADY_PITCH: f32 = 1.2;
/// Beyond that, the yaw closes its gap at up to this rate per second.
const UNSTEADY_RATE: f32 = 30.0;
/// Metres. A target that is nearer the eye than this has no direction to speak of.
const NEAREST: f32 = 0.05;
/// A move on screen, in half widths and half heights, under which it is small.
const SMALL_CORRECTION: f32 = 0.1;
/// Degrees each way that leave the yaw unlimited.
const ALL_ROUND: f32 = 180.0;

camera_core::settings! {
    /// How far a camera may turn from its own angles.
    pub struct ReachSettings {
        /// The furthest that it turns left or right from its own angles.
        yaw_reach: f32 = 180.0, Degrees, 0.0..=180.0;
        /// The furthest that it turns up or down from them.
        pitch_reach: f32 = 180.0, Degrees, 0.0..=180.0;
    }
}

/// What a [`Gaze`] looks at in one frame.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct GazeInput<'a> {
    /// From the eye to the target, as damping has it.
    pub toward: Vec3,
    /// From the real target to the damped one. The limit on screen is for the real one.
    pub damping: Vec3,
    /// The middle of its reach.
    pub rest: Angles,
    /// Where the target is held.
    pub screen: &'a ScreenSettings,
    /// How far it may turn. This overrules the rest.
    pub reach: &'a ReachSettings,
}

impl<'a> GazeInput<'a> {
    /// An input with no damping.
    pub fn new(
        toward: Vec3,
        rest: Angles,
        screen: &'a ScreenSettings,
        reach: &'a ReachSettings,
    ) -> Self {
        Self {
            toward,
            damping: Vec3::ZERO,
            rest,
            screen,
            reach,
        }
    }

    fn limits(&self) -> AngleLimits {
        let pitch_reach = self.reach.pitch_reach.to_radians();
        AngleLimits::default()
            .with_yaw(self.rest.yaw, self.reach.yaw_reach.to_radians())
            .with_pitch(-STEEPEST..=STEEPEST)
            .with_pitch(self.rest.pitch - pitch_reach..=self.rest.pitch + pitch_reach)
    }

    /// Where the target appears from these angles.
    fn place_from(&self, cx: &Context, angles: Angles) -> Vec2 {
        project(
            &cx.screen_lens,
            cx.horizon.rotation(angles).conjugate() * self.toward,
        )
    }

    /// The angles, with no roll, from which the target appears at `place`.
    ///
    /// Let `v` be the unit vector to that place in the view's space, and `e` the target's
    /// elevation. Pitching leaves `v.x` alone, so the level part of `v`, which must come to
    /// `cos e`, has `ahead = sqrt(cos² e - v.x²)` left for straight ahead. The pitch takes
    /// `(-v.z, v.y)` to `(ahead, sin e)`, and the yaw is the target's plus `atan2(v.x, ahead)`.
    fn angles_for(&self, cx: &Context, place: Vec2) -> Angles {
        let depth = self.toward.length().max(cx.screen_lens.near);
        let v = unproject(&cx.screen_lens, place, depth)
            .extend(-depth)
            .normalize();
        let target = cx.horizon.angles_toward(self.toward);
        let (rise, level) = ops::sin_cos(target.pitch);
        let ahead = (level * level - v.x * v.x).max(0.0).sqrt();
        Angles::new(
            target.yaw + ops::atan2(v.x, ahead),
            ops::atan2(rise, ahead) - ops::atan2(v.y, -v.z),
        )
    }

    /// `from`, turned the least that brings the target to where `allow` would have it.
    /// It makes only `yaw_fraction` of the turn to the side.
    fn brought_within(
        &self,
        cx: &Context,
        from: Angles,
        yaw_fraction: f32,
        allow: impl Fn(Vec2) -> Vec2,
    ) -> Angles {
        let place = self.place_from(cx, from);
        let allowed = allow(place);
        if allowed == place {
            return from;
        }
        let mut wanted = self.angles_for(cx, allowed);
        // Through an orthographic lens, the angles for a near target's own place aren't `from`. A
        // small correction must still be a small turn, or rounding would decide between two views.
        let smallness = smoothstep(SMALL_CORRECTION, 0.0, allowed.distance(place));
        if smallness > 0.0 && cx.screen_lens.half_extents(0.0).y > 0.0 {
            let unmoved = self.angles_for(cx, place);
            wanted.yaw -= wrap_angle(unmoved.yaw - from.yaw) * smallness;
            wanted.pitch -= (unmoved.pitch - from.pitch) * smallness;
        }
        let turn = wrap_angle(wanted.yaw - from.yaw) * yaw_fraction;
        let next = self
            .limits()
            .clamp(Angles::new(from.yaw + turn, wanted.pitch));
        Angles::new(from.yaw + self.turn_between(from.yaw, next.yaw), next.pitch)
    }

    /// How far the target's bearing can be trusted, from 0 to 1. One that passes right underneath
    /// has none, and must not whip the view round.
    fn steadiness(&self, cx: &Context) -> f32 {
        let elevation = cx.horizon.angles_toward(self.toward).pitch;
        smoothstep(STEEPEST, STEADY_PITCH, elevation.abs())
    }

    /// The last frame's angles, turned to keep the target in the dead zone. These turns add up, so
    /// an unsteady one is made at a rate.
    fn dragged_by_dead_zone(&self, cx: &Context, from: Angles) -> Angles {
        let steadiness = self.steadiness(cx);
        let yaw_fraction = if steadiness < 1.0 {
            1.0 - ops::exp(-cx.dt * UNSTEADY_RATE * steadiness)
        } else {
            1.0
        };
        self.brought_within(cx, from, yaw_fraction, |place| {
            self.screen.in_dead_zone(place)
        })
    }

    /// The damped angles, turned to keep the real target within the limit. This turn is made afresh
    /// in every frame, so it must not depend on the frame's time.
    fn held_to_limit(&self, cx: &Context, from: Angles) -> Angles {
        let real = Self {
            toward: self.toward - self.damping,
            ..*self
        };
        if real.toward.length() < NEAREST {
            return from;
        }
        real.brought_within(cx, from, real.steadiness(cx), |place| {
            self.screen.limited(place)
        })
    }

    /// Measured from rest, a limited yaw goes back the way it came, and never through the forbidden
    /// side.
    fn turn_between(&self, from: f32, to: f32) -> f32 {
        if self.reach.yaw_reach < ALL_ROUND {
            wrap_angle(to - self.rest.yaw) - wrap_angle(from - self.rest.yaw)
        } else {
            wrap_angle(to - from)
        }
    }
}

/// Angles that turn after a target: with a dead zone, then lag, then a limit on screen. A new one
/// settles at once.
#[derive(Clone, Copy, Debug, Default)]
pub struct Gaze {
    state: Option<State>,
}

/// Both yaws count on through whole turns.
#[derive(Clone, Copy, Debug)]
struct State {
    /// The angles that keep the target just in the dead zone.
    dragged: Angles,
    damped: Spring<Vec2>,
}

impl Gaze {
    /// Writes where it has come to look within its dead zone, for a save game.
    pub fn save(&self, memory: &mut Memory) {
        if let Some(state) = self.state {
            memory.set_angles("gaze", state.dragged);
        }
    }

    /// Looks there again, at rest.
    pub fn restore(&mut self, memory: &Memory) {
        self.state = memory.angles("gaze").map(|dragged| State {
            dragged,
            damped: Spring::new(to_vector(dragged)),
        });
    }

    /// Moves through one frame, and returns the angles to look along.
    pub fn update(&mut self, cx: &Context, input: &GazeInput) -> Angles {
        if input.toward.length() < NEAREST {
            return self
                .state
                .map_or(input.rest, |state| to_angles(state.damped.value));
        }
        let state = self.state.get_or_insert_with(|| {
            let first = input
                .limits()
                .clamp(input.angles_for(cx, input.screen.home()));
            State {
                dragged: first,
                damped: Spring::new(to_vector(first)),
            }
        });

        // Its reach may have moved, as it does along a rail, while the target stayed in the dead zone.
        let in_reach = input.limits().clamp(state.dragged);
        state.dragged.yaw += input.turn_between(state.dragged.yaw, in_reach.yaw);
        state.dragged.pitch = in_reach.pitch;

        state.dragged = input.dragged_by_dead_zone(cx, state.dragged);
        let goal = to_vector(state.dragged);
        if input.screen.screen_lag > 0.0 {
            state.damped.follow(goal, input.screen.screen_lag, cx.dt);
        } else {
            state.damped = Spring::new(goal);
        }
        let damped = to_angles(state.damped.value);
        if input.screen.screen_lag == 0.0 && input.damping == Vec3::ZERO {
            return damped;
        }
        // The limit acts on the result and not on the spring, so it is the same at any frame rate.
        input.held_to_limit(cx, damped)
    }
}
