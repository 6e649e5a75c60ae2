use camera_collision::{Arm, Boom, BoomSettings, reachable};
use camera_core::glam::Vec3;
use camera_core::{
    Angles, CameraType, Context, GameCamera, Handover, Motion, Pose, Shot, Spring, Warp,
};

use crate::zoom::Zoom;

/// Seconds in which its height and its turning by itself respond.
const EASE_TIME: f32 = 0.15;

camera_core::settings! {
    struct OrbitSettings {
        /// The point that it turns about. With `[]` it is the request's anchor, or else the subject.
        centre: Option<Vec3> = None;
        /// From that point to the eye; 0 to keep the current view's distance.
        distance: f32 = 0.0, Metres, 0.0..=1000.0;
        /// How fast it turns by itself, anticlockwise from above.
        turn_rate: f32 = 12.0, DegreesPerSecond, -360.0..=360.0;
        /// How long after the player lets go it starts to turn again.
        turn_delay: f32 = 3.0, Seconds, 0.0..=600.0;
        /// The nearest that the player can zoom.
        min_distance: f32 = 0.8, Metres, 0.1..=1000.0;
        /// The furthest that the player can zoom.
        max_distance: f32 = 50.0, Metres, 0.1..=1000.0;
        /// The furthest that it looks down.
        min_pitch: f32 = -85.0, Degrees, -89.0..=89.0;
        /// The furthest that it looks up.
        max_pitch: f32 = 60.0, Degrees, -89.0..=89.0;
    }
}

impl OrbitSettings {
    fn placed_centre(&self, cx: &Context) -> Option<Vec3> {
        self.centre
            .map(|centre| centre + cx.origin)
            .or(cx.anchor.map(|anchor| anchor.position))
    }
}

pub(super) fn orbit() -> CameraType {
    CameraType::new(
        "orbit",
        "Turns about a point, by itself or by hand: for menus and photo mode.",
        Orbit::default(),
    )
    .on_real_time()
    .with_settings(OrbitSettings::default())
    .with_settings(BoomSettings::default())
}

#[derive(Clone, Debug, Default)]
struct Orbit {
    angles: Angles,
    turn_rate: Spring<f32>,
    /// Metres at the start.
    inherited_distance: f32,
    zoom: Zoom,
    stature: Spring<f32>,
    boom: Boom,
}

impl GameCamera for Orbit {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        let (view, settings): (_, OrbitSettings) =
            (cx.view_to_start_from(from), cx.settings.read());
        let toward = settings
            .placed_centre(cx)
            .unwrap_or(on_subject(cx, cx.subject.height))
            - view.position;
        let (angles, stature) = (
            cx.horizon.angles_toward(toward),
            Spring::new(cx.subject.height),
        );
        *self = Self {
            angles,
            inherited_distance: toward.length(),
            stature,
            ..Self::default()
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let (settings, boom): (OrbitSettings, BoomSettings) =
            (cx.settings.read(), cx.settings.read());
        let spins = cx.steering.assists && cx.steering.idle > settings.turn_delay;
        let turned = self.turn_rate.seek_and_sum(
            if spins {
                settings.turn_rate.to_radians()
            } else {
                0.0
            },
            EASE_TIME,
            cx.dt,
        );
        let pitches = settings.min_pitch.to_radians()..=settings.max_pitch.to_radians();
        self.angles = cx
            .steering
            .apply(self.angles + Angles::new(turned, 0.0), pitches);

        let base = if settings.distance > 0.0 {
            settings.distance
        } else {
            self.inherited_distance.max(0.1)
        };
        let distance = base
            * self.zoom.update(
                cx,
                settings.min_distance / base..=settings.max_distance / base,
            );

        let (radius, stature) = (
            Boom::radius(cx, &boom),
            self.stature.seek(cx.subject.height, EASE_TIME, cx.dt),
        );
        let placed = settings.placed_centre(cx);
        let centre = placed.unwrap_or_else(|| reachable(cx, on_subject(cx, stature), radius));
        let rotation = cx.horizon.rotation(self.angles);
        // A placed point is often inside the thing that it shows, so the boom starts at the nearest distance.
        let start = placed.map_or(0.0, |_| settings.min_distance.min(distance));
        if placed.is_some() {
            cx.motion = Motion::default();
        }
        let mut arm = Arm::new(
            centre + rotation * Vec3::Z * start,
            self.angles,
            Vec3::Z * (distance - start),
        );
        arm.turn_rate = cx.steering.rate + Angles::new(self.turn_rate.value, 0.0);
        let reach = self.boom.update(cx, &boom, &arm);
        let shot = Shot::new(Pose::new(reach.eye, rotation), cx.lens).with_obstacle(reach.obstacle);
        if placed.is_some() {
            shot.with_aim_point(centre)
        } else {
            shot.with_pivot(centre)
        }
    }

    fn warp(&mut self, warp: &Warp) {
        self.angles.yaw += warp.yaw;
        self.boom.warp(warp);
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.boom.shift_origin(offset);
    }
}

fn on_subject(cx: &Context, stature: f32) -> Vec3 {
    cx.subject.feet + cx.horizon.up() * (0.75 * stature)
}
