use camera_core::glam::{Vec2, Vec3};
use camera_core::{AngleLimits, Angles, Context, Spring, smoothstep, wrap_angle};

camera_core::settings! {
    pub(super) struct GazeSettings {
        /// It looks at this share of the subject's height.
        height: f32 = 0.7, Factor, 0.0..=10.0;
        /// The subject can move this share of the way to the screen's edges without turning it.
        dead_zone: f32 = 0.15, Factor, 0.0..=1.0;
        /// How far its turning trails the subject.
        lag: f32 = 0.2, Seconds, 0.0..=5.0;
        /// The furthest that it turns left or right from its own angles.
        yaw_reach: f32 = 180.0, Degrees, 0.0..=180.0;
        /// The furthest that it turns up or down from them.
        pitch_reach: f32 = 180.0, Degrees, 0.0..=180.0;
    }
}

impl GazeSettings {
    /// The point on the subject to look at.
    pub(super) fn mark(&self, cx: &Context) -> Vec3 {
        cx.subject.feet + cx.horizon.up() * (self.height * cx.subject.height)
    }
}

/// Angles that turn after a direction, with a dead zone, limits and lag. A new one settles at once.
#[derive(Clone, Debug, Default)]
pub(super) struct Gaze {
    /// Yaw and pitch: at the edge of the dead zone, and smoothed. The yaw counts on through whole turns.
    state: Option<(Vec2, Spring<Vec2>)>,
}

impl Gaze {
    /// `rest` is the middle of its limits.
    pub(super) fn update(
        &mut self,
        cx: &Context,
        settings: &GazeSettings,
        toward: Vec3,
        rest: Angles,
    ) -> Angles {
        /// Radians. Any steeper and the yaw would be unsteady.
        const STEEPEST: f32 = 1.55;
        let reach = settings.pitch_reach.to_radians();
        let limits = (AngleLimits::default().with_yaw(rest.yaw, settings.yaw_reach.to_radians()))
            .with_pitch(-STEEPEST..=STEEPEST)
            .with_pitch(rest.pitch - reach..=rest.pitch + reach);
        let wanted = cx.horizon.angles_toward(toward);
        let (dragged, smoothed) = self.state.get_or_insert_with(|| {
            let first = limits.clamp(wanted);
            (
                Vec2::new(first.yaw, first.pitch),
                Spring::new(Vec2::new(first.yaw, first.pitch)),
            )
        });

        let free = (cx.screen_lens.half_extents(1.0) * settings.dead_zone).map(f32::atan);
        let off = Vec2::new(wrap_angle(wanted.yaw - dragged.x), wanted.pitch - dragged.y);
        let mut pull = off - off.clamp(-free, free);
        // A subject that passes right underneath has no bearing, and must not whip the view round.
        let steady = smoothstep(STEEPEST, 1.2, wanted.pitch.abs());
        pull.x *= if steady < 1.0 {
            1.0 - (-cx.dt * 30.0 * steady).exp()
        } else {
            1.0
        };
        let next = limits.clamp(Angles::new(dragged.x + pull.x, dragged.y + pull.y));
        // Measured from rest, a limited yaw goes back the way it came, and never through the forbidden side.
        let turned = if settings.yaw_reach < 180.0 {
            wrap_angle(next.yaw - rest.yaw) - wrap_angle(dragged.x - rest.yaw)
        } else {
            wrap_angle(next.yaw - dragged.x)
        };
        *dragged = Vec2::new(dragged.x + turned, next.pitch);
        let angles = smoothed.follow(*dragged, settings.lag, cx.dt);
        Angles::new(angles.x, angles.y)
    }
}
