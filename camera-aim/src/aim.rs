use camera_collision::{Arm, Boom, BoomSettings, Pivot, PivotSettings, reachable};
use camera_core::glam::Vec3;
use camera_core::{
    Angles, CameraType, Context, GameCamera, Handover, Pose, Ray, Shot, Spring, Tier, Warp,
};

camera_core::settings! {
    struct AimSettings {
        /// Where the eye is when nothing is in the way: right of, above and behind the pivot.
        far_offset: Vec3 = Vec3::new(0.55, 0.08, 1.6), Metres, -20.0..=20.0;
        /// Where obstacles can slide it to.
        close_offset: Vec3 = Vec3::new(0.1, 0.08, 0.1), Metres, -20.0..=20.0;
        /// The pivot's share of the subject's height.
        height: f32 = 0.86, Factor, 0.0..=10.0;
        /// Looks over the left shoulder. Swapping keeps the point that is aimed at.
        left_shoulder: bool = false;
        /// How long a swap of shoulders takes.
        swap_time: f32 = 0.1, Seconds, 0.0..=2.0;
        /// The furthest that it looks down.
        min_pitch: f32 = -70.0, Degrees, -89.0..=89.0;
        /// The furthest that it looks up.
        max_pitch: f32 = 70.0, Degrees, -89.0..=89.0;
    }
}

pub(crate) fn side_of(left_shoulder: bool) -> f32 {
    if left_shoulder { -1.0 } else { 1.0 }
}

pub(crate) fn aim() -> CameraType {
    // The reticle must feel fixed to the character, so this only takes the edge off stairs.
    let mut pivot = PivotSettings::default();
    (pivot.lag, pivot.combat_lag, pivot.vertical_lag) = (0.02, 0.02, 0.06);
    (pivot.dead_zone, pivot.lead, pivot.jump_height) = (0.0, 0.0, 0.0);
    let mut boom = BoomSettings::default();
    (boom.pull_in_speed, boom.fan_slack, boom.occlusion_time) = (6.0, 0.2, 0.0);
    (boom.return_time, boom.comfort_distance) = (0.35, 0.5);
    let doc =
        "Over the shoulder. Obstacles slide it toward the subject and never change its angle.";
    CameraType::new("aim", doc, Aim::default())
        .with_tier(Tier::Special)
        .with_settings(AimSettings::default())
        .with_settings(pivot)
        .with_settings(boom)
}

#[derive(Clone, Debug, Default)]
struct Aim {
    angles: Angles,
    pivot: Pivot,
    slide: Boom,
    /// 1 over the right shoulder, -1 over the left.
    side: Spring<f32>,
    /// The shoulder that the last camera chose, and the setting as it was then. It holds until the setting changes.
    inherited: Option<(bool, bool)>,
    /// While swapping shoulders, the level metres from the pivot to the point that is aimed at.
    swap_range: Option<f32>,
}

impl Aim {
    /// Eases to the chosen shoulder, and turns by the parallax that this causes.
    fn swap_shoulders(&mut self, cx: &Context, settings: &AimSettings, pivot: Vec3) {
        /// The share of a swap that is left when it counts as over.
        const ARRIVED: f32 = 1e-4;
        self.inherited = self
            .inherited
            .filter(|(_, setting)| *setting == settings.left_shoulder);
        let (before, side) = (
            self.side.value,
            side_of(
                self.inherited
                    .map_or(settings.left_shoulder, |(left, _)| left),
            ),
        );
        if (before - side).abs() < ARRIVED {
            (self.side, self.swap_range) = (Spring::new(side), None);
            return;
        }
        let offset = settings
            .close_offset
            .lerp(settings.far_offset, self.slide.share());
        let range = *self.swap_range.get_or_insert_with(|| {
            let view = Pose::new(pivot, cx.horizon.rotation(self.angles));
            let ray = Ray {
                origin: view.to_world(mirrored(offset, before)),
                direction: view.forward(),
            };
            cx.horizon
                .level(cx.probe.point_seen(&ray, pivot) - pivot)
                .length()
        });
        let parallax = |side: f32| {
            (offset.x * side / range.max(f32::EPSILON))
                .clamp(-0.7, 0.7)
                .asin()
        };
        self.angles.yaw +=
            parallax(self.side.seek(side, settings.swap_time, cx.dt)) - parallax(before);
    }
}

impl GameCamera for Aim {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        let (chosen, setting) = (
            from.and_then(|from| from.shot.left_shoulder),
            cx.settings.read::<AimSettings>().left_shoulder,
        );
        *self = Self {
            inherited: chosen.map(|left| (left, setting)),
            angles: from.map_or(Angles::new(cx.facing_yaw(), 0.0), |from| from.angles),
            pivot: Pivot::settled(cx, &cx.settings.read()),
            side: Spring::new(side_of(chosen.unwrap_or(setting))),
            ..Self::default()
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let (settings, boom): (AimSettings, BoomSettings) =
            (cx.settings.read(), cx.settings.read());
        self.pivot.update(cx, &cx.settings.read());
        let pivot = self.pivot.on_subject(cx, settings.height) + self.pivot.offset(cx);
        self.swap_shoulders(cx, &settings, pivot);
        self.angles = cx.steering.apply(
            self.angles,
            settings.min_pitch.to_radians()..=settings.max_pitch.to_radians(),
        );

        let rotation = cx.horizon.rotation(self.angles);
        let [close, far] = [settings.close_offset, settings.far_offset]
            .map(|offset| mirrored(offset, self.side.value));
        let origin = reachable(cx, pivot + rotation * close, Boom::radius(cx, &boom));
        let mut arm = Arm::new(origin, self.angles, far - close);
        (arm.turn_rate, arm.climb_rate) = (cx.steering.rate, self.pivot.climb_rate());
        let reach = self.slide.update(cx, &boom, &arm);
        Shot::new(Pose::new(reach.eye, rotation), cx.lens)
            .with_pivot(pivot)
            .with_obstacle(reach.obstacle)
    }

    fn eye_at(&self, cx: &Context, from: &Shot, angles: Angles) -> Option<Vec3> {
        let (settings, pivot): (AimSettings, _) =
            (cx.settings.read(), Pivot::settled(cx, &cx.settings.read()));
        let side = side_of(from.left_shoulder.unwrap_or(settings.left_shoulder));
        let [close, far] = [settings.close_offset, settings.far_offset]
            .map(|offset| cx.horizon.rotation(angles) * mirrored(offset, side));
        // An obstacle slides it across the line of sight as well as along it.
        let radius = Boom::radius(cx, &cx.settings.read());
        let origin = reachable(
            cx,
            pivot.on_subject(cx, settings.height) + pivot.offset(cx) + close,
            radius,
        );
        Some(cx.probe.reach(origin, origin + far - close, radius))
    }

    fn warp(&mut self, warp: &Warp) {
        self.angles.yaw += warp.yaw;
        self.pivot.warp(warp);
        self.slide.warp(warp);
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.slide.shift_origin(offset);
    }
}

fn mirrored(offset: Vec3, side: f32) -> Vec3 {
    offset.with_x(offset.x * side)
}
