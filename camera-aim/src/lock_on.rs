use camera_collision::{Arm, Boom, BoomSettings, reachable};
use camera_core::glam::{Vec2, Vec3};
use camera_core::{
    Angles, CameraType, Context, GameCamera, Handover, Pose, Shot, Spring, Tier, Warp, smoothstep,
    wrap_angle,
};

camera_core::settings! {
    struct LockOnSettings {
        /// The nearest that it is to the subject. It goes further to fit both in.
        distance: f32 = 4.0, Metres, 0.5..=100.0;
        /// The furthest that it goes to do so.
        max_distance: f32 = 20.0, Metres, 0.5..=200.0;
        /// How far it looks past the subject's side, so that the subject doesn't hide the target.
        side_angle: f32 = 14.0, Degrees, -90.0..=90.0;
        /// The furthest that it looks down.
        min_pitch: f32 = -35.0, Degrees, -89.0..=89.0;
        /// The furthest that it looks up.
        max_pitch: f32 = 12.0, Degrees, -89.0..=89.0;
        /// The fastest that it turns, as when the target leaps overhead.
        max_turn_rate: f32 = 200.0, DegreesPerSecond, 1.0..=2000.0;
        /// How far it trails the two.
        lag: f32 = 0.15, Seconds, 0.0..=5.0;
    }
}

pub(crate) fn lock_on() -> CameraType {
    CameraType::new(
        "lock_on",
        "Keeps the subject and the request's target both in frame, whatever their sizes.",
        LockOn::default(),
    )
    .with_tier(Tier::Special)
    .with_settings(LockOnSettings::default())
    .with_settings(BoomSettings::default())
}

#[derive(Clone, Debug, Default)]
struct LockOn {
    /// The yaw toward the target, at a limited rate.
    bearing: f32,
    /// Yaw and pitch, and the distance.
    eased: Option<(Spring<Vec2>, Spring<f32>)>,
    stature: Spring<f32>,
    boom: Boom,
}

/// The level way to the target, or with none, the way that the subject faces.
fn toward(cx: &Context) -> Vec3 {
    cx.horizon
        .level(cx.target.map_or(cx.subject.facing * 5.0, |target| {
            target.feet - cx.subject.feet
        }))
}

/// Higher for a giant, so that the eye can look up at it without meeting the floor.
fn pivot_height(cx: &Context) -> f32 {
    (0.86 * cx.subject.height).max(cx.target.map_or(0.0, |target| 0.4 * target.height))
}

impl GameCamera for LockOn {
    fn activate(&mut self, cx: &Context, _: Option<&Handover>) {
        *self = Self {
            bearing: cx.horizon.angles_toward(toward(cx)).yaw,
            stature: Spring::new(pivot_height(cx)),
            ..Self::default()
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let (settings, boom, up): (LockOnSettings, BoomSettings, _) =
            (cx.settings.read(), cx.settings.read(), cx.horizon.up());
        let stature = self.stature.seek(pivot_height(cx), 0.12, cx.dt);
        let pivot = reachable(cx, cx.subject.feet + up * stature, Boom::radius(cx, &boom));
        // A target that is overhead has no bearing to speak of.
        let (way, target) = (toward(cx), cx.target.unwrap_or(cx.subject));
        let most = settings.max_turn_rate.to_radians() * cx.dt * smoothstep(0.1, 1.0, way.length());
        self.bearing +=
            wrap_angle(cx.horizon.angles_toward(way).yaw - self.bearing).clamp(-most, most);
        let elevation = (target.feet + up * (target.height / 2.0) - pivot)
            .dot(up)
            .atan2(way.length() + settings.distance);
        let pitch = (elevation - 0.1)
            .min(settings.max_pitch.to_radians())
            .max(settings.min_pitch.to_radians());
        let wanted = Vec2::new(self.bearing + settings.side_angle.to_radians(), pitch);

        let now = self.eased.map_or(wanted, |(angles, _)| angles.value);
        let (to_view, half) = (
            cx.horizon.rotation(Angles::new(now.x, now.y)).conjugate(),
            cx.screen_lens.half_extents(1.0) * 0.9,
        );
        let ends = [
            cx.subject.feet,
            target.feet,
            target.feet + up * target.height,
        ]
        .map(|end| to_view * (end - pivot));
        let needed = ends
            .map(|end| (end.truncate().abs() / half).max_element() + end.z)
            .into_iter()
            .fold(settings.distance, f32::max);
        let needed = needed.min(settings.max_distance);

        let (angles, distance) = self
            .eased
            .get_or_insert((Spring::new(wanted), Spring::new(needed)));
        let turned = angles.follow(wanted, settings.lag, cx.dt);
        let mut arm = Arm::new(
            pivot,
            Angles::new(turned.x, turned.y),
            Vec3::Z * distance.follow(needed, 2.0 * settings.lag, cx.dt).max(0.1),
        );
        arm.turn_rate = Angles::new(angles.velocity.x, angles.velocity.y);
        let reach = self.boom.update(cx, &boom, &arm);
        Shot::new(
            Pose::new(reach.eye, cx.horizon.rotation(arm.angles)),
            cx.lens,
        )
        .with_pivot(pivot)
        .with_obstacle(reach.obstacle)
    }

    fn warp(&mut self, warp: &Warp) {
        self.bearing += warp.yaw;
        if let Some((angles, _)) = &mut self.eased {
            angles.shift(Vec2::X * warp.yaw);
        }
        self.boom.warp(warp);
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.boom.shift_origin(offset);
    }
}
