use camera_core::glam::{Quat, Vec3};
use camera_core::{Angles, CameraType, Context, GameCamera, Handover, Shot, Spring, Warp};

use crate::rush::{Rush, RushSettings};
use crate::tripod::Tripod;

/// The sideways acceleration, in m/s², at which it has most of its roll.
const HARD_TURN: f32 = 15.0;

camera_core::settings! {
    struct RopeSettings {
        /// From the subject to the eye, at rest.
        distance: f32 = 4.5, Metres, 0.5..=100.0;
        /// How much further back it is at full speed.
        speed_distance: f32 = 3.0, Metres, 0.0..=100.0;
        /// It looks at this share of the subject's height.
        height: f32 = 0.9, Factor, 0.0..=10.0;
        /// The furthest that it rolls into an arc.
        roll: f32 = 10.0, Degrees, 0.0..=45.0;
        /// How long the roll takes to respond.
        roll_time: f32 = 0.3, Seconds, 0.0..=10.0;
    }
}

pub(super) fn swing() -> CameraType {
    let doc = "For speed on a rope: leads along the velocity, pulls back and widens with speed, and rolls into the arc.";
    let camera_type = CameraType::new("swing", doc, Rope::default())
        .with_settings(RopeSettings::default())
        .with_settings(RushSettings::default());
    Tripod::equip(camera_type, |pivot| {
        (
            pivot.lag,
            pivot.combat_lag,
            pivot.vertical_lag,
            pivot.lead,
            pivot.jump_height,
        ) = (0.1, 0.1, 0.04, 0.16, 0.0);
    })
}

#[derive(Clone, Debug, Default)]
struct Rope {
    angles: Angles,
    roll: Spring<f32>,
    rush: Rush,
    tripod: Tripod,
}

impl GameCamera for Rope {
    fn activate(&mut self, cx: &Context, from: Option<&Handover>) {
        let angles = from.map_or(Angles::new(cx.facing_yaw(), -0.15), |from| from.angles);
        *self = Self {
            angles,
            tripod: Tripod::settled(cx),
            ..Self::default()
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let (settings, rush): (RopeSettings, _) = (cx.settings.read(), self.rush.apply(cx));
        self.angles = cx.steering.apply(self.angles, -1.4..=1.2);
        let rightward = cx
            .motion
            .acceleration
            .dot(cx.horizon.rotation(self.angles) * Vec3::X);
        let roll = self.roll.seek(
            -(rightward / HARD_TURN).tanh() * settings.roll.to_radians(),
            settings.roll_time,
            cx.dt,
        );
        let pivot = self.tripod.follow(cx, settings.height, settings.distance);
        let mut shot = self.tripod.shoot(
            cx,
            pivot,
            self.angles,
            cx.steering.rate,
            settings.distance + rush * settings.speed_distance,
        );
        shot.pose.rotation *= Quat::from_rotation_z(roll);
        shot
    }

    fn warp(&mut self, warp: &Warp) {
        self.angles.yaw += warp.yaw;
        self.tripod.warp(warp);
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.tripod.shift_origin(offset);
    }
}
