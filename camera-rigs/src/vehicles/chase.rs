use camera_core::glam::{Quat, Vec3};
use camera_core::{
    Angles, CameraType, Context, GameCamera, Handover, Shot, Spring, Warp, smoothstep, wrap_angle,
};

use crate::rush::{Rush, RushSettings};
use crate::tripod::Tripod;

/// The acceleration, in m/s², at which it has most of its surge.
const HARD: f32 = 8.0;
/// Turning this many radians a second, the vehicle is spinning, and its facing says nothing of where it is going.
const SPINNING: f32 = 2.5;

camera_core::settings! {
    struct ChaseSettings {
        /// From the vehicle to the eye, at a steady speed.
        distance: f32 = 6.0, Metres, 0.5..=200.0;
        /// The most that it falls back under acceleration, and closes in under braking, as a share of the distance.
        surge: f32 = 0.25, Factor, 0.0..=0.9;
        /// It looks at this share of the vehicle's height.
        height: f32 = 0.9, Factor, 0.0..=10.0;
        /// The pitch at rest. Negative looks down.
        rest_pitch: f32 = -16.0, Degrees, -80.0..=80.0;
        /// The pitch at full speed, which sets how high the eye is.
        speed_pitch: f32 = -7.0, Degrees, -80.0..=80.0;
        /// How far its swing trails the vehicle's course.
        turn_time: f32 = 0.3, Seconds, 0.0..=10.0;
        /// It looks to where it will be heading after this long, by up to 20 degrees.
        look_into_turns: f32 = 0.4, Seconds, 0.0..=5.0;
    }
}

pub(super) fn chase() -> CameraType {
    let doc = "Behind a vehicle: surges with acceleration, looks into turns, lowers with speed, and ignores a spin.";
    let camera_type = CameraType::new("chase", doc, Chase::default())
        .with_settings(ChaseSettings::default())
        .with_settings(RushSettings::default());
    Tripod::equip(camera_type, |pivot| {
        (
            pivot.lag,
            pivot.combat_lag,
            pivot.lead,
            pivot.dead_zone,
            pivot.jump_height,
        ) = (0.0, 0.0, 0.0, 0.0, 0.0);
    })
}

#[derive(Clone, Debug, Default)]
struct Chase {
    course: f32,
    /// Lightly smoothed, so that its rate of turning is steady.
    facing: Spring<f32>,
    yaw: Spring<f32>,
    glance: Spring<f32>,
    surge: Spring<f32>,
    rush: Rush,
    tripod: Tripod,
}

impl GameCamera for Chase {
    fn activate(&mut self, cx: &Context, _: Option<&Handover>) {
        let facing = cx.facing_yaw();
        *self = Self {
            course: facing,
            facing: Spring::new(facing),
            yaw: Spring::new(facing),
            tripod: Tripod::settled(cx),
            ..Self::default()
        };
    }

    fn update(&mut self, cx: &mut Context) -> Shot {
        let (settings, rush): (ChaseSettings, _) = (cx.settings.read(), self.rush.apply(cx));
        let (velocity, facing) = (cx.horizon.level(cx.motion.velocity), cx.facing_yaw());
        if cx.dt > 0.0 {
            // At speed it goes by its course. Slower, or in reverse, it goes by the facing, unless that is spinning.
            let smoothed = self.facing.follow(
                self.facing.value + wrap_angle(facing - self.facing.value),
                0.06,
                cx.dt,
            );
            let spinning = self.facing.velocity.abs() > SPINNING
                || wrap_angle(facing - smoothed).abs() > 0.06 * SPINNING;
            let onward = smoothstep(
                -0.3,
                0.3,
                cx.horizon
                    .heading(self.course)
                    .dot(velocity.normalize_or_zero()),
            );
            let slow = cx
                .horizon
                .heading(if spinning { self.course } else { smoothed });
            let way = slow.lerp(
                velocity.normalize_or_zero(),
                onward * smoothstep(4.0, 10.0, velocity.length()),
            );
            self.course += wrap_angle(cx.horizon.angles_toward(way).yaw - self.course);
        }
        let yaw = self.yaw.follow(self.course, settings.turn_time, cx.dt);
        let glance = self.glance.seek(
            (self.yaw.velocity * settings.look_into_turns).clamp(-0.35, 0.35),
            settings.turn_time,
            cx.dt,
        );
        let surge = self.surge.seek(
            (cx.motion.acceleration.dot(cx.horizon.heading(yaw)) / HARD).tanh(),
            0.4,
            cx.dt,
        );

        let angles = Angles::from_degrees(
            yaw.to_degrees(),
            settings.rest_pitch + (settings.speed_pitch - settings.rest_pitch) * rush,
        );
        let pivot = self.tripod.follow(cx, settings.height, settings.distance);
        let distance = settings.distance * (1.0 + settings.surge * surge);
        let mut shot = self.tripod.shoot(
            cx,
            pivot,
            angles,
            Angles::new(self.yaw.velocity, 0.0),
            distance,
        );
        shot.pose.rotation = Quat::from_axis_angle(cx.horizon.up(), glance) * shot.pose.rotation;
        shot
    }

    fn warp(&mut self, warp: &Warp) {
        self.course += warp.yaw;
        self.facing.shift(warp.yaw);
        self.yaw.shift(warp.yaw);
        self.tripod.warp(warp);
    }

    fn shift_origin(&mut self, offset: Vec3) {
        self.tripod.shift_origin(offset);
    }
}
