use camera_collision::{Arm, Boom, BoomSettings, Pivot, PivotSettings, reachable};
use camera_core::glam::{Vec2, Vec3};
use camera_core::{Angles, CameraType, Context, GameCamera, Handover, Pose, Shot, Spring, Warp};

use crate::aim::side_of;

/// Metres ahead of the subject within which a surface is its cover.
const COVER_DEPTH: f32 = 1.2;
/// Probes to each side, and upward, to find where the cover ends.
const PROBES: u8 = 4;
/// Metres a second along the cover at which the subject shows which way it is going.
const SIDLING: f32 = 0.5;

camera_core::settings! {
    struct CoverSettings {
        /// How far the eye is behind the subject.
        distance: f32 = 2.2, Metres, 0.1..=20.0;
        /// The pivot's share of the subject's height.
        height: f32 = 0.9, Factor, 0.0..=10.0;
        /// How far it is to the side, away from any corner.
        shoulder: f32 = 0.45, Metres, 0.0..=5.0;
        /// It peeks around a corner that is this near, and over a top that is this far above the pivot.
        peek_reach: f32 = 1.0, Metres, 0.0..=5.0;
        /// How far past the corner or the top it goes to peek.
        peek: f32 = 0.3, Metres, 0.0..=5.0;
        /// How long it takes to peek and to change shoulders.
        peek_time: f32 = 0.2, Seconds, 0.0..=5.0;
        /// The furthest that it looks down.
        min_pitch: f32 = -60.0, Degrees, -89.0..=89.0;
        /// The furthest that it looks up.
        max_pitch: f32 = 50.0, Degrees, -89.0..=89.0;
    }
}

pub(crate) fn cover() -> CameraType {
    let mut pivot = PivotSettings::default();
    (pivot.lead, pivot.jump_height) = (0.0, 0.0);
    let doc = "Behind the cover that the subject or the anchor faces: takes the open shoulder, and peeks around and over.";
    CameraType::new("cover", doc, Cover::default())
        .with_settings(CoverSettings::default())
        .with_settings(pivot)
        .with_settings(BoomSettings::default())
}

#[derive(Clone, Debug, Default)]
struct Cover {
    angles: Angles,
    pivot: Pivot,
    boom: Boom,
    left_shoulder: bool,
    /// Metres right of the pivot and above it.
    peek: Spring<Vec2>,
}

/// Looks for the ends of the cover. Returns whether to be on the left, and where the eye should be beside the pivot.
fn stance(cx: &Context, settings: &CoverSettings, was_left: bool) -> (bool, Vec2) {
    let up = cx.horizon.up();
    let ahead = cx
        .horizon
        .level(
            cx.anchor
                .map_or(cx.subject.facing, |anchor| anchor.forward()),
        )
        .normalize_or_zero();
    let right = ahead.cross(up);
    // How far along `way` from `start` there is first a line past the cover.
    let opening = |start: Vec3, way: Vec3| {
        let mut tries =
            (0..=PROBES).map(|i| settings.peek_reach * f32::from(i) / f32::from(PROBES));
        tries.find(|far| {
            let from = start + way * *far;
            cx.probe.is_clear(from, from + ahead * COVER_DEPTH, 0.0)
                && cx.probe.is_clear(start, from, 0.0)
        })
    };
    let waist = cx.subject.feet + up * (0.4 * cx.subject.height);
    let (to_left, to_right, sidling) = (
        opening(waist, -right),
        opening(waist, right),
        cx.motion.velocity.dot(right),
    );
    let left = match (to_left, to_right) {
        (Some(_), None) => true,
        (None, Some(_)) => false,
        _ if sidling.abs() > SIDLING => sidling < 0.0,
        _ => was_left,
    };
    let corner = if left { to_left } else { to_right };
    let top = opening(
        cx.subject.feet + up * (settings.height * cx.subject.height),
        up,
    )
    .filter(|_| corner.is_none());
    let aside = corner.map_or(settings.shoulder, |corner| {
        (corner + settings.peek).max(settings.shoulder)
    });
    (
        left,
        Vec2::new(
            side_of(left) * aside,
            top.map_or(0.0, |top| top + settings.peek),
        ),
    )
}

impl GameCamera for Cover {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        let (left_shoulder, peek) = stance(cx, &cx.settings.read(), false);
        let angles = from.map_or(Angles::new(cx.facing_yaw(), 0.0), |from| from.angles);
        let pivot = Pivot::settled(cx, &cx.settings.read());
        *self = Self {
            angles,
            pivot,
            boom: Boom::default(),
            left_shoulder,
            peek: Spring::new(peek),
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let (settings, boom): (CoverSettings, BoomSettings) =
            (cx.settings.read(), cx.settings.read());
        self.pivot.update(cx, &cx.settings.read());
        self.angles = cx.steering.apply(
            self.angles,
            settings.min_pitch.to_radians()..=settings.max_pitch.to_radians(),
        );
        let (left_shoulder, peek) = stance(cx, &settings, self.left_shoulder);
        self.left_shoulder = left_shoulder;

        let pivot = reachable(
            cx,
            self.pivot.on_subject(cx, settings.height) + self.pivot.offset(cx),
            Boom::radius(cx, &boom),
        );
        let mut arm = Arm::new(
            pivot,
            self.angles,
            self.peek
                .seek(peek, settings.peek_time, cx.dt)
                .extend(settings.distance),
        );
        (arm.turn_rate, arm.climb_rate) = (cx.steering.rate, self.pivot.climb_rate());
        let reach = self.boom.update(cx, &boom, &arm);
        let mut shot = Shot::new(
            Pose::new(reach.eye, cx.horizon.rotation(self.angles)),
            cx.lens,
        );
        shot.left_shoulder = Some(left_shoulder);
        shot.with_pivot(pivot).with_obstacle(reach.obstacle)
    }

    fn eye_at(&self, cx: &Context, _: &Shot, angles: Angles) -> Option<Vec3> {
        let (settings, pivot): (CoverSettings, _) =
            (cx.settings.read(), Pivot::settled(cx, &cx.settings.read()));
        let offset =
            cx.horizon.rotation(angles) * stance(cx, &settings, false).1.extend(settings.distance);
        let radius = Boom::radius(cx, &cx.settings.read());
        let origin = reachable(
            cx,
            pivot.on_subject(cx, settings.height) + pivot.offset(cx),
            radius,
        );
        Some(cx.probe.reach(origin, origin + offset, radius))
    }

    fn warp(&mut self, warp: &Warp) {
        self.angles.yaw += warp.yaw;
        self.pivot.warp(warp);
        self.boom.warp(warp);
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.boom.shift_origin(offset);
    }
}
