use camera_core::glam::Quat;
use camera_core::parts::{Carry, Draft, Part, PartType, Stage};
use camera_core::{Angles, CameraType, Context, Error, Spring, ops, wrap_angle};
use camera_parts::tools::{CourseSettings, SpeedEffect, SpeedSettings};
use camera_parts::{
    arm, boom, course, lag, reversing, rise, road_pitch, speed_fov, subject, swing_around,
};

use crate::rigid;

/// The acceleration, in m/s², at which it has most of its surge.
const HARD_ACCELERATION: f32 = 8.0;
/// Seconds in which the surge responds.
const SURGE_TIME: f32 = 0.4;
/// The most radians that it looks into a turn by.
const WIDEST_GLANCE: f32 = 0.35;

pub(crate) fn chase() -> Result<CameraType, Error> {
    let doc = "Behind a vehicle: surges with acceleration, looks into turns, pitches with the road, and ignores a spin. The player can look around and back.";
    let surge = PartType::new::<Surge>(
        "surge",
        "Lowers with speed, falls back under acceleration and closes in under braking.",
    );
    let glance = PartType::new::<Glance>("glance", "Looks into turns.");
    let parts = [
        subject(),
        lag(),
        course(),
        surge,
        reversing(),
        swing_around(),
        road_pitch(),
        arm(),
        rise(),
        boom(),
        glance,
        speed_fov(),
    ];
    CameraType::from_parts("chase", doc, parts)?
        .with_settings(rigid())
        .with_default("vertical_lag", 0.2)?
        .with_name_for("target_height", "height")?
        .with_default("height", 0.9)?
        .with_name_for("course_lag", "turn_time")?
        // Its arm is long, so it needs more warning of walls.
        .with_default("sidestep", 25.0)?
        .with_default("fan_angle", 26.0)?
        .with_default("fan_slack", 0.2)?
        .with_default("distance", 6.0)?
        // The course says which side it is on, so a wall only raises it.
        .with_default("flip_distance", 0.0)?
        // A driver needs the road back soon, but the eye may have half a circle to go.
        .with_default("look_return_delay", 0.3)?
        .with_default("look_return_time", 0.6)?
        .with_default("swings_for_reverse", false)?
        .with_default("look_range", [180.0, 25.0])
}

camera_core::settings! {
    struct SurgeSettings {
        /// The most that it falls back under acceleration, and closes in under braking, as a fraction of the distance.
        surge: f32 = 0.25, Factor, 0.0..=0.9;
        /// The pitch at rest. Negative looks down.
        rest_pitch: f32 = -16.0, Degrees, -80.0..=80.0;
        /// The pitch at full speed, which sets how high the eye is.
        speed_pitch: f32 = -7.0, Degrees, -80.0..=80.0;
    }
}

#[derive(Clone, Default)]
struct Surge {
    speed: SpeedEffect,
    /// From -1 under hard braking to 1 under hard acceleration.
    push: Spring<f32>,
}

impl Part for Surge {
    type Settings = (SurgeSettings, SpeedSettings);
    const STAGE: Stage = Stage::Heading;

    fn update(&mut self, (settings, speed): &Self::Settings, cx: &mut Context, draft: &mut Draft) {
        let weight = self.speed.update(cx, speed);
        let pitch = settings.rest_pitch + (settings.speed_pitch - settings.rest_pitch) * weight;
        draft.face(Angles::new(draft.angles.yaw, pitch.to_radians()));

        let forward = cx
            .motion
            .acceleration
            .dot(cx.horizon.heading(draft.angles.yaw));
        let push = self
            .push
            .seek(ops::tanh(forward / HARD_ACCELERATION), SURGE_TIME, cx.dt);
        draft.distance_scale *= 1.0 + settings.surge * push;
    }

    fn carry(&mut self, _: &Carry) {}
}

camera_core::settings! {
    struct GlanceSettings {
        /// It looks to where it will be heading after this long, by up to 20 degrees.
        look_into_turns: f32 = 0.4, Seconds, 0.0..=5.0;
    }
}

#[derive(Clone, Default)]
struct Glance {
    yaw: Spring<f32>,
}

impl Part for Glance {
    type Settings = (GlanceSettings, CourseSettings);
    const STAGE: Stage = Stage::Aim;

    fn update(&mut self, (settings, course): &Self::Settings, cx: &mut Context, draft: &mut Draft) {
        // The rate of the course alone, without what the player's looking around adds.
        let turned = wrap_angle(draft.angles.yaw - draft.last.angles.yaw);
        let rate = if cx.dt > f32::EPSILON {
            turned / cx.dt
        } else {
            0.0
        };
        let wanted = (rate * settings.look_into_turns).clamp(-WIDEST_GLANCE, WIDEST_GLANCE);
        let yaw = self.yaw.seek(wanted, course.course_lag, cx.dt);
        let pose = &mut draft.shot.pose;
        pose.rotation = Quat::from_axis_angle(cx.horizon.up(), yaw) * pose.rotation;
    }

    fn carry(&mut self, _: &Carry) {}
}
