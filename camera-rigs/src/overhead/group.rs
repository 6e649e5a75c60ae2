use camera_collision::{Arm, Boom, BoomSettings, reachable};
use camera_core::glam::Vec3;
use camera_core::{
    Angles, CameraType, Context, GameCamera, Handover, Pose, Shot, Spring, Subject, Warp,
};

camera_core::settings! {
    struct GroupSettings {
        /// Negative looks down.
        pitch: f32 = -30.0, Degrees, -89.0..=89.0;
        /// The room kept on screen around each subject.
        margin: f32 = 0.8, Metres, 0.0..=100.0;
        /// The nearest that it comes.
        min_distance: f32 = 5.0, Metres, 0.5..=1e4;
        /// The furthest that it goes. Beyond that, or with its back to a wall, it widens the view.
        max_distance: f32 = 25.0, Metres, 0.5..=1e4;
        /// The most that it widens the view by.
        max_widening: f32 = 2.0, Factor, 1.0..=4.0;
        /// How far it trails the group.
        lag: f32 = 0.25, Seconds, 0.0..=10.0;
    }
}

pub(super) fn group() -> CameraType {
    CameraType::new(
        "group",
        "Keeps every subject that has a weight on screen, by moving and zooming.",
        Group::default(),
    )
    .with_settings(GroupSettings::default())
    .with_settings(BoomSettings::default())
}

#[derive(Clone, Debug, Default)]
struct Group {
    yaw: f32,
    /// The group's middle from the subject's feet, the distance that frames it, and the widening.
    eased: Option<(Spring<Vec3>, Spring<f32>, Spring<f32>)>,
    boom: Boom,
}

/// Those with a weight, or if there are none, the camera's own subject.
fn members<'a>(cx: &'a Context) -> impl Iterator<Item = Subject> + 'a {
    let weighted = || {
        cx.frame
            .subjects
            .iter()
            .copied()
            .filter(|subject| subject.is_valid() && subject.weight > 0.0)
    };
    let mut alone = cx.subject;
    alone.weight = 1.0;
    weighted().chain(weighted().next().is_none().then_some(alone))
}

impl GameCamera for Group {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        *self = Self {
            yaw: cx
                .horizon
                .angles_of(cx.view_to_start_from(from).rotation)
                .yaw,
            ..Self::default()
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let (settings, boom): (GroupSettings, BoomSettings) =
            (cx.settings.read(), cx.settings.read());
        let angles = cx.steering.apply(
            Angles::new(self.yaw, settings.pitch.to_radians()),
            settings.pitch.to_radians()..=settings.pitch.to_radians(),
        );
        self.yaw = angles.yaw;
        let (rotation, half) = (
            cx.horizon.rotation(angles),
            cx.screen_lens.half_extents(1.0),
        );
        let middle_of = |member: &Subject| {
            member.feet - cx.subject.feet + cx.horizon.up() * (member.height / 2.0)
        };
        let total: f32 = members(cx).map(|member| member.weight).sum();
        let middle: Vec3 = members(cx)
            .map(|member| middle_of(&member) * (member.weight / total))
            .sum();
        let mut centre = self.eased.map_or(
            Spring::trailing(
                middle,
                cx.motion.velocity * (cx.subject.weight / total).min(1.0),
                settings.lag,
            ),
            |(centre, ..)| centre,
        );
        centre.shift(-cx.motion.step);
        let aim = centre.follow(middle, settings.lag, cx.dt);
        let needed = members(cx).map(|member| {
            // One with a weight under 1 counts as nearer the middle, so it can be faded in and out of the group.
            let local = rotation.conjugate() * (middle_of(&member) - aim) * member.weight.min(1.0);
            ((local.truncate().abs() + member.height / 2.0 + settings.margin) / half).max_element()
                + local.z
        });
        let needed = needed.fold(settings.min_distance, f32::max);

        // The boom starts at the camera's own subject, since the middle of a group may well be inside a pillar.
        let origin = reachable(
            cx,
            cx.subject.core(cx.horizon.up()),
            Boom::radius(cx, &boom),
        );
        let offset = |distance: f32| {
            rotation.conjugate() * (cx.subject.feet - origin + aim)
                + Vec3::Z * distance.min(settings.max_distance)
        };
        let free = cx
            .probe
            .reach(origin, origin + rotation * offset(needed), 0.0)
            .distance(origin)
            / offset(needed).length().max(0.1);
        let wanted = (needed / (free * needed.min(settings.max_distance)).max(0.1))
            .clamp(1.0, settings.max_widening);
        let (_, mut distance, mut widening) =
            self.eased
                .unwrap_or((centre, Spring::new(needed), Spring::new(wanted)));
        let mut arm = Arm::new(
            origin,
            angles,
            offset(distance.follow(needed, settings.lag, cx.dt)),
        );
        arm.turn_rate.yaw = cx.steering.rate.yaw;
        let zoom = 1.0 / widening.seek(wanted, settings.lag, cx.dt).max(1.0);
        (self.eased, cx.screen_lens) = (
            Some((centre, distance, widening)),
            cx.screen_lens.zoomed(zoom),
        );
        let reach = self.boom.update(cx, &boom, &arm);
        Shot::new(Pose::new(reach.eye, rotation), cx.lens.zoomed(zoom))
            .with_pivot(cx.subject.feet + aim)
            .with_obstacle(reach.obstacle)
    }

    fn warp(&mut self, warp: &Warp) {
        self.yaw += warp.yaw;
        if let Some((centre, ..)) = &mut self.eased {
            centre.transform(|vector| warp.rotation * vector);
        }
        self.boom.warp(warp);
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.boom.shift_origin(offset);
    }
}
