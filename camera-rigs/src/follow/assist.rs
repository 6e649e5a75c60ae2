use camera_core::{Angles, Context, Mode, Spring, smoothstep, wrap_angle};

/// Seconds over which the assists' turn rate changes, so that they never jolt the view.
const RATE_TIME: f32 = 0.15;
/// The same when the player takes over, who should not feel them.
const YIELD_TIME: f32 = 0.04;
/// Seconds over which the assists come back once their delay is over.
const RESUME_TIME: f32 = 0.5;
/// The level speeds, in m/s, between which the subject goes from standing to travelling.
const TRAVELLING: [f32; 2] = [0.3, 2.5];
/// Seconds over which a slope is averaged, so that a kerb isn't one.
const SLOPE_TIME: f32 = 0.4;

camera_core::settings! {
    pub(super) struct AssistSettings {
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
        preferred_yaw: f32 = 0.0, Degrees, -360.0..=360.0, Step;
        /// The preferred angle's pitch.
        preferred_pitch: f32 = -15.0, Degrees, -89.0..=89.0, Step;
        /// How long it takes to turn to the preferred angle.
        preferred_time: f32 = 0.6, Seconds, 0.3..=60.0;
        /// How long it takes to swing behind the subject when the player asks.
        recentre_time: f32 = 0.15, Seconds, 0.02..=10.0;
        /// It also swings behind a subject that has stood for this long with no input; 0 for never.
        idle_recentre: f32 = 0.0, Seconds, 0.0..=600.0;
    }
}

/// What the assists know of the camera.
pub(super) struct Situation {
    pub angles: Angles,
    /// Radians.
    pub rest_pitch: f32,
    /// Metres of boom that the subject tows it by.
    pub distance: f32,
    /// Metres a second.
    pub climb_rate: f32,
    pub toward_room: Angles,
}

/// All the ways in which the follow camera turns without the stick.
#[derive(Clone, Debug, Default)]
pub(super) struct Assist {
    yaw_rate: Spring<f32>,
    pitch_rate: Spring<f32>,
    slope: Spring<f32>,
    standing_for: f32,
    /// While recentring, what is left of the swing.
    swing: Option<[Spring<f32>; 2]>,
}

impl Assist {
    /// Radians a second.
    pub(super) fn rate(&self) -> Angles {
        let swing = self
            .swing
            .map_or([0.0; 2], |swing| swing.map(|left| -left.velocity));
        Angles::new(
            self.yaw_rate.value + swing[0],
            self.pitch_rate.value + swing[1],
        )
    }

    /// The turn for this frame.
    pub(super) fn turn(&mut self, cx: &Context, now: &Situation) -> Angles {
        let settings: AssistSettings = cx.settings.read();
        let velocity = cx.horizon.level(cx.motion.velocity);
        let travelling = smoothstep(TRAVELLING[0], TRAVELLING[1], velocity.length());
        self.standing_for = if travelling > 0.0 {
            0.0
        } else {
            self.standing_for + cx.dt
        };
        let ahead = velocity.dot(cx.horizon.heading(now.angles.yaw));
        self.slope.seek(
            (now.climb_rate * ahead).atan2(velocity.length_squared() + 1.0),
            SLOPE_TIME,
            cx.dt,
        );

        let allowed = cx.steering.assists && cx.frame.mode == Mode::Traversal;
        let resumed = smoothstep(
            settings.assist_delay,
            settings.assist_delay + RESUME_TIME,
            cx.steering.idle,
        );
        let strength = if allowed { resumed } else { 0.0 };
        let wanted = self.wanted_rate(cx, &settings, now, travelling) * strength;
        let time = if strength > 0.0 {
            RATE_TIME
        } else {
            YIELD_TIME
        };
        let drift = Angles::new(
            self.yaw_rate.seek_and_sum(wanted.yaw, time, cx.dt),
            self.pitch_rate.seek_and_sum(wanted.pitch, time, cx.dt),
        );
        drift + self.recentre(cx, &settings, now)
    }

    fn wanted_rate(
        &self,
        cx: &Context,
        settings: &AssistSettings,
        now: &Situation,
        travelling: f32,
    ) -> Angles {
        let leftward = cx.motion.velocity.dot(
            cx.horizon
                .heading(now.angles.yaw + std::f32::consts::FRAC_PI_2),
        );
        let mut yaw = settings.auto_turn * leftward / now.distance.max(1.0)
            + settings.free_space_turn.to_radians() * now.toward_room.yaw * travelling;
        let idle = self.standing_for.min(cx.steering.idle);
        if settings.idle_recentre > 0.0 && idle > settings.idle_recentre {
            yaw += wrap_angle(cx.facing_yaw() - now.angles.yaw) / settings.preferred_time;
        }
        let rest = now.rest_pitch
            + settings.slope_pitch * self.slope.value
            + settings.free_space_pitch.to_radians() * now.toward_room.pitch;
        let returns = settings.pitch_return_time > 0.0;
        let pitch = (rest - now.angles.pitch) * travelling
            / settings.pitch_return_time.max(2.0 * RATE_TIME);

        let preferred = Angles::from_degrees(settings.preferred_yaw, settings.preferred_pitch);
        let to_preferred = Angles::new(
            wrap_angle(preferred.yaw - now.angles.yaw),
            preferred.pitch - now.angles.pitch,
        );
        Angles::new(yaw, if returns { pitch } else { 0.0 }) * (1.0 - settings.preferred_weight)
            + to_preferred * (settings.preferred_weight / settings.preferred_time)
    }

    /// The player asked for this turn, so it happens in combat and with assists off too.
    fn recentre(&mut self, cx: &Context, settings: &AssistSettings, now: &Situation) -> Angles {
        /// Radians left at which the swing is over.
        const ARRIVED: f32 = 1e-4;
        if cx.steering.recentre {
            let swing = self.swing.get_or_insert_default();
            swing[0].value = wrap_angle(cx.facing_yaw() - now.angles.yaw);
            swing[1].value = now.rest_pitch - now.angles.pitch;
        }
        let Some(swing) = &mut self.swing else {
            return Angles::default();
        };
        let [yaw, pitch] = swing.each_mut().map(|left| {
            if cx.steering.idle == 0.0 && !cx.steering.recentre {
                // The player has taken over: leave only enough to come to rest in.
                let braking = left.velocity.abs() * settings.recentre_time / 2.0;
                left.value = left.value.clamp(-braking, braking);
            }
            let before = left.value;
            before - left.seek(0.0, settings.recentre_time, cx.dt)
        });
        if swing.iter().all(|left| left.value.abs() < ARRIVED) {
            self.swing = None;
        }
        Angles::new(yaw, pitch)
    }
}
